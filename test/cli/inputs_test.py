"""Files as people save them, and what must not change how they are read."""

import subprocess
import unittest
from pathlib import Path

from command import DAGFOLD, TEXT, Command


class Inputs(Command):
    def test_saved_forms_give_the_clean_result(self):
        clean, text = self.dagfold("a.td"), TEXT.encode()
        for saved in text.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + text, text.rstrip():
            Path("é è.td").write_bytes(saved)
            self.assertEqual(self.dagfold("é è.td"), clean)
            self.assertEqual(self.dagfold(input='include "é è.td"'.encode()), clean)

    def test_utf16_is_named(self):
        for encoding in "utf-16", "utf-16-le", "utf-16-be":
            self.assertIn("UTF-16", self.dagfold(input=TEXT.encode(encoding), status=1))

    def test_threads_change_neither_output_nor_messages(self):
        Path("b.td").write_text(
            "".join(f'def B{i} {{ string s = "t{i}"; }}\n' for i in range(9000))
        )
        many_errors = "".join(f"def E{i} : Missing;\n" for i in range(200))
        for text in (
            'dump "first"; include "b.td"\n#define A\n#define A\ndump B8999.s;',
            'def A : Missing; include "b.td" def C : Missing; def D { int; }\ndef ;;',
            many_errors + 'include "b.td" def ;;',
        ):
            one, two = (
                subprocess.run([DAGFOLD, threads], input=text, capture_output=True, text=True)
                for threads in ("-j1", "-j2")
            )
            self.assertIn("<stdin>:", one.stderr)
            self.assertEqual((one.stdout, one.stderr), (two.stdout, two.stderr))


if __name__ == "__main__":
    unittest.main()
