"""Time dagfold beside llvm-tblgen on LLVM's targets, after checking that their answers agree.

The two programs run in turns, each from a cold start, and the median of the runs counts.
"""

import argparse
import filecmp
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

# The flags of dagfold, and those of llvm-tblgen for the same work at its fastest.
JOBS = {
    "isel": (["--gen-isel"], ["-gen-dag-isel", "-omit-comments"]),
    "load": (["--null-backend"], ["-null-backend"]),
    "records": (["--print-records"], ["-print-records"]),
    "json": (["--dump-json"], ["-dump-json"]),
}
LARGE = "X86|AArch64|RISCV|AMDGPU"


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    mebibytes: float


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: list[str], output: Path) -> Cost:
    """A direct child of Python would start with Python's peak memory, hence GNU time."""
    output.unlink(missing_ok=True)
    started, spent = time.perf_counter(), cpu_of_children()
    timed = ["/usr/bin/time", "-f", "%M", *command, "-o", str(output)]
    done = subprocess.run(timed, capture_output=True, text=True)
    seconds = time.perf_counter() - started
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return Cost(seconds, cpu_of_children() - spent, int(done.stderr.split()[-1]) / 1024)


def median(costs: list[Cost]) -> Cost:
    return Cost(
        statistics.median(cost.seconds for cost in costs),
        statistics.median(cost.cpu_seconds for cost in costs),
        statistics.median(cost.mebibytes for cost in costs),
    )


def patterns_in(listing: Path) -> set[tuple[str, str]]:
    """Each source, with its complexity, and its result. Scope numbers only count inlinings."""
    text = re.sub(r"(\$pred:|<<P:)\d+:", r"\1", listing.read_text(errors="replace"))
    return set(re.findall(r"Src: (.*)\n[ /]*Dst: (.*)", text))


def without_names(pattern: tuple[str, str]) -> str:
    """Each leaf has only its type, and the place at which its name first stands."""
    text = re.sub(r"(?<=[ ,])[\w?]+(?=:\{[^}]*\}:\$)", "", " ".join(pattern))
    names = list(dict.fromkeys(re.findall(r"\$[\w:]+", text)))
    return re.sub(r"\$[\w:]+", lambda name: f"${names.index(name[0])}", text)


def targets(source: Path, only: str) -> dict[str, list[str]]:
    llvm = source / "llvm" if (source / "llvm/lib").is_dir() else source
    root, found = llvm / "lib/Target", {}
    for file in sorted(root.glob("*/*.td")):
        if file.stem in (file.parent.name, "PPC", "R600") and re.fullmatch(only, file.stem):
            folders = file.parent, llvm / "include", root
            found[file.stem] = [*(f"-I{folder}" for folder in folders), str(file)]
    return found or sys.exit(f"no target in {root} matches {only}")


class Bench:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.dagfold: str = options.dagfold
        self.tblgen = shutil.which(options.tblgen) or sys.exit("name llvm-tblgen with --tblgen")
        self.runs: int = options.runs
        self.ours, self.theirs = scratch / "ours.c", scratch / "theirs"

    def agrees(self, job: str, arguments: list[str]) -> bool:
        """Judges the outputs of the last run or, for a selector, the patterns behind them."""
        if job != "isel":
            return filecmp.cmp(self.ours, self.theirs, shallow=False)
        measure([self.dagfold, "--print-patterns", *arguments], self.ours)
        measure([self.tblgen, "-gen-dag-isel", *arguments], self.theirs)
        ours, theirs = patterns_in(self.ours), patterns_in(self.theirs)
        # llvm-tblgen's table merges patterns that differ only in the names of their leaves.
        repeats = set(map(without_names, ours - theirs))
        return theirs <= ours and repeats <= set(map(without_names, theirs))

    def compare(self, job: str, name: str, arguments: list[str]) -> bool:
        our_flags, their_flags = JOBS[job]
        our_costs, their_costs = [], []
        for _ in range(self.runs):
            our_costs.append(measure([self.dagfold, *our_flags, *arguments], self.ours))
            their_costs.append(measure([self.tblgen, *their_flags, *arguments], self.theirs))
        us, them, agrees = median(our_costs), median(their_costs), self.agrees(job, arguments)
        cells = [
            job,
            name,
            f"{us.seconds:.3f} s, {us.mebibytes:.0f} MiB",
            f"{them.seconds:.2f} s, {them.mebibytes:.0f} MiB",
            f"{them.seconds / us.seconds:.1f}x",
            f"{them.cpu_seconds / us.cpu_seconds:.1f}x",
            f"{them.mebibytes / us.mebibytes:.1f}x",
        ]
        print("|", " | ".join(cells), "|" if agrees else "| THE ANSWERS DIFFER", flush=True)
        return agrees


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dagfold")
    parser.add_argument("source", type=Path, metavar="LLVM_SOURCE_DIR")
    parser.add_argument("--tblgen", default="llvm-tblgen", help="built from the same source")
    parser.add_argument("--only", default=LARGE, help="regular expression (default: %(default)s)")
    parser.add_argument(
        "--jobs",
        nargs="+",
        choices=JOBS,
        default=["isel", "load", "records"],
        help="json is not a default: llvm-tblgen needs up to 16 GiB for it",
    )
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    chosen = targets(options.source, options.only)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, Path(scratch))
        print("| job | target | dagfold | llvm-tblgen | faster | by CPU time | smaller |")
        print("|---|---|---|---|---|---|---|")
        results = [bench.compare(job, *target) for job in options.jobs for target in chosen.items()]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
