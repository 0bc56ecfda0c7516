"""Check Mini's JIT: usage: jit_programs.py MINI MACHINE COUNT [BUILD_FOLDER] [OPTION]...

Each random program must print what the interpreter does. Its bytes must be those that GNU as and
ld make of Mini's assembly, and must be decoded as that assembly. For rv64, Mini is compiled again,
with the files that were generated in the build folder, and runs under qemu.
"""

import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from random_programs import Generator, Interpreter, program_text, wrap

ROOT = Path(__file__).resolve().parents[2]


def run(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True,
                          timeout=300).stdout


def cross_compile(build, work):
    mini = build / "examples/mini"
    sources = [*ROOT.glob("runtime/graph/**/*.c"), *ROOT.glob("examples/mini/**/*.c"),
               *mini.glob("*.c")]
    folders = [mini, ROOT / "examples/mini", ROOT / "runtime/graph/include",
               build / "runtime/graph/include"]
    run("riscv64-linux-gnu-gcc", "-static", "-D_DEFAULT_SOURCE",
        *(f"-I{folder}" for folder in folders), *sources, "-o", work / "mini")
    return ["qemu-riscv64", work / "mini"]


def read_listing(listing):
    """Gives each line's address, bytes and text. The body of print has no assembly to match."""
    print_body, *_ = re.findall(r"^mini_print:\n(?: .*\n)+", listing, re.M)
    lines = [[(int(address, 16), bytes.fromhex(code), text)
              for address, code, text in re.findall(r"^ +(\w+) +(\w+) +(.*)", part, re.M)]
             for part in (print_body, listing.replace(print_body, ""))]
    return lines[0][0][0], lines[1]


def assemble(tools, assembly, start, print_address, work):
    """Gives the code and the symbols, for the addresses that the JIT chose."""
    is_riscv = tools.startswith("riscv")
    (work / "p.s").write_text(".option norelax\n" * is_riscv + assembly)
    (work / "p.ld").write_text(f"mini_print = {print_address}; SECTIONS {{ .bss 0 : {{ *(.bss) }} "
                               f".text {start} : SUBALIGN(1) {{ *(.text) }} }}")
    run(tools + "as", "-L", *["-march=rv64im_zba"] * is_riscv, "-o", work / "p.o", work / "p.s")
    run(tools + "ld", "--discard-none", "-N", "--no-warn-rwx-segments", "-T", work / "p.ld",
        "-o", work / "p", work / "p.o")
    run(tools + "objcopy", "-O", "binary", "-j", ".text", work / "p", work / "p.bin")
    symbols = re.findall(r"^(\w+) \w (\S+)$", run(tools + "nm", "--special-syms", work / "p"), re.M)
    return (work / "p.bin").read_bytes(), {name: int(address, 16) for address, name in symbols}


def instructions_in(assembly):
    chosen = re.sub(r"\t\.if (\d+) < (\d+)\n(.*?)\t\.else\n(.*?)\t\.endif\n",
                    lambda m: m[3] if int(m[1]) < int(m[2]) else m[4], assembly, flags=re.S)
    return re.findall(r"^\t([a-z].*)", chosen, re.M)


# Spellings of one RISC-V instruction.
ALIASES = [(r"mv (.*)", r"addi \1, 0"), (r"(b\w\w)z (\w+)", r"\1 \2, zero"),
           (r"bgt (\w+), (\w+)", r"blt \2, \1"), (r"ble (\w+), (\w+)", r"bge \2, \1")]
OPPOSITES = {"beq": "bne", "bne": "beq", "blt": "bge", "bge": "blt"}


def canonical(text):
    for pattern, replacement in ALIASES:
        text = re.sub("^" + pattern, replacement, text)
    return text


def builds_number(decoded, register, number):
    """Takes the instructions that `li` stands for."""
    value = None
    for text, _ in decoded:
        name, to, *source, operand = re.split(",? ", canonical(text))
        if to != register or source not in ([], ["zero" if value is None else register]):
            return False
        old, n = value or 0, int(operand)
        value = wrap({"lui": lambda: wrap(n << 44) >> 32, "addi": lambda: old + n,
                      "addiw": lambda: wrap(old + n << 32) >> 32, "slli": lambda: old << n}[name]())
        if value == number:
            return True
    return False


def compare_texts(assembly, lines, symbols, counts_from_end):
    decoded = ((part, address + len(code) * counts_from_end)
               for address, code, text in lines for part in text.split("; "))
    for wanted in instructions_in(assembly):
        if number := re.fullmatch(r"li (\w+), (.*)", wanted):
            assert builds_number(decoded, number[1], int(number[2])), wanted
            continue
        text, origin = next(decoded)
        wanted, text = canonical(wanted), canonical(text)
        if OPPOSITES.get(wanted[:3]) == text[:3]:  # a far branch, which skips a jump
            registers, label = wanted[3:].rsplit(" ", 1)
            assert text[3:] == f"{registers} 8", f"{wanted} is decoded as {text}"
            wanted, (text, origin) = f"j {label}", next(decoded)
        placed = re.sub(r"[\w.]+", lambda m: str(symbols[m[0]] - origin) if m[0] in symbols
                        else m[0], wanted)
        assert text == placed, f"{wanted} is decoded as {text}"
    assert next(decoded, None) is None


def far_branches():
    """No random program has a branch over 4 KiB, where RISC-V's must become a jump."""
    x, i = ("name", "x"), ("name", "i")
    long = [("assign", "x", ("+", ("*", x, ("number", 7)), i))] * 600
    loop = [("if", (">", i, ("number", 0)), long, []), ("assign", "i", ("+", i, ("number", 1)))]
    return {"main": ([], [("var", "i", ("number", 0)), ("var", "x", ("number", 1)),
                          ("while", ("<", i, ("number", 3)), loop),
                          ("do", ("call", "print", [x]))])}


def check(functions, mini, runner, tools, options, work):
    interpreter = Interpreter(functions)
    interpreter.call("main", [])
    source = work / "p.mini"
    source.write_text(program_text(functions))
    assert run(*runner, "--jit", *options, source) == "".join(interpreter.output)
    assembly = run(mini, *options, source)
    print_address, lines = read_listing(run(*runner, "--disassemble", *options, source))
    code, symbols = assemble(tools, assembly, lines[0][0], print_address, work)
    for address, ours, text in lines:
        assert code.startswith(ours, address - lines[0][0]), f"as differs at {address:x}: {text}"
    assert len(code) == sum(len(ours) for _, ours, _ in lines)
    compare_texts(assembly, lines, symbols, not tools.startswith("riscv"))
    return len(code)


def main(mini, machine, count, *options):
    tools = "riscv64-linux-gnu-" if machine == "rv64" else ""
    needs = [tools + "as", *[tools + "gcc", "qemu-riscv64"] * (machine == "rv64")]
    if not all(map(shutil.which, needs)) or not (tools or platform.machine() == "x86_64"):
        print(f"skipped: this needs {', '.join(needs)} for {machine}")
        return 77
    with tempfile.TemporaryDirectory() as folder:
        work, runner, size = Path(folder), [mini], 0
        if tools:
            runner, options = cross_compile(Path(options[0]), work), options[1:]
        options = [f"--machine={machine}", *options]
        check(far_branches(), mini, runner, tools, options, work)
        for seed in range(int(count)):
            try:
                size += check(Generator(seed).program(), mini, runner, tools, options, work)
            except Exception:
                print(program_text(Generator(seed).program()), f"seed {seed}")
                raise
    print(f"{count} programs agree, with {size} bytes of code")
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
