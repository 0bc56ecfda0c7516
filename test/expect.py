"""Run end-to-end cases: usage: expect.py DAGFOLD [--update] FILE_OR_FOLDER...

A case is a .td file with one or more lines `// RUN: <arguments>`. Each runs in the file's folder,
with the file's name after the arguments. The transcript of all runs (arguments, output, messages
and any exit status but 0) must equal the .out file beside it; --update writes that file.
"""

import difflib
import re
import shlex
import subprocess
import sys
from pathlib import Path


def transcript(dagfold, case):
    text = ""
    for arguments in re.findall(r"^// RUN:(.*)$", case.read_text(errors="replace"), re.M):
        command = [*shlex.split(arguments), case.name]
        done = subprocess.run([dagfold, *command], cwd=case.parent, capture_output=True, timeout=60)
        text += f"$ dagfold {shlex.join(command)}\n"
        text += (done.stdout + done.stderr).decode(errors="replace")
        text += f"exit status {done.returncode}\n" if done.returncode else ""
    return text


def check(dagfold, case, update):
    actual, expected_file = transcript(dagfold, case), case.with_suffix(".out")
    if update and actual:
        expected_file.write_text(actual)
    expected = expected_file.read_text() if expected_file.exists() else ""
    if actual and actual == expected:
        return True
    print(f"FAIL {case}" + ("" if actual else ": it has no RUN line"))
    lines = expected.splitlines(True), actual.splitlines(True)
    sys.stdout.writelines(difflib.unified_diff(*lines, "expected", "actual"))
    return False


def main(dagfold, *arguments):
    paths = [Path(word) for word in arguments if word != "--update"]
    cases = [case for path in paths for case in (sorted(path.glob("*.td")) or [path])]
    results = [check(str(Path(dagfold).resolve()), case, "--update" in arguments) for case in cases]
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
