"""Other kinds of random function, for timing selection on work that it was not tuned to.

The driver gets each statement as LLVM's legaliser and lowering would leave it, since llc's time for
those is not counted. Run as a program, this checks that the two sides do like amounts of work:

usage: workloads.py DAGFOLD CC [FLAG]...
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

from expressions import IR_NAMES, SIGN_EXTENSION, ZERO_EXTENSION, Generator, build_driver, write

ANY_EXTENSION = 1
LLC_OPTIONS = {"RISCV": ["-mtriple=riscv64", "-mattr=+m,+d"], "X86": ["-mtriple=x86_64"]}
IR_TYPES = {"f32": "float", "f64": "double", "v8i32": "<8 x i32>", "v8f32": "<8 x float>"}
MINIMA_AND_MAXIMA = ["smin", "smax", "umin", "umax"]


class Typed(Generator):
    """Writes values of any type. RV64 holds every integer in 64 bits."""

    def __init__(self, seed: int, for_riscv: bool) -> None:
        super().__init__(seed, for_riscv)
        self.for_riscv = for_riscv

    def held_as(self, type_: str) -> str:
        return "i64" if self.for_riscv and type_.startswith("i") else type_

    def node(self, op: str, type_: str, *words: object) -> int:
        line = " ".join(map(str, [op, self.held_as(type_), *words]))
        return self.function.node(line, "-" if op in ("timm", "cond", "vt") else "")

    def means(self, value: int, ir: str, *operands: int) -> int:
        """Gives a node its instruction in the IR, where each {} is an operand."""
        names = [self.function.names[operand] for operand in operands]
        self.function.ir.append(f"%v{value} = {ir.format(*names)}")
        return value

    def load(self, type_: str, address: int | None = None) -> int:
        address = self.address() if address is None else address
        extension = ANY_EXTENSION * (self.held_as(type_) != type_)
        value = self.node("load", type_, address, type_, extension)
        pointer = self.function.pointer(address)
        return self.means(value, f"load {IR_TYPES.get(type_, type_)}, ptr {pointer}")

    def store(self, value: int, type_: str, address: int | None = None) -> None:
        address = self.address() if address is None else address
        self.function.node(f"store {type_} {value} {address}")
        name, pointer = self.function.names[value], self.function.pointer(address)
        self.function.ir.append(f"store {IR_TYPES.get(type_, type_)} {name}, ptr {pointer}")

    def binary(self, op: str, type_: str, left: int, right: int) -> int:
        name = IR_TYPES.get(type_, type_)
        ir = (f"call {name} @llvm.{op}.{type_}({name} {{}}, {name} {{}})" if op in MINIMA_AND_MAXIMA
              else f"{IR_NAMES.get(op, op)} {name} {{}}, {{}}")
        return self.means(self.node(op, type_, left, right), ir, left, right)

    def typed_tree(self, type_: str, ops: list[str], depth: int, parent: str = "") -> int:
        if not depth or (parent and self.random.random() < 0.25):
            return self.load(type_)
        op = self.random.choice([op for op in ops if op != parent])
        left, right = (self.typed_tree(type_, ops, depth - 1, op) for _ in range(2))
        return self.binary(op, type_, left, right)


class Narrow(Typed):
    def sign_extended(self, value: int) -> int:
        wide = (self.node("sext_inreg", "i64", value, self.node("vt", "-", "i32"))
                if self.for_riscv else self.node("sext", "i64", value))
        return self.means(wide, "sext i32 {} to i64", value)

    def statement(self) -> None:
        type_ = self.random.choice(["i8", "i16", "i32", "i32"])
        ops = ["add", "sub", "and", "or", "xor"] + ["mul"] * (type_ != "i8")
        value = self.typed_tree(type_, ops, self.random.randint(1, 3))
        if type_ == "i32" and self.random.random() < 0.3:
            self.store(self.sign_extended(value), "i64")
        else:
            self.store(value, type_)


class Comparisons(Typed):
    # Each has RISC-V's condition, whether that swaps the operands, and X86's condition code.
    CONDITIONS = {"slt": ("SETLT", False, 12), "sgt": ("SETLT", True, 15),
                  "ult": ("SETULT", False, 2), "ugt": ("SETULT", True, 7)}

    def lowered(self, condition: str, left: int, right: int, choices: list[int]) -> int:
        name, swaps, code = self.CONDITIONS[condition]
        if self.for_riscv:
            compared = [right, left] if swaps else [left, right]
            op = "riscv_selectcc" if choices else "setcc"
            return self.node(op, "i64", *compared, self.node("cond", "-", name), *choices)
        test = self.node("timm", "i8", code), self.node("X86cmp", "i32", left, right)
        if choices:
            return self.node("X86cmov", "i64", *reversed(choices), *test)
        return self.node("zext", "i64", self.node("X86setcc", "i8", *test))

    def statement(self) -> None:
        condition = self.random.choice(list(self.CONDITIONS))
        left, right = self.leaf(), self.leaf()
        choices = [self.leaf(), self.leaf()] if self.random.random() < 0.6 else []
        value = self.lowered(condition, left, right, choices)
        names = self.function.names
        self.function.ir.append(f"%c{value} = icmp {condition} i64 {names[left]}, {names[right]}")
        ir = f"select i1 %c{value}, i64 {{}}, i64 {{}}" if choices else f"zext i1 %c{value} to i64"
        self.store(self.means(value, ir, *choices), "i64")


class FloatingPoint(Typed):
    def statement(self) -> None:
        type_, roll = self.random.choice(["f32", "f64"]), self.random.random()
        value = self.typed_tree(type_, ["fadd", "fsub", "fmul", "fdiv"], self.random.randint(1, 3))
        if roll < 0.15:
            whole = self.leaf()
            real = self.node("sint_to_fp", type_, whole)
            self.means(real, f"sitofp i64 {{}} to {IR_TYPES[type_]}", whole)
            value = self.binary("fmul", type_, value, real)
        elif roll < 0.3 and type_ == "f32":
            type_ = "f64"
            wide = self.node("fpextend", type_, value)
            value = self.means(wide, "fpext float {} to double", value)
        self.store(value, type_)


class LargeConstants(Typed):
    def statement(self) -> None:
        bits = self.random.choice([20, 31, 48, 63])
        number = self.random.choice([1, -1]) * (self.random.getrandbits(bits) | 1 << bits - 1 | 1)
        value = self.function.constant(number)
        if self.random.random() < 0.8:
            op = self.random.choice(["add", "and", "or", "xor", "mul"])
            value = self.binary(op, "i64", self.leaf(), value)
        self.store(value, "i64")


class Memory(Typed):
    def element(self) -> int:
        scale = self.function.constant(self.random.randint(1, 3), self.shift_type)
        offset = self.function.binary("shl", self.unused.pop(), scale)
        return self.function.binary("add", self.random.randrange(2), offset)

    def statement(self) -> None:
        type_, roll = self.random.choice(["i8", "i16", "i32", "i64"]), self.random.random()
        address = self.element() if self.random.random() < 0.4 else self.address()
        if roll < 0.4:
            self.store(self.load(type_, address), type_)
        elif roll < 0.7:
            op = self.random.choice(["add", "sub", "and", "or", "xor"])
            changed = self.binary(op, "i64", self.load("i64", address), self.unused.pop())
            self.store(changed, "i64", address)
        else:
            extension = self.random.choice([SIGN_EXTENSION, ZERO_EXTENSION])
            value = self.function.load(address, self.random.choice([8, 16, 32]), extension)
            self.store(value, "i64")


class Uniform(Typed):
    """Arithmetic on one type."""

    type_ = "i64"
    ops = ["add", "sub", "mul", "and", "or", "xor"]

    def value(self) -> int:
        return self.typed_tree(self.type_, self.ops, self.random.randint(1, 3))

    def statement(self) -> None:
        self.store(self.value(), self.type_)


class Ints(Uniform):
    type_ = "i32"

    def value(self) -> int:
        if self.random.random() < 0.6:
            return super().value()
        op = self.random.choice(["add", "and", "or", "xor", "shl", "srl", "sra"])
        left = self.typed_tree("i32", self.ops, self.random.randrange(3), op)
        right = (self.function.constant(self.random.randint(2, 23), "i8") if op[0] == "s"
                 else self.function.constant(self.random.randrange(-2046, 2046, 4), "i32"))
        return self.binary(op, "i32", left, right)


class Doubles(Uniform):
    type_, ops = "f64", ["fadd", "fsub", "fmul", "fdiv"]


class IntVectors(Uniform):
    type_ = "v8i32"


class FloatVectors(Doubles):
    type_ = "v8f32"


class Extremes(Uniform):
    ops = MINIMA_AND_MAXIMA + ["add", "sub"]


# Each has its generator, its targets, and the attributes that it needs beyond theirs.
# RISCV.td has no pattern for a large constant: LLVM builds one in C++.
WORKLOADS = {
    "i64": (Generator, ["RISCV", "X86"], ""),
    "i32": (Ints, ["X86"], ""),
    "f64": (Doubles, ["RISCV", "X86"], ""),
    "v8i32": (IntVectors, ["X86"], "+avx2"),
    "v8f32": (FloatVectors, ["X86"], "+avx2"),
    "minimum and maximum": (Extremes, ["RISCV"], "+zbb"),
    "narrow types": (Narrow, ["RISCV", "X86"], ""),
    "compares and selects": (Comparisons, ["RISCV", "X86"], ""),
    "mixed floating point": (FloatingPoint, ["RISCV", "X86"], ""),
    "large constants": (LargeConstants, ["X86"], ""),
    "memory": (Memory, ["RISCV", "X86"], ""),
}


@dataclass
class Workload:
    name: str
    operations: int
    attributes: str
    llc_options: list[str]
    nodes: Path  # for the driver
    ir: Path


def each_workload(target: str, seeds: range, statements: int, folder: Path) -> Iterator[Workload]:
    """Each has a function for each seed."""
    for name, (generator, targets, attributes) in WORKLOADS.items():
        if target in targets:
            made = [generator(seed, target == "RISCV").make_function(statements) for seed in seeds]
            options = LLC_OPTIONS[target] + [f"-mattr={attributes}"] * bool(attributes)
            own = Path(tempfile.mkdtemp(dir=folder))
            yield Workload(name, sum(function.operations for function in made), attributes, options,
                           *write(made, own))


def instruction_counts(driver: Path, llc: str, workload: Workload) -> tuple[int, int]:
    """Ours and llc's, without those that stand for no code."""
    dump = subprocess.check_output([driver, workload.nodes, "0", workload.attributes], text=True)
    command = [llc, *workload.llc_options, "-O2", workload.ir, "-o", "-",
               "-stop-before=finalize-isel"]
    mir = subprocess.check_output(command, text=True)
    ours = re.findall(r"^  %\S+ = ([A-Z]\w+)", dump, re.M)
    theirs = re.findall(r"^    (?:.* = )?(?:[a-z]+ )*([A-Z]\w+)", mir, re.M)
    no_code = re.compile("COPY|SUBREG|IMPLICIT_DEF")
    return tuple(sum(not no_code.search(name) for name in names) for names in (ours, theirs))


def main(dagfold, *compiler):
    corpus, llc = os.environ.get("DAGFOLD_CORPUS"), shutil.which("llc-22") or shutil.which("llc")
    if not corpus or not llc or b"riscv64" not in subprocess.check_output([llc, "--version"]):
        print("skipped: this needs DAGFOLD_CORPUS, and an llc for RISC-V")
        return 77
    unlike = 0
    with tempfile.TemporaryDirectory() as folder:
        for target in LLC_OPTIONS:
            driver = build_driver(dagfold, Path(corpus, "llvm"), target, compiler, Path(folder))
            for workload in each_workload(target, range(50), 20, Path(folder)):
                ours, theirs = instruction_counts(driver, llc, workload)
                print(f"{target}, {workload.name}: {ours} instructions; {theirs} from llc")
                unlike += not 0.85 < ours / theirs < 1.15
    return int(unlike > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
