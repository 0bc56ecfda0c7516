"""Check Mini against an interpreter: usage: random_programs.py MINI MACHINE COUNT [OPTION]...

Each seed makes a program as a tree, which is both written out as text and interpreted here. The
interpreter shares nothing with the compiler, not even the parser.
"""

import operator
import random
import subprocess
import sys
import tempfile
from collections import ChainMap
from pathlib import Path

RUN = Path(__file__).resolve().parents[2] / "examples/mini/run.sh"
LENGTH = 8  # of the part of any array that a pointer reaches
EDGES = [0, 1, 2, 3, 4, 8, 63, 64, 2046, 2047, 2048, 2049, 4096, 2**20, 2**30, 2**31 - 1, 2**31,
         2**32, 2**62, 2**63 - 1, 2**63]


def wrap(number):
    return (number + 2**63) % 2**64 - 2**63


def divide(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


ARITHMETIC = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "&": operator.and_,
    "|": operator.or_, "^": operator.xor,
    "<<": lambda a, b: a << (b & 63), ">>": lambda a, b: a >> (b & 63),
}
COMPARISONS = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
               ">": operator.gt, ">=": operator.ge}
BINARY = {**ARITHMETIC, **COMPARISONS, "/": divide, "%": lambda a, b: a - b * divide(a, b)}
UNARY = {"-": operator.neg, "~": operator.invert, "!": operator.not_}


