"""Kills firn at random instants of its work, and compares what is left with a model."""
