"""corpus.py DAGFOLD: proofs on real targets, those that DAGFOLD_CORPUS names."""

import json
import os
import subprocess
import sys
from pathlib import Path

# How many definitions must be proved, and the instructions of those that llc 21 gets wrong.
EXPECTED = {"Mips": (300, {"CMP_LE", "CMP_LT"}), "WebAssembly": (200, set()), "Lanai": (1, set())}


def main(dagfold):
    if not os.environ.get("DAGFOLD_CORPUS"):
        print("skipped: DAGFOLD_CORPUS is not set")
        return 77
    llvm = Path(os.environ["DAGFOLD_CORPUS"]) / "llvm"
    for target, (least, wrong) in EXPECTED.items():
        folder = llvm / "lib/Target" / target
        done = subprocess.run([dagfold, "--prove", "--format=json", "--solver-limit=500000",
                               f"-I{llvm / 'include'}", f"-I{folder}", folder / f"{target}.td"],
                              capture_output=True)
        report = json.loads(done.stdout)
        refuted = {each["result"][1:7] for each in report["definitions"]
                   if each["outcome"] == "refuted"}
        assert report["proved"] >= least and refuted == wrong, (target, report["proved"], refuted)
        assert done.returncode == bool(wrong)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
