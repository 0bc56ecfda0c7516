"""Time --print-records beside llvm-tblgen on the .td files of MLIR and Clang.

It takes every tenth file that llvm-tblgen can read alone, in the order of their names, and the ten
largest. A figure is the least of five runs.
"""

import argparse
import filecmp
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from generator import measure


def sample(folder: Path) -> list[Path]:
    files = sorted(folder.rglob("*.td"))
    return sorted({*files[::10], *sorted(files, key=lambda file: file.stat().st_size)[-10:]})


def race(options: argparse.Namespace, file: Path, scratch: Path) -> tuple[float, float] | None:
    arguments = ["-print-records", f"-I{options.headers}", f"-I{file.parent}", str(file)]
    if subprocess.run([options.tblgen, *arguments], capture_output=True).returncode:
        return None
    sides = {scratch / "ours": options.dagfold, scratch / "theirs": options.tblgen}
    us, them = (min(measure([program, *arguments], output).seconds for _ in range(5))
                for output, program in sides.items())
    if not filecmp.cmp(scratch / "ours", scratch / "theirs", shallow=False):
        sys.exit(f"the answers differ on {file}")
    return us, them


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dagfold")
    parser.add_argument("headers", type=Path, help="the folder that holds mlir/ or clang/")
    parser.add_argument("tblgen", help="of the same release")
    options = parser.parse_args()
    print("| project | files | dagfold | faster | median |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for project in "mlir", "clang":
            raced = (race(options, file, Path(scratch))
                     for file in sample(options.headers / project))
            times = [pair for pair in raced if pair]
            if not times:
                continue
            ratios = [them / us for us, them in times]
            print(f"| {project} | {len(times)}",
                  f"| {1000 * min(times)[0]:.0f}–{1000 * max(times)[0]:.0f} ms",
                  f"| {min(ratios):.1f}–{max(ratios):.1f}x | {statistics.median(ratios):.1f}x |")


if __name__ == "__main__":
    main()
