"""Diagnostics as one types, across files, and their quick fixes."""

import time
import unittest
from pathlib import Path

from client import Client, FolderTest, apply_edits, text_of, uri

TOY = (Path(__file__).resolve().parents[2] / "examples/demo/Toy.td").read_text()


def messages(diagnostics):
    return [diagnostic["message"] for diagnostic in diagnostics]


class Diagnostics(FolderTest):
    def test_unsaved_text_counts_across_files(self):
        root = self.write("Root.td", 'include "Classes.td"\ndef A : Shape;\n')
        classes = self.write("Classes.td", "class Shape;\n")
        with Client() as client:
            client.open(classes)
            self.assertEqual(client.next_diagnostics(classes), [])
            client.change(classes, "class Shapes;\n")
            [error] = client.diagnostics(root)
            self.assertEqual(error["severity"], 1)
            self.assertEqual(text_of(root.read_text(), error["range"]), "Shape")
            client.change(classes, "class Shape;\n")
            self.assertEqual(client.all_diagnostics(), {})

    def test_places_on_long_lines(self):
        line = "".join(f"/* é😀{'€' * (n % 5)} */ def D{n} : Shape; " for n in range(3000))
        text = f"class Shape;\n{line}def A : Gone;\n{line.replace('D', 'E')}\ndef B : Lost;"
        inner = self.write("Inner.td", text)
        root = self.write("Root.td", 'include "Inner.td"')
        with Client() as client:
            for path in root, inner:
                client.open(path)
                found = [text_of(text, each["range"]) for each in client.diagnostics(inner)]
                self.assertEqual(found, ["Gone", "Lost"])
            symbols = client.request(
                "textDocument/documentSymbol", {"textDocument": {"uri": uri(inner)}}
            )
            for symbol in symbols[1::97]:
                span = symbol.get("range") or symbol["location"]["range"]
                self.assertEqual(text_of(text, span), f"def {symbol['name']} : Shape;")

    def test_closing_goes_back_to_the_saved_text(self):
        root = self.write("Root.td", 'include "Classes.td"\ndef A : Shape;\n')
        classes = self.write("Classes.td", "class Shape;\n")
        with Client() as client:
            client.open(root)
            client.open(classes, "")
            self.assertEqual(len(client.diagnostics(root)), 1)
            client.close(classes)
            self.assertEqual(client.all_diagnostics(), {})
            client.change(root, "def A : Gone;")
            self.assertEqual(len(client.diagnostics(root)), 1)
            client.close(root)
            self.assertEqual(client.all_diagnostics(), {})

    def test_a_change_on_disk_is_noticed(self):
        root = self.write("Root.td", 'include "Classes.td"\ndef A : Shape;\n')
        with Client() as client:
            client.open(root)
            self.assertIn("cannot include", client.diagnostics(root)[0]["message"])
            self.write("Classes.td", "class Shape;\n")
            self.assertEqual(client.diagnostics(root), [])
            # The run that waits for this edit has read the old file.
            time.sleep(0.05)
            self.write("Classes.td", "class Other;\n")
            client.change(root, root.read_text() + "\n")
            self.assertEqual(len(client.next_diagnostics(root)), 1)

    def test_a_type_error_has_both_causes(self):
        path = self.write("Toy.td", TOY)
        text = TOY + "def : Pat<(i32 (fadd GPR:$a, GPR:$b)), (ADD GPR:$a, GPR:$b)>;\n"
        with Client() as client:
            client.open(path, text)
            [error] = client.diagnostics(path)
            self.assertEqual(error["range"]["start"]["line"], TOY.count("\n"))
            causes = error["message"] + str(messages(error.get("relatedInformation", [])))
            self.assertIn("i32", causes)
            self.assertIn("floating", causes)

    def test_findings_of_check_are_warnings(self):
        path = self.write("Toy.td", TOY + "def : Pat<(add GPR:$a, GPR:$b), (SUB $a, $b)>;\n")
        with Client() as client:
            client.open(path)
            [finding] = client.next_diagnostics(path)
            self.assertEqual(finding["severity"], 2)
            self.assertIn("can never win", finding["message"])
            self.assertIn("matches the same", finding["relatedInformation"][0]["message"])

    def test_an_error_in_a_closed_file_is_shown_at_its_cause_too(self):
        even = 'class Even<int n> { assert !eq(!and(n, 1), 0), "odd"; }'
        classes = self.write("Classes.td", even)
        root = self.write("Root.td", 'include "Classes.td"\ndef Three : Even<3>;\n')
        with Client() as client:
            client.open(root)
            self.assertEqual(messages(client.diagnostics(classes)), ["assertion failed: odd"])
            [echo] = client.diagnostics(root)
            self.assertEqual(echo["message"], "in Classes.td: assertion failed: odd")
            self.assertEqual(text_of(root.read_text(), echo["range"]), "Three")

    def test_an_unfinished_statement_is_reported_in_its_own_file(self):
        self.write("Root.td", 'include "Part.td"\ndef B;\n')
        part = self.write("Part.td", "")
        with Client() as client:
            client.open(part, "class C; def A : C\n")
            [(name, [error])] = client.all_diagnostics().items()
            self.assertEqual((name, error["range"]["start"]["character"]), (uri(part), 17))

    def test_a_large_root_reports_its_first_errors_early(self):
        self.write("Large.td", "// " + "-" * 500000 + "\ndef B;\ndef C : Late;\n")
        root = self.write("Root.td", 'include "Part.td"\ninclude "Large.td"\n')
        part = self.write("Part.td", "class Late;")
        with Client() as client:
            client.open(part)
            self.assertEqual(client.all_diagnostics(), {})
            client.change(part, "def A : Lost; def Z : Gone;")
            self.assertEqual(len(client.next_diagnostics(part)), 2)
            self.assertNotIn(uri(root.with_name("Large.td")), client.published)
            self.assertEqual(len(client.diagnostics(root.with_name("Large.td"))), 1)

    def test_in_a_large_root_findings_stay_until_there_are_new_ones(self):
        self.write("Large.td", "// " + "-" * 500000)
        text = 'include "Large.td"\n' + TOY + "def : Pat<(add GPR:$a, GPR:$b), (SUB $a, $b)>;\n"
        path = self.write("Toy.td", text)
        with Client() as client:
            client.open(path)
            self.assertEqual([each["code"] for each in client.diagnostics(path)], ["shadowed"])
            client.change(path, "// é\n\n" + text)
            self.assertEqual(client.next_diagnostics(path), client.diagnostics(path))
            client.change(path, "// é\n\n" + text.replace("(add GPR:$a, GPR:$b), (SUB",
                                                          "(xor GPR:$a, GPR:$b), (SUB"))
            self.assertEqual(len(client.next_diagnostics(path)), 1)
            self.assertEqual(client.diagnostics(path), [])

    def test_lets_are_checked_without_a_target(self):
        path = self.write("A.td", "class C { int x = 0; }\nlet x = 1 in def A : C { let x = 2; }")
        with Client() as client:
            client.open(path)
            self.assertEqual([e["code"] for e in client.diagnostics(path)], ["overridden-let"])

    def test_positions_with_accents_emoji_and_line_ends(self):
        for mark in "", "\ufeff":
            for end in "\n", "\r\n", "\r":
                text = f"{mark}/* é😀 */ def A : Lost;{end}// ü{end}/* 😀😀 */ def B : Gone;{end}"
                path = self.write("A.td", text)
                with self.subTest(mark=mark, end=end), Client() as client:
                    client.open(path)
                    found = [text_of(text, each["range"]) for each in client.diagnostics(path)]
                    self.assertEqual(found, ["Lost", "Gone"])
                    client.edit(path, text.index("Gone"), text.index("Gone") + 4, "/*ñ*/Went")
                    text = client.texts[uri(path)]
                    found = [text_of(text, each["range"]) for each in client.diagnostics(path)]
                    self.assertEqual(found, ["Lost", "Went"])

    def test_positions_in_a_closed_file(self):
        text = "// é\r\n/* 😀 */ def A : Lost;\r\n"
        part = self.write("Part.td", text)
        with Client() as client:
            client.open(self.write("Root.td", 'include "Part.td"'))
            self.assertEqual(text_of(text, client.diagnostics(part)[0]["range"]), "Lost")

    def test_limits_are_diagnostics(self):
        path = self.write("A.td", "")
        cases = {
            "class C<int n> { int v = C<!add(n, 1)>.v; } def A : C<0>;": "limit",
            'include "A.td"\n': "includes itself",
            "defvar a = " + "[" * 20000: "limit",
            "defvar a = !range(100000000);": "limit",
        }
        with Client() as client:
            client.open(path)
            for text, words in cases.items():
                client.change(path, text)
                self.assertIn(words, client.diagnostics(path)[0]["message"])
            client.change(path, "def A;")
            self.assertEqual(client.diagnostics(path), [])

    def test_stale_work_is_dropped(self):
        slow = "defvar l = !range(3000);\nforeach i = l in foreach j = l in foreach k = l in " \
               'assert !ge(!add(i, j, k), 0), "";'
        path = self.write("A.td", "")
        with Client() as client:
            client.open(path)
            client.diagnostics(path)
            seen = []
            client.listener = lambda message, method: seen.append(message.get("params", {}))
            client.change(path, slow)
            time.sleep(0.05)
            client.change(path, "def A : Lost;")
            client.diagnostics(path)
            self.assertEqual([params["version"] for params in seen if params], [3])


