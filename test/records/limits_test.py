"""Input past a limit gets a located error; input well inside the limits is accepted.

usage: limits_test.py DAGFOLD
"""

import re
import subprocess
import sys


def doubling(start, step, times):
    steps = "".join(f"defvar v{i + 1} = {step.format(f'v{i}')};\n" for i in range(times))
    return f"def op; defvar v0 = {start};\n{steps}"


def chain(first, step, times):
    return first + "".join(step.format(i + 1, i) for i in range(times))


REFUSED = {
    "brackets": "defvar x = " + "[" * 100000,
    "blocks": "if 1 then {" * 100000,
    "suffixes": "def op; defvar x = op" + ".x" * 100000 + ";",
    "list types": "def X { " + "list<" * 4500 + "int" + ">" * 4500 + " x; }",
    "nested values": "def op; defvar x = !foldl((op), !range(100000), a, b, (op a));",
    "chained fields": "def X {" + chain("int f0;", "int f{0}; let f{1} = f{0};", 50000) + "}",
    "bits type": "def X { bits<4000000000> b; }",
    "bits value": doubling("0b1", "{{{0}, {0}}}", 40),
    "range": "defvar x = !range(4000000000);",
    "widest range": "defvar x = !range(-9223372036854775808, 9223372036854775807);",
    "loop range": "foreach i = 0...9223372036854775807 in def;",
    "slice": "defvar x = [1][0...4000000000];",
    "splat": "defvar x = !listsplat(0, 4000000000);",
    "list": doubling("[1]", "!listconcat({0}, {0})", 40),
    "dag": doubling("(op 1)", "!con({0}, {0})", 40),
    "string": doubling('"x"', "!strconcat({0}, {0})", 40),
    "shared parts": doubling("(op)", "(op {0}, {0})", 60) + "def X { dag d = v60; }",
    "recursion": "class R<int n> { int v = R<!add(n, 1)>.v; } def X : R<0>;",
    "regular expression": 'defvar x = !match("a", "((a{200}){200}){200}");',
    "parameters": "class C<" + ", ".join(f"int p{i}" for i in range(2000)) + ">;",
    "ancestors": chain(
        "class C0;", "class L{0} : C{1}; class R{0} : C{1}; class C{0} : L{0}, R{0};", 40
    ),
}

# These work until they reach a limit on the whole run.
EXHAUSTING = {
    "iterations": "foreach i = 0...999999 in foreach j = 0...999999 in if !lt(i, 0) then def;",
    "defs": "foreach i = 0...999999 in foreach j = 0...999999 in def;",
    "copies": chain(
        "multiclass M0 { def; }", "multiclass M{0} {{ defm : M{1}; defm : M{1}; }}", 60
    ),
    "values": "defvar x = !foreach(i, !range(1000000), !listsplat(i, 1000000));",
    "strings": doubling('"x"', "!strconcat({0}, {0})", 20)
    + "defvar x = !foreach(i, !range(100000), v20 # i);",
    "shared lists": "defvar a0 = [0]; defvar b0 = [1];"
    + chain("", "defvar a{0} = [a{1}, b{1}]; defvar b{0} = [b{1}, a{1}];", 60)
    + f"class C<{'list<' * 61}int{'>' * 61} p = a60>;",
    "repeated work": "defvar l = !range(1000000);"
    + "defvar x = !foreach(i, l, !size(!listconcat(l, !if(i, [1], [2]))));",
}

ACCEPTED = {
    "brackets": "def op; def X { dag d = " + "(op " * 1000 + ")" * 1000 + "; }",
    "recursion": "class R<int n> { int v = !if(n, !add(R<!sub(n, 1)>.v, 1), 0); } def X : R<2000>;",
    "inheritance": chain("class C0;", "class C{0} : C{1};", 2000) + "def X : C2000;",
    "fields": "def X {" + chain("int f0 = 0;", "int f{0} = !add(f{1}, 1);", 50000) + "}",
    "list": "def X { int n = !foldl(0, !range(1000000), a, b, !add(a, b)); }",
    "growing list": "defvar l = !foldl([0], !range(500000), a, b, !if(b, !listconcat(a, [b]), a));",
    "growing string": 'defvar s = !foldl("", !range(500000), a, b, !strconcat(b # ",", a));',
    "growing by size": "defvar l = !foldl([0], !range(500000), a, b, [b] # a # [!size(a)]);",
    "joined string": 'defvar s = !foldl("", !range(500000), a, b, !if(!empty(a), "x", a # ",x"));',
    "assertions": "def X {" + chain("int n = 0;", 'assert !lt(n, {0}), "";', 100000) + "}",
    "overflow": "def X { int n = !mul(9223372036854775807, 9223372036854775807, -2); }",
}


def passes(dagfold, name, text, is_refused):
    command = [dagfold, "-o", "/dev/null", "--no-warn-on-unused-template-args"]
    done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=120)
    is_located = re.search(r"^<stdin>:\d+:\d+: error: .*limit", done.stderr, re.M)
    if done.returncode == int(is_refused) and bool(is_located) == is_refused:
        return True
    print(f"FAIL {name}: exit status {done.returncode}\n{done.stderr[:400]}")
    return False


def main(dagfold, *options):
    refused = EXHAUSTING if "--exhausting" in options else REFUSED
    results = [passes(dagfold, name, text, True) for name, text in refused.items()]
    results += [passes(dagfold, name, text, False) for name, text in ACCEPTED.items()]
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
