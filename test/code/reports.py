"""Check what the header and --stats say of the hooks of Understood.td.

usage: reports.py DAGFOLD
"""

import re
import subprocess
import sys
from pathlib import Path

FILE = Path(__file__).with_name("Understood.td")


def line_of(text):
    return FILE.read_text().partition(text)[0].count("\n") + 1


def main(dagfold):
    def run(*arguments):
        return subprocess.check_output([dagfold, *arguments, FILE], text=True)

    selector = run("--gen-isel", "--prefix=t")
    assert "if your programs reach them: 2. The selector has the other 4." in selector
    no_count = "it needs host_use_count, which no pattern does"
    assert sorted(re.findall(r"^// - (T_HOOK_\w+), Understood.td:(\d+): (.*)", selector, re.M)) == [
        ("T_HOOK_cheap", str(line_of("isCheap")), "it uses isCheap"),
        ("T_HOOK_lone_add", str(line_of("hasOneUse")), no_count),
    ]
    assert "#define DF_NEEDS_USE_COUNT 0" in selector, "code adds nothing to what a host must have"
    figures = dict(re.findall(r"^ *(hooks(?: to supply)?) +(\d+)$", run("--stats"), re.M))
    assert figures == {"hooks": "6", "hooks to supply": "2"}, figures


if __name__ == "__main__":
    main(*sys.argv[1:])
