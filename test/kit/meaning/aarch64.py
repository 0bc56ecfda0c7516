"""Runs the test on LLVM's AArch64.td: usage: aarch64.py DAGFOLD COUNT CC [SOURCE or FLAG]..."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path


def main(dagfold, count, compiler, *arguments):
    corpus = os.environ.get("DAGFOLD_CORPUS")
    if not corpus:
        print("skipped: this needs DAGFOLD_CORPUS")
        return 77
    llvm = Path(corpus, "llvm")
    source = llvm / "lib/Target/AArch64"
    with tempfile.TemporaryDirectory() as folder:
        selector, program = Path(folder, "selector.c"), Path(folder, "meaning")
        subprocess.run([dagfold, "--gen-isel", "--prefix=aarch64", "--host=dagfold/graph_host.h",
                        f"-I{llvm}/include", f"-I{source}", source / "AArch64.td", "-o", selector],
                       check=True)
        subprocess.run([compiler, "-O1", selector, *arguments, "-o", program], check=True)
        return subprocess.run([program, count]).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
