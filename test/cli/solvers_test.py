"""--prove with solvers that fail, and the files that it writes: usage: solvers_test.py DAGFOLD"""

import json
import os
import pty
import subprocess
import unittest
from pathlib import Path

from command import DAGFOLD, TOY, Command

RIGHT = f"""include "{TOY}"
def : Pat<(add (shl GPR:$a, (i32 1)), GPR:$a), (ADD (ADD $a, $a), $a)>;
"""
WRONG = RIGHT + "def : Pat<(mul GPR:$a, 3), (ADD $a, $a)>;\n"


class Solvers(Command):
    def setUp(self):
        super().setUp()
        Path("right.td").write_text(RIGHT)
        Path("wrong.td").write_text(WRONG)

    def with_solver(self, body, status=1, options=()):
        """The solver is z3 for the two easy questions, whose limit is their own."""
        Path("my solver").write_text('#!/bin/sh\nscript=$(cat)\ncase $script in\n'
                                     '*"limit 1000000)"*) echo "$script" | z3 -in;;\n'
                                     f'*) {body};;\nesac\n')
        Path("my solver").chmod(0o755)
        return self.dagfold("--prove=right.td:2", "--solver=./my solver", *options, "right.td",
                            status=status)

    def test_no_solver(self):
        said = self.dagfold("--prove", "right.td", status=1, env={"PATH": "."})
        self.assertIn("install z3", said)

    def test_one_that_agrees_to_anything(self):
        self.assertIn("gets an easy question wrong",
                      self.dagfold("--prove", "--solver=echo unsat", "wrong.td", status=1))

    def test_death(self):
        said = self.with_solver("echo unsat; kill -SEGV $$")
        self.assertRegex(said, "right.td:2:5: error.* died")

    def test_nonsense(self):
        for body in ["true", "echo unsatisfied", "echo unsat sat", "echo sat", "echo unknowable",
                     "echo 'sat ((v1 #xzz))'", "echo '(error \"x\")' unsat", r"printf 'unsat\0!'"]:
            with self.subTest(body):
                self.assertIn("gave no answer", self.with_solver(body))

    def test_endless_output(self):
        self.assertIn("was stopped", self.with_solver("exec yes"))

    def test_false_counterexample(self):
        self.assertIn("on inputs for which it is right", self.with_solver("echo 'sat ((v1 #x01))'"))

    def test_giving_up(self):
        self.assertIn(b"0 proved, 0 refuted, 1 undecided", self.with_solver("echo unknown", 0))

    def test_one_that_runs_on(self):
        said = self.with_solver("exec sleep 100", 0, ["--solver-timeout=3"])
        self.assertRegex(said, b"(?s)has run out of time.*0 proved, 0 refuted, 1 undecided")

    def test_z3_with_arguments(self):
        for command in "z3 -smt2", "z3 -in":
            self.assertIn(b"1 proved",
                          self.dagfold("--prove=right.td:2", f"--solver={command}", "right.td"))

    def test_only_stale_queries_are_removed(self):
        self.dagfold("--prove=wrong.td", "--save-queries=saved", "wrong.td", status=1)
        self.assertTrue(Path("saved/2.smt2").exists())
        Path("saved/3.smt2").write_text("(check-sat)")
        self.dagfold("--prove=right.td:2", "--save-queries=saved", "right.td")
        self.assertEqual(sorted(os.listdir("saved")), ["1.smt2", "3.smt2"])

    def test_report_and_queries_outlast_a_refutation(self):
        self.dagfold("--prove=wrong.td", "--format=json", "-o", "out.json", "--save-queries=saved",
                     "wrong.td", status=1)
        answers = {}
        for entry in json.loads(Path("out.json").read_text())["definitions"]:
            reply = subprocess.run(["z3", f"saved/{entry['queries'][0]}.smt2"], capture_output=True)
            answers[entry["outcome"]] = reply.stdout.split()[0]
        self.assertEqual(answers, {"proved": b"unsat", "refuted": b"sat"})

    def test_threads_change_nothing(self):
        runs = [subprocess.run([DAGFOLD, "--prove", f"-j{count}", "wrong.td"], capture_output=True)
                for count in (1, 7)]
        self.assertEqual((runs[0].stdout, runs[0].stderr), (runs[1].stdout, runs[1].stderr))

    def test_progress_only_on_a_terminal(self):
        ours, theirs = pty.openpty()
        subprocess.run([DAGFOLD, "--prove", "wrong.td"], stdout=subprocess.DEVNULL, stderr=theirs)
        self.assertIn(b"solving: 1 of", os.read(ours, 4096))
        os.close(ours)
        os.close(theirs)
        self.assertNotIn("solving", self.dagfold("--prove", "wrong.td", status=1))


if __name__ == "__main__":
    unittest.main()
