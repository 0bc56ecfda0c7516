"""Time selection on the graph library against llc, with LLVM's own RISCV and X86 tables.

usage: selection.py BUILD_FOLDER LLVM_SOURCE_DIR [LLC] [--functions=N] [--rounds=N]

Both get the same random straight-line functions, of several kinds. llc's time is the "Instruction
Selection" row of -time-passes, which leaves out building, combining, legalising and scheduling;
ours is dfg_select. Both are processor time, and the best of several runs.

The choice of patterns to specialise was tuned on the first workload. Tune nothing on the others.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STATEMENTS = 20


def llc_seconds(llc: list[str], ir: Path) -> float:
    command = [*llc, "-O2", "-time-passes", str(ir), "-o", "/dev/null"]
    report = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    row = re.findall(r"^(.*)  Instruction Selection$", report, re.M)[0]
    return float(re.findall(r"([\d.]+) \(", row)[-2])  # user and system time; wall time is last


def our_seconds(driver: Path, nodes: Path) -> float:
    return float(subprocess.check_output([str(driver), str(nodes), "1"], text=True).split()[1])


def compare(options: argparse.Namespace, target: str, folder: Path) -> list[float]:
    """Prints a row for each workload, and returns their ratios."""
    workloads, build = import_module("workloads"), options.build.resolve()
    compiler = ["cc", "-O2", *(f"-I{root}/runtime/graph/include" for root in (ROOT, build)),
                f"{build}/runtime/graph/libdagfold-graph.a"]
    driver = workloads.build_driver(build / "dagfold", options.source, target, compiler, folder)
    llc, ratios = [options.llc, *workloads.LLC_OPTIONS[target]], []
    for name, operations, nodes, ir in workloads.each_workload(
            target, options.functions, STATEMENTS, folder):
        rounds = [(our_seconds(driver, nodes), llc_seconds(llc, ir)) for _ in range(options.rounds)]
        ours, theirs = (min(seconds) / operations * 1e9 for seconds in zip(*rounds))
        ratios.append(theirs / ours)
        print(f"| {target} | {name} | {ours:.0f} ns | {theirs:,.0f} ns | {ratios[-1]:.1f}x |",
              flush=True)
    return ratios


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("source", type=Path)
    parser.add_argument("llc", nargs="?", default="llc-22")
    parser.add_argument("--functions", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    if (options.source / "llvm/lib").is_dir():
        options.source /= "llvm"
    sys.path.insert(0, str(ROOT / "test/kit/llvm"))  # the tests against llc use the same functions
    print("| tables | workload | dagfold, an operation | llc | faster |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        results = [compare(options, target, Path(folder)) for target in ("RISCV", "X86")]
    untuned = [ratio for ratios in results for ratio in ratios[1:]]
    print(f"\nOn untuned work, {min(untuned):.1f} to {max(untuned):.1f} times as fast as llc.")


if __name__ == "__main__":
    main()
