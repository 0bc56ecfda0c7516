"""Write the man page, with the options that the program's --help lists.

usage: manual.py DAGFOLD TEMPLATE OUTPUT
"""

import re
import subprocess
import sys
from pathlib import Path


def escape(text: str) -> str:
    return r"\&" + text.replace("\\", r"\e").replace("-", r"\-")


def options(help_text: str) -> str:
    """The help's groups are a heading, and a line for each option that may run on to the next."""
    roff = []
    for heading, body in re.findall(r"^(\S.*):\n((?:  .*\n)+)", help_text, re.M):
        roff.append(f".SS {heading}")
        entries = re.findall(r"^  (-\S+(?: [A-Z]+\b)?)\s+(.*(?:\n   .*)*)", body, re.M)
        for option, meaning in entries:
            roff += [".TP", rf"\fB{escape(option)}\fR", escape(" ".join(meaning.split()))]
    return "\n".join(roff)


def main(dagfold: str, template: str, output: str) -> None:
    def ask(option: str) -> str:
        return subprocess.check_output([dagfold, option], text=True)

    page = Path(template).read_text().replace("@OPTIONS@", options(ask("--help")))
    Path(output).write_text(page.replace("@VERSION@", ask("--version").splitlines()[0]))


if __name__ == "__main__":
    main(*sys.argv[1:])
