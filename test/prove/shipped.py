"""Proves the example machines and each of the usual expansions: usage: shipped.py DAGFOLD"""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MACHINES = ["examples/demo/Toy.td", "examples/mini/machines/RV64.td",
            "examples/mini/machines/X86.td", "test/expand/Sparse.td"]


def prove(dagfold, path):
    command = [dagfold, "--prove", "--format=json", "--solver-limit=30000000", f"-I{path.parent}"]
    report = json.loads(subprocess.check_output([*command, path]))
    unproved = [each for each in report["definitions"] if each["outcome"] != "proved"]
    assert report["proved"] and not unproved, unproved
    print(f"{path.name}: {report['proved']} proved")
    return {each["line"] for each in report["definitions"] if "Expansions.td" in each["file"]}


def main(dagfold):
    proved = set().union(*(prove(dagfold, ROOT / machine) for machine in MACHINES))
    lines = (ROOT / "patterns/prelude/dagfold/Expansions.td").read_text().splitlines()
    written = {number for number, line in enumerate(lines, 1) if re.search("def : Usual", line)}
    assert written == proved, written ^ proved


if __name__ == "__main__":
    main(*sys.argv[1:])
