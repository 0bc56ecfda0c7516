"""Random straight-line functions, written both as LLVM IR and for driver.c."""

from __future__ import annotations

import random
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Sequence

HERE = Path(__file__).resolve().parent
ARGUMENTS = 6
IR_NAMES = {"srl": "lshr", "sra": "ashr"}
SIGN_EXTENSION, ZERO_EXTENSION = 2, 3


@dataclass
class Function:
    """A value is the number of its line for the driver; `names` has its name in the IR."""

    lines: list[str] = field(default_factory=list)
    ir: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    operations: int = 0

    def node(self, line: str, name: str = "") -> int:
        self.operations += not name
        self.lines.append(line)
        self.names.append(name or f"%v{len(self.names)}")
        return len(self.names) - 1

    def constant(self, number: int, type_: str = "i64") -> int:
        return self.node(f"imm {type_} {number}", str(number))

    def binary(self, op: str, left: int, right: int) -> int:
        value = self.node(f"{op} i64 {left} {right}")
        operands = f"{self.names[left]}, {self.names[right]}"
        self.ir.append(f"%v{value} = {IR_NAMES.get(op, op)} i64 {operands}")
        return value

    def pointer(self, address: int) -> str:
        name = f"%p{len(self.ir)}"
        self.ir.append(f"{name} = inttoptr i64 {self.names[address]} to ptr")
        return name

    def load(self, address: int, width: int, extension: int) -> int:
        value = self.node(f"load i64 {address} i{width} {extension if width < 64 else 0}")
        loaded = f"%v{value}" if width == 64 else f"%n{value}"
        self.ir.append(f"{loaded} = load i{width}, ptr {self.pointer(address)}")
        if width < 64:
            op = "sext" if extension == SIGN_EXTENSION else "zext"
            self.ir.append(f"%v{value} = {op} i{width} {loaded} to i64")
        return value

    def store(self, value: int, address: int, width: int) -> None:
        number, name = self.node(f"store i{width} {value} {address}"), self.names[value]
        if width < 64:
            self.ir.append(f"%n{number} = trunc i64 {name} to i{width}")
            name = f"%n{number}"
        self.ir.append(f"store i{width} {name}, ptr {self.pointer(address)}")


class Generator:
    """Makes only what LLVM's combiner leaves alone, so that both selectors see the same graph.

    It moves constants outwards, merges shifts and masks, and acts on known bits and on values that
    occur twice. So a value whose bits are partly known, or that has a constant operand, is stored
    at once; and the leaves of a statement differ.
    """

    def __init__(self, seed: int, for_riscv: bool) -> None:
        self.random = random.Random(seed)
        self.plain = ["add", "sub", "mul", "and", "or", "xor"]
        # X86.td leaves these, and truncating stores, to lowering in C++.
        self.riscv_only = ["sdiv", "udiv", "srem", "urem", "shl", "srl", "sra"] * for_riscv
        self.shift_type = "i64" if for_riscv else "i8"
        self.function = Function()
        self.unused: list[int] = []
        self.offsets: list[int] = []

    def address(self) -> int:
        offset = self.offsets.pop()
        base = self.random.randrange(2)
        return self.function.binary("add", base, self.function.constant(offset)) if offset else base

    def leaf(self) -> int:
        if self.unused and self.random.random() < 0.6:
            return self.unused.pop()
        return self.function.load(self.address(), 64, 0)

    def tree(self, depth: int, parent: str = "") -> int:
        if not depth or (parent and self.random.random() < 0.25):
            return self.leaf()
        op = self.random.choice([op for op in self.plain + self.riscv_only if op != parent])
        return self.function.binary(op, self.tree(depth - 1, op), self.tree(depth - 1, op))

    def with_constant(self) -> int:
        op = self.random.choice(["add", "and", "or", "xor", "shl", "srl", "sra"])
        value = self.tree(self.random.randrange(3), op)
        if op in ("shl", "srl", "sra"):
            right = self.function.constant(self.random.randint(2, 31), self.shift_type)
        else:
            numbers = [-2048, 2045, self.random.randint(-2048, -2),
                       self.random.randrange(2, 2045, 2)]
            right = self.function.constant(self.random.choice(numbers))
        return self.function.binary(op, value, right)

    def statement(self) -> None:
        roll, width = self.random.random(), 64
        if roll < 0.45:
            value = self.tree(3)
        elif roll < 0.8:
            value = self.with_constant()
        elif roll < 0.9 or not self.riscv_only:
            extension = self.random.choice([SIGN_EXTENSION, ZERO_EXTENSION])
            value = self.function.load(self.address(), self.random.choice([8, 16, 32]), extension)
        else:
            value, width = self.unused.pop(), self.random.choice([8, 16, 32])
        self.function.store(value, self.address(), width)

    def make_function(self, statements: int) -> Function:
        self.function = Function()
        for number in range(ARGUMENTS):
            self.function.node(f"argument i64 {number}", f"%a{number}")
        for _ in range(statements):
            self.unused = self.random.sample(range(2, ARGUMENTS), ARGUMENTS - 2)
            self.offsets = self.random.sample(range(-2048, 2048, 8), 20)
            self.offsets[-1] *= self.random.randrange(2) if 0 not in self.offsets else 1
            self.statement()
        return self.function


def write(functions: list[Function], folder: Path) -> tuple[Path, Path]:
    """Gives the file for the driver, and the one for llc."""
    parameters = ", ".join(f"i64 %a{number}" for number in range(ARGUMENTS))
    nodes, ir = folder / "functions.txt", folder / "functions.ll"
    nodes.write_text("".join("\n".join(["function", *f.lines, "end\n"]) for f in functions))
    ir.write_text("".join(
        "\n  ".join([f"define void @f{number}({parameters}) {{", *f.ir, "ret void\n}\n"])
        for number, f in enumerate(functions)))
    return nodes, ir


def build_program(dagfold: str, llvm: Path, target: str, files: list[str], compiler: list[str],
                  folder: Path, options: Sequence[str] = ()) -> Path:
    """`compiler` is a command that ends with the flags for the graph library."""
    source, program = llvm / "lib/Target" / target, folder / f"program-{target}"
    selector = folder / f"{target}.c"
    subprocess.run([dagfold, "--gen-isel", "--prefix=llvm", "--host=dagfold/graph_host.h", *options,
                    f"-I{llvm}/include", f"-I{source}", source / f"{target}.td", "-o", selector],
                   check=True)
    sources = [selector, *(HERE / file for file in files)]
    subprocess.run([compiler[0], *sources, *compiler[1:], "-o", program], check=True)
    return program


def build_driver(dagfold: str, llvm: Path, target: str, compiler: list[str], folder: Path,
                 options: Sequence[str] = ()) -> Path:
    files = ["driver.c", f"{target.lower()}.c"]
    return build_program(dagfold, llvm, target, files, compiler, folder, options)
