"""Build examples/aarch64 on LLVM's AArch64.td, and run its output under qemu.

usage: run.py DAGFOLD COUNT CC [FLAG]...
COUNT random functions follow those that try each operation on boundary values.
"""

import os
import random
import shlex
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from functions import EDGES, REACH, all_functions

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[2] / "examples"
TOOLS = "aarch64-linux-gnu-as", "aarch64-linux-gnu-ld", "qemu-aarch64", "make"

# Calls the function of each row, puts the result in its place, and writes all the data.
HARNESS = """
    .text
    .globl _start
_start:
    ldr x19, =rows
1:  ldp x4, x0, [x19]
    ldp x1, x2, [x19, #16]
    ldr x3, =memory + {reach}
    blr x4
    str x0, [x19], #32
    ldr x0, =memory
    cmp x19, x0
    b.ne 1b
    mov x0, #1
    ldr x1, =rows
    ldr x2, =end
    sub x2, x2, x1
    mov x8, #64
    svc #0
    mov x0, #0
    mov x8, #93
    svc #0
    .ltorg
    .data
rows:
{rows}
memory:
    .byte {memory}
end:
"""
# A right result does not show that a hook or a pattern was used.
EXPECTED_FORMS = [
    "add\tx0, x0, #4095, lsl #12", "and\tx0, x0, #0xff00ff00ff00ff0", "orr\tw0, w0, #0x55555555",
    "adds\t", "movn\t", "movk\t", "msub\t", "csinc\t", "csel\t", "b.hs\t", "ldursh\t", "#32760]",
    ", lsl #3]", ", asr #", "sbfm\t", "[sp, #", "[x17, #",
]


def arguments_for(function, rng):
    """Boundaries, the neighbours of the function's own constants, equal pairs, and noise."""
    near = [(detail + step) % 2**64 for operation, _, detail, _ in function.lines
            if operation == "imm" for step in (-1, 0, 1)]
    rows = [[number, rng.choice(EDGES), rng.getrandbits(64)] for number in near[:6]]
    rows += [rng.choices(EDGES, k=3) for _ in range(6)] + [[rng.choice(EDGES)] * 3]
    if len(function.lines) < 13 and any(1 in operands for *_, operands in function.lines):
        rows += [[a, b, 0] for a in EDGES for b in EDGES[::3]]
    return rows + [[rng.getrandbits(64) for _ in range(3)] for _ in range(2)]


def execute(source, folder):
    program = folder / "program"
    subprocess.run([TOOLS[0], "--fatal-warnings", "-march=armv8-a+cssc", "-o", f"{program}.o"],
                   input=source, text=True, check=True)
    subprocess.run([TOOLS[1], f"{program}.o", "-o", program], check=True)
    with open(folder / "output", "wb") as output:
        subprocess.run([TOOLS[2], program], stdout=output, check=True, timeout=60)
    return (folder / "output").read_bytes()


def check_functions(driver, count, folder):
    rng, functions = random.Random(2), all_functions(count)
    nodes = "".join(function.text(f"f{i}") for i, function in enumerate(functions))
    assembly = subprocess.check_output([driver, "generic", ""], input=nodes, text=True)
    missing = [form for form in EXPECTED_FORMS if form not in assembly]
    assert not missing, missing
    calls = [(i, row) for i, f in enumerate(functions) for row in arguments_for(f, rng)]
    memory = bytearray(rng.randbytes(2 * REACH))
    rows = "\n".join(f"    .quad f{i}, {a}, {b}, {c}" for i, (a, b, c) in calls)
    output = execute(HARNESS.format(reach=REACH, rows=rows, memory=",".join(map(str, memory)))
                     + assembly, folder)
    for at, (i, arguments) in enumerate(calls):
        result, = struct.unpack_from("<Q", output, 32 * at)
        expected = functions[i].run(arguments, memory)
        assert result == expected, (f"{arguments} gives {result}, not {expected}\n"
                                    + functions[i].text(f"f{i}")
                                    + assembly.split(f"\nf{i}:")[1].split(".globl")[0])
    assert output[32 * len(calls):] == memory
    print(f"{len(functions)} functions agree on {len(calls)} calls")


def check_options(driver):
    """An instruction comes and goes with its feature, and what cannot be done is refused."""
    def compile_with(cpu, attributes, argument=1):
        nodes = (f"function i64 f - - -\nargument i64 0 - - -\nargument i64 {argument} - - -\n"
                 "smax i64 - 0 1 -\nret i64 - 2 - -\n")
        done = subprocess.run([driver, cpu, attributes], input=nodes, capture_output=True,
                              text=True)
        return done.stderr if done.returncode else done.stdout

    assert "smax\tx0, x0, x7" in compile_with("generic", "+cssc", 7)
    assert "smax\tx0, x0, x1" in compile_with("ampere1b", "")
    assert "no pattern covers" in compile_with("ampere1b", "-cssc")
    assert "is called 'csc'" in compile_with("generic", "+csc,+neon")
    assert "on the stack" in compile_with("generic", "+cssc", 8)


def check_mini(compiler):
    for script, *arguments in [
        ("transcript.py", HERE / "mini.out", f"MINI={compiler}", f"RUN={EXAMPLES}/mini/run.sh"),
        ("random_programs.py", compiler, "aarch64", "20"),
    ]:
        subprocess.run([sys.executable, HERE.parent / script, *arguments], check=True)


def main(dagfold, count, compiler, *flags):
    if not os.environ.get("DAGFOLD_CORPUS") or not all(map(shutil.which, TOOLS)):
        print("skipped: this needs DAGFOLD_CORPUS, and " + ", ".join(TOOLS))
        return 77
    flags = [flag if flag.startswith("-") else os.path.abspath(flag) for flag in flags]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        make = ["make", "-sC", EXAMPLES / "aarch64", f"OUT={folder}", f"CC={compiler}",
                f"LLVM={Path(os.environ['DAGFOLD_CORPUS'], 'llvm').resolve()}",
                f"DAGFOLD={Path(dagfold).resolve()}", f"GRAPH={shlex.join(flags)}",
                "CFLAGS=-Wall -Wextra -Werror"]
        subprocess.run(make, check=True)
        subprocess.run([*make, "PROGRAM=driver", f"FRONT_END={HERE}/driver.c"], check=True)
        check_functions(folder / "driver", int(count), folder)
        check_options(folder / "driver")
        check_mini(folder / "mini-aarch64")
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
