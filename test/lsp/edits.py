"""A small target in three files, and seeded random edits of it."""

import re
from pathlib import Path

from client import Refusal, position, uri

TOY = (Path(__file__).resolve().parents[2] / "examples/demo/Toy.td").read_text()

# Text of several lines, so that a run may come to wait inside any of these.
EXTRAS = """
/* A comment with é and 😀,
   /* and another inside it */
   that goes on. */
#ifndef EXTRAS
#define EXTRAS
class Shape<int sides, string label = "ü😀"> {
  int Sides = sides;
  string Label = label # "-" # sides;
  bits<4> Code = 0;
  list<int> Corners = !foreach(i, !range(sides), !mul(i, 2));
  code Text = [{
    return "}";
  }];
}
#else
this is never read
#endif
multiclass Pair<int n> {
  def _a : Shape<n>;
  let Label = "second" in
  def _b : Shape<!add(n, 1)> {
    let Code{1-0} = 0b10;
  }
}
defset list<Shape> Shapes = {
  foreach n = [3, 4] in {
    defm S#n : Pair<n>;
  }
}
deftype Count = int;
defvar total = !foldl(0, Shapes, sum, each, !add(sum, each.Sides));
if !gt(total, 3) then
  def Many : Shape<label = "many", sides = S3_a.Sides>;
else
  def Few : Shape<1>;
assert !eq(Many.Sides, 3), "a triangle";
def HasMul : Predicate<"has_mul">;
def twice : PatFrag<(ops node:$x), (add node:$x, node:$x)>;
let Predicates = [HasMul] in {
def : Pat<(twice GPR:$a), (SHLI GPR:$a, 1)>;
def : Pat<(i32 (xor GPR:$a, -1)), (SUB (LI -1), GPR:$a)>;
}
"""

FILLER = "".join(f"// line {i}\n" for i in range(30))
WORDS = [*"{}[]<>();:,=#.?$!\"\\\n\t ", "[{", "}]", "/*", "*/", "//", "é", "😀", "\r\n", "\r", "0",
         "-1", "#ifdef X\n", "#endif\n", 'include "', "def ", "let ", " in ", "class ", "defm ",
         "multiclass ", "foreach ", "if ", "i64", "f32", "!cast<", "NAME"]
POSITIONAL = ["hover", "definition", "references", "completion", "signatureHelp", "prepareRename",
              "rename", "documentHighlight"]


def sample(is_large):
    """Past a size, the server reports in stages, and answers from older analyses."""
    head, tail = TOY.split("class Inst", 1)
    return {
        "Toy.td": head + 'include "Padding.td"\ninclude "Instructions.td"\n' + FILLER
        + 'include "Extras.td"\n' + FILLER + "def Last : Shape<5>;\n",
        "Instructions.td": (FILLER + "class Inst" + tail).replace("\n", "\r\n"),
        "Extras.td": EXTRAS + FILLER + "def Later : Shape<6>;\n",
        "Padding.td": ("//" + "-" * 1000 + "\n") * (500 if is_large else 1),
    }


def random_edit(random, text, near):
    """The span to replace, and its new text. Half of all edits are near the last one."""
    at = random.randint(0, len(text))
    if random.random() < 0.5:
        at = max(0, min(len(text), near + random.randint(-40, 40)))
    names = list(re.finditer(r"\w+", text))
    name = min(names, key=lambda each: abs(each.start() - at), default=None)
    line = text.rfind("\n", 0, at) + 1
    kind = random.randrange(7)
    if kind < 2 and name:
        begin, end, new = *name.span(), random.choice(names)[0]
    elif kind == 2:
        begin, end, new = line, line, random.choice(text.splitlines(True) or [""])
    elif kind == 3:
        begin, end, new = random.choice([line, at]), text.find("\n", at) % (len(text) + 1), ""
    elif kind == 4:
        begin, end, new = at, min(len(text), at + random.choice([1, 1, 3, 30])), ""
    else:
        begin, end, new = at, at, random.choice(WORDS)
    # The protocol has no position inside a CRLF.
    begin, end = (i - (text[max(i - 1, 0):i + 1] == "\r\n") for i in (begin, end))
    return begin, end, new


def send_random_request(client, random, path):
    text = client.texts[uri(path)]
    start, end = (position(text, i) for i in sorted(random.randint(0, len(text)) for _ in "12"))
    params = {"textDocument": {"uri": uri(path)}}
    name = random.choice(POSITIONAL * 2 + ["documentSymbol", "documentLink", "inlayHint",
                                           "codeAction", "symbol"])
    if name == "symbol":
        return client.send("workspace/symbol", {"query": random.choice(["", "S", "add"])})
    if name in POSITIONAL:
        params["position"] = random.choice([start, end])
    elif name in ("inlayHint", "codeAction"):
        params["range"] = {"start": start, "end": end}
    params |= {"rename": {"newName": "Renamed"},
               "references": {"context": {"includeDeclaration": True}},
               "codeAction": {"context": {"diagnostics": []}}}.get(name, {})
    return client.send("textDocument/" + name, params)


def await_answers(client, requests):
    """A request may be refused, or overtaken by an edit."""
    for number in requests:
        try:
            client.result(number)
        except Refusal as refusal:
            assert refusal.code in (-32803, -32801), refusal
