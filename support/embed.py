"""Write files as the C array `const EmbeddedFile NAME[]` (see embedded.h).

usage: embed.py OUTPUT NAME PREFIX FILE...

Each file is listed under PREFIX followed by its base name.
"""

import sys
import textwrap
from pathlib import Path


def byte_array(name: str, data: bytes) -> str:
    # A string literal would pass the length that C promises to support.
    rows = textwrap.wrap(", ".join(map(str, data + b"\0")), 100)
    return f"static const unsigned char {name}[] = {{\n" + "\n".join(rows) + "\n};\n"


def main(output: str, name: str, prefix: str, *paths: str) -> None:
    arrays, rows = "", ""
    for number, path in enumerate(map(Path, paths)):
        text = f"text{number}"
        arrays += byte_array(text, path.read_bytes())
        rows += f'  {{"{prefix}{path.name}", (const char *){text}, sizeof {text} - 1}},\n'
    table = f"const EmbeddedFile {name}[] = {{\n{rows}  {{NULL, NULL, 0}},\n}};\n"
    Path(output).write_text(f'#include "support/source/embedded.h"\n{arrays}{table}')


if __name__ == "__main__":
    main(*sys.argv[1:])
