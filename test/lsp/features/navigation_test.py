"""Definitions, references, symbols and links."""

import unittest

from client import offset, uri
from editing import MACHINE, EditorTest

SCOPES = """
defvar x = 1;
class Base<int x> { int size = x; }
class Other { string size = "s"; }
class Derived<int size, int y = x> : Base<size> {
  int hidden = size;
  defvar x = 3;
  int inner = !add(x, y);
}
def leaf : Derived<1, y = 2> { let size = 7; }
deftype Numbers = list<int>;
defset list<Base> all = {
  foreach x = [leaf] in
    def copy#x : Base<x.size> { Numbers sizes = !foreach(x, [x], x.hidden); }
}
defvar total = !foldl(0, all, sum, item, !add(sum, item.size));
multiclass leaf<int n> { def _a : Base<n>; defvar leaf = n; def _b : Base<leaf>; }
let size = 9 in defm m : leaf<x>;
def text : Other { let size = "a" # x; Base base = !cast<Base>("m_a"); }
"""


class Definition(EditorTest):
    def check(self, use, *declarations):
        with self.subTest(use):
            self.assert_places(self.ask("definition", use), *declarations)

    def test_scopes(self):
        self.start(SCOPES)
        self.check("int size = |x", "Base<int |x")
        self.check("int y = |x", "defvar |x = 1")
        self.check(": Base<|size>", "Derived<int |size")
        self.check("hidden = |size", "{ int |size")  # a field hides a parameter
        self.check("!add(|x, y)", "defvar |x = 3")
        self.check("1, |y = 2", "int |y")
        self.check("let |size = 7", "{ int |size")
        self.check('let |size = "a"', "string |size")
        self.check("let |size = 9", "{ int |size")
        self.check("{ |Numbers", "deftype |Numbers")
        self.check("copy#|x", "foreach |x")
        self.check("x.|size", "{ int |size")
        self.check("[|x]", "foreach |x")
        self.check("|x.hidden", "!foreach(|x")
        self.check("x.|hidden", "int |hidden")
        self.check("0, |all", "> |all")
        self.check("!add(|sum", "all, |sum")
        self.check("item.|size", "{ int |size")
        self.check("[|leaf]", "def |leaf")
        self.check(": |leaf<x>", "multiclass |leaf")
        self.check("Base<|leaf>", "defvar |leaf")
        self.check('"a" # |x')  # after '#', the name of a global is plain text
        self.check('"m|_a"', "def |_a", "defm |m")

    def test_generated_names_and_labels(self):
        self.start(MACHINE + 'multiclass Use { def : Pat<(ineg GPR:$v), '
                   '(!cast<Instruction>(NAME # "W") GPR:$v, R1)>; }\ndefm SUB : Use;\n'
                   'class Pick<string s> { Instruction i = '
                   '!cast<Instruction>(!if(1, s # "DX", "SUBW")); }')
        self.check('"D|X"', "def |X :")
        self.check('"SU|BW"', "def |W :", "defm |SUB : Sizes")
        self.check("(AD|DW GPR", "def |W :", "defm |ADD")
        self.check(", R|1)", "def |R#n")
        self.check('NAME # "|W"', "def |W :")
        self.check("(ADDW GPR:|$x", "(shl GPR:$|x")
        self.check("${|a}", "(ins class_:$|a")

    def test_a_class_that_is_declared_first(self):
        self.start("class Node;\nclass Edge { Node to; }\nclass Node { Edge out; }\n")
        self.check("{ |Node to", "class |Node {")

    def test_within_text_that_does_not_parse(self):
        self.start("class Shape<int n> { int sides = n; }\n"
                   "multiclass Many<Shape model> {\n"
                   "  def one : Shape<!add(model.sides ? ) model.sides + Shape<, model\n"
                   "}\ndef last : Shape<4>;\n")
        self.check("one : |Shape", "class |Shape")
        self.check("!add(model.|sides", "int |sides")
        self.check(") model.|sides", "int |sides")
        self.check("<, mo|del", "Shape |model")
        self.check("last : |Shape", "class |Shape")

    def test_accents_emoji_and_crlf(self):
        self.start('/* é😀 */ class A;\r\n\r\ndef b { string s = "😀😀"; A a = ?; }\r\n')
        self.check('"; |A a', "class |A")

    def test_includes(self):
        other = self.write("Shapes.td", "// Shapes.\nclass Shape;\n")
        self.start('include "Shapes.td"\ndef a : Shape;\n')
        [found] = self.ask("definition", ": Sh|ape")
        self.assertEqual((found["uri"], found["range"]["start"]),
                         (uri(other), {"line": 1, "character": 6}))
        self.assertEqual(self.ask("definition", '"Sha|pes')[0]["uri"], uri(other))
        [link] = self.ask_document("documentLink")
        self.assertEqual((self.spelt(link["range"]), link["target"]), ("Shapes.td", uri(other)))


