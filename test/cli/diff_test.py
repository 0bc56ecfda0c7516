"""--diff as a reviewer meets it: its wording, its trees and paths, and its exit status."""

import json
import os
import textwrap
import unittest
from pathlib import Path

from command import TOY, Command

MACHINE = Path(TOY).read_text()
SLOW = "def : Pat<(mul GPR:$a, GPR:$b), (MADD $a, $b, (LI 0))>;\n"
NOTHING = "no change in meaning\n"


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(textwrap.dedent(text))


class Trees(Command):
    def setUp(self):
        super().setUp()
        os.mkdir("old")
        os.mkdir("new")
        os.chdir("new")

    def trees(self, old, new):
        write("../old/a.td", old)
        write("a.td", new)

    def diff(self, *arguments, **options):
        said = self.dagfold("a.td", "--diff=../old", *arguments, **options)
        return said if isinstance(said, str) else said.decode()

    def edit(self, text, old, new, *arguments):
        self.assertIn(old, text)
        self.trees(text, text.replace(old, new))
        return self.diff(*arguments).splitlines()


class Records(Trees):
    def test_a_class_takes_its_defs_along(self):
        text = "class A<int n> { int Size = !add(n, 1); }\nclass B : A<7>;\ndef X : B;\n"
        text += "foreach i = 0...5 in def Y#i : A<i>;\n"
        self.assertEqual(self.edit(text, "n, 1", "n, 2"), [
            "a.td:1: changed class A, 1 more class, X, Y0 and 5 more defs",
            "  Size: !add(A:n, 1) -> !add(A:n, 2)  (in class A)",
            "  Size: 8 -> 9  (in class B and 1 more)",
            "  Size: 1 -> 2  (in Y0)",
            "  Size: 5 other changes",
            "classes: 2 changed; defs: 7 changed",
        ])  # fmt: skip

    def test_the_statement_that_is_new(self):
        text = "multiclass M { def a; def b; }\ndefm X : M;\ndefm Y : M;\n"
        self.assertEqual(self.edit(text, "def b;", "def b; def c;")[0], "a.td:1: added Xc, Yc")
        self.assertEqual(self.edit(text, "Y : M", "Y : M;\ndefm Z : M")[0], "a.td:4: added Za, Zb")
        self.assertEqual(self.edit(text, "defm X : M;", "")[0], "../old/a.td:2: removed Xa, Xb")
        self.assertEqual(self.edit(text, "defm Y", "defm Z")[:3],
                         ["a.td:3: changed Za", "  name: Ya -> Za", "a.td:3: changed Zb"])

    def test_the_part_that_differs(self):
        text = """class P<int n> { int N = n; } class Q<list<P> l> { list<P> L = l; }
            def X { Q q = Q<[P<1>, P<2>]>; bits<8> b = 0x0f; list<int> l = [1, 2, 1];
                    int i = 0; }"""
        for old, new, line in [
            ("P<2>", "P<3>", "q.L[1].N: 2 -> 3"),
            ("P<2>", "P<2>, P<4>", "q.L: gains P{N = 4}"),
            ("0x0f", "0x33", "b{5-2}: 0b0011 -> 0b1100"),
            ("[1, 2, 1]", "[2, 1]", "l: loses 1"),
            ("int i", "bit i", "i: int = 0 -> bit = 0"),
            ("int i = 0;", "", "i: field removed, was int = 0"),
        ]:
            self.assertEqual(self.edit(text, old, new)[1:], ["  " + line, "defs: 1 changed"])

    def test_the_fields_of_a_new_superclass(self):
        text = "class A { int a; int b; int c; int d; int e; } def X { int z = 1; }"
        self.assertEqual(self.edit(text, "X { int z = 1", "X : A { int z = 2")[1:-1],
                         ["  superclasses: gains A", "  z: 1 -> 2",
                          "  new fields: a, b, c and 2 more"])

    def test_an_anonymous_def_that_moves_and_changes(self):
        head = "class W<string s, int n> { string S = s; int N = n; }\n"
        self.trees(head + 'def : W<"a", 1>; def X; def : W<"b", 1>;',
                   head + 'def : W<"b", 2>; def X;')
        self.assertEqual(self.diff().splitlines()[:-1], [
            "a.td:2: changed an anonymous W for b",
            "  N: 1 -> 2",
            "../old/a.td:2: removed an anonymous W for a",
        ])  # fmt: skip

    def test_a_long_text_is_cut_to_the_change(self):
        text = "def X { code c = [{" + "é word\n" * 50 + "return a;" + " more" * 50 + "}]; }"
        line = self.edit(text, "return a", "return b")[1]
        self.assertRegex(line, r"^  c: \.\.\..{,30}return a;.{,30}\.\.\. -> \.\.\..*return b;")

    def test_numbers_that_the_author_wrote(self):
        for text in ['def X { string s = "anonymous_1"; }', "def anonymous_1;",
                     'def X { string s = "anonymous_" # 1; }']:  # fmt: skip
            self.assertEqual(self.edit(text, "1", "2")[-1], "defs: 1 changed")

    def test_digits_pasted_to_a_number(self):
        text = 'multiclass M { def NAME#"1x" { string s = NAME # 1; } }\ndefm : M;\n'
        rest = "class C<int n> { int N = n; }\nforeach i = 0...99 in def : C<i>;\n"
        self.trees("def;" + text + rest + "def;", "def; def;" + text + rest)
        self.assertEqual(self.diff(), NOTHING)

    def test_anonymous_defs_that_refer_to_each_other(self):
        text = """class N; class Back<N n, int i> : N { N To = n; int I = i; }
            class Loop<int i> : N { N Me = !cast<N>(NAME); N Next = Back<Me, i>; }
            def : Loop<1>;\ndef : Loop<2>;\n"""
        self.trees(text, text.replace("<1>", "<x>").replace("<2>", "<1>").replace("<x>", "<2>"))
        self.assertEqual(self.diff(), NOTHING)
        self.assertEqual(self.edit(text, "<2>", "<3>")[1:], ["  Next.I: 2 -> 3", "defs: 1 changed"])

    def test_long_chains_and_shared_parts(self):
        text = """class L; class L<L a, int n> { L A = a; L B = a; int N = n; } def Nil : L<?, 0>;
            def X { L l = !foldl(L<Nil, 0>, !range(7, 50000), a, n, L<a, n>); }"""
        self.assertEqual(self.edit(text, "(7", "(6")[-1], "defs: 1 changed")

    def test_narrowing(self):
        text = "class A { int a = 1; int b = 1; } def X : A; def Y : A; def Z { int a = 1; }"
        self.assertEqual(self.edit(text, "1", "2", "--class=A", "--name=[XZ]", "--field=b"),
                         ["a.td:1: changed X", "  b: 1 -> 2", "defs: 1 changed"])
        for term in "--class=B", "--name=W*", "--field=c":
            self.assertIn(term + " picks nothing in either tree", self.diff(term, status=1))

    def test_json(self):
        self.trees('def X { string s = "a"; }', '\ndef X { string s = "\\"\\n"; }')
        report = json.loads(self.diff("--format=json"))
        place = {"name": "X", "through": []}
        self.assertEqual(report, {
            "classes": {"added": 0, "removed": 0, "changed": 0},
            "defs": {"added": 0, "removed": 0, "changed": 1},
            "groups": [{"file": "a.td", "line": 2, "changes": [{
                "kind": "field", "record": "def", "field": "s", "summary": 's: "a" -> ""\\n"',
                "old": {**place, "file": "../old/a.td", "line": 1, "value": '"a"'},
                "new": {**place, "file": "a.td", "line": 2, "value": '""\n"'}}]}],
        })  # fmt: skip


