"""The base protocol, the life cycle and the options."""

import json
import os
import subprocess
import unittest

from client import Client, FolderTest, Refusal, frame, text_of, uri


def run(*arguments, input=b""):
    return subprocess.run([os.environ["DAGFOLD_LSP"], *arguments], input=input, capture_output=True,
                          timeout=60)


def message(method, params=None, **more):
    return {"jsonrpc": "2.0", "method": method, "params": params or {}, **more}


def bodies(output):
    return [json.loads(part.split(b"\r\n\r\n", 1)[1])
            for part in output.split(b"Content-Length: ")[1:]]


INITIALIZE = message("initialize", {"capabilities": {}}, id=1)
SHUTDOWN, EXIT = message("shutdown", id=2), message("exit")


class LifeCycle(FolderTest):
    def refusal(self, client, method, params=None):
        with self.assertRaises(Refusal) as caught:
            client.request(method, params)
        return caught.exception.code

    def test_order_of_requests(self):
        with Client(initialize=False) as client:
            client.open(self.folder / "A.td", "def A : Lost;")
            self.assertEqual(self.refusal(client, "shutdown"), -32002)
            client.request("initialize", {"capabilities": {}})
            self.assertEqual(client.all_diagnostics(), {})
            self.assertEqual(self.refusal(client, "initialize", {"capabilities": {}}), -32600)
            self.assertEqual(self.refusal(client, "textDocument/nothing"), -32601)
            self.assertEqual(self.refusal(client, "$/nothing"), -32601)
            client.notify("$/nothing")
            self.assertIsNone(client.request("shutdown"))
            self.assertEqual(self.refusal(client, "dagfold/sync"), -32600)
            client.notify("exit")
            self.assertEqual(client.process.wait(60), 0)

    def test_exit_status(self):
        for messages, status in [([INITIALIZE, SHUTDOWN, EXIT], 0), ([INITIALIZE, EXIT], 1),
                                 ([INITIALIZE], 1), ([], 1)]:
            done = run(input=b"".join(map(frame, messages)))
            self.assertEqual((done.returncode, done.stderr), (status, b""))

    def test_messages_in_one_burst_take_effect_in_order(self):
        path = self.write("A.td", "")
        place = {"line": 0, "character": 22}
        params = {"textDocument": {"uri": uri(path)}, "range": {"start": place, "end": place}}
        with Client() as client:
            client.open(path, "class Shape; def A : Shap;")
            first = client.send("textDocument/codeAction", params)
            client.change(path, "class Sharp; def A : Shap;")
            second = client.send("textDocument/codeAction", params)
            self.assertEqual(client.result(first)[0]["title"], "Change to 'Shape'")
            self.assertEqual(client.result(second)[0]["title"], "Change to 'Sharp'")

    def test_requests_that_wait_for_slow_work(self):
        slow = "defvar l = !range(3000); defvar n = !foldl(0, l, a, i, !foldl(a, l, b, j, " \
               "!foldl(b, l, c, k, !xor(c, i, j, k))));"
        path = self.write("A.td", "")
        place = {"line": 0, "character": 0}
        params = {"textDocument": {"uri": uri(path)}, "range": {"start": place, "end": place}}
        with Client() as client:
            client.open(path)
            client.diagnostics(path)
            client.change(path, slow)
            cancelled, overtaken = (client.send("textDocument/codeAction", params) for _ in "12")
            client.notify("$/cancelRequest", {"id": cancelled})
            client.change(path, "")
            for number, code in (cancelled, -32800), (overtaken, -32801):
                with self.assertRaises(Refusal) as caught:
                    client.result(number)
                self.assertEqual(caught.exception.code, code)


