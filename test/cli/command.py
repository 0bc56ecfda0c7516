"""What the tests of the command share: each runs it in an empty folder."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

DAGFOLD = str(Path(sys.argv.pop(1)).resolve())
TEXT = '// naïve\n#define A\n#ifdef A\ndef X { string s = "é"; code c = [{a\nb}]; }\n#endif\n'
TOY = str(Path(__file__).resolve().parents[2] / "examples/demo/Toy.td")


class Command(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        os.chdir(folder.name)
        Path("a.td").write_text(TEXT)

    def dagfold(self, *arguments, status=0, **options):
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run([DAGFOLD, *arguments], stderr=subprocess.PIPE, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr.decode() if status else done.stdout

    def messages(self, *arguments):
        done = subprocess.run([DAGFOLD, *arguments], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stderr
