#!/usr/bin/env python3
"""Times the inline encoders of Mini's x86-64 against asmjit's x86::Assembler.

The prefix holds asmjit's include/ and lib/: /usr, with Debian's libasmjit-dev.
"""
import argparse
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
MACHINES = HERE.parents[1] / "examples/mini/machines"


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dagfold", type=Path)
    parser.add_argument("asmjit_prefix", type=Path)
    parser.add_argument("--cxx", default="c++")
    arguments = parser.parse_args()
    prefix = arguments.asmjit_prefix.resolve()
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder)
        run(arguments.dagfold.resolve(), "--gen-mc", "--prefix=x86", "-I", MACHINES,
            MACHINES / "X86.td", "-o", out / "x86_mc.c")
        run("cc", "-O2", "-c", out / "x86_mc.c", "-o", out / "x86_mc.o")
        run(arguments.cxx, "-O2", "-DNDEBUG", f"-I{out}", f"-I{prefix}/include",
            HERE / "encoders.cpp", out / "x86_mc.o", f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib",
            "-lasmjit", "-o", out / "bench")
        run(out / "bench")


if __name__ == "__main__":
    main()