class Patterns(Trees):
    def test_an_added_pattern_and_its_rival(self):
        self.trees(MACHINE, MACHINE + SLOW)
        lines = self.diff().splitlines()
        self.assertRegex(lines[0], r"a.td:\d+: added an anonymous Pat$")
        self.assertEqual(lines[1], "  + i32 (mul GPR:$a, GPR:$b) => (MADD $a, $b, (LI 0))")
        self.assertRegex(lines[2], r"    tried after MUL \(a.td:\d+\)")
        self.assertEqual(lines[3:], ["defs: 1 added; patterns: 1 added"])

    def test_only_rivals_have_an_order(self):
        first, second, other = (
            f"def : Pat<({node} GPR:$a, GPR:$b), ({result} $a, $b)>;\n"
            for node, result in [("rotl", "ADD"), ("rotl", "MUL"), ("rotr", "ADD")]
        )
        self.trees(MACHINE + first + other, MACHINE + other + first)
        self.assertEqual(self.diff(), NOTHING)
        self.trees(MACHINE + first + second, MACHINE + second + first)
        self.assertRegex(self.diff(), r"order: now before the pattern for ADD .*\n"
                                      r"patterns: 1 reordered\n$")  # fmt: skip

    def test_a_fragment_takes_its_patterns_along(self):
        text = MACHINE + """def f : PatFrag<(ops node:$a, node:$b), (rotl node:$a, node:$b)>;
            def : Pat<(f GPR:$a, GPR:$b), (ADD $a, $b)>;"""
        lines = self.edit(text, "rotl", "rotr")
        self.assertRegex(lines[0], "changed f, an anonymous Pat$")
        self.assertIn("source: i32 (rotl GPR:$a, GPR:$b) -> i32 (rotr GPR:$a, GPR:$b)", lines[2])
        self.assertEqual(lines[3:], ["defs: 1 changed; patterns: 1 changed"])

    def test_only_rules_of_one_nonterminal_are_rivals(self):
        head = MACHINE + 'include "dagfold/Rules.td"\n'
        first, second = (
            f"""def {name} : Nonterminal<i32, 1>;
                def : Rule<{name}, (i32 GPR:$r), (ops $r)>;
                def : Pat<({node} GPR:$a, {name}:$b), (ADD $a, {name}:$b)>;\n"""
            for name, node in [("left", "rotl"), ("right", "rotr")]
        )
        self.trees(head + first + second, head + second + first)
        self.assertEqual(self.diff(), NOTHING)
        lines = self.edit(head + first, "(ops $r)>;", "(ops $r)> { let Cost = 2; }",
                          "--cover=cheapest")  # fmt: skip
        self.assertEqual(lines[1:3], ["  Cost: 0 -> 2", "  pattern cover cost: up by 2"])

    def test_a_last_resort_has_no_cost(self):
        text = MACHINE + """include "dagfold/Rules.td"
            def : Expand<(rotl i32:$a, i32:$b), (rotr $a, $b)>;"""
        lines = self.edit(text, "(rotr", "(add", "--cover=cheapest")
        self.assertIn("  pattern kind: last resort -> certain", lines)
        self.assertNotIn("cost", "".join(lines))

    def test_a_class_named_pattern_makes_no_target(self):
        text = "class Pattern<int n> { int PatternToMatch = n; } def : Pattern<1>;"
        self.assertEqual(self.edit(text, "<1>", "<2>")[-1], "defs: 1 changed")

    def test_errors_in_patterns(self):
        broken = MACHINE + "def : Pat<(mul GPR:$a), (ADD $a, $a)>;"
        self.trees(broken, MACHINE)
        self.assertRegex(self.messages("a.td", "--diff=../old"),
                         r"only records are compared.*\n.*note: \.\./old/a.td:\d+: ")
        self.assertTrue(self.diff().endswith("\ndefs: 1 removed\n"))
        self.trees(MACHINE, broken)
        self.assertRegex(self.diff(status=1), r"^a.td:\d+:\d+: error")


