"""Judge random programs in the language that dagfold reads, by a C++ compiler with UBSan.

usage: random_programs.py JUDGE CC CXX [SEED [PROGRAMS]]
"""

import random
import shlex
import sys
import tempfile
from pathlib import Path

from judging import TRAPS, run_judge

TYPES = [f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64)] + [
    "bool", "int", "unsigned", "long", "unsigned long long", "short unsigned", "signed char",
]
ARITHMETIC = "+ - * / % & | ^ << >>".split()
OPERATORS = ARITHMETIC + "+ - & | ^ == != < > <= >= && ||".split()
SUFFIXES = ["", "", "", "", "u", "U", "l", "LL", "ul", "ULL", "llu"]

MACHINE = """include "dagfold/Target.td"
def Kite : Target;
def R : Register<"r">;
def Long : RegisterClass<"", [i64], 64, (add R)>;
def MAKE : Instruction { let OutOperandList = (outs Long:$d); let InOperandList = (ins i64imm:$n); }
"""


class Program:
    """Statements that read Imm. Each variable has a value, as UBSan cannot tell if it has none."""

    def __init__(self, chance, result="%s"):
        self.chance, self.result = chance, result
        self.names, self.counters, self.made = ["Imm"], [], 0

    def literal(self):
        pick = self.chance.choice
        edge = (1 << pick([7, 8, 15, 16, 31, 32, 63, 64])) + pick([-1, -1, 0, 1])
        number = min(pick([edge, self.chance.randrange(9), self.chance.randrange(70)]), 2**64 - 1)
        forms = ["0x%x" % number, "0%o" % number, bin(number)]
        return pick(forms + [str(number)] * 3 * (number < 2**63)) + pick(SUFFIXES)

    def right_operand(self, operator, depth):
        """Mostly one that keeps the operation defined."""
        operand = self.expression(depth)
        if self.chance.random() < 0.1 or operator not in ("<<", ">>", "/", "%"):
            return operand
        return f"(({operand}) & 31)" if operator in ("<<", ">>") else f"(({operand}) | 1)"

    def expression(self, depth):
        """Brackets are often left out, to try the precedence of operators."""
        pick, kind = self.chance.choice, self.chance.randrange(12) if depth else 0
        if kind < 2:
            is_name = self.chance.random() < 0.7
            return pick(self.names + self.counters) if is_name else self.literal()
        first = self.expression(depth - 1)
        if kind == 2:
            return f"{pick('+-~!')} {first}"
        if kind == 3:  # without the plus, (T(U(x))) would be the type of a function
            forms = [f"({pick(TYPES)}) {first}", f"{pick(TYPES[:9])}(+ {first})"]
            return pick(forms + [f"static_cast<{pick(TYPES)}>({first})"])
        if kind == 4:
            text = f"{first} ? {self.expression(depth - 1)} : {self.expression(depth - 1)}"
        elif kind == 5 and self.chance.random() < 0.2:
            text = f"sizeof(+({first}))"
        else:
            operator = pick(OPERATORS)
            text = f"{first} {operator} {self.right_operand(operator, depth - 1)}"
        return pick([text, f"({text})", f"({text})"])

    def new_name(self):
        self.made += 1
        return f"v{self.made}"

    def declaration(self, name):
        text = f"{self.chance.choice(TYPES + ['auto'])} {name} = {self.expression(2)}"
        self.names.append(name)
        return text

    def block(self, depth, may_break):
        outer = list(self.names)
        text = " ".join(self.statement(depth, may_break) for _ in range(self.chance.randint(1, 3)))
        self.names = outer
        return "{ %s }" % text

    def switch(self, depth):
        labels = [f"case {n}:" for n in self.chance.sample(range(4), 3)] + ["default:"]
        ends = ["break;", "break;", ""]
        cases = [
            f"{label} {self.block(depth, True)} {self.chance.choice(ends)}"
            for label in self.chance.sample(labels, self.chance.randint(1, 4))
        ]
        return "switch ((%s) & 3) { %s }" % (self.expression(1), " ".join(cases))

    def loop(self, depth):
        counter = self.new_name()
        self.counters.append(counter)
        body = self.block(depth, False)
        self.counters.pop()
        return f"for (int {counter} = 0; {counter} < 3; {counter}++) {body}"

    def statement(self, depth, may_break):
        pick, kind = self.chance.choice, self.chance.randrange(10 if depth else 6)
        if kind == 0:
            return self.declaration(self.new_name()) + ";"
        if kind < 4:
            operator = pick(ARITHMETIC + [""] * 4)
            return f"{pick(self.names)} {operator}= {self.right_operand(operator, 2)};"
        if kind == 4:
            return pick(["Imm++;", "--Imm;", f"{pick(self.names)} += 1;"])
        if kind == 5:
            leave = "return %s;" % (self.result % self.expression(2))
            return f"if ({self.expression(2)}) {pick([leave, 'break;']) if may_break else leave}"
        if kind < 8:
            text = f"if ({self.expression(2)}) {self.block(depth - 1, may_break)}"
            return text + pick(["", f" else {self.block(depth - 1, may_break)}"])
        return self.switch(depth - 1) if kind == 8 else self.loop(depth - 1)

    def body(self):
        statements = [self.declaration(name) + ";" for name in "ab"]
        statements += [self.statement(2, False) for _ in range(self.chance.randrange(4))]
        return "\n".join(statements) + "\n"


def pattern(chance):
    result = "CurDAG->getTargetConstant(%s, SDLoc(N), MVT::i64)"
    program = Program(chance, result)
    body = program.body()
    last = result % f"(uint64_t) ({program.expression(3)}) + a * 3ULL + b * 5ULL"
    code = f"int64_t Imm = N->getSExtValue();\n{body}return {last};"
    return "def : Pat<(i64 imm:$n), (MAKE (SDNodeXForm<imm, [{ %s }]> $n))>;\n" % code


def main(judge, cc, cxx, seed="1", count="300"):
    chance = random.Random(int(seed))
    compile_cxx = [*shlex.split(cxx), "-std=c++17", "-w", *TRAPS]
    compile_cxx += ["-include", "test/code/plain_stand_in.hpp", "-xc++", "-"]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "random.td")
        file.write_text(MACHINE + "".join(pattern(chance) for _ in range(int(count))))
        counts, lines = run_judge(judge, cc, ["-w"], compile_cxx, 100, [file])
    print(*lines if counts["faults"] else [], dict(counts), sep="\n")
    assert not counts["faults"]
    assert counts["bodies"] > 0.8 * int(count), "most programs are understood"
    assert counts["undefined"] < 0.5 * counts["trials"], "most trials are defined"
    # Compilers fold some undefined operations away before they add the checks.
    assert counts["needless"] < 0.5 * counts["undefined"], "what is called undefined mostly traps"


if __name__ == "__main__":
    main(*sys.argv[1:])
