"""Print the share of distinct bodies in use that need no hook, over all targets of LLVM trees.

usage: coverage.py LIST_CODE [--obstacles] LLVM_FOLDER...

Each folder holds include/ and lib/Target/. Bodies that differ only in white space are one, which
counts as understood if it is so in every target that uses it.
"""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from targets import targets_of

MACHINES = Path(__file__).parents[2] / "patterns/code/builtins/machines.inc"
GROUPS = [["ImmLeaf"], ["SDNodeXForm"], ["ImmLeaf", "SDNodeXForm"], ["PatFrag"]]

Obstacles = dict[tuple[str, str], str]  # by kind and text; empty for a body that is understood


def read_tree(list_code: str, llvm: Path) -> Obstacles:
    obstacles: Obstacles = {}
    for target in targets_of(llvm):
        done = subprocess.run([list_code, *target], capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"{target[0]}: {done.stderr}")
        fields = iter(done.stdout.split("\0"))
        for kind, _, obstacle, code in zip(fields, fields, fields, fields):
            key = kind, " ".join(code.split())
            obstacles[key] = obstacles.get(key) or obstacle
    return obstacles


def machine_names() -> re.Pattern[str]:
    text = re.sub(r"//.*", "", MACHINES.read_text())
    names = re.findall(r"\b(?!MVT)\w+::\w+", text) + re.findall(r"^\w+ (\w+)\(", text, re.M)
    return re.compile(r"\b(%s)\b" % "|".join(names))


def report(title: str, obstacles: Obstacles) -> None:
    print(title)
    machines = machine_names()
    for kinds in GROUPS:
        total = sum(kind in kinds for kind, _ in obstacles)
        known = [code for (kind, code), why in obstacles.items() if kind in kinds and not why]
        general = sum(not machines.search(code) for code in known)
        print(
            f"  {' and '.join(kinds):24}{len(known):5} of {total:4}, {len(known) / total:.1%};"
            f" without machines.inc {general / total:.1%}"
        )


def main(list_code: str, *words: str) -> None:
    together: Obstacles = {}
    folders = [word for word in words if word != "--obstacles"]
    for folder in folders:
        obstacles = read_tree(list_code, Path(folder))
        report(folder, obstacles)
        together.update({key: together.get(key) or why for key, why in obstacles.items()})
    if len(folders) > 1:
        report("together", together)
    if "--obstacles" in words:
        counts = Counter((kind, why) for (kind, _), why in together.items() if why)
        for (kind, why), count in counts.most_common():
            print(f"{count:4} {kind}: {why}")


if __name__ == "__main__":
    main(*sys.argv[1:])