class Findings(Trees):
    GUARD = "--check", "--werror"

    def test_old_findings_pass_wherever_they_move(self):
        self.trees(MACHINE + SLOW, "def;\n\n" + MACHINE + SLOW.replace("LI 0", "LI 1"))
        self.assertIn("; new: 0 shadowed", self.diff(*self.GUARD))
        self.assertIn("[shadowed]", self.dagfold("a.td", *self.GUARD, status=1))

    def test_a_new_finding_fails(self):
        added = SLOW.replace("LI 0", "LI 2")
        self.trees(MACHINE + SLOW, MACHINE + added + SLOW)
        said = self.diff(*self.GUARD, status=1)
        self.assertIn(added, said)
        self.assertNotIn(SLOW, said)

    def test_lets_without_a_target(self):
        text = "class A { int N = 0; }\nlet N = 1 in def X : A { let N = 2; }\n"
        self.trees(text, "\n" + text)
        self.assertIn("only lets checked; new: 0 overridden-let", self.diff(*self.GUARD))

    def test_a_mended_let_does_not_excuse_another(self):
        text = "class A { int N = 0; }\ndef X : A { %s let N = 2; }\ndef Y : A { %s let N = 4; }\n"
        self.trees(text % ("let N = 1;", ""), text % ("", "let N = 3;"))
        self.assertIn("overridden in Y", self.diff(*self.GUARD, status=1))
        let = "class A { int N = 0; }\nlet N = 1 in { %s def X : A { let N = 2; } }\n"
        self.trees(let % "", let % "def W : A { let N = 3; }")
        self.diff(*self.GUARD)

    def test_without_an_older_tree_all_are_new(self):
        write("a.td", MACHINE + SLOW)
        self.assertRegex(self.diff(*self.GUARD, status=1), r"has no a.td(.|\n)*\[shadowed\]")
        write("../old/a.td", MACHINE + SLOW + "def")
        self.assertRegex(self.diff(*self.GUARD, status=1), r"counts as new(.|\n)*\[shadowed\]")
        write("a.td", MACHINE)
        self.diff(*self.GUARD)

    def test_settings_of_the_action_are_idle(self):
        self.trees(MACHINE, MACHINE)
        self.assertIn("--name has no effect",
                      self.messages("a.td", "--check", "--diff=../old", "--name=ADD"))


