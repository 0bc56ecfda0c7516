"""Select from the real RISCV.td as llc does: usage: against_llc.py DAGFOLD COUNT CC [FLAG]...

Both results are turned into trees of instructions under each store, which must be equal.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from expressions import Generator, build_driver, write

WANTED = ("ADD ADDI SUB MUL DIV DIVU REM REMU AND ANDI OR ORI XOR XORI SLL SLLI SRL SRLI SRA SRAI "
          "ADDW SUBW MULW LB LBU LH LHU LW LWU LD SB SH SW SD").split()


def stored_trees(lines):
    """Each line is a result or nothing, an opcode and operands."""
    values, stores = {}, []
    for result, opcode, operands in lines:
        tree = f"({' '.join([opcode, *(values.get(word, word) for word in operands.split(', '))])})"
        values[result] = tree
        if opcode in ("SB", "SH", "SW", "SD"):
            stores.append(tree)
    return stores


def from_dump(text):
    return stored_trees(re.findall(r"^  (%\d+)\S* = (\w+) (.*?)(?: \[| after|$)", text, re.M))


def from_mir(text):
    text = re.sub(r"COPY \$x1(\d)", r"argument \1", text).replace("killed ", "")
    line = r"^    (?:(%\d+):\w+ = )?(?:[a-z]+ )*?([A-Z]+|argument) (.*?)(?: ::|$)"
    return stored_trees(re.findall(line, text, re.M))


def main(dagfold, count, *compiler):
    corpus, llc = os.environ.get("DAGFOLD_CORPUS"), shutil.which("llc-22") or shutil.which("llc")
    if not corpus or not llc or b"riscv64" not in subprocess.check_output([llc, "--version"]):
        print("skipped: this needs DAGFOLD_CORPUS, and an llc for RISC-V")
        return 77
    functions = [Generator(seed, for_riscv=True).make_function(1) for seed in range(int(count))]
    with tempfile.TemporaryDirectory() as folder:
        nodes, ir = write(functions, Path(folder))
        driver = build_driver(dagfold, Path(corpus, "llvm"), "RISCV", compiler, Path(folder))
        dump = subprocess.check_output([driver, nodes], text=True)
        mir = subprocess.check_output([llc, "-mtriple=riscv64", "-mattr=+m", "-O2", ir, "-o", "-",
                                       "-stop-after=finalize-isel"], text=True)
    ours = [from_dump(text) for text in dump.split("function @")[1:]]
    theirs = [from_mir(text) for text in mir.split("\nbody:")[1:]]
    assert len(ours) == len(theirs) == len(functions) and all(ours)
    different = [(a, b) for a, b in zip(ours, theirs) if a != b]
    for a, b in sorted(different, key=lambda pair: len(str(pair)))[:10]:
        print(f"dagfold: {a}\nllc:     {b}\n")
    chosen = re.findall(r"\(([A-Z]+)", str(ours))
    print(f"{len(different)} of {count} functions differ; {len(chosen)} instructions compared")
    assert set(chosen) == set(WANTED), set(chosen) ^ set(WANTED)
    return int(bool(different))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
