"""How options are spelt, and that none is ignored in silence."""

import json
import os
import subprocess
import unittest
from pathlib import Path

from command import DAGFOLD, TOY, Command

SLOW = f'include "{TOY}"\ndef : Pat<(mul GPR:$a, GPR:$b), (MADD $a, $b, (LI 0))>;\n'


class Options(Command):
    def test_spellings_of_options_agree(self):
        Path("dir").mkdir()
        Path("dir/b.td").write_text("#ifdef M\ndef B;\n#endif")
        Path("a.td").write_text('include "b.td"')
        expected = self.dagfold("--print-records", "-I", "dir", "-D", "M", "a.td")
        self.assertIn(b"def B", expected)
        self.assertEqual(self.dagfold("a.td", "-print-records", "-Idir", "-DM"), expected)
        self.assertEqual(
            self.dagfold("-I=dir/", "-D=M", "-o", "-", input=b'include "b.td"'), expected
        )

    def test_bad_command_lines_say_what_to_do(self):
        for arguments, advice in [
            (["-gen-dag-isel"], "--gen-isel"),
            (["-gen-asm-writer"], "LLVM's back end -gen-asm-writer"),
            (["-dump-jsno"], "did you mean --dump-json"),
            (["-d", "a.d"], "-d needs -o"),
            (["-DX=1"], "name of a macro"),
            (["-j", "0"], "from 1"),
            (["--dump-json=1"], "takes no value"),
            (["-o", ""], "needs a value"),
            (["--check", "--format=dot"], "text or json"),
            (["--gen-isel", "--host=<a.h>"], "without < and >"),
            (["@none"], "response file none"),
            (["b.td"], "one input"),
            (["--dump-json", "--print-records", "-o", "x"], "each action needs one -o"),
            (["--field=nope"], "no record has a field"),
        ]:
            self.assertIn(advice, self.dagfold(*arguments, "a.td", status=1))
        self.assertEqual(os.listdir(), ["a.td"])

    def test_unused_parameters_warn_unless_silenced(self):
        for options, warnings in ([], 1), (["--no-warn-on-unused-template-args"], 0):
            text = b"class C<int used, int spare> { int n = used; }"
            done = subprocess.run([DAGFOLD, *options], input=text, capture_output=True, check=True)
            self.assertEqual(
                done.stderr.count(b"warning: unused template argument: C:spare"), warnings
            )

    def test_options_may_follow_the_input(self):
        strict = dict(os.environ, POSIXLY_CORRECT="1")
        expected = self.dagfold("--dump-json", "a.td")
        self.assertEqual(self.dagfold("a.td", "--dump-json", env=strict), expected)
        Path("-x").write_text("def Dash;")
        self.assertIn(b"Dash", self.dagfold("--", "-x"))
        self.assertEqual(self.dagfold("-h"), self.dagfold("--help"))

    def test_response_files(self):
        Path("a b").mkdir()
        Path("a b/c\\d.td").write_text("#ifdef M\ndef B;\n#endif")
        Path("inner").write_bytes(b"\xef\xbb\xbf-D\r\nM\r\n")
        for spelling in '"a b/c\\d.td"', "a\\ b/'c'\\\\d.td":
            Path("outer").write_text(f"@inner {spelling} -o")
            self.dagfold("@outer", "@out")
            self.assertIn("def B", Path("@out").read_text())
        for text, advice in ("@bad", "lead to itself"), ("'a", "never closed"), ("a\0", "not text"):
            Path("bad").write_text(text)
            self.assertIn(advice, self.dagfold("@bad", status=1))

    def test_idle_options_say_so(self):
        for arguments, advice in [
            ("--prefix=x", "--prefix has no effect without --gen-isel"),
            ("--stats --host=h", "--host has no effect"),
            ("--dump --werror", "--werror has no effect without --check"),
            ("--dump --only=LW", "--only has no effect"),
            ("--trace-types --format=json", "without --dump, --check, --prove or --diff"),
            ("--check --features=A", "without --explain"),
            ("--dump --all-candidates", "without --explain"),
            ("--dump --name=LW", "--name has no effect"),
            ("--print-enums --class=Inst --field=AsmString", "--field has no effect"),
            ("--write-if-changed", "without -o"),
            ("--gen-isel --prefix=a --prefix=b", "'b' overrides 'a'"),
            ("--name=LW,LWZ", "--name=LWZ picks nothing; did you mean"),
            ("--name=", "names nothing"),
            ("--dump-json --name=Inst", "--name=Inst picks nothing"),
            ("--class=Register --name=LW", "picks nothing of that --class"),
            ("--class=Register,Inst --name=LW", "--class=Register picks nothing"),
            ("--name=GPR --field=AsmString", "--field=AsmString picks nothing"),
            ("--long-string-literals=0 -omit-comments", "note: --omit-comments"),
        ]:
            self.assertIn(advice, self.messages(TOY, *arguments.split()))
        for arguments in "--class=Inst --name=L* --field=AsmString", "-j1 -j1 -I. -I.. -DA -DB":
            self.assertEqual(self.messages(TOY, *arguments.split()), "")

    def test_globs(self):
        Path("a.td").write_text('def a1; def b2; def ab; def "a*"; def "]";')
        for glob, names in {
            "*": "] a* a1 ab b2",
            "a?": "a* a1 ab",
            "a\\*": "a*",
            "[!a]*": "] b2",
            "*[0-9]": "a1 b2",
            "?[[:alpha:]]": "ab",
            "[]]": "]",
            "*a*b*": "ab",
        }.items():
            picked = json.loads(self.dagfold("a.td", "--dump-json", "--name", glob))
            self.assertEqual(" ".join(name for name in picked if name[0] != "!"), names)

    def test_check_writes_json(self):
        Path('s"low.td').write_text(SLOW)
        report = json.loads(self.dagfold('s"low.td', "--check", "--format=json"))
        (finding,) = report["findings"]
        self.assertEqual(report["checked"], 18)
        self.assertEqual((finding["kind"], finding["file"]), ("shadowed", 's"low.td'))
        self.assertEqual((finding["line"], finding["other"]["name"]), (2, "MUL"))
        strict = self.dagfold('s"low.td', "--check", "--format=json", "--werror", status=1)
        self.assertIn("error: the pattern for MADD can never win", strict)

    def test_only_takes_any_spelling_of_a_path(self):
        Path("sub").mkdir()
        Path("sub/a,[b].td").write_text(SLOW)
        Path("link").symlink_to("sub")
        Path("empty.td").write_text("class Unused;")
        Path("main.td").write_text('include "empty.td"\ninclude "sub/a,[b].td"')
        for folder in "sub", "./sub/", "link", "sub/../sub", os.path.abspath("sub"):
            for line in "", ":2":
                only = f"--only={folder}/a,[b].td{line}"
                self.assertIn("[shadowed]", self.messages("main.td", "--check", only))
        self.assertIn(b"0 patterns", self.dagfold("main.td", "--check", "--only=./empty.td"))
        self.assertIn("no pattern", self.dagfold("main.td", "--check", "--only=a.td", status=1))


if __name__ == "__main__":
    unittest.main()