class MalformedMessages(FolderTest):
    def test_each_gets_its_error(self):
        cases = {b"{": -32700, b"": -32700, b"\xff\xfe": -32700, b"[" * 100000: -32700,
                 b"[]": -32600, b"7": -32600, b"null": -32600, b"{}": -32600,
                 b'{"id": {}, "method": "shutdown"}': -32600, b'{"method": 3}': -32600}
        with Client() as client:
            for body, code in cases.items():
                client.write(frame(body))
                answer = client.receive()
                self.assertEqual((answer["id"], answer["error"]["code"]), (None, code), body[:40])
            client.write(frame({"id": "a"}))
            self.assertEqual(client.receive()["id"], "a")

    def test_broken_headers_are_skipped(self):
        with Client(stderr=subprocess.DEVNULL) as client:
            for junk in [b"\r\n\r\n", b"Content-Length: x\r\n\r\n{}", b"Content-Length: -4\r\n\r\n",
                         b"Content-Length: 99999999999999999999\r\n\r\n{}", b"Other: 1\r\n\r\n{}",
                         b"\0junk" * 50000, b"Content-Length: 1\r\n\r\n{\"more\": 1}"]:
                client.write(junk)
                self.assertIsNone(client.request("dagfold/sync"))
            body = json.dumps(message("dagfold/sync", id="typed")).encode()
            client.write(b"content-length:%d\r\nContent-Type: application/vscode-jsonrpc; "
                         b"charset=utf-8\r\n\r\n" % len(body) + body)
            self.assertIsNone(client.result("typed"))

    def test_parameters_of_the_wrong_shape(self):
        path = self.write("A.td", "def A : Lost;")
        document = {"uri": uri(path), "version": 2}
        backwards = {"start": {"line": 0, "character": 5}, "end": {"line": 0, "character": 1}}
        wrong = [None, 3, [], {}, {"textDocument": 1}, {"textDocument": {"uri": 1}},
                 {"textDocument": {"uri": ""}}, {"textDocument": document},
                 {"textDocument": document, "position": {"line": -1, "character": "x"}},
                 {"textDocument": document, "position": {"line": 2**40, "character": 2**40}},
                 {"textDocument": document, "range": 1, "query": 1, "contentChanges": [1]},
                 {"textDocument": document, "contentChanges": [{"range": backwards, "text": ""}]}]
        requests = ["hover", "definition", "references", "completion", "signatureHelp", "rename",
                    "prepareRename", "documentSymbol", "documentLink", "inlayHint", "codeAction"]
        with Client(stderr=subprocess.DEVNULL) as client:
            client.open(path)
            before = client.diagnostics(path)
            for params in wrong:
                for name in "didOpen", "didChange", "didSave":
                    client.notify("textDocument/" + name, params)
                for method in ["textDocument/" + name for name in requests] + ["workspace/symbol"]:
                    try:
                        client.request(method, params)
                    except Refusal as refusal:
                        self.assertIn(refusal.code, (-32602, -32803), method)
            self.assertEqual(client.diagnostics(path), before)

    def test_text_that_is_no_unicode_is_kept_in_step(self):
        path = self.write("A.td", "")
        with Client() as client:
            client.open(path, "/* \ud83d \0 \\ud83d */ def A : Lost;")
            [error] = client.diagnostics(path)
            self.assertEqual(text_of("/* ? ? \\ud83d */ def A : Lost;", error["range"]), "Lost")

    def test_other_spellings_of_a_uri(self):
        path = self.write("é +.td", "")
        for name in ("untitled:Untitled-1", f"file://{path}", f"file:{path}",
                     uri(path).replace("file://", "file://localhost")):
            with self.subTest(name), Client() as client:
                text = 'include "dagfold/Target.td"\ndef A : Lost;'
                client.notify("textDocument/didOpen",
                              {"textDocument": {"uri": name, "version": 1, "text": text}})
                [(named, [error])] = client.all_diagnostics().items()
                self.assertEqual((named, error["range"]["start"]["line"]), (name, 1))


class Options(unittest.TestCase):
    def test_those_of_tblgen_lsp_server(self):
        session = b"".join(map(frame, [INITIALIZE, SHUTDOWN, EXIT]))
        for options in (["--log=error", "--pretty=false"], ["-log", "info", "-pretty"],
                        ["--input-style=standard", "--tablegen-extra-dir", "a", "--stdio"],
                        ["-tablegen-compilation-database=none.yml", "-Ia", "-D", "M"]):
            done = run(*options, input=session)
            self.assertEqual(done.returncode, 0)
            self.assertEqual([body["id"] for body in bodies(done.stdout)], [1, 2])
            self.assertEqual(b"\n  " in done.stdout, "-pretty" in options)

    def test_delimited_input(self):
        document = {"textDocument": {"uri": "test:///a.td", "version": 1, "text": "def A : B;"}}
        parts = [INITIALIZE, message("textDocument/didOpen", document), SHUTDOWN, EXIT]
        text = "\n// -----\n".join("// a comment\n" + json.dumps(part, indent=1) for part in parts)
        done = run("-lit-test", input=text.encode())
        self.assertEqual(done.returncode, 0)
        self.assertIn("'B'", bodies(done.stdout)[1]["params"]["diagnostics"][0]["message"])
        self.assertIn(b"<- {", done.stderr)

    def test_mistakes(self):
        for option, words in [("--nothing", b"there is no option --nothing"),
                              ("A.td", b"no option"), ("-I", b"-I needs a value"),
                              ("--log=loud", b"--log cannot be 'loud'")]:
            done = run(option)
            self.assertEqual((done.returncode, done.stdout), (1, b""))
            self.assertIn(words, done.stderr)


if __name__ == "__main__":
    unittest.main()
