"""Runs the test on a machine that the build cannot count on having a selector for.

usage: other_machine.py DAGFOLD aarch64|wide|rules|cheapest COUNT CC [SOURCE or FLAG]...
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
EXAMPLE = HERE.resolve().parents[3] / "examples/aarch64"
SKIPPED = 77
FOLDING = {"wide": ["-DWIDE_MASK", HERE / "Folding.td"],
           "rules": [f"-I{HERE}", HERE / "Ruled.td"],
           "cheapest": ["--cover=cheapest", f"-I{HERE}", HERE / "Ruled.td"]}


def refuses_mask(generated):
    """No constant of a graph equals the mask, so the description may be refused for it."""
    errors = [line for line in generated.stderr.splitlines() if "error:" in line]
    return generated.returncode == 1 and errors and all("0xffffffffffffffff" in e for e in errors)


def main(dagfold, machine, count, compiler, *arguments):
    if machine in FOLDING:
        stem, host = "folding_selector", [HERE / "folding.c"]
        description = FOLDING[machine]
    elif "DAGFOLD_CORPUS" in os.environ:
        llvm = Path(os.environ["DAGFOLD_CORPUS"], "llvm")
        target = llvm / "lib/Target/AArch64"
        stem = "aarch64"
        host = [HERE / "aarch64.c", EXAMPLE / "hooks.c", f"-I{EXAMPLE}"]
        description = ["--prefix=aarch64", f"-I{llvm}/include", f"-I{target}",
                       target / "AArch64.td"]
    else:
        print("skipped: this needs DAGFOLD_CORPUS")
        return SKIPPED
    with tempfile.TemporaryDirectory() as folder:
        selector = Path(folder, f"{stem}.c")
        command = [dagfold, "--gen-isel", "--host=dagfold/graph_host.h", *description]
        generated = subprocess.run([*command, "-o", selector], stderr=subprocess.PIPE, text=True)
        print(generated.stderr, end="", flush=True)
        if generated.returncode:
            return int(not (machine == "wide" and refuses_mask(generated)))
        program = Path(folder, "meaning")
        subprocess.run([*compiler.split(), "-O1", f"-I{folder}", selector, *host, *arguments,
                        "-o", program], check=True)
        return subprocess.run([program, count]).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
