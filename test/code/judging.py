"""Run the judge with the compilers that it needs."""

import shlex
import subprocess
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TRAPS = ["-O0", "-fsanitize=undefined", "-fsanitize-undefined-trap-on-error", f"-I{ROOT}"]


def run_judge(judge, cc, warnings, compile_cxx, rounds, files):
    """Return the counts, and the lines before them."""
    compile_c = [*shlex.split(cc), "-std=c99", "-DDAGFOLD_TABLES_ONLY", *TRAPS, *warnings]
    compile_c += ["-xc", "-"]
    command = [judge, shlex.join(compile_c), shlex.join(compile_cxx), str(rounds), *files]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    *lines, last = done.stdout.splitlines() or [""]
    assert last.startswith("bodies="), f"{files[0]}: status {done.returncode}\n{done.stdout}"
    return Counter({key: int(n) for key, n in (word.split("=") for word in last.split())}), lines
