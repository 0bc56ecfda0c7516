"""Runs neovim.lua in a headless Neovim, on an included file with CRLF line ends."""

import os
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from client import FolderTest

ROOT = """// A closed figure.
class Shape<int sides> {
  int Degrees = !mul(!sub(sides, 2), 180);
}
include "Shapes.td"
def Hexagon : Shape<6>;
"""


class Neovim(FolderTest):
    def test_a_session(self):
        root = self.write("Root.td", ROOT)
        shapes = self.write("Shapes.td", "def Square : Shape<4>;\r\n// to come\r\n")
        homes = {f"XDG_{kind}_HOME": str(self.folder.parent) for kind in ("CACHE", "DATA", "STATE")}
        script = Path(__file__).resolve().with_name("neovim.lua")
        done = subprocess.run(
            ["nvim", "--headless", "--clean", "-n", "Shapes.td", "-c", f"lua dofile([[{script}]])"],
            cwd=self.folder, env=os.environ | homes, stdin=subprocess.DEVNULL, capture_output=True,
            text=True, timeout=100)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(root.read_text(), ROOT.replace("Shape<", "Polygon<"))
        self.assertEqual(shapes.read_bytes().decode(),
                         "def Square : Polygon<4>;\r\n/* é😀 */ def Third : Polygon<3>;\r\n")


if __name__ == "__main__":
    sys.exit(unittest.main() if shutil.which("nvim") else 77)
