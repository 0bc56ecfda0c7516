#!/usr/bin/env python3
"""headers_test.py SOURCE BUILD: all the generator's headers compile together, in either order."""
import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

FOLDERS = ["support", "grammar", "records", "patterns", "emit", "cli"]
MODEL = "records/records.c"  # the file whose command is borrowed


def command_for(build: Path) -> list:
    """The build's own command for a file of the generator, without its input and outputs."""
    entries = json.loads((build / "compile_commands.json").read_text())
    command = next(e["command"] for e in entries if Path(e["file"]).as_posix().endswith(MODEL))
    words = shlex.split(command)
    return words[:min(words.index(flag) for flag in ("-MD", "-o") if flag in words)]


def main() -> int:
    source, build = Path(sys.argv[1]), Path(sys.argv[2])
    headers = [path.relative_to(source).as_posix()
               for folder in FOLDERS for path in sorted((source / folder).rglob("*.h"))]
    assert "records/records.h" in headers
    with tempfile.TemporaryDirectory() as folder:
        unit = Path(folder) / "all_headers.c"
        for order in (headers, headers[::-1]):
            unit.write_text("".join(f'#include "{header}"\n' for header in order))
            # Two macros of one name are only a warning.
            command = command_for(build) + ["-Werror", "-fsyntax-only", str(unit)]
            if subprocess.run(command, cwd=build).returncode:
                return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
