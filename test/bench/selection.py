"""Time selection on the graph library against llc, with LLVM's own RISCV and X86 tables.

usage: selection.py BUILD_FOLDER LLVM_SOURCE_DIR [LLC] [--functions=N] [--rounds=N] [--seed=N]

Both get the same random straight-line functions, of several kinds. llc's time is the "Instruction
Selection" row of -time-passes, which leaves out building, combining, legalising and scheduling;
ours is dfg_select, with 2 MiB of other memory touched between functions. Both are processor time,
and the best of several runs. A second selector has a profile of all the kinds, from other seeds.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
STATEMENTS = 20


def llc_seconds(llc: list[str], ir: Path) -> float:
    command = [*llc, "-O2", "-time-passes", str(ir), "-o", "/dev/null"]
    report = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    row = re.findall(r"^(.*)  Instruction Selection$", report, re.M)[0]
    return float(re.findall(r"([\d.]+) \(", row)[-2])  # user and system time; wall time is last


def our_seconds(driver: Path, workload: Any) -> float:
    output = subprocess.check_output([driver, workload.nodes, "1", workload.attributes], text=True)
    return float(output.split()[1])


def build_driver(options: argparse.Namespace, target: str, folder: Path, flags: list[str],
                 selector_options: list[str]) -> Path:
    build = options.build.resolve()
    compiler = ["cc", *flags, *(f"-I{root}/runtime/graph/include" for root in (ROOT, build)),
                f"{build}/runtime/graph/libdagfold-graph.a"]
    driver: Path = import_module("workloads").build_driver(
        build / "dagfold", options.source, target, compiler, Path(tempfile.mkdtemp(dir=folder)),
        selector_options)
    return driver


def record_profile(options: argparse.Namespace, target: str, folder: Path) -> Path:
    driver = build_driver(options, target, folder, ["-DDAGFOLD_TRACE"], [])
    profile = folder / f"{target}.uses"
    seeds = range(options.seed + options.functions, options.seed + options.functions + 50)
    for workload in import_module("workloads").each_workload(target, seeds, STATEMENTS, folder):
        subprocess.check_output([driver, workload.nodes, "1", workload.attributes, profile])
    return profile


def compare(options: argparse.Namespace, target: str, folder: Path) -> None:
    """Prints a row for each workload."""
    profile = record_profile(options, target, folder)
    drivers = [build_driver(options, target, folder, ["-O2"], []),
               build_driver(options, target, folder, ["-O2"], [f"--profile={profile}"])]
    seeds = range(options.seed, options.seed + options.functions)
    for workload in import_module("workloads").each_workload(target, seeds, STATEMENTS, folder):
        rounds = [(llc_seconds([options.llc, *workload.llc_options], workload.ir),
                   *(our_seconds(driver, workload) for driver in drivers))
                  for _ in range(options.rounds)]
        theirs, *ours = (min(seconds) / workload.operations * 1e9 for seconds in zip(*rounds))
        cells = " | ".join(f"{time:.0f} ns | {theirs / time:.1f}x" for time in ours)
        print(f"| {target} | {workload.name} | {theirs:,.0f} ns | {cells} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("source", type=Path)
    parser.add_argument("llc", nargs="?", default="llc-22")
    parser.add_argument("--functions", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if (options.source / "llvm/lib").is_dir():
        options.source /= "llvm"
    sys.path.insert(0, str(ROOT / "test/kit/llvm"))  # the tests against llc use the same functions
    print("| tables | workload | llc, an operation | dagfold | faster | with a profile | faster |")
    print("|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as folder:
        for target in ("X86", "RISCV"):
            compare(options, target, Path(folder))


if __name__ == "__main__":
    main()