class QuickFixes(FolderTest):
    def fixed(self, addition):
        """The addition after its one quick fix, which must leave no error."""
        text = TOY + addition
        path = self.write("Toy.td", TOY)
        with Client() as client:
            client.open(path, text)
            [error] = [each for each in client.diagnostics(path) if each["severity"] == 1]
            [action] = client.request("textDocument/codeAction", {
                "textDocument": {"uri": uri(path)}, "range": error["range"],
                "context": {"diagnostics": [error]}})
            self.assertEqual(action["kind"], "quickfix")
            text = apply_edits(text, action["edit"]["changes"][uri(path)])
            client.change(path, text)
            self.assertEqual([e for e in client.diagnostics(path) if e["severity"] == 1], [])
            return text[len(TOY):]

    def test_near_names(self):
        for wrong, right, template in [
            ("Regster", "Register", 'def X : %s<"x">;'),
            ("Arithmetik", "Arithmetic", 'defm OR : %s<"or", or>;'),
            ("imm21", "imm12", "/* 😀 */ defvar x = [%s];"),
            ("AsmStrin", "AsmString", 'def X : Inst<(outs), (ins), "", []> { let %s = ""; }'),
            ("AsmStrin", "AsmString", "defvar x = ADD.%s;"),
            ("strconct", "strconcat", 'defvar x = !%s("a", "b");'),
            ("lefft", "left", "def : Pat<(or GPR:$left, GPR:$b), (ADD GPR:$%s, GPR:$b)>;"),
        ]:
            with self.subTest(template):
                self.assertEqual(self.fixed(template % wrong), template % right)

    def test_casts(self):
        wide = 'def WIDE : RegisterClass<"Toy", [i64], 64, (add R0)>;\n'
        for node, template in [
            ("imm:$n", "def : Pat<(srl GPR:$a, %s), (SHLI GPR:$a, imm:$n)>;"),
            ("7", "def : Pat<(srl GPR:$a, %s), (SHLI GPR:$a, 1)>;"),
            ("(load GPR:$p)", "def : Pat<(srl GPR:$a, %s), (LWX GPR:$a, GPR:$p)>;"),
        ]:
            with self.subTest(template):
                text = wide + template % node
                self.assertRegex(self.fixed(text).replace(node, "NODE"), r", \(i(32|64) NODE\)\)")


if __name__ == "__main__":
    unittest.main()
