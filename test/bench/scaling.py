"""Time dagfold on inputs of a usual size and of ten times that, to show that cost grows linearly.

A figure is the least processor time of several runs.
"""

import argparse
import os
import shlex
import tempfile
from pathlib import Path

from generator import Cost, measure
from shapes import Shape, language, tools


def cost_at(dagfold: Path, shape: Shape, factor: int, runs: int) -> Cost:
    arguments, size, make = shape
    files = make(factor * size)
    for name, text in ({"in.td": files} if isinstance(files, str) else files).items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    command = [str(dagfold), *shlex.split(arguments), "in.td"]
    costs = [measure(command, Path("out.c")) for _ in range(runs)]
    return min(costs, key=lambda cost: cost.cpu_seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dagfold", type=lambda name: Path(name).resolve())
    parser.add_argument("word", nargs="?", default="", help="time only the inputs with it")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    print("| input | usual size | time | memory | ten times that: time | memory |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name, shape in (language.SHAPES | tools.SHAPES).items():
            if options.word not in name:
                continue
            small, large = (cost_at(options.dagfold, shape, by, options.runs) for by in (1, 10))
            print(
                f"| {name} | {shape[1]:,} | {small.cpu_seconds:.3f} s | {small.mebibytes:.0f} MiB",
                f"| {large.cpu_seconds / small.cpu_seconds:.1f}x",
                f"| {large.mebibytes / small.mebibytes:.1f}x |",
                flush=True,
            )


if __name__ == "__main__":
    main()
