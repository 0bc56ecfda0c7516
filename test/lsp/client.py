"""A client of the Language Server Protocol, for tests and benchmarks."""

import json
import os
import queue
import re
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

CAPABILITIES = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "publishDiagnostics": {"relatedInformation": True, "versionSupport": True},
        "rename": {"prepareSupport": True},
    }
}


class Refusal(Exception):
    """The server answered with an error."""

    def __init__(self, error):
        super().__init__(error["message"])
        self.code, self.message = error["code"], error["message"]


def uri(path):
    return Path(path).absolute().as_uri()


def position(text, offset):
    """Of an index into a Python string."""
    lines = re.split("\r\n|\r|\n", text[:offset])
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def offset(text, place):
    starts = [0] + [end.end() for end in re.finditer("\r\n|\r|\n", text)]
    start = starts[place["line"]]
    units = text[start:start + place["character"]].encode("utf-16-le")[:2 * place["character"]]
    return start + len(units.decode("utf-16-le"))


def text_of(text, span):
    return text[offset(text, span["start"]):offset(text, span["end"])]


def apply_edits(text, edits):
    spans = [(offset(text, e["range"]["start"]), offset(text, e["range"]["end"]), e["newText"])
             for e in edits]
    for begin, end, new in sorted(spans, reverse=True):
        text = text[:begin] + new + text[end:]
    return text


def frame(message):
    body = message if isinstance(message, bytes) else json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n" % len(body) + body


class Client:
    """As a context manager, it requires the server to shut down cleanly."""

    timeout = 100

    def __init__(self, program=None, *arguments, capabilities=None, root=None, initialize=True,
                 stderr=None):
        command = [program or os.environ["DAGFOLD_LSP"], *map(str, arguments)]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        stderr=stderr)
        self.inbox = queue.Queue()
        self.reader = threading.Thread(target=self.read_messages, daemon=True)
        self.reader.start()
        self.last_id = 0
        self.answers, self.texts, self.versions = {}, {}, {}
        self.published = {}  # the latest diagnostics, by URI
        self.shown = []  # the parameters of window/showMessage
        self.methods = {}  # of requests, by id
        self.listener = None  # gets each message, and the method of the request that it answers
        if initialize:
            self.capabilities = self.request("initialize", {
                "processId": None,
                "rootUri": root and uri(root),
                "capabilities": CAPABILITIES if capabilities is None else capabilities,
            })["capabilities"]
            self.notify("initialized", {})

    def __enter__(self):
        return self

    def __exit__(self, kind, value, trace):
        try:
            if not kind and self.process.poll() is None:
                self.request("shutdown")
                self.notify("exit")
                status = self.process.wait(self.timeout)
                assert status == 0, f"the server ended with status {status}"
        finally:
            self.process.kill()
            self.process.wait()
            self.reader.join()
            self.process.stdout.close()
            try:
                self.process.stdin.close()
            except BrokenPipeError:
                pass

    def read_messages(self):
        stream = self.process.stdout
        while header := stream.readline():
            length = re.fullmatch(rb"Content-Length: (\d+)\r\n", header)
            if not length or stream.readline() != b"\r\n":
                break
            self.inbox.put(json.loads(stream.read(int(length[1])).decode()))
        self.inbox.put(None)

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def notify(self, method, params=None, **more):
        message = {"jsonrpc": "2.0", "method": method, **more}
        self.write(frame(message if params is None else {**message, "params": params}))

    def receive(self):
        """Takes in the next message, and returns it."""
        message = self.inbox.get(timeout=self.timeout)
        assert message, f"the server ended with status {self.process.wait(self.timeout)}"
        method = message.get("method")
        if self.listener:
            self.listener(message, method or self.methods.get(message["id"]))
        if method == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]["diagnostics"]
        elif method == "window/showMessage":
            self.shown.append(message["params"])
        elif not method:
            self.answers[message["id"]] = message
        return message

    def send(self, method, params=None):
        """Returns the request's id."""
        self.last_id += 1
        self.methods[self.last_id] = method
        self.notify(method, params, id=self.last_id)
        return self.last_id

    def result(self, number):
        while number not in self.answers:
            self.receive()
        self.methods.pop(number, None)
        answer = self.answers.pop(number)
        if "error" in answer:
            raise Refusal(answer["error"])
        return answer["result"]

    def request(self, method, params=None):
        return self.result(self.send(method, params))

    def at(self, method, path, line, character, **more):
        method = method if "/" in method else "textDocument/" + method
        return self.request(method, {"textDocument": {"uri": uri(path)},
                                     "position": {"line": line, "character": character}, **more})

    def open(self, path, text=None):
        text = Path(path).read_bytes().decode() if text is None else text
        self.texts[uri(path)], self.versions[uri(path)] = text, 1
        self.notify("textDocument/didOpen", {"textDocument": {
            "uri": uri(path), "languageId": "tablegen", "version": 1, "text": text}})

    def send_change(self, path, text, change):
        self.texts[uri(path)] = text
        self.versions[uri(path)] += 1
        self.notify("textDocument/didChange", {
            "textDocument": {"uri": uri(path), "version": self.versions[uri(path)]},
            "contentChanges": [change]})

    def change(self, path, text):
        self.send_change(path, text, {"text": text})

    def edit(self, path, begin, end, new):
        """Sends only the change, between two indexes into the present text."""
        text = self.texts[uri(path)]
        span = {"start": position(text, begin), "end": position(text, end)}
        self.send_change(path, text[:begin] + new + text[end:], {"range": span, "text": new})

    def close(self, path):
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri(path)}})

    def all_diagnostics(self):
        """Waits until every analysis is current."""
        self.request("dagfold/sync")
        return {name: found for name, found in self.published.items() if found}

    def diagnostics(self, path):
        return self.all_diagnostics().get(uri(path), [])

    def next_diagnostics(self, path):
        """The first that are published for the present version."""
        while True:
            params = self.receive().get("params", {})
            if (params.get("uri"), params.get("version")) == (uri(path), self.versions[uri(path)]):
                return params["diagnostics"]


class FolderTest(unittest.TestCase):
    """Each test has a folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve() / "a project"

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path
