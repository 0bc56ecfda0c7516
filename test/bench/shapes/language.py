"""Inputs for the loader."""

from collections.abc import Callable

from . import Shape, each, listed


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

SHAPES: dict[str, Shape] = {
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
}
