"""known_words.py DAGFOLD: decodes words of the targets in DAGFOLD_CORPUS that each test a rule."""

import os
import subprocess
import sys
from pathlib import Path

# The bytes, the name that llvm-mc gives them, and the last comment that --decode must add, if any.
WORDS = {
    ("PowerPC/PPC.td", "--big-endian --mcpu=pwr10"): [
        ("f1 40 dc 91", "XXLOR", "needs DecodeVSRCRegisterClass"),  # members share an encoding
        ("11 61 02 89", "VMULHUW", ""),  # a namespace without features has these bits too
    ],
    ("Mips/Mips.td", "--big-endian --mcpu=mips32r2 --mattr=+fp64"): [
        ("44 01 20 00", "MFC1_D64", ""),  # it needs more features than MFC1
    ],
    ("Sparc/Sparc.td", "--big-endian --mcpu=v8"): [
        ("c3 98 00 1a", "LDDCrr", "soft fail"),  # an odd pair
    ],
    ("MSP430/MSP430.td", ""): [
        ("f3 2f", "JCC", "needs Decodejmptarget"),  # it has only an encoder
    ],
}


def main(dagfold):
    if not os.environ.get("DAGFOLD_CORPUS"):
        print("skipped: DAGFOLD_CORPUS is not set")
        return 77
    llvm = Path(os.environ["DAGFOLD_CORPUS"]) / "llvm"
    for (name, options), words in WORDS.items():
        file = llvm / "lib/Target" / name
        done = subprocess.run([dagfold, "--decode=-", *options.split(), f"-I{llvm / 'include'}",
                               f"-I{file.parent}", file], text=True, stdout=subprocess.PIPE,
                              input="".join(f"{word[0]}\n" for word in words), check=True)
        got = [(line.split()[0], line.rpartition("// ")[2] if "// " in line else "")
               for line in done.stdout.splitlines()]
        assert got == [word[1:] for word in words], (name, got)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