class CommandLine(Trees):
    def test_status(self):
        self.trees("def X;", "\ndef X;")
        self.assertEqual(self.diff("--werror"), NOTHING)
        self.trees("def X;", "def X; def Y;")
        self.diff()
        self.assertIn("the meaning differs", self.diff("--werror", status=1))

    def test_an_older_tree_with_errors_or_without_the_file(self):
        write("a.td", "def X;")
        self.assertEqual(self.diff(), "a.td:1: added X\ndefs: 1 added\n")
        self.assertIn("has no a.td", self.messages("a.td", "--diff=../old"))
        write("../old/a.td", "\ndef X : Y;")
        self.assertRegex(self.diff(status=1), "nothing to compare.*\n.*note: ../old/a.td:2: ")

    def test_refusals(self):
        self.trees("def X;", "def X;")
        self.assertIn("is no folder", self.dagfold("a.td", "--diff=../none", status=1))
        self.assertIn("name of an input", self.dagfold("--diff=../old", input=b"", status=1))
        self.assertIn("not dot", self.diff("--format=dot", status=1))
        self.assertIn("does not take --mcpu", self.diff("--mcpu=x", status=1))
        self.assertIn("overwrite the older", self.diff("-o", "../old/a.td", status=1))
        self.assertEqual(Path("../old/a.td").read_text(), "def X;")
        outside = str(Path("../a.td").resolve())
        self.assertIn("reads no file", self.dagfold(outside, "--diff=../old", status=1))

    def test_a_tree_is_never_compared_with_itself_in_silence(self):
        self.trees("def X;", "def X; def Y;")
        self.assertIn(b"added Y", self.dagfold("../new/a.td", "--diff=../old"))
        self.assertIn("compared with itself", self.messages("a.td", "--diff=."))
        os.mkdir("../build")
        said = self.dagfold("../new/a.td", "--diff=../old", cwd="../build", status=1)
        self.assertIn("reads no file", said)

    def test_paths(self):
        write("../shared/s.td", "class S<int n> { int N = n; }")
        for tree, number in ("old", 1), ("new", 2):
            write(f"../{tree}/include/i.td", f'include "s.td"\ndef X : S<{number}>;')
            write(f"../{tree}/lib/a.td", 'include "i.td"\n#ifdef M\ndef Y : S<X.N>;\n#endif\n')
        top = Path("..").resolve()
        for folder, older, file, include in [
            ("new", "../old", "lib/a.td", "include"),
            ("new", top / "old", top / "new/lib/a.td", top / "new/include"),
            ("new/lib", "../../old/lib/", "a.td", "../include"),
            ("new/lib", top / "old/lib", "a.td", top / "new/include"),
        ]:
            for threads in "-j1", "-j4":
                said = self.dagfold(file, f"--diff={older}", f"-I{include}", f"-I{top}/shared",
                                    "-DM", threads, cwd=top / folder)  # fmt: skip
                self.assertIn(b"changed X, Y\n  N: 1 -> 2\n", said)

    def test_outputs(self):
        self.trees("def X;", "def X;")
        self.dagfold("a.td", "--diff=../old", "-o", "d", "--dump-json", "-o", "j", "-d", "rule")
        self.assertEqual(Path("d").read_text(), NOTHING)
        self.assertIn("X", json.loads(Path("j").read_text()))
        self.assertIn("d j: ../old/a.td\n", Path("rule").read_text())


if __name__ == "__main__":
    unittest.main()
