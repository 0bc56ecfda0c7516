"""Works, with no configuration, in an included file of each of LLVM's targets, of Clang and of an
MLIR dialect: diagnostics, hover, definition, completion and rename. No file is changed on disk."""

import os
import re
import sys
from pathlib import Path

from client import Client, apply_edits, position, text_of, uri

MLIR = Path("/usr/lib/llvm-22/include/mlir/Dialect/Arith/IR/ArithBase.td")
ADDITION = """
class LspShape<int sides> { int Degrees = !mul(!sub(sides, 2), 180); }
def LspSquare : LspShape<4>;
"""
# A def at the start of a line, of a class that some other file has.
DEF = re.compile(r"^def\s+(\w+)\s*:\s*(\w+)\s*[<,;{]", re.M)


def included_file(folder):
    """The file of the folder that another includes, and that has the most defs."""
    texts = {path: path.read_text() for path in sorted(folder.glob("*.td"))}
    named = set(re.findall(r'^include "(\w+\.td)"', "\n".join(texts.values()), re.M))
    return max((path for path in texts if path.name in named and path.stem != folder.name),
               key=lambda path: len(foreign_defs(texts[path])))


def foreign_defs(text):
    own = set(re.findall(r"class\s+(\w+)", text))
    return [each for each in DEF.finditer(text) if each[2] not in own]


def errors(client):
    return [(name, each) for name, found in client.all_diagnostics().items() for each in found
            if each["severity"] == 1]


def ask(client, method, path, index, **more):
    return client.at(method, path, **position(client.texts[uri(path)], index), **more)


def check_present_text(client, path, text):
    assert not errors(client), errors(client)[:2]
    found = foreign_defs(text)[0]
    assert found[1] in ask(client, "hover", path, found.start(1))["contents"]["value"]
    [place] = ask(client, "definition", path, found.start(2))
    assert place["uri"] != uri(path)
    assert text_of(Path(place["uri"][len("file://"):]).read_text(), place["range"]) == found[2]
    return found[2]


def check_edits(client, path, text, known_class):
    half_typed = text + ADDITION + "def LspOther : " + known_class[:-1]
    client.change(path, half_typed)
    assert "expected" in errors(client)[0][1]["message"]
    assert "360" in ask(client, "hover", path, half_typed.index("LspSquare"))["contents"]["value"]
    offered = ask(client, "completion", path, len(half_typed))["items"]
    assert known_class in [item["label"] for item in offered]

    misspelt = text + ADDITION.replace(": LspShape", ": LspShap")
    client.change(path, misspelt)
    [(name, error)] = errors(client)
    assert (name, text_of(misspelt, error["range"])) == (uri(path), "LspShap")

    whole = text + ADDITION
    client.change(path, whole)
    assert not errors(client)
    edit = ask(client, "rename", path, whole.index("LspShape"), newName="LspPolygon")
    assert list(edit["changes"]) == [uri(path)]
    assert apply_edits(whole, edit["changes"][uri(path)]) == whole.replace("LspShape", "LspPolygon")


def check(path):
    print(path, flush=True)
    text = path.read_text()
    with Client() as client:
        client.open(path, text)
        check_edits(client, path, text, check_present_text(client, path, text))


def main():
    paths = [MLIR] if MLIR.exists() else []
    if "DAGFOLD_CORPUS" in os.environ:
        corpus = Path(os.environ["DAGFOLD_CORPUS"]).resolve()
        folders = sorted([*corpus.glob("llvm/lib/Target/*"), *corpus.glob("clang/*/*/Basic")])
        paths += [included_file(folder) for folder in folders if folder.is_dir()]
    for path in paths:
        check(path)
    return 0 if paths else 77


if __name__ == "__main__":
    sys.exit(main())
