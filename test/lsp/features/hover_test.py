"""Hover and inlay hints: what evaluation and type inference know."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from client import offset, position
from editing import MACHINE, EditorTest

SHAPES = """
//===--- Shapes ---===//
// A closed figure.
class Shape<int n, string colour = "red"> {
  int sides = n; // how many
  bits<4> code_ = n;
  bit is_round = false;
}
/* Has <angles>. */
class Square : Shape<4>;
def square : Square { let sides = 5; }
foreach i = [3, 6] in
  def gon#i : Shape<i> { let sides = !mul(i, 2); }
defvar both = [gon3, square];
defvar count = !size(both);
"""


class Hover(EditorTest):
    def hover(self, mark):
        return self.ask("hover", mark)["contents"]["value"]

    def test_a_class(self):
        self.start(SHAPES)
        self.assertEqual(self.hover(": Sh|ape<4>"),
                         '```tablegen\nclass Shape<int n, string colour = "red">\n```\n\n'
                         "A closed figure.")
        self.assertEqual(self.hover("class |Square"),
                         "```tablegen\nclass Square : Shape\n```\n\n```text\nHas <angles>.\n```")
        self.assertEqual(self.spelt(self.ask("hover", ": Sh|ape<4>")["range"]), "Shape")
        self.assertIsNone(self.ask("hover", "closed |figure"))

    def test_final_fields_in_plain_text(self):
        self.start(SHAPES, capabilities={})
        self.assertEqual(self.ask("hover", "def |square")["contents"], {
            "kind": "plaintext",
            "value": "def square : Square {\n  int sides = 5;\n  bits<4> code_ = 0b0100;\n"
                     "  // As declared:\n  bit is_round = 0;\n}"})

    def test_loops_and_variables(self):
        self.start(SHAPES)
        self.assertIn("gon3, gon6", self.hover("def |gon#"))
        self.assertIn("Made by `def gon#i` with `i = 3`.", self.hover("[|gon3"))
        self.assertIn("int sides = 6;", self.hover("[|gon3"))
        self.assertIn("= 3, 6", self.hover("Shape<|i>"))
        self.assertIn("`list<Shape>`", self.hover("(|both)"))
        self.assertIn("= 2\n", self.hover("defvar |count"))
        self.assertIn("A parameter of `Shape`", self.hover("sides = |n"))

    def test_a_field_has_its_history(self):
        self.start(SHAPES)
        text = self.hover("let |sides = 5")
        self.assertIn("how many", text)
        self.assertIn("square.sides = 5", text)
        self.assertRegex(text, r"(?s) Main\.td:5\b.* Main\.td:11\b")
        self.assertIn("square: 5\ngon3: 6\ngon6: 12", self.hover("int |sides"))
        self.assertIn("gon3: 6\ngon6: 12", self.hover("let |sides = !mul"))

    def test_an_instance_is_shown_with_its_arguments(self):
        self.start(SHAPES + "class P<int a = 0, int b = 0> { int n = !add(a, b); }\n"
                   "def d { dag all = (square Shape<!add(1, 2)>:$s, [P<b = count>]); }")
        self.assertIn("dag all = (square Shape<3>:$s, [P<b = 2>]);", self.hover("def |d {"))

    def test_a_defm_lists_its_records(self):
        self.start(MACHINE)
        for mark in "defm |SUB", "SUB : |Sizes", "de|fm SUB":
            self.assertRegex(self.hover(mark), "akes 2 records:\n\n```text\nSUBW, SUBX\n")
        self.assertIn("ADDX, SUBX", self.hover("def |X"))
        self.assertIn("Made by `def W` in `defm ADD : Sizes`.", self.hover("(|ADDW"))

    def test_a_pattern_is_as_in_dump(self):
        self.start(MACHINE)
        dump = subprocess.run([os.environ["DAGFOLD"], "--dump=shl", self.path.name], check=True,
                              cwd=self.folder, capture_output=True, text=True).stdout
        self.assertRegex(dump, r"(?s)GPR:\$x +i32.*complexity +8.*rank +1 of")
        for mark in "|def : Pat", "def : |Pat", "(|shl", "(shl GPR:$|x":
            self.assertIn(dump, self.hover(mark))

    def test_a_rule(self):
        self.start(MACHINE + """include "dagfold/Rules.td"
            def sum : Nonterminal<i32, 2>;
            def : Rule<sum, (add GPR:$base, imm:$n), (ops $base, $n)>;""")
        for mark in "def : |Rule<", "(add GPR:$|base":
            self.assertRegex(self.hover(mark), r"(?s)gives +sum +i32.*complexity +6 = ")

    def test_a_dropped_pattern_says_why(self):
        self.start(MACHINE + "def : Pat<(add 1, GPR:$y), (COPY GPR:$y)>;\n")
        self.assertIn("no pattern: a constant is not the last", self.hover("|Pat<(add 1"))

    def test_a_broken_neighbour_does_no_harm(self):
        self.start(MACHINE + "def : Pat<(add GPR:$a, \ndef broken : Missing;\n")
        self.assertIn("complexity", self.hover("def : |Pat<(shl"))
        self.assertIn("def broken", self.hover("def |broken"))

    def test_every_operator_has_help(self):
        table = (Path(__file__).resolve().parents[3] / "records/operators.def").read_text()
        names = re.findall(r'^OPERATOR\(\w+, +"([a-z]+)"', table, re.M)
        self.assertGreater(len(names), 50)
        self.start("".join(f"defvar v{i} = !{name}(0);\n" for i, name in enumerate(names)))
        for name in names:
            self.assertRegex(self.hover(f"!|{name}("), rf"^```tablegen\n!{name}[(<].*\n```\n\n.")


class InlayHints(EditorTest):
    def hinted(self, first, last):
        """The text between two marks, with the hints in it."""
        begin, end = self.find(first), self.find(last)
        span = {"start": position(self.text, begin), "end": position(self.text, end)}
        hints = [(offset(self.text, hint["position"]), hint["label"])
                 for hint in self.ask_document("inlayHint", range=span)]
        text = self.text[:end]
        for at, label in sorted(hints, reverse=True):
            text = f"{text[:at]}«{label}»{text[at:]}"
        return text[begin:]

    def test_arguments_and_variables(self):
        self.start(SHAPES + 'foreach n = 1...2 in def : Shape<n, "blue">;\n'
                   'defvar all = !foreach(s, both, Shape<s.sides, colour = "x">);\n')
        self.assertEqual(
            self.hinted("|foreach n", '"x">);|'),
            'foreach n«: int» = 1...2 in def : Shape<n, «colour:»"blue">;\n'
            'defvar all«: list<Shape>» = !foreach(s«: Shape», both, '
            'Shape<«n:»s.sides, colour = "x">);')

    def test_inferred_types(self):
        self.start(MACHINE + "foreach c = [GPR, Wide] in def : Pat<(ineg c:$v), (COPY c:$v)>;\n"
                   "def : Pat<(not i32:$w), (SUBW $w, $w)>;\n")
        self.assertIn("(shl GPR:$x«: i32», (i32 1))", self.hinted("|def : Pat<(shl", "$x)>;|"))
        self.assertIn("right:$b«: i32 | i64»", self.hinted("|let InOp", "right:$b);|"))
        self.assertIn("c:$v«: i32 | i64»", self.hinted("|foreach c", "c:$v)>;|"))
        self.assertIn("(not i32:$w)", self.hinted("|def : Pat<(not", "$w)>;|"))


if __name__ == "__main__":
    unittest.main()
