"""Compare the size of a selector's tables and specialised code with that of llvm-tblgen's table."""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

from generator import LARGE, targets


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def number_after(words: str, text: str) -> int:
    return int(re.findall(words + r" +(\d+)", text)[-1])


def code_size(source: str, *flags: str) -> int:
    output_of("cc", "-O2", "-c", source, "-o", source + ".o", *flags)
    sections = output_of("size", "-A", source + ".o")
    return sum(map(int, re.findall(r"^\.text\S* +(\d+)", sections, re.M)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dagfold")
    parser.add_argument("source", type=Path, metavar="LLVM_SOURCE_DIR")
    parser.add_argument("tblgen", help="built from the same source")
    parser.add_argument("--only", default=LARGE, help="regular expression (default: %(default)s)")
    options = parser.parse_args()
    print("| target | tables | code | llvm-tblgen | smaller | with the code |\n" + "|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        source = f"{scratch}/selector.c"
        for name, arguments in targets(options.source, options.only).items():
            tables = number_after("total", output_of(options.dagfold, "--stats", *arguments))
            output_of(options.dagfold, "--gen-isel", *arguments, "-o", source)
            code = code_size(source) - code_size(source, "-DDAGFOLD_TABLES_ONLY")
            theirs = number_after("Total Array size is",
                                  output_of(options.tblgen, "-gen-dag-isel", *arguments))
            print(f"| {name} | {tables:,} | {code:,} | {theirs:,} | {theirs / tables:.1f}x",
                  f"| {theirs / (tables + code):.1f}x |", flush=True)


if __name__ == "__main__":
    main()
