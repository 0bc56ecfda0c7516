"""Compare what commands print with a transcript: usage: transcript.py FILE [--update] NAME=PATH...

Each line of FILE that starts with `$ ` is a shell command, run in FILE's folder with each NAME as a
variable. The lines after it are its output and messages. --update writes them.
"""

import difflib
import os
import re
import subprocess
import sys
from pathlib import Path


def main(file, *arguments):
    path = Path(file)
    pairs = (argument.split("=", 1) for argument in arguments if argument != "--update")
    environment = {**os.environ, **{name: os.path.abspath(value) for name, value in pairs}}
    expected, actual = path.read_text(), ""
    for command in re.findall(r"^\$ (.*)$", expected, re.M):
        done = subprocess.run(command, shell=True, cwd=path.parent, env=environment, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        if done.returncode == 77:
            print(done.stdout)
            return 77
        actual += f"$ {command}\n{done.stdout}"
        actual += f"exit status {done.returncode}\n" if done.returncode else ""
    if "--update" in arguments:
        path.write_text(actual)
        return 0
    sys.stdout.writelines(difflib.unified_diff(expected.splitlines(True), actual.splitlines(True)))
    return int(not actual or actual != expected)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
