"""Completion and signature help, in text that is half typed."""

import unittest

from client import apply_edits, position
from editing import MACHINE, EditorTest

ZOO = """
class Food { int energy = 1; }
class Animal<Food food, int legs = 4> { Food meal = food; int limbs = legs; bit flies = 0; }
class Bird : Animal<?, 2> { int wings = 2; }
def hay : Food;
def hen : Bird;
def honey : Food;
defvar herd = [hen];
multiclass Herd<Food food> { def _old : Animal<food>; }
defm horse : Herd<hay>;
"""


class Completion(EditorTest):
    def labels(self, typed):
        items = self.type_and_ask("completion", typed)["items"]
        return [item["label"] for item in sorted(items, key=lambda item: item["sortText"])]

    def check(self, typed, *first):
        with self.subTest(typed):
            self.assertEqual(self.labels(typed)[:len(first)], list(first))

    def check_all(self, typed, *labels):
        with self.subTest(typed):
            self.assertCountEqual(self.labels(typed), labels)

    def test_parents_and_types(self):
        self.start(ZOO)
        self.check_all("def x : |", "Food", "Animal", "Bird")
        self.check_all("class X<int n> : Food, Bi|", "Bird")
        self.check_all("defm x : |", "Herd")
        self.check_all("defm x : Herd<hay>, |", "Herd", "Food", "Animal", "Bird")
        self.check_all("multiclass M : |", "Herd")
        for typed in "class X<Fo|", "class X { list<Fo|", "defvar x = !cast<Fo|", "defset list<Fo|":
            self.check_all(typed, "Food")
        self.check("class X { bi|", "bit", "bits", "Bird")
        self.check("let flies = 1 in mul|", "multiclass")

    def test_fields(self):
        self.start(ZOO)
        self.check_all("def x : Bird { let |", "wings", "meal", "limbs", "flies")
        self.check_all("def x : Bird {\n  int own;\n  let |\n}", "own", "wings", "meal", "limbs",
                       "flies")
        self.check_all("let win|", "wings")
        self.check_all("defvar x = hen.meal.|", "energy")
        self.check_all("defvar x = horse_old.l|", "limbs", "meal", "flies")
        self.check_all("foreach a = herd in { def x : Animal<a.w|", "wings")
        self.check_all("defvar x = !foreach(a, [hay, honey], a.|", "energy")
        self.check_all('class X<list<Bird> all> { int n = all[0].meal.|; }', "energy")
        self.check_all('defvar x = !cast<Food>("h" # "ay").|', "energy")

    def test_values_of_the_right_type_come_first(self):
        self.start(ZOO)
        self.check("def x : Animal<h|", "hay", "honey")
        self.check("def x : Bird { let meal = h|", "hay", "honey")
        self.check("class X { list<Animal> all = [hen, h|", "hen", "horse_old")
        self.check("multiclass M<Food hops> { def x : Animal<!if(1, h|", "hops", "hay", "honey")
        self.check("def x : Animal<hay, leg|", "legs =")

    def test_scopes_end(self):
        self.start(ZOO)
        closed = "foreach zebra = [1] in { defvar zero = 0; }\nclass Z<int zone> { int zip; }\n"
        self.check_all(closed + "multiclass M<int zest> { defvar zed = 1; def a; def b : Animal<z|",
                       "zest", "zed", "Z")
        self.check_all("foreach zebra = [1] in if 1 then { defvar zero = 0; } else def a#z|",
                       "zebra")
        self.check("multiclass M<int zest> { def a : Animal<) ( ? ?, z|", "zest")

    def test_what_comes_later_is_left_out(self):
        self.write("Early.td", "class Zearly; def zearly;")
        self.write("Late.td", "class Zlate; def zlate;")
        self.start('include "Early.td"\nclass Zself : Z { dag d = (z); }\n'
                   'def znext;\ninclude "Late.td"\n')
        for mark, labels in (": Z| {", ["Zearly"]), ("(z|)", ["zearly", "Zearly", "Zself"]):
            self.assertEqual([item["label"] for item in self.ask("completion", mark)["items"]],
                             labels)

    def test_earlier_errors_do_not_matter(self):
        self.start(ZOO)
        self.check_all('multiclass M<Food f> {\n def a : Animal<(], "open\n defvar = ;\n'
                       " def b : Animal<f.|", "energy")
        self.check("def a; )) cla|", "class")
        self.check_all("def a : Bird {\n let wings = \ndef b : Food { let |", "energy")

    def test_nothing_in_comments_strings_and_new_names(self):
        self.start(ZOO)
        for typed in "// h|", "/* h| */", 'defvar x = "h|', "defvar x = [{ h| }];", "class F|":
            self.check_all(typed)

    def test_operators_and_labels(self):
        self.start(MACHINE)
        self.check("defvar x = !listc|", "listconcat")
        self.check_all("def : Pat<(add GPR:$left, GPR:$right), (ADDW $|", "left", "right")
        self.check("def : Pat<(add GPR:$a, GPR:$b), (ADD|", "ADDW", "ADDX")

    def test_an_item_replaces_what_was_typed(self):
        self.start(ZOO + '/* 😀 */ defvar x = !listc([1], hone);')
        for mark, result in ("!listc|", "!listconcat("), ("hone|)", ", honey)"):
            item = self.ask("completion", mark)["items"][0]
            self.assertIn(result, apply_edits(self.text, [item["textEdit"]]))

    def test_a_large_description_answers_from_its_last_analysis(self):
        self.start(ZOO + "foreach i = 1...20000 in def r#i;\n")
        typed = self.text + "multiclass New<Bird bird> { def a : Animal<bird.me"
        self.client.change(self.path, typed)
        items = self.client.at("completion", self.path, **position(typed, len(typed)))["items"]
        self.assertEqual([item["label"] for item in items], ["meal"])

    def test_a_long_list_is_marked_incomplete(self):
        self.start("foreach i = 1...500 in def r#i;\n")
        self.assertTrue(self.type_and_ask("completion", "defvar x = r|")["isIncomplete"])
        self.check("defvar x = r499|", "r499")


