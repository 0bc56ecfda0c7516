"""An 8-bit machine and right patterns for it, with what each computes in model.py."""

import re
from collections import namedtuple
from functools import partial

import model

HEAD = """include "dagfold/Target.td"
include "dagfold/Rules.td"
include "dagfold/Proofs.td"
def Byte : Target;
def R0 : Register<"r0">;
def R : RegisterClass<"Byte", [i8], 8, (add R0)>;
def Fast : Predicate<"fast">;
def label : Operand<OtherVT>;
class Op<dag results, dag operands, dag pattern> : Instruction {
  let OutOperandList = results;
  let InOperandList = operands;
  let Pattern = [pattern];
}
def address : Nonterminal<i8, 2>;
def : Means<(address $b, $n), (add $b, $n)>;
"""

# A range is named by its ends, with m for minus, and with a test besides.
TESTS = {"": ("1", lambda n: True), "even": ("Imm % 2 == 0", lambda n: n % 2 == 0),
         "power": ("__builtin_popcountll(Imm) == 1", lambda n: n > 0 and n.bit_count() == 1)}

TRANSFORMS = {
    "same": ("Imm", lambda n: n),
    "negated": ("-Imm", lambda n: -n),
    "inverted": ("~Imm", lambda n: ~n),
    "next": ("Imm + 1", lambda n: n + 1),
    "previous": ("Imm - 1", lambda n: n - 1),
    "rest": ("8 - Imm", lambda n: 8 - n),
    "halved": ("Imm / 2", lambda n: int(n / 2)),
    "shifted": ("Imm >> 1", lambda n: n >> 1),
    "zeros": ("__builtin_ctz(Imm | 128)", lambda n: model.integer("CTTZ", 8, n & 255 | 128)),
    "mask": ("(1 << (Imm & 7)) - 1", lambda n: (1 << n % 8) - 1),
}

ARITHMETIC = ("add sub mul and or xor shl srl sra rotr mulhu mulhs udiv sdiv umin smax usubsat "
              "ctlz bitreverse").split()
COMMUTATIVE = "add mul and or xor mulhu mulhs umin smax".split()
CODES = ["set" + code.lower() for code in model.INTEGER_CODES]

# The operands of each instruction, and its own pattern.
INSTRUCTIONS = {name.upper(): (["R"], f"({name} $0)") if model.arity(name.upper()) == 1
                else (["R", "R"], f"({name} $0, $1)") for name in ARITHMETIC}
INSTRUCTIONS |= {
    "SLT": (["R", "R"], "(setlt $0, $1)"),
    "SLTU": (["R", "R"], "(setult $0, $1)"),
    "SEQ": (["R", "R"], "(seteq $0, $1)"),
    "ANDN": (["R", "R"], "(and $0, (xor $1, -1))"),
    "SEL": (["R", "R", "R"], "(select $0, $1, $2)"),
    "LI": (["in_m128_127_"], "$0"),
    "ADDI": (["R", "in_m16_15_"], "(add $0, $1)"),
    "XORI": (["R", "in_m16_15_"], "(xor $0, $1)"),
    "ANDI": (["R", "in_m64_63_"], "(and $0, $1)"),
    "SLTI": (["R", "in_m16_15_"], "(setlt $0, $1)"),
    "SLTIU": (["R", "in_m16_15_"], "(setult $0, $1)"),
    "SHLI": (["R", "in_0_7_"], "(shl $0, $1)"),
    "SRLI": (["R", "in_0_7_"], "(srl $0, $1)"),
    "SRAI": (["R", "in_0_7_"], "(sra $0, $1)"),
    "RORI": (["R", "in_0_7_"], "(rotr $0, $1)"),
    "LD": (["R", "in_m8_7_"], "(load (add $0, $1))"),
    "LDX": (["R", "in_m8_7_even"], "(load (sub $0, $1))"),
    "LDA": (["R", "in_m8_7_"], "(load (address $0, $1))"),
    "ST": (["R", "R", "in_m8_7_"], "(store $0, (add $1, $2))"),
    "STN": (["R", "R", "in_m8_7_"], "(store (xor $0, -1), (add $1, $2))"),
    "BLT": (["R", "R", "label"], "(brcond (setlt $0, $1), $2)"),
    "BGEU": (["R", "R", "label"], "(brcond (setuge $0, $1), $2)"),
    "BNE": (["R", "R", "label"], "(brcond (setne $0, $1), $2)"),
}

