"""Judge understood code against LLVM's installed headers: Builtins.td, and the targets of a tree.

usage: against_llvm.py JUDGE CC CXX ROUNDS [TARGET...]

The tree is llvm/ in the folder that DAGFOLD_CORPUS names. Without TARGETs, all are judged.
"""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from judging import ROOT, TRAPS, run_judge
from targets import targets_of

CONFIG = "llvm-config-22"
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]


def llvm_config(*options):
    return subprocess.check_output([CONFIG, *options], text=True).split()


def compiler_with_stand_in(cxx, folder):
    """The headers take longer than any target's code, so they are compiled once."""
    header = folder / "stand_in.hpp"
    shutil.copy(ROOT / "test/code/stand_in.hpp", header)
    command = [*shlex.split(cxx), "-std=c++17", "-fPIC", "-fno-rtti", "-w", *TRAPS]
    command += llvm_config("--cppflags")
    subprocess.run([*command, "-xc++-header", header, "-o", f"{header}.gch"], check=True)
    return [*command, "-include", str(header), "-xc++", "-", *llvm_config("--ldflags", "--libs")]


def main(judge, cc, cxx, rounds, *names):
    if not os.environ.get("DAGFOLD_CORPUS") or not shutil.which(CONFIG):
        print(f"skipped: it needs DAGFOLD_CORPUS and {CONFIG}")
        return 77
    if not Path(*llvm_config("--includedir"), "llvm/ADT/APInt.h").exists():
        print("skipped: LLVM's headers are not installed")
        return 77
    llvm = Path(os.environ["DAGFOLD_CORPUS"]) / "llvm"
    targets = [[ROOT / "test/code/Builtins.td", llvm / "include"], *targets_of(llvm)]
    targets = [files for files in targets if not names or files[0].stem in names]
    total = Counter()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        compile_cxx = compiler_with_stand_in(cxx, Path(folder))
        results = pool.map(partial(run_judge, judge, cc, WARNINGS, compile_cxx, rounds), targets)
        for files, (counts, lines) in zip(targets, results):
            print(files[0].stem, dict(counts), *lines, sep="\n", flush=True)
            assert files[0].stem != "Builtins" or not counts["refused"] + counts["untried"]
            total.update(counts)
    print("in all", dict(total))
    is_thorough = 20 * (total["untried"] + total["steady"]) < total["bodies"]
    return 0 if is_thorough and not total["faults"] else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
