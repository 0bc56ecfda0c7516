"""Build examples/riscv, and hold its operands, text and bytes equal to llvm-mc's.

usage: against_llvm_mc.py DAGFOLD COUNT [FILE]...
It tries all 16-bit words, each CSR, COUNT random 32-bit words, and the raw code in each FILE.
The judge is $LLVM_MC, llvm-mc-21 or llvm-mc-22.
"""

import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
JUDGE_FLAGS = ["--disassemble", "-triple=riscv64", "-mattr=+m,+a,+f,+d,+c,+zicsr,+zifencei",
               "-M", "no-aliases", "-show-inst", "-show-encoding"]
# LLVM 22 describes these anew, so with that judge only their bytes are compared.
REDEFINED = re.compile(r"C_.*_HINT.*|(AMO|LR_|SC_).*")
ANSWER = re.compile(r"\t(.*?) *# encoding: \[(.*)\]\n.*<MCInst #\d+ (\w+)(.*(?:\n +#  <.*)*)")


def output_of(command, text=""):
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def length_of(word):
    return 4 if word & 3 == 3 else 2


def words_in(code):
    at = 0
    while at < len(code):
        yield int.from_bytes(code[at:at + length_of(code[at])], "little")
        at += length_of(code[at])


def chosen_words(count):
    """In some, fields are 0 or small, as many instructions need them to be."""
    rng = random.Random(1)
    yield from (word for word in range(1 << 16) if length_of(word) == 2)
    yield from (csr << 20 | 0x2573 for csr in range(1 << 12))
    yield from (fence << 20 | 0x0f for fence in range(1 << 12))
    yield from (system << 20 | 0x73 for system in range(1 << 12))
    yield from (operation << 20 | mode << 12 | opcode for operation in range(1 << 12)
                if operation & 31 < 4 for mode in range(8) for opcode in (0x2f, 0x53))
    yield from (0x100f, 0xc0001073)
    yield from (rng.getrandbits(32) | 3 for _ in range(count))


def our_answers(driver, words):
    lines = output_of([driver], "".join(f"{word:x}\n" for word in words)).splitlines()
    for line in lines:
        if line == "invalid":
            yield None
        else:
            name, operands, text, code = line.split("|")
            yield name, operands.split(), text.strip(), code


def their_answers(judge, words):
    """The brackets keep each word to itself. A warning gives the line of an invalid one."""
    rows = (" ".join(map(hex, word.to_bytes(length_of(word), "little"))) for word in words)
    done = subprocess.run([judge, *JUDGE_FLAGS], input="".join(f"[{row}]\n" for row in rows),
                          capture_output=True, text=True)
    invalid = set(map(int, re.findall(r"<stdin>:(\d+):\d+: warning: invalid", done.stderr)))
    found = ANSWER.finditer(done.stdout)
    for line in range(1, len(words) + 1):
        if line in invalid:
            yield None
        else:
            text, code, name, operands = next(found).groups()
            yield name, re.findall(r"(?:Reg|Imm):[-\w]+", operands), text.strip(), code


class Registers:
    """llvm-mc 21 shows a register as a number. Each must go with one name, and no other."""

    def __init__(self):
        self.names, self.numbers = {}, {}

    def named(self, theirs, ours):
        if re.fullmatch(r"Reg:\d+", theirs) and ours.startswith("Reg:"):
            if self.numbers.setdefault(ours, theirs) == theirs:
                return self.names.setdefault(theirs, ours)
        return theirs


def agree(ours, theirs, registers, is_newer):
    if is_newer and ours and theirs and REDEFINED.fullmatch(ours[0]):
        return ours[3] == theirs[3]
    if not ours or not theirs or len(ours[1]) != len(theirs[1]):
        return ours == theirs
    return ours == (theirs[0], list(map(registers.named, theirs[1], ours[1])), *theirs[2:])


def compare(driver, judge, title, words):
    registers, wrong, valid = Registers(), 0, 0
    is_newer = "version 21." not in output_of([judge, "--version"])
    answers = zip(words, our_answers(driver, words), their_answers(judge, words), strict=True)
    for word, ours, theirs in answers:
        valid += ours is not None
        if not agree(ours, theirs, registers, is_newer):
            wrong += 1
            if wrong <= 20:
                print(f"{word:#x}: {ours}, but llvm-mc has {theirs}")
    print(f"{title}: {len(words)} words, {valid} valid, {wrong} differ")
    return valid and not wrong


def check_disassembler(program):
    done = subprocess.run([program], input=bytes.fromhex("1305a0ff 8280 ffffffff 13"),
                          capture_output=True, check=True)
    assert done.stdout.decode().splitlines() == [
        "       0:  ffa00513  addi\ta0, zero, -6",
        "       4:  8082      c.jr\tra",
        "       6:  ffffffff  invalid instruction",
        "       a:  13        invalid instruction",
    ], done.stdout


def main(dagfold, count, *files):
    judge = os.environ.get("LLVM_MC") or shutil.which("llvm-mc-21") or shutil.which("llvm-mc-22")
    if not (os.environ.get("DAGFOLD_CORPUS") and judge and shutil.which("make")):
        print("skipped: this needs DAGFOLD_CORPUS, make, and llvm-mc 21 or 22")
        return 77
    samples = {"chosen and random": list(chosen_words(int(count)))}
    samples |= {file: list(words_in(Path(file).read_bytes())) for file in files}
    with tempfile.TemporaryDirectory() as out:
        make = ["make", "-sC", HERE.parents[2] / "examples/riscv", f"OUT={out}",
                f"LLVM={Path(os.environ['DAGFOLD_CORPUS'], 'llvm').resolve()}",
                f"DAGFOLD={Path(dagfold).resolve()}",
                "CFLAGS=-std=c99 -Wall -Wextra -Wpedantic -Werror"]
        output_of(make)
        output_of([*make, "PROGRAM=driver", f"MAIN={HERE}/rv64gc_driver.c"])
        check_disassembler(f"{out}/disassemble")
        results = [compare(f"{out}/driver", judge, *sample) for sample in samples.items()]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
