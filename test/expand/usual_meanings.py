"""usual_meanings.py DAGFOLD: both sides of each usual expansion compute the same.

It evaluates the dags as they are written: on all values of 8 bits, and on edges and random values
of the wider types. Each value here is a column, with a row for each input.
"""

import itertools
import json
import math
import operator
import random
import subprocess
import sys

RELATIONS = {"EQ": operator.eq, "NE": operator.ne, "LT": operator.lt, "LE": operator.le,
             "GT": operator.gt, "GE": operator.ge}
REALS = [-math.inf, -1.5, -0.0, 0.0, 2.0, math.inf, math.nan]
WIDTHS = [8, 16, 32, 64, 128]


def signed(value, width):
    return value - (value >> (width - 1) << width)


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def below(amount, width):
    assert amount < width, "a shift reaches the width"
    return amount


def operations(w):
    return {
        "add": operator.add, "sub": operator.sub, "mul": operator.mul,
        "and": operator.and_, "or": operator.or_, "xor": operator.xor,
        "udiv": operator.floordiv, "urem": operator.mod, "umin": min, "umax": max,
        "sdiv": lambda a, b: quotient(signed(a, w), signed(b, w)),
        "srem": lambda a, b: abs(signed(a, w)) % abs(signed(b, w)) * (-1 if a >> (w - 1) else 1),
        "smin": lambda a, b: min(signed(a, w), signed(b, w)),
        "smax": lambda a, b: max(signed(a, w), signed(b, w)),
        "abs": lambda a: abs(signed(a, w)),
        "shl": lambda a, n: a << below(n, w),
        "srl": lambda a, n: a >> below(n, w),
        "sra": lambda a, n: signed(a, w) >> below(n, w),
        "rotl": lambda a, n: (a << w | a) >> (w - n % w),
        "rotr": lambda a, n: (a << w | a) >> n % w,
        "select": lambda condition, a, b: a if condition else b,
        "ctpop": lambda a: bin(a).count("1"),
        "ctlz": lambda a: w - a.bit_length(),
        "cttz": lambda a: w - len(f"{a:0{w}b}".rstrip("0")),
        "bitreverse": lambda a: int(f"{a:0{w}b}"[::-1], 2),
    }


def comparison(condition, width):
    name = condition[len("SET"):]
    relation = RELATIONS.get(name[-2:], lambda a, b: name == "O")
    if width is None:
        return lambda a, b: name[0] == "U" if a != a or b != b else relation(a, b)
    if name[0] == "U":
        return relation
    return lambda a, b: relation(signed(a, width), signed(b, width))


class Inputs:
    """Columns for the operands of one type, which is a float if it has no width."""

    def __init__(self, width, rows):
        self.width, self.columns, self.known = width, list(zip(*rows)), {}
        self.mask = (1 << (width or 64)) - 1

    def evaluate(self, value, name=None):
        if name:
            return self.columns[name != "a"]
        if isinstance(value, int):
            return [value & self.mask] * len(self.columns[0])
        if value["printable"] not in self.known:
            self.known[value["printable"]] = self.apply(value["operator"]["def"], value["args"])
        return self.known[value["printable"]]

    def apply(self, node, arguments):
        if node[1:].isdigit():
            return self.evaluate(*arguments[0])
        if node == "sext_inreg":
            bits = int(arguments[1][0]["def"][1:])
            function, arguments = (lambda a: signed(a % (1 << bits), bits)), arguments[:1]
        elif node == "setcc":
            function, arguments = comparison(arguments[2][0]["def"], self.width), arguments[:2]
        elif node.startswith("set"):
            function = comparison(node.upper(), self.width)
        else:
            function = operations(self.width or 64)[node]
        columns = [self.evaluate(*argument) for argument in arguments]
        return [result & self.mask for result in map(function, *columns)]


def rows_of(width, generator):
    if width == 8:
        return list(itertools.product(range(256), repeat=2))
    top = 1 << (width - 1)
    edges = [0, 1, 2, width - 1, width, top - 1, top, top + 1, 2 * top - 2, 2 * top - 1]
    singles = [(1 << bit, bit) for bit in range(width)]
    randoms = [(generator.getrandbits(width), generator.getrandbits(generator.randint(1, width)))
               for _ in range(200)]
    return list(itertools.product(edges, repeat=2)) + singles + randoms


def all_inputs():
    generator, inputs = random.Random(1), {}
    for width in WIDTHS:
        rows = rows_of(width, generator)
        inputs[width, "binary"] = Inputs(width, rows)
        inputs[width, "unary"] = Inputs(width, sorted({(a, 0) for a, _ in rows}))
        inputs[width, "division"] = Inputs(width, [row for row in rows if row[1]])
    reals = list(itertools.product(REALS, repeat=2))
    inputs["any real"] = Inputs(None, reals)
    inputs["numbers"] = Inputs(None, [(a, b) for a, b in reals if a == a and b == b])
    return inputs


def inputs_for(source, inputs):
    while source["operator"]["def"][1:].isdigit():
        source = source["args"][0][0]
    node, operand = source["operator"]["def"], source["args"][0][0]["def"]
    names = [name for _, name in source["args"] if name]
    form = "division" if node.endswith("rem") else "binary" if len(names) == 2 else "unary"
    condition = source["args"][2][0]["def"] if node == "setcc" else ""
    chosen = []
    if condition and not operand.startswith("i"):
        chosen.append(inputs["any real" if condition[3] in "OU" else "numbers"])
    if "O" not in condition and operand[0] in "in":
        chosen += [inputs[width, form] for width in WIDTHS if operand in ("node", f"i{width}")]
    assert chosen, source["printable"]
    return chosen


def main(dagfold):
    text = 'include "dagfold/Target.td"\ninclude "dagfold/Expansions.td"\n'
    done = subprocess.run([dagfold, "--dump-json", "-"], input=text, stdout=subprocess.PIPE,
                          text=True, check=True)
    records, inputs = json.loads(done.stdout), all_inputs()
    expansions = [records[name] for name in records["!instanceof"]["Expand"]]
    assert len(expansions) > 200
    for expansion in expansions:
        source, nodes = expansion["PatternToMatch"], expansion["Nodes"]
        for each in inputs_for(source, inputs):
            assert each.evaluate(source) == each.evaluate(nodes), (source["printable"], each.width)


if __name__ == "__main__":
    main(*sys.argv[1:])
