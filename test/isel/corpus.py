"""Run the differential test on every target of the corpus that DAGFOLD_CORPUS names.

usage: corpus.py DIFFERENTIAL COMPILE [ROUNDS [TARGET...]]
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def main(differential, compile_command, rounds="3", *names):
    if not os.environ.get("DAGFOLD_CORPUS"):
        print("skipped: DAGFOLD_CORPUS is not set")
        return 77
    llvm = Path(os.environ["DAGFOLD_CORPUS"]) / "llvm"
    targets = llvm / "lib/Target"
    files = [
        file
        for file in sorted(targets.glob("*/*.td"))
        if file.stem in (file.parent.name, "PPC", "R600") and file.stem in (names or [file.stem])
    ]

    def passes(file):
        folders = [file.parent, llvm / "include", targets]
        command = [differential, "hooks", compile_command, rounds, file, *folders]
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        print(f"{file.stem}: {done.stdout}", end="", flush=True)
        return done.returncode == 0

    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(passes, files))
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
