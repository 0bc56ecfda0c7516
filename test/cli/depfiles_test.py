"""Make and Ninja themselves judge the depfiles."""

import os
import subprocess
import unittest
from pathlib import Path

from command import Command

NAMES = [f"a{letters}b.td" for letters in [*" #$%:=+,@!~(){}[]é", "  ", "\\ ", "\\", "$$", "[1]"]]


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


class Depfiles(Command):
    def describe(self, name, output="out"):
        Path(name).touch()
        os.utime(name, (100, 100))
        quoted = name.replace("\\", "\\\\")
        self.dagfold("-o", output, "-d", "deps", input=f'include "{quoted}"'.encode())
        os.utime(output, (200, 200))

    def make(self, output="out"):
        Path("Makefile").write_text("include deps\n%out: ; @echo built\nout: ; @echo built\n")
        return run("make", "-s", f"--eval=all: $(wildcard *{output[-3:]})", "all") == "built\n"

    def test_the_text(self):
        Path("x $y#.td").write_text("")
        self.dagfold("-o", "o ut", "-d", "d", input=b'include "x $y#.td" include "a.td"')
        expected = "o\\ ut: a.td x\\ $$y\\#.td\na.td:\nx\\ $$y\\#.td:\n"
        self.assertEqual(Path("d").read_text(), expected)

    def test_make_sees_an_include_change_and_go(self):
        for name in NAMES + ["a'b.td", "a&", "a*b.td"]:
            with self.subTest(name):
                self.describe(name)
                self.assertFalse(self.make())
                os.utime(name, (300, 300))
                self.assertTrue(self.make())
                os.remove(name)
                self.assertTrue("=" in name or self.make())

    def test_make_knows_the_output(self):
        for letter in "%=#$+":
            with self.subTest(letter):
                output = f"x{letter}out"
                self.describe("b.td", output)
                self.assertFalse(self.make(output))
                os.utime("b.td", (300, 300))
                self.assertTrue(self.make(output))
                os.remove(output)

    def test_ninja_sees_an_include_change_and_go(self):
        for name in NAMES:
            for log in "", "  deps = gcc\n":
                with self.subTest(name + log):
                    rule = f"rule r\n  command = cp deps out.d; touch out\n  depfile = out.d\n{log}"
                    Path("build.ninja").write_text(rule + "build out: r\n")
                    self.describe(name)
                    os.remove("out")
                    run("ninja")
                    self.assertIn("no work", run("ninja"))
                    os.remove(name)
                    self.assertNotIn("no work", run("ninja"))

    def test_a_path_with_no_spelling_is_refused(self):
        for output in "a;b", "a|b", "a\nb", "a\\", "a:":
            message = self.dagfold("a.td", "-o", output, "-d", "d", status=1)
            self.assertIn("no way to spell", message)


if __name__ == "__main__":
    unittest.main()
