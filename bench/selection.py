"""Time selection on the graph library against llc, with LLVM's own RISCV and X86 tables.

usage: selection.py BUILD_FOLDER LLVM_SOURCE_DIR [LLC]

Both get the same random straight-line functions. llc's time is the "Instruction Selection" row of
-time-passes, which leaves out building, combining, legalising and scheduling; ours is dfg_select.
Both are processor time, and the best of several runs.
"""

import re
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FUNCTIONS, STATEMENTS, ROUNDS = 1000, 20, 5
LLC_OPTIONS = {"RISCV": ["-mtriple=riscv64", "-mattr=+m"], "X86": ["-mtriple=x86_64"]}


def llc_seconds(llc: str, target: str, ir: Path) -> float:
    command = [llc, "-O2", *LLC_OPTIONS[target], "-time-passes", str(ir), "-o", "/dev/null"]
    report = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    row = re.findall(r"^(.*)  Instruction Selection$", report, re.M)[0]
    return float(re.findall(r"([\d.]+) \(", row)[-2])  # user and system time; wall time is last


def compare(build: Path, llvm: Path, llc: str, target: str, folder: Path) -> None:
    expressions = import_module("expressions")
    functions = [expressions.Generator(seed, target == "RISCV").make_function(STATEMENTS)
                 for seed in range(FUNCTIONS)]
    nodes, ir = expressions.write(functions, folder)
    compiler = ["cc", "-O2", *(f"-I{root}/runtime/graph/include" for root in (ROOT, build)),
                f"{build}/runtime/graph/libdagfold-graph.a"]
    driver = expressions.build_driver(build / "dagfold", llvm, target, compiler, folder)
    ours, theirs = [], []
    for _ in range(ROUNDS):
        count, seconds = subprocess.check_output([driver, nodes, "1"], text=True).split()
        ours.append(float(seconds))
        theirs.append(llc_seconds(llc, target, ir))
    operations = sum(function.operations for function in functions)
    print(f"{target}: dagfold {min(ours) / operations * 1e9:.0f} ns an operation "
          f"({min(ours) / int(count) * 1e9:.0f} a node), "
          f"llc {min(theirs) / operations * 1e9:.0f}: {min(theirs) / min(ours):.1f} times as fast")


def main(build: str, source: str, llc: str = "llc-22") -> None:
    sys.path.insert(0, str(ROOT / "test/kit/llvm"))  # the test against llc uses the same functions
    llvm = Path(source, "llvm") if Path(source, "llvm/lib").is_dir() else Path(source)
    with tempfile.TemporaryDirectory() as folder:
        for target in LLC_OPTIONS:
            compare(Path(build).resolve(), llvm, llc, target, Path(folder))


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(*sys.argv[1:])