class Generator:
    """Programs end: loops count, and a function calls only those before it."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.functions = {}
        self.serial = 0

    def fresh(self, stem):
        self.serial += 1
        return f"{stem}{self.serial}"

    def number(self):
        size = self.pick(EDGES) if self.random.random() < 0.5 else self.random.randrange(20)
        return ("number", wrap(size * self.pick([1, 1, -1])))

    def element(self, depth):
        index = self.pick([
            ("number", self.random.randrange(LENGTH)),
            ("&", self.expression(depth - 1), ("number", LENGTH - 1)),
            ("+", ("&", self.expression(0), ("number", 3)), ("number", self.random.randrange(5))),
        ])
        return ("element", self.pick(self.pointers), index)

    def call(self, depth):
        name = self.pick(list(self.functions))
        self.calls -= 1
        return ("call", name, [
            ("name", self.pick(self.pointers)) if kind == "p" else self.expression(depth - 1)
            for kind, *_ in self.functions[name][0]])

    def divisor(self, depth):
        positive = ("+", ("&", self.expression(depth - 1), ("number", 255)), ("number", 2))
        return self.pick([positive, ("unary", "-", positive), ("number", self.pick([1, 7, -3, 8]))])

    def expression(self, depth):
        roll = self.random.random()
        if depth <= 0 or roll < 0.1:
            if self.integers and self.random.random() < 0.7:
                return ("name", self.pick(self.integers))
            return self.number()
        if roll < 0.2 and self.recent:
            return self.pick(self.recent)
        if roll < 0.4:
            made = self.element(depth)
        elif roll < 0.45 and self.functions and self.calls > 0:
            return self.call(depth)
        elif roll < 0.52:
            made = ("unary", self.pick(list(UNARY)), self.expression(depth - 1))
        elif roll < 0.58:
            made = (self.pick("/%"), self.expression(depth - 1), self.divisor(depth))
        else:
            ops = self.pick([list(ARITHMETIC)] * 3 + [[*COMPARISONS, "&&", "||"]])
            made = (self.pick(ops), self.expression(depth - 1), self.expression(depth - 2))
        if len(text(made)) < 80 and "f" not in text(made):
            self.recent.append(made)
        return made

    def condition(self):
        if self.random.random() < 0.3:
            return self.expression(2)
        op = self.pick(list(COMPARISONS))
        return (op, self.expression(2), self.expression(self.pick([0, 1])))

    def declare(self, stem, value):
        self.integers.append(self.fresh(stem))
        return ("var", self.integers[-1], value)

    def local_array(self):
        name = self.fresh("p")
        filled = [("store", ("element", name, ("number", i)), self.expression(0))
                  for i in range(LENGTH)]
        self.pointers.append(name)
        return [("array", name, self.pick([LENGTH, LENGTH, 300])), *filled]

    def loop(self, depth):
        start = self.declare("i", ("number", 0))
        counter = ("name", start[1])
        step = ("assign", start[1], ("+", counter, ("number", 1)))
        limit = ("number", self.random.randrange(4))
        return [start, ("while", ("<", counter, limit), [*self.body(depth - 1), step])]

    def rotate(self, names):
        """Values that change places make cycles among the moves for phis."""
        saved = self.declare("v", ("name", names[0]))
        return [saved, *(("assign", a, ("name", b)) for a, b in zip(names, [*names[1:], saved[1]]))]

    def statements(self, depth):
        roll = self.random.random()
        variables = [name for name in self.integers if name[0] == "v"]
        if roll < 0.2 or len(variables) < 3:
            return [self.declare("v", self.expression(3))]
        if roll < 0.35:
            return [("assign", self.pick(variables), self.expression(3))]
        if roll < 0.47:
            return [("store", self.element(2), self.expression(3))]
        if roll < 0.59:
            place = self.element(1)
            return [("store", place, (self.pick("+-&|^"), place, self.expression(2)))]
        if roll < 0.64:
            return self.rotate(self.random.sample(variables, self.pick([2, 3])))
        if roll < 0.67:
            return self.local_array()
        if roll < 0.79 and depth:
            return [("if", self.condition(), self.body(depth - 1, may_return=True),
                     self.pick([self.body(depth - 1), []]))]
        if roll < 0.89 and depth:
            return self.loop(depth)
        return [("do", ("call", "print", [self.expression(3)]))]

    def body(self, depth, may_return=False):
        outer = self.integers[:], self.pointers[:], self.recent[:]
        made = [s for _ in range(self.random.randint(1, 5)) for s in self.statements(depth)]
        if may_return and self.can_return and self.random.random() < 0.15:
            made.append(("return", self.expression(2)))
        self.integers, self.pointers, self.recent = outer
        return made

    def function(self, name, parameters):
        self.integers = [name for name in parameters if name[0] == "v"]
        self.pointers = ["pa", "pb"] + [name for name in parameters if name[0] == "p"]
        self.recent, self.calls, self.can_return = [], 3, name != "main"
        # Sometimes more values are live than either machine has registers.
        body = [self.declare("v", self.expression(2)) for _ in range(self.pick([0, 2, 5, 30]))]
        body += [s for _ in range(self.random.randint(3, 12)) for s in self.statements(2)]
        total = ("number", 0)
        for variable in self.integers:
            total = ("+", ("*", total, ("number", 31)), ("name", variable))
        if name == "main":
            cells = [("element", p, ("number", i)) for p in self.pointers for i in range(LENGTH)]
            body += [("do", ("call", "print", [value])) for value in [total, *cells]]
        self.functions[name] = (parameters, body + [("return", total)] * (name != "main"))

    def program(self):
        for _ in range(self.random.randint(1, 3)):
            parameters = [self.fresh(self.pick("vvp")) for _ in range(self.random.randint(0, 6))]
            self.function(self.fresh("f"), parameters)
        self.function("main", [])
        return self.functions


def braces(body):
    return "{\n" + "".join(f"{text(statement)}\n" for statement in body) + "}"


def text(tree):
    match tree:
        case ("number" | "name", word):
            return str(word)
        case ("element", name, index):
            return f"{name}[{text(index)}]"
        case ("call", name, arguments):
            return f"{name}({', '.join(map(text, arguments))})"
        case ("unary", op, value):
            return f"{op}({text(value)})"
        case ("var", name, value):
            return f"var {name} = {text(value)};"
        case ("assign", name, value):
            return f"{name} = {text(value)};"
        case ("store", place, value):
            return f"{text(place)} = {text(value)};"
        case ("array", name, length):
            return f"array {name}[{length}];"
        case ("do", call):
            return f"{text(call)};"
        case ("return", value):
            return f"return {text(value)};"
        case ("if", condition, then, otherwise):
            rest = f" else {braces(otherwise)}" if otherwise else ""
            return f"if ({text(condition)}) {braces(then)}{rest}"
        case ("while", condition, body):
            return f"while ({text(condition)}) {braces(body)}"
        case (op, left, right):
            return f"({text(left)} {op} {text(right)})"


def program_text(functions):
    return f"array pa[{LENGTH}];\narray pb[{LENGTH}];\n" + "".join(
        f"fn {name}({', '.join(parameters)}) {braces(body)}\n"
        for name, (parameters, body) in functions.items())


class Return(Exception):
    pass


class Interpreter:
    def __init__(self, functions):
        self.functions = functions
        self.globals = {"pa": [0] * LENGTH, "pb": [0] * LENGTH}
        self.output = []

    def call(self, name, arguments):
        if name == "print":
            self.output.append(f"{arguments[0]}\n")
            return 0
        parameters, body = self.functions[name]
        try:
            self.run(body, ChainMap(dict(zip(parameters, arguments)), self.globals))
        except Return as returned:
            return returned.args[0]
        return 0

    def value(self, tree, names):
        match tree:
            case ("number", number):
                return number
            case ("name", name):
                return names[name]
            case ("element", name, index):
                return names[name][self.value(index, names)]
            case ("call", name, arguments):
                return self.call(name, [self.value(argument, names) for argument in arguments])
            case ("unary", op, value):
                return wrap(UNARY[op](self.value(value, names)))
            case ("&&", left, right):
                return int(bool(self.value(left, names) and self.value(right, names)))
            case ("||", left, right):
                return int(bool(self.value(left, names) or self.value(right, names)))
            case (op, left, right):
                return wrap(BINARY[op](self.value(left, names), self.value(right, names)))

    def run(self, body, names):
        for statement in body:
            match statement:
                case ("var" | "assign", name, value):
                    names[name] = self.value(value, names)
                case ("store", (_, name, index), value):
                    at = self.value(index, names)
                    names[name][at] = self.value(value, names)
                case ("array", name, _):
                    names[name] = [None] * LENGTH
                case ("do", call):
                    self.value(call, names)
                case ("return", value):
                    raise Return(self.value(value, names))
                case ("if", condition, then, otherwise):
                    self.run(then if self.value(condition, names) else otherwise, names)
                case ("while", condition, inner):
                    while self.value(condition, names):
                        self.run(inner, names)


def main(mini, machine, count, *options):
    lines = 0
    for seed in range(int(count)):
        functions = Generator(seed).program()
        interpreter = Interpreter(functions)
        interpreter.call("main", [])
        with tempfile.NamedTemporaryFile("w", suffix=".mini") as source:
            source.write(program_text(functions))
            source.flush()
            done = subprocess.run([RUN, mini, machine, source.name, "--verify", *options],
                                  stdout=subprocess.PIPE, text=True, timeout=60)
        if done.returncode == 77:
            return 77
        if done.returncode or done.stdout != "".join(interpreter.output):
            print(program_text(functions), f"seed {seed}: exit status {done.returncode}",
                  f"compiled:    {done.stdout.split()}",
                  f"interpreted: {''.join(interpreter.output).split()}", sep="\n")
            return 1
        lines += len(interpreter.output)
    print(f"{count} programs agree on {lines} printed values")
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
