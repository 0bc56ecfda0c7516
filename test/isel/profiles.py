"""Check --code-budget and --profile, with counts from a real selector.

usage: profiles.py DAGFOLD CC
"""

import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

DAGFOLD, CC = Path(sys.argv[1]).resolve(), sys.argv[2].split()
HEAD = """include "dagfold/Target.td"
def R : Register<"r">;
def GPR : RegisterClass<"T", [i32], 32, (add R)>;
class Op : Instruction { let OutOperandList = (outs GPR:$d); let InOperandList = (ins GPR:$a); }
def I : Op;
def J : Op;
def HasX : Predicate<"1">;
"""
NODES = "".join(f'def n{i} : SDNode<"N{i}", SDTIntUnaryOp>;\n' for i in range(60))
PATTERNS = [f"def : Pat<(n{i} GPR:$a), (I GPR:$a)>;\n" for i in range(60)]
PATTERNS.append("def : Pat<(n50 (n3 (n4 (n5 GPR:$a)))), (J GPR:$a)>;\n")
# Selects a chain of unary nodes for each argument, such as n50,n3.
COUNTER = """#include "t.c"
unsigned t_host_opcode(void *h, DagfoldNode n) { return *(unsigned *)n; }
unsigned t_host_type(void *h, DagfoldValue v) { return T_TYPE_i32; }
unsigned t_host_operand_count(void *h, DagfoldNode n) { return *(unsigned *)n != 0; }
DagfoldValue t_host_operand(void *h, DagfoldNode n, unsigned i) {
  return dagfold_value((unsigned *)n + 1, 0);
}
int64_t t_host_constant(void *h, DagfoldNode n) { return 0; }
bool t_host_may_fold(void *h, DagfoldNode n, DagfoldNode r) { return true; }
DagfoldNode t_host_build(void *h, const DagfoldBuild *b) { return b->root; }
void t_host_replace(void *h, DagfoldValue from, DagfoldValue to) {}
int main(int count, char **words) {
  uint64_t uses[T_PATTERNS] = {0};
  while (*++words) {
    unsigned nodes[8] = {0}, *next = nodes;
    for (char *name = strtok(*words, ","); name; name = strtok(NULL, ","))
      *next++ = dagfold_find(&t_target, DAGFOLD_OPCODES, name);
    t_select(&(DagfoldSelector){.uses = uses}, nodes);
  }
  return !t_write_uses(uses, "uses");
}
"""


class Profiles(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        (cls.folder / "t.td").write_text(HEAD + NODES + "".join(PATTERNS))
        (cls.folder / "counter.c").write_text(COUNTER)
        for command in [[DAGFOLD, "--gen-isel", "t.td", "-o", "t.c"],
                        [*CC, "-DDAGFOLD_TRACE", "counter.c"]]:
            subprocess.run(command, cwd=cls.folder, check=True)

    def setUp(self):
        (self.folder / "uses").write_text("")
        self.describe(PATTERNS)

    def call(self, *command, status=0):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout + done.stderr

    def describe(self, patterns, before=""):
        (self.folder / "t.td").write_text(HEAD + before + NODES + "".join(patterns))

    def generate(self, *options, warning=""):
        message = self.call(DAGFOLD, "--gen-isel", *options, "t.td", "-o", "x.c")
        self.assertRegex(message, warning or "^$")
        return (self.folder / "x.c").read_text()

    def roots_in_code(self, *options, warning=""):
        source = self.generate("--code-budget=1", *options, warning=warning)
        return set(re.findall(r"static bool df_select_(\w+)\(", source))

    def test_the_budget_bounds_the_code(self):
        sizes = []
        for budget in [0, 1, 2, 64]:
            stats = self.call(DAGFOLD, "--stats", f"--code-budget={budget}", "t.td")
            sizes.append(int(re.search(r"by estimate +(\d+)", stats)[1]))
            self.assertLessEqual(sizes[-1], budget << 10)
        self.assertEqual(sizes, sorted(set(sizes)))
        self.assertNotRegex(self.generate("--code-budget=0"), r"df_match_\d|df_select_n")
        self.call(*CC, "-std=c99", "-O1", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-c", "x.c")
        self.assertNotIn("df_run_match(match, /", self.generate("--code-budget=64"))

    def test_bad_budgets_are_refused(self):
        for budget in ["-1", "1K", "x", " 1", "1.5", "1048577", "9" * 30]:
            message = self.call(DAGFOLD, "--stats", f"--code-budget={budget}", "t.td", status=1)
            self.assertIn("--code-budget takes a number of KiB", message)

    def test_a_profile_moves_the_code(self):
        self.assertFalse({"n40", "n55"} & self.roots_in_code())
        self.call("./a.out", "n40")
        self.call("./a.out", "n55", "n55")
        self.assertLessEqual({"n40", "n55"}, self.roots_in_code("--profile=uses"))

    def test_a_profile_chooses_programs_too(self):
        options = "--code-budget=2", "--profile=uses"
        specialised = r"n50 \(n3 .*\nDF_NOINLINE bool df_match_"
        self.call("./a.out", "n40")
        self.assertNotRegex(self.generate(*options), specialised)
        self.call("./a.out", "n50,n3,n4,n5")
        self.assertRegex(self.generate(*options), specialised)

    def test_a_profile_outlasts_edits(self):
        self.call("./a.out", "n40", "n41", "n55", "n56")
        edited = PATTERNS[10:40] + PATTERNS[42:55] + PATTERNS[57:] + [
            "def : Pat<(n40 GPR:$renamed), (I GPR:$renamed)>;\n",
            "def : Pat<(n41 GPR:$a), (J GPR:$a)>;\n",
            "def : Pat<(n55 GPR:$a), (I GPR:$a)>, Requires<[HasX]>;\n",
            "def : Pat<(a GPR:$a), (I GPR:$a)>;\n"]
        self.describe(edited, before='def a : SDNode<"A", SDTIntUnaryOp>;\n')
        self.assertFalse({"n40", "n41", "n55"} & self.roots_in_code())
        self.assertLessEqual({"n40", "n41", "n55"}, self.roots_in_code("--profile=uses"))

    def test_a_useless_profile_gets_a_warning_and_the_guesses(self):
        guessed = self.roots_in_code()
        self.assertEqual(self.roots_in_code("--profile=uses", warning="counts no uses"), guessed)
        self.call("./a.out", "n40", "n40", "n40", "n41")
        self.describe(PATTERNS[:40] + PATTERNS[41:])
        self.assertIn("n41", self.roots_in_code("--profile=uses", warning="75% of the uses"))

    def test_a_damaged_profile_is_refused(self):
        self.call("./a.out", "n40")
        good = (self.folder / "uses").read_text()
        for line in ["1 2", "0 2 3", "62 2 3", "1 2 3 4", "1 -2 3", "1 4294967296 3", "x",
                     "1 2 " + "9" * 30]:
            (self.folder / "uses").write_text(f"{good}{line}\n")
            for action in [["--stats", "--profile=uses"], ["--unreached=uses"]]:
                message = self.call(DAGFOLD, *action, "t.td", status=1)
                self.assertIn("uses:3:1: error: this is not a line", message)
        message = self.call(DAGFOLD, "--gen-isel", "--profile=none", "t.td", status=1)
        self.assertIn("cannot read 'none'", message)

    def test_a_build_depends_on_its_profile(self):
        self.call("./a.out", "n40")
        self.generate("--profile=uses", "-d", "x.d")
        self.assertRegex((self.folder / "x.d").read_text(), r"\buses\b")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
