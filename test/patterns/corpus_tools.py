"""Run --dump and --check on real targets of the corpus that DAGFOLD_CORPUS names.

usage: corpus_tools.py DAGFOLD
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

TARGETS = ["Lanai/Lanai.td", "Mips/Mips.td", "Hexagon/Hexagon.td", "ARM/ARM.td"]


def check_target(dagfold, llvm, file):
    def run(*arguments):
        folders = [f"-I{folder}" for folder in (file.parent, llvm / "include", file.parent.parent)]
        command = [dagfold, *arguments, *folders, file]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    entries = json.loads(run("--dump", "--format=json"))
    ranked = sorted((p["rank"], e["complexity"]) for e in entries for p in e["patterns"])
    count = int(run("--check=all").split()[0])
    assert [rank for rank, _ in ranked] == list(range(1, count + 1)), "each pattern is there once"
    assert all(a[1] >= b[1] for a, b in zip(ranked, ranked[1:])), "complexity never rises"

    sums = re.findall(r"^  complexity  (-?\d+) = (.*)", run("--dump"), re.M)
    assert len(sums) == len(entries) > 0
    for total, terms in sums:
        numbers = re.findall(r"-?\d+", re.sub(r" |\(.*?\)", "", terms))
        assert int(total) == sum(map(int, numbers)), terms


def main(dagfold):
    if not os.environ.get("DAGFOLD_CORPUS"):
        print("skipped: DAGFOLD_CORPUS is not set")
        return 77
    llvm = Path(os.environ["DAGFOLD_CORPUS"]) / "llvm"
    for name in TARGETS:
        check_target(dagfold, llvm, llvm / "lib/Target" / name)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
