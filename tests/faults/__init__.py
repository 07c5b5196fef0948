"""Tests of what Firn does when things go wrong."""
