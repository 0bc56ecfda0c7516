"""Rename. The judge is a generator's listing of each root, before the edits and after."""

import os
import re
import shutil
import subprocess
import unittest

from client import Refusal, apply_edits, position, uri
from editing import MACHINE, EditorTest

GENERATOR = shutil.which("llvm-tblgen-22") or os.environ["DAGFOLD"]

PROJECT = {
    "Shared.td": """#ifndef SHARED
#define SHARED
class Sized<int bytes = 4> { int size = bytes; int twice = !mul(size, 2); }
class Padded { int size = 1; }
class Labelled { string label = NAME; }
class Unused<int first> : Padded { int second = 2; int sum = !add(first, second); }
deftype Sizes = list<int>;
def byte : Sized<1>;
def word : Sized<bytes = 2>;
defvar unit = 8;
multiclass Pair<int width> {
  def _lo : Sized<width>;
  def _hi : Sized<!add(width, !cast<Sized>(NAME # "_lo").size)>;
}
#ifdef SECOND
def only_second : Sized<word.size>;
#endif
#endif
""",
    "First.td": """include "Shared.td"
include "Shared.td"
defm reg : Pair<unit>;
defset list<Sized> small = {
  def both : Sized, Padded;
  foreach i = 1...2 in
    let size = i in def tiny#i : Sized;
}
def named : Labelled;
def optional;
def user {
  Sized by_string = !cast<Sized>("word");
  Sized by_paste = !cast<Sized>("by" # "te");
  Sized made = reg_hi;
  Sizes all = !foreach(item, small, !add(item.size, unit));
  bit has_it = !exists<Padded>("bo" # "th");
  string text = "pre" # unit;
  dag operands = (optional tiny1:$left, $left);
}
""",
    "Second.td": """#define SECOND
include "Shared.td"
defm other : Pair<word.twice>;
def late : Sized<other_lo.size> { let size = unit; }
""",
}
ROOTS = "First.td", "Second.td"


class RenameTest(EditorTest):
    def listing(self, files, root, normalise, generator):
        for name, text in files.items():
            self.write("judged/" + name, text)
        run = subprocess.run([generator, "--print-records", "-I.", root], capture_output=True,
                             text=True, cwd=self.folder / "judged")
        self.assertEqual(run.returncode, 0, run.stderr)
        return sorted(re.findall(r"^(?:class|def) .*?^}$", normalise(run.stdout), re.M | re.S))

    def edited(self, files, answer):
        names = {uri(self.folder / name): name for name in files}
        return {**files, **{names[file]: apply_edits(files[names[file]], edits)
                            for file, edits in answer["changes"].items()}}

    def renamed(self, mark, new="fresh"):
        return self.edited({"Main.td": self.text}, self.ask("rename", mark, newName=new))["Main.td"]

    def assert_refused(self, mark, reason, new="fresh"):
        with self.subTest(mark), self.assertRaisesRegex(Refusal, reason):
            self.ask("rename", mark, newName=new)


class Judged(RenameTest):
    def setUp(self):
        super().setUp()
        for name, text in PROJECT.items():
            self.write(name, text)
        self.start(PROJECT["First.td"], "First.td")
        self.client.open(self.folder / "Shared.td")

    def attempts(self, new, among=r"[A-Za-z_]\w*"):
        """Tries the words of the open files. Yields those that are accepted, each result once."""
        seen = []
        for name in "First.td", "Shared.td":
            for word in re.finditer(rf"\b({among})\b", PROJECT[name]):
                try:
                    answer = self.client.at("rename", self.folder / name, newName=new,
                                            **position(PROJECT[name], word.start()))
                except Refusal:
                    continue
                files = self.edited(PROJECT, answer)
                if files not in seen and word[0] != new:
                    seen.append(files)
                    yield word[0], files

    def judge(self, files, normalise):
        self.assertNotEqual(files, PROJECT)
        for root in ROOTS:
            self.assertEqual(self.listing(files, root, normalise, GENERATOR),
                             self.listing(PROJECT, root, normalise, GENERATOR))

    def test_each_word_to_a_fresh_name(self):
        accepted = set()
        for old, files in self.attempts("qq"):
            with self.subTest(old):
                self.judge(files, lambda text: text.replace("qq", old))
            accepted.add(old)
        self.assertEqual(accepted, set(
            "Sized bytes size twice Padded Labelled label Unused first second sum Sizes word unit "
            "Pair width _lo _hi reg small i optional user by_string by_paste made all item has_it "
            "text operands left".split()))

    def test_names_in_use(self):
        for new in "size", "unit", "second", "pre", "late":
            for old, files in self.attempts(new, "first|item|i|width|label|user|small"):
                with self.subTest(f"{old} to {new}"):
                    self.judge(files, lambda text: text.replace(new, "@").replace(old, "@"))

    def test_roots_that_are_not_open_are_edited(self):
        files = self.edited(PROJECT, self.ask("rename", '"wo|rd"', newName="half"))
        self.assertIn("Pair<half.twice>", files["Second.td"])
        self.assertIn("only_second : Sized<half.size>", files["Shared.td"])

    def test_reasons(self):
        self.assert_refused("def |named", r'named\.label would change from "named" to "fresh"')
        self.assert_refused("def |both", r"user\.has_it would change from 1 to 0")
        self.assert_refused("= |reg_hi", "pasted together")
        self.assert_refused("def |tiny#", "pasted together")
        self.assert_refused("|item, small", "would then stand for something else|error", "unit")
        self.assert_refused("def |user", "not a name", "two words")
        self.assert_refused("def |user", "error", "class")
        self.assert_refused("|defm reg", "no name here")

    def test_an_error_in_another_root_refuses(self):
        self.write("Second.td", PROJECT["Second.td"] + "def broken : Missing<word>;\n")
        self.assert_refused('"wo|rd"', r"error at Second\.td:5")
        self.assertEqual(list(self.ask("rename", "def |user", newName="x")["changes"]),
                         [uri(self.path)])


