"""Input past a limit gets a located error; input up to the limit is accepted.

usage: limits_test.py DAGFOLD
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path


def doubling(start, step, times):
    steps = "".join(f"defvar v{i + 1} = {step.format(f'v{i}')};\n" for i in range(times))
    return f"def op; defvar v0 = {start};\n{steps}"


def chain(first, step, times):
    return first + "".join(step.format(i + 1, i) for i in range(times))


def recursion(step):
    """With n - 1 further instances under the first."""
    return lambda n: f"class R<int n> {{ int v = {step}; }} def X {{ int v = R<{n - 1}>.v; }}"


def fold_in_class(count, step, total):
    return (
        f"class C<int n> {{ int field_ = 3; int v = !foldl(n, !range({count}), a, b, {step}); }}"
        f'def X : C<7>; assert !eq(X.v, {total}), !repr(X.v);'
    )


def joined(template, count):
    return ", ".join(template.format(i) for i in range(count))


def ancestors(count):
    """Each of the parents P brings 1,024 of them, and each Q one."""
    parents = [f"P{i}" for i in range(count // 1024)] + [f"Q{i}" for i in range(count % 1024)]
    return (
        chain("class C0;", "class C{0} : C{1};", 1022)
        + chain("", "class P{1} : C1022; class Q{1};", 1024)
        + f"def X : {', '.join(parents)};"
    )


def string_of(length):
    halves = doubling('"x"', "!strconcat({0}, {0})", 23)
    return halves + f'defvar s = !strconcat(v23, !substr(v23, 9), "{"x" * (length + 9 - 2**24)}");'


# Each has the limit that docs/language.md states, and its text for a size.
BOUNDARIES = {
    "includes": (100000, lambda n: 'include "0.td"\n' * n),
    "depth of includes": (200, lambda n: f'include "{n - 1}.td"'),
    "open parentheses": (10000, lambda n: "defvar x = " + "!not(" * n + "1" + ")" * n + ";"),
    "open arms": (10000, lambda n: "defvar x = " + "!cond(0: 0, 1: " * n + "1" + ")" * n + ";"),
    "open blocks": (10000, lambda n: "if 1 then {" * n + "def X;" + "}" * n),
    "open loops": (10000, lambda n: "foreach i = [0] in {" * n + "def X;" + "}" * n),
    "depth of a dag": (
        10000,
        lambda n: f"def op; def X {{ dag d = !foldl((op), !range({n - 1}), a, b, (op a)); }}",
    ),
    "depth of an operation": (
        10000,
        lambda n: f"class C<int n> {{ int v = !add({joined('n', n)}); }} def X : C<1>;",
    ),
    "depth of a type": (10000, lambda n: chain("deftype T0=int;", "deftype T{0}=list<T{1}>;", n)),
    "depth of blocks": (50000, lambda n: "if 1 then " * (n - 2) + "def X;"),
    "depth of fields": (
        50000,
        lambda n: "def X {" + chain("int f0;", "int f{0} = 0; let f{1} = f{0};", n - 1) + "}",
    ),
    "recursion by !if": (5000, recursion("!if(n, !add(R<!sub(n, 1)>.v, 1), 0)")),
    "recursion by !cond": (5000, recursion("!cond(!eq(n, 0): 1, true: !mul(n, R<!sub(n, 1)>.v))")),
    "recursion in a loop": (
        5000,
        recursion("!foldl(0, !if(n, [n], []<int>), a, b, !add(a, R<!sub(b, 1)>.v))"),
    ),
    "parameters": (1000, lambda n: f"class C<{joined('int p{}', n)}>;"),
    "width": (65536, lambda n: f"def X {{ bits<{n}> b = 1; }}"),
    "items": (4000000, lambda n: f"defvar l = !range({n});"),
    "string": (1 << 24, string_of),
    "regular expression": (20000, lambda n: f'defvar m = !match("a", "{"a" * n}");'),
    "nested groups": (
        20000,
        lambda n: f'defvar m = !match("a", "{"(" * 9999}{"a" * (n - 19998)}{")" * 9999}");',
    ),
    "count of repetitions": (255, lambda n: f'defvar m = !match("a", "a{{{n}}}");'),
}

LARGE_BOUNDARIES = {
    "fields": (1 << 20, lambda n: "def X {" + chain("", "int f{0};", n) + "}"),
    "ancestors": (1 << 20, ancestors),
    "defs": (4000000, lambda n: f"foreach i = 2...{n} in def; def;"),
}

REFUSED = {
    "brackets": "defvar x = " + "[" * 100000,
    "blocks": "if 1 then {" * 100000,
    "suffixes": "def op; defvar x = op" + ".x" * 100000 + ";",
    "unbracketed blocks": "if 1 then " * 200000,
    "nested values": "def op; defvar x = !foldl((op), !range(100000), a, b, (op a));",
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
    "sum in a class": fold_in_class(5000, "!add(a, b)", 7 + 4999 * 5000 // 2),
    "long sum in a class": fold_in_class(1000000, "!add(a, b)", 7 + 999999 * 1000000 // 2),
    "maximum in a class": fold_in_class(5000, "!if(!gt(a, b), a, b)", 4999),
    "sum of a field": fold_in_class(50000, "!add(a, field_)", 7 + 3 * 50000),
    "sum of look-ups": fold_in_class(50000, '!add(a, !not(!exists<C>("no" # b)))', 50007),
    "long match": 'assert !not(!match(!interleave(!listsplat("a", 2000000), ""), "a.*b")), "";',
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


def passes(dagfold, folder, name, text, is_refused):
    command = [dagfold, "-o", "/dev/null", "-I", folder, "--no-warn-on-unused-template-args"]
    done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=120)
    is_located = re.search(r"^\S+:\d+:\d+: error: .*limit", done.stderr, re.M)
    if done.returncode == int(is_refused) and bool(is_located) == is_refused:
        return True
    print(f"FAIL {name}: exit status {done.returncode}\n{done.stderr[:400]}")
    return False


def cases(is_exhausting):
    for name, text in (EXHAUSTING if is_exhausting else REFUSED).items():
        yield name, text, True
    for name, text in ACCEPTED.items():
        yield name, text, False
    for name, (limit, text) in (LARGE_BOUNDARIES if is_exhausting else BOUNDARIES).items():
        yield f"{name}, at the limit", text(limit), False
        yield f"{name}, past the limit", text(limit + 1), True


def main(dagfold, *options):
    with tempfile.TemporaryDirectory() as folder:
        for i in range(201):
            Path(folder, f"{i}.td").write_text(f'include "{i - 1}.td"' if i else "")
        results = [passes(dagfold, folder, *case) for case in cases("--exhausting" in options)]
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
