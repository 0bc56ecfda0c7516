"""Time dagfold on inputs of a usual size and of ten times that, to show that cost grows linearly.

usage: scaling.py DAGFOLD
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


# Each has its action, its usual size, and its text for a size.
SHAPES: dict[str, tuple[str, int, Callable[[int], str]]] = {
    "defs": (
        "--null-backend",
        50000,
        lambda n: "class C<int n> { int v = n; string s = NAME; }"
        + each("def D{0} : C<{0}>;\n", n),
    ),
    "fields": (
        "--null-backend",
        50000,
        lambda n: "def D { int f0 = 0;" + each("int f{0} = !add(f{1}, 1);\n", n) + "}",
    ),
    "levels of inheritance": (
        "--null-backend",
        10000,
        lambda n: "class C0<int n> { int v = n; }" + each("class C{0}<int n> : C{1}<n>;\n", n),
    ),
    "items joined by !foldl": (
        "--null-backend",
        100000,
        lambda n: f"defvar l = !foldl([0], !range({n}), a, b, !listconcat(a, [b]));",
    ),
    "strings joined by !foldl": (
        "--null-backend",
        100000,
        lambda n: f'defvar s = !foldl("", !range({n}), a, b, a # b);',
    ),
    "a !foldl that reads its size": (
        "--null-backend",
        100000,
        lambda n: f'defvar s = !foldl("", !range({n}), a, b, !if(!empty(a), "x", a # ",x"));',
    ),
    "assertions in a def": (
        "--null-backend",
        20000,
        lambda n: "def D { int v = 0;" + each('assert !lt(v, {0}), "too large";\n', n) + "}",
    ),
    "patterns on one opcode": ("--gen-isel", 5000, patterns),
    "the same, checked": ("--check=all", 5000, patterns),
    "the same, dumped": ("--dump", 5000, patterns),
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


def main(dagfold: str) -> None:
    print("| input | usual size | time | memory | ten times that: time | memory |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        source, output = Path(scratch, "in.td"), Path(scratch, "out.c")
        for name, (action, size, text) in SHAPES.items():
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