class SignatureHelp(EditorTest):
    def check(self, typed, label, active):
        with self.subTest(typed):
            answer = self.type_and_ask("signatureHelp", typed)
            [signature] = answer["signatures"]
            self.assertEqual(signature["label"], label)
            self.assertEqual(signature["parameters"][answer["activeParameter"]]["label"], active)

    def test_templates(self):
        self.start(ZOO)
        animal = "Animal<Food food, int legs = 4>"
        self.check("def x : Animal<|", animal, "Food food")
        self.check('def x : Animal<f(1, 2), [3, "a,|', animal, "int legs = 4")
        self.check("def x : Animal<legs = |", animal, "int legs = 4")
        self.check("def x : Animal<legs = 1, food = h|>;", animal, "Food food")
        self.check("defm x : Herd<Animal<hay, 2>.meal|", "Herd<Food food>", "Food food")
        self.assertIsNone(self.type_and_ask("signatureHelp", "def x : Animal<hay>|"))
        self.assertIsNone(self.type_and_ask("signatureHelp", "class Animal<|"))

    def test_operators_and_instructions(self):
        self.start(MACHINE)
        self.check("defvar x = !if(1, |", "!if(test, then, else)", "then")
        self.check("defvar x = !add(1, 2, 3, |", "!add(a, b, ...)", "...")
        self.check("defvar x = !getdagarg<list<int>>(d, |", "!getdagarg<type>(dag, key)", "key")
        self.check("def : Pat<(add $a, $b), (ADDX $a, |", "(ADDX Wide:$a, Wide:$b)", "Wide:$b")


if __name__ == "__main__":
    unittest.main()
