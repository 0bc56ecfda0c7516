"""The language server shows the findings about encodings, after the others in a large root."""

import unittest
from pathlib import Path

from client import Client, FolderTest

MACHINE = Path(__file__).with_name("Machine.inc").read_text()
CLASH = 'def NEG : Op<1, "neg $d, $src">;\ndef NOT : Op<1, "not $d, $a">;\n'


def kinds(diagnostics):
    return sorted(each["code"] for each in diagnostics)


class Editor(FolderTest):
    def test_a_small_root_has_one_report(self):
        path = self.write("Toy.td", MACHINE + CLASH)
        with Client() as client:
            client.open(path)
            self.assertEqual(kinds(client.next_diagnostics(path)),
                             ["bad-assembly", "encoding-conflict"])

    def test_in_a_large_root_they_stay_until_there_are_new_ones(self):
        self.write("Large.td", "// " + "-" * 500000)
        text = 'include "Large.td"\n' + MACHINE + CLASH
        path = self.write("Toy.td", text)
        with Client() as client:
            client.open(path)
            self.assertEqual(kinds(client.diagnostics(path)), ["bad-assembly", "encoding-conflict"])
            client.change(path, text.replace("$src", "$a").replace("NOT : Op<1", "NOT : Op<2"))
            seen = [kinds(client.next_diagnostics(path))]
            while seen[-1]:
                seen.append(kinds(client.next_diagnostics(path)))
            self.assertEqual(seen[-2:], [["encoding-conflict"], []])


if __name__ == "__main__":
    unittest.main()
