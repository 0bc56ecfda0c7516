#!/usr/bin/env python3
"""Selects statement trees with iburg and with dagfold's nonterminals, and compares time and cost.

The folder has the trees' generator, their host and iburg's grammar. This adds trees/cisc.td, the
same machine with nonterminals, under each cover.
"""
import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent / "trees"

# The folder's driver has a fixed list of sides, so ours take two places that are of no interest.
OUR_SIDES = {"dagfold_tables": "ranked", "dagfold_expanded": "cheapest"}
PEER_SIDES = {
    "iburg": ["-DIBURG"],
    "iburg_compiled": ["-DIBURG", "-DCOMPILED"],
    "automaton": ["-DAUTOMATON", "-DCOMPILED"],
}


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout


def compile_side(name: str, source: Path, flags: list[str], out: Path) -> None:
    run("cc", "-O2", "-w", "-fno-strict-aliasing", *flags, f"-DENTRY=run_{name}", "-c", source,
        "-o", out / f"{name}.o")
    if name != "dagfold":  # the driver reads that one's descriptions
        run("objcopy", "-G", f"run_{name}", out / f"{name}.o")


def renumber(header: Path, model: Path) -> None:
    """Gives the instructions the numbers that the driver knows them by."""
    enumerator = r"(M_INSN_\w+) = (\d+)"
    numbers = dict(re.findall(enumerator, model.read_text()))
    header.write_text(re.sub(enumerator, lambda m: f"{m[1]} = {numbers[m[1]]}", header.read_text()))


def build(dagfold: Path, folder: Path, iburg: Path, out: Path) -> None:
    generate = [str(dagfold), "--gen-isel", "--prefix=m"]
    includes = [f"-I{folder}", f"-I{out}"]
    run(*generate, "--host=host.h", folder / "machine.td", "-o", out / "m.c")
    run(sys.executable, "-B", folder / "grammar.py", folder / "machine.brg", out)
    run(iburg, out / "iburg.in", out / "iburg.inc")
    compile_side("dagfold", folder / "ours.c", includes, out)
    for name, flags in PEER_SIDES.items():
        compile_side(name, folder / "peer.c", includes + flags, out)
    for name, cover in OUR_SIDES.items():
        source = out / cover / "m.c"
        source.parent.mkdir(exist_ok=True)
        run(*generate, "--host=labelled_host.h", f"--cover={cover}", HERE / "cisc.td", "-o", source,
            *(["-DSLOW_LEA"] if os.environ.get("SLOW_LEA") else []))
        renumber(source.with_suffix(".h"), out / "m.h")
        compile_side(name, source, [f"-I{HERE}", f"-I{folder}"], out)
    run("cc", "-O2", "-w", *includes, folder / "main.c", *out.glob("*.o"), "-o", out / "bench")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dagfold", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("iburg", type=Path)
    parser.add_argument("--jobs", nargs="+", choices=["quality", "time"],
                        default=["quality", "time"])
    parser.add_argument("--seeds", type=int, nargs="+", default=[1])
    parser.add_argument("--depths", type=int, nargs="+", default=[2])
    parser.add_argument("--keep", type=Path, help="build in this folder, and leave it")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        out = arguments.keep or Path(scratch)
        out.mkdir(exist_ok=True)
        build(arguments.dagfold, arguments.folder, arguments.iburg, out)
        for job in arguments.jobs:
            for seed in arguments.seeds:
                for depth in arguments.depths:
                    statements = 100_000 if job == "quality" else 20_000
                    report = run(out / "bench", job, str(seed), str(statements), str(depth))
                    for name, cover in OUR_SIDES.items():
                        report = re.sub(name + " +", f"rules, {cover}".ljust(19), report)
                    print(f"seed {seed}, depth {depth}: {report}")


if __name__ == "__main__":
    main()
