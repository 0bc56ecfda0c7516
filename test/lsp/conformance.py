"""Checks every message of a random session against the protocol's specification.

usage: conformance.py metaModel.json

That file is in the repository of the specification, microsoft/language-server-protocol. Members
that it does not list count as faults.
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

import edits
from client import CAPABILITIES, Client
from random_edits import Session, open_all

BASE_TYPES = {"integer": int, "uinteger": int, "decimal": float, "boolean": bool,
              "null": type(None), "string": str, "URI": str, "DocumentUri": str}


class Model:
    def __init__(self, path):
        model = json.loads(Path(path).read_text())
        self.named = {each["name"]: each
                      for kind in ("structures", "enumerations", "typeAliases")
                      for each in model[kind]}
        self.methods = {each["method"]: each for each in model["requests"] + model["notifications"]}
        self.counts = Counter()

    def members(self, structure):
        members = {}
        for parent in structure.get("extends", []) + structure.get("mixins", []):
            members |= self.members(self.named[parent["name"]])
        return members | {member["name"]: member for member in structure["properties"]}

    def fits_definition(self, value, definition):
        if "values" in definition:
            return any(value == each["value"] for each in definition["values"]) or (
                definition.get("supportsCustomValues") and self.fits(value, definition["type"]))
        if "properties" not in definition:
            return self.fits(value, definition["type"])
        members = self.members(definition)
        return isinstance(value, dict) and value.keys() <= members.keys() and all(
            self.fits(value[name], member["type"]) if name in value else member.get("optional")
            for name, member in members.items())

    def fits(self, value, kind):
        return {
            "base": lambda: type(value) is BASE_TYPES[kind["name"]]
            and (kind["name"] != "uinteger" or value >= 0),
            "reference": lambda: self.fits_definition(value, self.named[kind["name"]]),
            "literal": lambda: self.fits_definition(value, kind["value"]),
            "stringLiteral": lambda: value == kind["value"],
            "or": lambda: any(self.fits(value, each) for each in kind["items"]),
            "array": lambda: isinstance(value, list)
            and all(self.fits(each, kind["element"]) for each in value),
            "tuple": lambda: isinstance(value, list) and len(value) == len(kind["items"])
            and all(map(self.fits, value, kind["items"])),
            "map": lambda: isinstance(value, dict)
            and all(self.fits(each, kind["value"]) for each in value.values()),
        }[kind["kind"]]()

    def check(self, message, method):
        assert message["jsonrpc"] == "2.0"
        part = "params" if "method" in message else "result"
        if "error" not in message and not method.startswith("dagfold/"):
            assert self.fits(message[part], self.methods[method][part]), (method, message)
            self.counts[method] += bool(message[part])


def run_session(model, capabilities):
    with tempfile.TemporaryDirectory() as top, Client(initialize=False) as client:
        folder, texts = Path(top).resolve(), edits.sample(is_large=False)
        (folder / "Padding.td").write_text("")
        client.listener = model.check
        client.request("initialize", {"capabilities": capabilities})
        client.notify("initialized", {})
        open_all(client, folder, texts)
        session = Session(client, folder, Random(1), texts)
        for _ in range(500):
            edits.await_answers(client, session.edit())
            for name, found in client.all_diagnostics().items():
                client.request("textDocument/codeAction", {
                    "textDocument": {"uri": name}, "range": found[0]["range"],
                    "context": {"diagnostics": found[:1]}})


def main(path):
    model = Model(path)
    watching = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
    for capabilities in {}, CAPABILITIES | watching:
        run_session(model, capabilities)
    for method, count in sorted(model.counts.items()):
        print(f"{count:5} {method}")


if __name__ == "__main__":
    main(*sys.argv[1:])