RIGHT = """
Pat (mul R:$a, 5) = (ADD (SHLI $a, 2), $a)
Pat (mul R:$a, -7) = (SUB $a, (SHLI $a, 3))
Pat (mul R:$a, in_1_64_power:$n) = (SHLI $a, (zeros $n))
Pat (udiv R:$a, in_1_64_power:$n) = (SRLI $a, (zeros $n))
Pat (urem R:$a, in_1_64_power:$n) = (ANDI $a, (previous $n))
Pat (udiv R:$a, 3) = (SRLI (MULHU $a, (LI -85)), 1)
Pat (sdiv R:$a, 4) = (SRAI (ADD $a, (SRLI (SRAI $a, 7), 6)), 2)
Pat (sub R:$a, in_m15_16_:$n) = (ADDI $a, (negated $n))
Pat (add R:$a, in_16_30_even:$n) = (ADDI (ADDI $a, (halved $n)), (shifted $n))
Pat (xor (xor R:$a, in_m10_10_:$n), -1) = (XORI $a, (inverted $n))
Pat (rotl R:$a, in_1_7_:$n) = (RORI $a, (rest $n))
Pat (rotl R:$a, R:$b) = (ROTR $a, (SUB (LI 0), $b))
Pat (or (shl R:$a, 3), (srl R:$a, 5)) = (RORI $a, 5)
Pat (and R:$a, (sub (shl 1, in_0_6_:$n), 1)) = (ANDI $a, (mask $n))
Pat (shl R:$a, in_0_20_:$n) = (SHLI $a, (same $n))
Pat (srl (shl R:$a, 4), 4) = (ANDI $a, 15)
Pat (shl (shl R:$a, R:$b), 1) = (SHL (ADD $a, $a), $b)
Pat (sra R:$a, (and R:$b, 7)) = (SRA $a, (ANDI $b, 7))
Pat (setgt R:$a, R:$b) = (SLT $b, $a)
Pat (setuge R:$a, R:$b) = (XORI (SLTU $a, $b), 1)
Pat (setne R:$a, R:$b) = (SLTU (LI 0), (XOR $a, $b))
Pat (setle R:$a, in_m17_14_:$n) = (SLTI $a, (next $n))
Pat (setule R:$a, in_0_14_:$n) = (SLTIU $a, (next $n))
Pat (seteq R:$a, in_m15_16_:$n) = (SLTIU (ADDI $a, (negated $n)), 1)
Pat (setlt R:$a, 0) = (SRLI $a, 7)
Pat (abs R:$a) = (SUB (XOR $a, (SRAI $a, 7)), (SRAI $a, 7))
Pat (smin R:$a, R:$b) = (SEL (SLT $a, $b), $a, $b)
Pat (umax R:$a, R:$b) = (ADD (USUBSAT $a, $b), $b)
Pat (uaddsat R:$a, R:$b) = (ADD (UMIN $a, (XORI $b, -1)), $b)
Pat (select (seteq R:$a, 0), 0, R:$b) = (AND $b, (ADDI (SLTIU $a, 1), -1))
Pat (cttz R:$a) = (CTLZ (BITREVERSE $a))
Pat (urem R:$a, R:$b) = (SUB $a, (MUL (UDIV $a, $b), $b))
Pat (sub (or R:$a, R:$b), R:$b) = (ANDN $a, $b)
Pat (load (sub R:$a, in_m7_8_:$n)) = (LD $a, (negated $n))
Pat (load (add R:$a, in_m6_8_even:$n)) = (LDX $a, (negated $n))
Pat (load (add R:$a, 20)) = (LD (ADDI $a, 15), 5)
Pat (sub R:$b, (load R:$a)) = (SUB $b, (LD $a, 0))
Pat (store R:$b, (sub R:$a, 3)) = (ST $b, $a, -3)
Pat (store (sub 0, R:$b), R:$a) = (STN (ADDI $b, -1), $a, 0)
Pat (store 7, (add R:$a, in_m9_6_:$n)) = (ST (LI 7), (ADDI $a, -1), (next $n))
Pat (brcond (setgt R:$a, R:$b), bb:$to) = (BLT $b, $a, bb:$to)
Pat (brcond (setule R:$a, R:$b), bb:$to) = (BGEU $b, $a, bb:$to)
Pat (brcond (and R:$a, 4), bb:$to) = (BNE (ANDI $a, 4), (LI 0), bb:$to)
Pat (brcc SETGE, R:$a, 3, bb:$to) = (BLT (LI 2), $a, bb:$to)
Rule (add R:$a, in_m8_7_:$n) = (ops $a, (same $n))
Rule (sub R:$a, in_m7_8_:$n) = (ops $a, (negated $n))
Rule (add R:$a, 22) = (ops (ADDI $a, 15), 7)
Rule (or (shl R:$a, 3), in_0_7_:$n) = (ops (SHLI $a, 3), (same $n))
Expand (srem R:$a, R:$b) = (sub $a, (mul (sdiv $a, $b), $b))
Expand (rotl R:$a, R:$b) = (or (shl $a, (and $b, 7)), (srl $a, (and (sub 0, $b), 7)))
Expand (abs R:$a) = (smax $a, (sub 0, $a))
Expand (smin R:$a, R:$b) = (xor (smax (xor $a, -1), (xor $b, -1)), -1)
Expand (setge R:$a, R:$b) = (xor (setlt $a, $b), 1)
Expand (cttz R:$a) = (sub 8, (ctlz (and (xor $a, -1), (sub $a, 1))))
"""

Pattern = namedtuple("Pattern", "kind source result")


def parse(text):
    """A tree is a number, a word, or a tuple of an operator and trees."""
    stack = [[]]
    for token in re.findall(r"[()]|[^\s(),]+", text):
        if token == "(":
            stack.append([])
        elif token == ")":
            done = stack.pop()
            stack[-1].append(tuple(done))
        else:
            stack[-1].append(int(token) if re.fullmatch(r"-?\d+", token) else token)
    return stack[0][0]


