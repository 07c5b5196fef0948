"""Each fuzzing target passes a sample of its own seeds, so that neither can rot."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from firn_driver import BINARY
from parser_fuzz.seeds import TARGETS, write_seeds

SAMPLE = 300


class SeedsTest(unittest.TestCase):
    def test_targets_pass_their_seeds(self) -> None:
        for name, target in TARGETS.items():
            with self.subTest(name), tempfile.TemporaryDirectory() as folder:
                seeds = target.seeds()
                self.assertGreater(len(seeds), 20)
                self.assertTrue(target.dictionary())
                files = write_seeds(seeds[:: len(seeds) // SAMPLE + 1], Path(folder))
                program = BINARY.with_name(f"fuzz_{name}")
                run = subprocess.run([program, *files], capture_output=True, cwd=folder)
                self.assertEqual(run.returncode, 0, run.stderr[-2000:])