class References(EditorTest):
    def references(self, mark, with_declaration=True):
        found = self.ask("references", mark, context={"includeDeclaration": with_declaration})
        return sorted(found, key=lambda each: offset(self.text, each["range"]["start"]))

    def test_a_field_is_told_from_its_namesakes(self):
        self.start(SCOPES)
        uses = ["hidden = |size", "let |size = 7", "x.|size", "item.|size", "let |size = 9"]
        self.assert_places(self.references("{ int |size"), "{ int |size", *uses)
        self.assert_places(self.references("x.|size", False), *uses)
        marks = self.ask("documentHighlight", "string |size")
        self.assertEqual([offset(self.text, each["range"]["start"]) for each in marks],
                         [self.find("string |size"), self.find('let |size = "a"')])

    def test_fields_that_meet_are_one(self):
        self.start("class A { int n = 1; }\nclass B { int n = 2; }\nclass C { int n = 3; }\n"
                   "class D { int n = 4; }\ndef ab : A, B;\nlet n = 0 in { def b : B; def c : C; }")
        self.assert_places(self.references("|n = 1"), "|n = 1", "|n = 2", "|n = 3", "|n = 0")

    def test_every_root_of_a_shared_file(self):
        roots = [self.write(name, 'include "Main.td"\ndef a : Shape;\n')
                 for name in ("A.td", "B.td")]
        self.start("class Shape;\nclass Round : Shape;\n")
        found = self.ask("references", "class |Shape", context={"includeDeclaration": False})
        self.assertCountEqual([each["uri"] for each in found], map(uri, [self.path, *roots]))

    def test_a_defm_is_used_through_its_records(self):
        self.start(MACHINE)
        self.assert_places(self.references("defm |ADD", False), "(|ADDW")
        self.assert_places(self.references("def |W :"), "def |W :", "(|ADDW")
        self.assert_places(self.references("defm |SUB", False))


class Symbols(EditorTest):
    def outline(self, symbols):
        return [(each["name"], self.outline(each["children"])) if "children" in each
                else each["name"] for each in symbols]

    def test_outline(self):
        self.start(SCOPES)
        symbols = self.ask_document("documentSymbol")
        self.assertEqual(self.outline(symbols), [
            "x", ("Base", ["size"]), ("Other", ["size"]), ("Derived", ["hidden", "x", "inner"]),
            "leaf", "Numbers", ("all", [("copy#x", ["sizes"])]), "total",
            ("leaf", ["_a", "leaf", "_b"]), "m", ("text", ["base"])])
        self.assertEqual(self.spelt(symbols[1]["range"]), "class Base<int x> { int size = x; }")
        self.assertEqual(self.spelt(symbols[1]["selectionRange"]), "Base")
        self.assertEqual(symbols[3]["detail"], "<int size, int y = x>")

    def test_a_plain_client_gets_a_flat_list(self):
        self.start("class A { int n; }\n", capabilities={})
        self.assertEqual([(each["name"], each["containerName"], each["location"]["uri"])
                          for each in self.ask_document("documentSymbol")],
                         [("A", "", uri(self.path)), ("n", "A", uri(self.path))])

    def test_workspace(self):
        self.start(MACHINE)
        found = self.client.request("workspace/symbol", {"query": "ADD"})
        self.assertEqual([each["name"] for each in found[:3]], ["ADD", "ADDW", "ADDX"])
        self.assert_places([each["location"] for each in found[:3]], *["defm |ADD"] * 3)
        self.assertEqual(self.client.request("workspace/symbol", {"query": "zzz"}), [])


if __name__ == "__main__":
    unittest.main()
