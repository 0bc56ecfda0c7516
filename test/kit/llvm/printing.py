"""Print instructions of LLVM's targets, and ask llvm-mc what they mean.

usage: printing.py DAGFOLD CC [FLAG]...
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from expressions import build_program

# The arguments for print.c, and then the instruction as llvm-mc spells it, or the error.
CASES = {
    "AArch64": [
        ("none ADDXrs X0 X1 X2 0", "PrintMethod, printShiftedRegister"),
        ("none LDRXui X0 X1 1", "$offset of LDRXui needs syntax->print_operand to serve its "
                                "PrintMethod, printUImm12Offset<8>"),
        ("aarch64 LDRXui X0 X1 1", "ldr x0, [x1, #8]"),
        ("none ADDv4i32 Q0 Q1 Q2", "PrintMethod, printVRegOperand"),
        ("aarch64 ADDv4i32 Q0 Q1 Q2", "add v0.4s, v1.4s, v2.4s"),
        ("none MADDXrrr X0 X1 X2 X3", "madd x0, x1, x2, x3"),
    ],
    "X86": [
        ("none NEG64r RAX RAX", "in syntax->register_prefix"),
        ("percent ADD64ri32 RAX RAX 8", "in syntax->immediate_prefix"),
        ("percent MOV64ri32 RAX @x", "in syntax->symbol_prefix"),
        ("att MOV64rm RAX RBX 1 - 8 -", "PrintMethod, printqwordmem"),
        ("att CMOV_GR32 EAX EBX ECX 4", "is only a comment"),
        ("intel MOV64ri32 RAX @rbx", "reserved in Intel syntax"),
        *((f"{host} {arguments}", meaning) for host in ("att", "intel") for arguments, meaning in [
            ("ADD64ri32 RBX RBX 8", "addq $8, %rbx"),
            ("MOV64ri32 RAX @x", "movq $x, %rax"),
            ("VADDPSZrrkz ZMM0 K1 ZMM1 ZMM2", "vaddps %zmm2, %zmm1, %zmm0 {%k1} {z}"),
        ]),
    ],
}
TRIPLES = {"AArch64": "aarch64", "X86": "x86_64"}


def check_case(program, assembler, arguments, expected):
    done = subprocess.run([program, *arguments.split()], capture_output=True, text=True)
    source = ".intel_syntax noprefix\n" * arguments.startswith("intel") + done.stdout
    read = subprocess.run(assembler, input=source, capture_output=True, text=True)
    assert bool(read.returncode) == bool(done.returncode), (arguments, source, read.stderr)
    meaning = " ".join(read.stdout.replace(".text", "").split())
    assert expected in done.stderr or expected == meaning, (arguments, done.stderr, meaning)


def check_every_string(program, host):
    """The library follows each string that stands for code, in either variant."""
    done = subprocess.run([program, host], capture_output=True, text=True, check=True)
    faults = [line for line in done.stderr.splitlines() if "is only a comment" not in line]
    assert not faults, faults[:10]
    lines = done.stdout.splitlines()
    odd = [line for line in lines if line.count("{") != line.count("}") or "|" in line]
    assert len(lines) > 5000 and not odd, odd[:10]


def main(dagfold, *compiler):
    corpus = os.environ.get("DAGFOLD_CORPUS")
    llvm_mc = shutil.which("llvm-mc-22") or shutil.which("llvm-mc")
    if not corpus or not llvm_mc:
        print("skipped: this needs DAGFOLD_CORPUS and llvm-mc")
        return 77
    with tempfile.TemporaryDirectory() as folder:
        for target, cases in CASES.items():
            program = build_program(dagfold, Path(corpus, "llvm"), target, ["print.c"], compiler,
                                    Path(folder))
            for case in cases:
                check_case(program, [llvm_mc, f"-triple={TRIPLES[target]}"], *case)
            for host in "names", "other-names":
                check_every_string(program, host)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