PATTERNS = [Pattern(kind, parse(source), parse(result))
            for kind, source, result in re.findall(r"(\w+) (.*) = (.*)", RIGHT)]


def ends(kind):
    _, low, high, test = kind.replace("_m", "_-").split("_")
    return int(low), int(high), test


def values(kind):
    if not kind.startswith("in_"):
        return range(256) if kind == "R" else [0]
    low, high, test = ends(kind)
    return [n & 255 for n in range(low, high + 1) if TESTS[test][1](n)]


def write(tree):
    if not isinstance(tree, tuple):
        return f"(i8 {tree})" if isinstance(tree, int) else tree
    if tree[0] in TRANSFORMS:
        return f"({tree[0]} imm:{tree[1]})"
    return f"({tree[0]} {', '.join(map(write, tree[1:]))})"


def describe(patterns):
    """The instructions have their own patterns, so none of `patterns` becomes a meaning."""
    lines = [f"def {name} : SDNodeXForm<imm, [{{ return {code}; }}]>;"
             for name, (code, _) in TRANSFORMS.items()]
    for name, (kinds, pattern) in INSTRUCTIONS.items():
        operands = [f"{kind}:$x{place}" for place, kind in enumerate(kinds)]
        pattern = re.sub(r"\$(\d)", lambda found: operands[int(found[1])].replace("label", "bb"),
                         pattern)
        outs = "" if pattern.startswith(("(store", "(brcond")) else "R:$d"
        lines.append(f"def {name} : Op<(outs {outs}), (ins {', '.join(operands)}), "
                     + (f"(set R:$d, {pattern})>;" if outs else f"{pattern}>;"))
    for number, (kind, source, result) in enumerate(patterns):
        sides = f"{write(source)}, {write(result)}"
        lines.append({
            "Pat": f"def p{number} : Pat<{sides}>;",
            "Rule": f"def p{number} : Rule<address, {sides}>;",
            # With Predicates, it gives no variants to other patterns.
            "Expand": f"def p{number} : Expand<{sides}> {{ let Predicates = [Fast]; }}"}[kind])
    text = "\n".join(lines) + "\n"
    ranges = [f"def {kind} : Operand<i8>, ImmLeaf<i8, [{{ return Imm >= {low} && Imm <= {high} && "
              f"{TESTS[test][0]}; }}]>;\n" for kind in sorted(set(re.findall(r"\bin_\w+", text)))
              for low, high, test in [ends(kind)]]
    return HEAD + "".join(ranges) + text


def compared(code, a, b):
    return None if None in (a, b) else int(model.compare(code, 8, a, b))


class Run:
    """Evaluates one side on columns of inputs, a row for each case."""

    def __init__(self, columns, rows):
        self.columns, self.rows = columns, rows
        self.effects = []  # the kind of each, and its operands
        self.undefined = set()  # the rows in which all of it is
        self.out_of_range = set()

    def value(self, tree, parameters=None):
        if isinstance(tree, int):
            return [tree & 255] * self.rows
        if isinstance(tree, str):
            return (parameters or self.columns).get(tree.rpartition(":")[2], tree)
        name, operands = tree[0], [self.value(each, parameters) for each in tree[1:]]
        if name in INSTRUCTIONS or name == "ops":
            kinds, pattern = INSTRUCTIONS.get(name) or (INSTRUCTIONS["LDA"][0], "(add $0, $1)")
            for place, kind in enumerate(kinds):
                if kind.startswith("in_"):
                    allowed = set(values(kind))
                    self.out_of_range |= {row for row, n in enumerate(operands[place])
                                          if n not in allowed}
                    operands[place] = [n if n in allowed else None for n in operands[place]]
            return self.value(parse(pattern), {f"${n}": each for n, each in enumerate(operands)})
        if name in TRANSFORMS:
            return [TRANSFORMS[name][1](model.signed(8, n)) & 255 for n in operands[0]]
        if name == "brcc":
            name, operands = "brcond", [list(map(partial(compared, tree[1][3:]), *operands[1:3]))]
        if name == "brcond":
            operands = [[n and 1 for n in operands[0]]]
        if name in ("load", "store", "brcond"):
            self.effects.append((name, operands))
            return self.columns["memory"] if name == "load" else [0] * self.rows
        if name == "select":
            return [None if c is None else a if c else b for c, a, b in zip(*operands)]
        if name in CODES:
            return list(map(partial(compared, name[3:].upper()), *operands))
        return self.arithmetic("ADD" if name == "address" else name.upper(), operands)

    def arithmetic(self, opcode, operands):
        function = partial(model.integer, opcode, 8)
        if opcode[1:] not in ("DIV", "REM"):
            return list(map(function, *operands))
        column = []
        for row, (a, b) in enumerate(zip(*operands)):
            try:
                if b in (None, 0):
                    raise model.Undefined
                column.append(function(a, b))
            except model.Undefined:
                self.undefined.add(row)
                column.append(None)
        return column
