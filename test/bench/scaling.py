"""Time dagfold on inputs of a usual size and of ten times that, to show that cost grows linearly.

usage: scaling.py DAGFOLD [WORD]

With a word, only the inputs whose names hold it are timed.
"""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from generator import measure, median

TARGET = """include "dagfold/Target.td"
def T : Target;
def R0 : Register<"r0">;
def GPR : RegisterClass<"T", [i32], 32, (add R0)>;
def OP : Instruction { let OutOperandList = (outs GPR:$d); let InOperandList = (ins GPR:$a); }
"""


def each(template: str, count: int) -> str:
    return "".join(template.format(i + 1, i) for i in range(count))


def patterns(count: int) -> str:
    return f"{TARGET} foreach i = 1...{count} in def : Pat<(add GPR:$a, (i32 i)), (OP $a)>;"


def twins(template: str, count: int) -> str:
    """Defs whose names differ only in characters that C does not allow."""
    signs = str.maketrans("01", "+-")
    return TARGET + "".join(template.format(f"a{i:b}".translate(signs), i) for i in range(count))


def listed(template: str, count: int) -> str:
    return each(template + ",", count)[:-1]


def parents(body: str) -> Callable[[int], str]:
    classes = "class C{0}<int n> : Base {{" + body + "}}\n"
    return lambda n: (
        "class Base { int last = 0; }" + each(classes, n) + f"def X : {listed('C{0}<{0}>', n)};"
    )


def arguments(argument: str) -> Callable[[int], str]:
    return lambda n: (
        f"class C<{listed('int p{0}', n)}> {{ list<int> all = [{listed('p{0}', n)}]; }}"
        + f"def : C<{listed(argument, n)}>;\n" * 500
    )


def lets(field: str, let: str) -> Callable[[int], str]:
    return lambda n: f"class C {{ {field.format(n)}; }} def D : C {{ {each(let, n)} }}"


def operands(operator: str, operand: str) -> Callable[[int], str]:
    return lambda n: f"def op; defvar x = !{operator}({listed(operand, n)});"


def fold_in_class(step: str) -> Callable[[int], str]:
    return lambda n: (
        f"class C<int n> {{ int v = !foldl(n, !range({n}), a, b, {step}); }} def D : C<1>;"
    )


LOAD = "--null-backend"

# Each has its action, its usual size, and its text for a size.
SHAPES: dict[str, tuple[str, int, Callable[[int], str]]] = {
    "defs": (
        LOAD,
        50000,
        lambda n: "class C<int n> { int v = n; string s = NAME; }"
        + each("def D{0} : C<{0}>;\n", n),
    ),
    "fields": (
        LOAD,
        50000,
        lambda n: "def D { int f0 = 0;" + each("int f{0} = !add(f{1}, 1);\n", n) + "}",
    ),
    "levels of inheritance": (
        LOAD,
        10000,
        lambda n: "class C0<int n> { int v = n; }" + each("class C{0}<int n> : C{1}<n>;\n", n),
    ),
    "items joined by !foldl": (
        LOAD,
        100000,
        lambda n: f"defvar l = !foldl([0], !range({n}), a, b, !listconcat(a, [b]));",
    ),
    "strings joined by !foldl": (
        LOAD,
        100000,
        lambda n: f'defvar s = !foldl("", !range({n}), a, b, a # b);',
    ),
    "a !foldl that reads its size": (
        LOAD,
        100000,
        lambda n: f'defvar s = !foldl("", !range({n}), a, b, !if(!empty(a), "x", a # ",x"));',
    ),
    "assertions in a def": (
        LOAD,
        20000,
        lambda n: "def D { int v = 0;" + each('assert !lt(v, {0}), "too large";\n', n) + "}",
    ),
    "parents": (LOAD, 10000, parents("int a{0} = n;")),
    "parents that set one field": (LOAD, 10000, parents("int a{0} = last; let last = n;")),
    "parents with assertions": (LOAD, 10000, parents('assert n, "";')),
    "parents, in detail": ("--print-detailed-records", 10000, parents("int a{0} = n;")),
    "arguments": (LOAD, 100, arguments("{0}")),
    "named arguments": (LOAD, 100, arguments("p{0} = {0}")),
    "lets": (LOAD, 50000, lets("int v", "let v = {0};")),
    "lets of one bit each": (LOAD, 6000, lets("bits<{}> v", "let v{{{1}}} = 1;")),
    "lets that append": (LOAD, 50000, lets("list<int> v", "let append v = [{0}];")),
    "lets that prepend": (LOAD, 50000, lets("string v", 'let prepend v = "{0}";')),
    "defvars": (LOAD, 50000, lambda n: "defvar v0 = 0;" + each("defvar v{0} = !add(v{1}, 1);", n)),
    "includes": (LOAD, 5000, lambda n: 'include "/dev/null"\n' * n),
    "nested loops": (LOAD, 4000, lambda n: each("foreach i{0} = [0] in ", n) + "def D;"),
    "else ifs": (LOAD, 4000, lambda n: each("if 0 then def D{0}; else ", n) + "def D;"),
    "adjacent strings": (LOAD, 100000, lambda n: "defvar s = " + each('"{0}" ', n) + ";"),
    "operands of !strconcat": (LOAD, 50000, operands("strconcat", '"{0}"')),
    "operands of !listconcat": (LOAD, 50000, operands("listconcat", "[{0}]")),
    "operands of !con": (LOAD, 50000, operands("con", "(op {0})")),
    "a sum by !foldl in a class": (LOAD, 100000, fold_in_class("!add(a, b)")),
    "a maximum by !foldl in a class": (LOAD, 100000, fold_in_class("!if(!gt(a, b), a, b)")),
    "characters under !match": (
        LOAD,
        400000,
        lambda n: f'defvar m = !match("{"a" * n}", "(a|aa)*.*b");',
    ),
    "patterns on one opcode": ("--gen-isel", 5000, patterns),
    "the same, checked": ("--check=all", 5000, patterns),
    "the same, dumped": ("--dump", 5000, patterns),
    "patterns on one line": (
        "--gen-isel",
        5000,
        lambda n: TARGET + each("def : Pat<(add GPR:$a, (i32 {0})), (OP $a)>; ", n),
    ),
    "names that collide in C": (
        "--gen-isel",
        5000,
        lambda n: twins('def "{0}" : Register<"r{1}">;\n', n),
    ),
    "conditions pasted together": (
        "--gen-isel",
        5000,
        lambda n: twins('def "{0}" : Predicate<"level == " # {1}>;\n', n),
    ),
}


def main(dagfold: str, word: str = "") -> None:
    print("| input | usual size | time | memory | ten times that: time | memory |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        source, output = Path(scratch, "in.td"), Path(scratch, "out.c")
        for name, (action, size, text) in SHAPES.items():
            if word not in name:
                continue
            costs = []
            for count in size, 10 * size:
                source.write_text(text(count))
                command = [dagfold, action, str(source)]
                costs.append(median([measure(command, output) for _ in range(5)]))
            small, large = costs
            print(
                f"| {name} | {size:,} | {small.seconds:.3f} s | {small.mebibytes:.0f} MiB",
                f"| {large.seconds / small.seconds:.1f}x",
                f"| {large.mebibytes / small.mebibytes:.1f}x |",
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
