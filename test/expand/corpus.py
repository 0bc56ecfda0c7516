"""corpus.py DAGFOLD: the usual expansions beside real targets, those that DAGFOLD_CORPUS names."""

import json
import os
import subprocess
import sys
from pathlib import Path

# An operation that each target lacks on that type, and that an expansion then supplies.
GAINS = {"Lanai": ("abs", "i32"), "Sparc": ("srem", "i64"), "Mips": ("abs", "i32")}


def gaps(dagfold, llvm, target, more):
    command = [dagfold, "--check=none,uncovered", "--format=json", f"-I{llvm / 'include'}",
               f"-I{llvm / 'lib/Target' / target}", "-"]
    done = subprocess.run(command, input=f'include "{target}.td"\n{more}\n', text=True,
                          stdout=subprocess.PIPE, check=True)
    return {(gap["node"], gap.get("type")) for gap in json.loads(done.stdout)["uncovered"]
            if not gap["when"]}


def main(dagfold):
    if not os.environ.get("DAGFOLD_CORPUS"):
        print("skipped: DAGFOLD_CORPUS is not set")
        return 77
    llvm = Path(os.environ["DAGFOLD_CORPUS"]) / "llvm"
    for target, gain in GAINS.items():
        before = gaps(dagfold, llvm, target, "")
        after = gaps(dagfold, llvm, target, 'include "dagfold/Expansions.td"')
        assert after < before and gain in before - after, (target, before - after)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
