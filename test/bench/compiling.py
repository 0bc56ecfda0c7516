"""Time the whole build step: generating C, and compiling it at -O2.

With a folder of trees and iburg, it times that folder's machine through both generators.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from generator import LARGE, targets

Command = list[str | Path]
# What generates a source file, and what compiles it.
Steps = tuple[Command, Command]


def seconds_for(command: Command) -> float:
    started = time.perf_counter()
    subprocess.run(command, check=True)
    return time.perf_counter() - started


def compiler(source: Path, out: Path, *flags: str) -> Command:
    return ["cc", "-O2", "-w", *flags, "-c", source, "-o", out / "compiled.o"]


def tree_rows(dagfold: str, trees: Path, iburg: str, out: Path) -> dict[str, Steps]:
    """Ours comes first, since the host of both includes its header."""
    subprocess.run([sys.executable, "-B", trees / "grammar.py", trees / "machine.brg", out],
                   check=True)
    flags = f"-I{trees}", f"-I{out}", "-DENTRY=run"
    return {
        "trees": ([dagfold, "--gen-isel", "--prefix=m", "--host=host.h", trees / "machine.td",
                   "-o", out / "m.c"], compiler(trees / "ours.c", out, *flags)),
        "trees, by iburg": ([iburg, out / "iburg.in", out / "iburg.inc"],
                            compiler(trees / "peer.c", out, *flags, "-DIBURG", "-DCOMPILED")),
    }


def target_rows(dagfold: str, llvm: Path, only: str, out: Path) -> dict[str, Steps]:
    source = out / "selector.c"
    return {name: ([dagfold, "--gen-isel", *arguments, "-o", source], compiler(source, out))
            for name, arguments in targets(llvm, only).items()}


def print_times(rows: dict[str, Steps], runs: int) -> None:
    """The rows run in turns, and the best run of each counts."""
    times: dict[str, list[list[float]]] = {name: [] for name in rows}
    for _ in range(runs):
        for name, steps in rows.items():
            times[name].append([seconds_for(step) for step in steps])
    for name, runs_of_row in times.items():
        best = min(runs_of_row, key=sum)
        print(f"| {name} | {best[0]:.2f} s | {best[1]:.2f} s | {sum(best):.2f} s |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dagfold")
    parser.add_argument("--llvm", type=Path, metavar="LLVM_SOURCE_DIR")
    parser.add_argument("--only", default=LARGE, help="regular expression (default: %(default)s)")
    parser.add_argument("--trees", type=Path, help="a folder with a host and a grammar for iburg")
    parser.add_argument("--iburg")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    if bool(options.trees) != bool(options.iburg):
        parser.error("--trees and --iburg go together")
    print("| machine | generating | compiling | both |\n" + "|---" * 4 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch)
        if options.trees:
            print_times(tree_rows(options.dagfold, options.trees, options.iburg, out), options.runs)
        if options.llvm:
            print_times(target_rows(options.dagfold, options.llvm, options.only, out), options.runs)


if __name__ == "__main__":
    main()