class Readers(RenameTest):
    def test_text_that_is_not_evaluated(self):
        self.start("class A;\nclass B;\n#ifdef X\ndef a : A;\n#endif\n")
        self.assert_refused("class |A", r"Main\.td:4, in text that is not evaluated")
        self.assertIn("class fresh;", self.renamed("class |B"))

    def test_unsaved_text_with_emoji_and_crlf(self):
        self.start("class A;\n")
        self.client.change(self.path, 'class A;\r\n/* 😀 é */ def a : A { string s = "A"; }\r\n')
        self.assertEqual(self.spelt(self.ask("prepareRename", ": |A")["range"]), "A")
        self.assertEqual(self.renamed(": |A"),
                         'class fresh;\r\n/* 😀 é */ def a : fresh { string s = "A"; }\r\n')

    def test_a_target(self):
        self.start(MACHINE + 'def R9 : Register<"r9">;\n'
                   'def Last : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 9, 9)>;\n')
        self.assert_refused("let |CodeSize", "built in")
        self.assert_refused("def |R9", "error")
        self.assertEqual(self.renamed("defm |ADD", "SUM"), self.text.replace("ADD", "SUM"))
        self.assertEqual(self.renamed("(ins class_:$|a", "$src"),
                         self.text.replace("$a", "$src").replace("${a}", "${src}"))
        self.assert_refused("(ins class_:$|a", "something else|error", "b")

    def test_labels_that_reach_further(self):
        self.start('def ins;\nclass I<dag d> { dag operands = d; string text = "$b"; bits<2> c; }\n'
                   "def i : I<(ins $a, $b, $c)>;\n")
        self.assertIn("(ins $fresh,", self.renamed("(ins $|a"))
        self.assert_refused(", $|b", r"also has \$b")
        self.assert_refused(", $|c", "has a field 'c'")
        self.assert_refused("> |c;", r"has an operand \$c")

    def test_what_llvm_back_ends_read(self):
        self.write("llvm/include/llvm/Target/Target.td",
                   "class Instruction { int Size; }\nclass InstRW<dag d> { dag Instrs = d; }\n"
                   "def instregex;\nclass Table<string s> { string FilterClass = s; }\n")
        self.start('include "llvm/Target/Target.td"\n'
                   "class Info { int width = 1; int unread = 2; }\n"
                   "class Inst<Info info> : Instruction { int form = 1; let Size = form; "
                   "int w = info.width; }\ndef info : Info;\ndef ADDrr : Inst<info>;\n"
                   'def : InstRW<(instregex "ADD(r|m)")>;\ndef : Table<"Inst">;\n',
                   "llvm/lib/Target/Toy/Main.td")
        self.assert_refused("let |Size", "in a library")
        self.assert_refused("int |unread", "there for a back end")
        self.assert_refused("int |form", "the class Instruction")
        self.assert_refused("class |Inst", "a string in")
        self.assert_refused("def |ADDrr", "picks ADDrr but not fresh")
        self.assertTrue(self.ask("rename", "def |ADDrr", newName="ADDmr")["changes"])
        self.assertTrue(self.ask("rename", "int |width", newName="bits_")["changes"])
        self.write("llvm/utils/TableGen/Common/Toy.cpp", 'int n = R->getValueAsInt("width");')
        self.assert_refused("int |width", r"Toy\.cpp reads it")

    def test_a_dialect_that_another_includes(self):
        other = self.write("mlir/include/mlir/B/B.td", 'include "mlir/A/A.td"\ndef b : Kind;\n')
        self.start("class Kind;\n", "mlir/include/mlir/A/A.td")
        self.assertIn(uri(other), self.ask("rename", "|Kind", newName="Sort")["changes"])


if __name__ == "__main__":
    unittest.main()
