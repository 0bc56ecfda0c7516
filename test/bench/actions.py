"""Time each of dagfold's actions on LLVM's targets. A figure is the least of several runs."""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

from generator import LARGE, targets

# With --diff the older tree is the same one: it still is loaded and compared in full.
ACTIONS = [
    ["--gen-isel"],
    ["--gen-mc"],
    ["--dump"],
    ["--trace-types"],
    ["--check"],
    ["--check=all"],
    ["--check=uncovered"],
    ["--explain=(add i32:$a, 5)"],
    ["--why=COPY.Size"],
    ["--diff=."],
    ["--check", "--diff=."],
]


def seconds(command: list[str], runs: int) -> str:
    """A dash if the action refuses the target."""
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        if subprocess.run(command, capture_output=True).returncode:
            return "–"
        times.append(time.perf_counter() - started)
    return f"{min(times):.2f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dagfold")
    parser.add_argument("source", type=Path, metavar="LLVM_SOURCE_DIR")
    parser.add_argument("--only", default=LARGE, help="regular expression (default: %(default)s)")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    chosen = targets(options.source, options.only)
    print("| action |", " | ".join(chosen), "|\n" + "|---" * (len(chosen) + 1) + "|")
    with tempfile.TemporaryDirectory() as scratch:
        for action in ACTIONS:
            command = [options.dagfold, *action, "-o", f"{scratch}/out.c"]
            cells = [seconds(command + arguments, options.runs) for arguments in chosen.values()]
            print(f"| `{' '.join(action)}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
