"""Assemble what dfg_print writes, and read the names and the reals back from the object.

usage: read_back.py DIALECT WRITER

Every assembler that is installed takes part: GNU as and llvm-mc.
"""

import random
import shutil
import string
import struct
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

# The processor, the register prefix, and what starts the file.
DIALECTS = {
    "ATT": ("x86_64", "%", b""),
    "INTEL": ("x86_64", "", b".intel_syntax noprefix\n"),
    "RISCV": ("riscv64", "", b""),
    "AARCH64": ("aarch64", "", b""),
}
MARKS = [mark for mark in " " + string.punctuation if mark not in '"\\@']
NAMES = [
    *(form.format(mark) for mark in MARKS for form in ("a{}b", "z{}")),
    *(mark + "y" for mark in MARKS if mark != "%"),
    *"1 1f 0x10 1.5 .5 é a//b a/*b a<<1 .sizeof. x0 X0 a0 lsl nop inf nan".split(),
    *"float double long xword flags ip fp0 size type length rel r100".split(),
]
INTEL_KEYWORDS = "rax RAX sp eax r8d xmm31 st k1 cr0 fs rip byte ptr offset and Mod flat".split()
REFUSED = ["", "a\nb", "a\tb", 'a"b', "a\\", "a@plt", "%rax", ".", "$", ".text", ".bss", "main"]
RELA, SYMTAB, GLOBAL = 4, 2, 1


def read_object(data):
    """Returns the defined globals, how often each symbol is used, and the first section's bytes."""
    start, count = struct.unpack_from("<Q", data, 0x28)[0], struct.unpack_from("<H", data, 0x3C)[0]
    headers = [struct.unpack_from("<IIQQQQI", data, start + 64 * i) for i in range(count)]
    bodies = [data[offset:offset + size] for *_, offset, size, _ in headers]
    table = next(i for i, header in enumerate(headers) if header[1] == SYMTAB)
    text = bodies[headers[table][6]]
    symbols = [(text[name:text.index(0, name)].decode(), info >> 4 == GLOBAL and section)
               for name, info, _, section, _, _ in struct.iter_unpack("<IBBHQQ", bodies[table])]
    relocations = b"".join(body for header, body in zip(headers, bodies) if header[1] == RELA)
    uses = Counter(symbols[symbol][0] for _, _, symbol, addend
                   in struct.iter_unpack("<QIIq", relocations) if addend in (0, -4))
    code = next(body for header, body in zip(headers, bodies) if header[2] & 4)  # executable
    return {name for name, is_defined in symbols if is_defined}, uses, code


class Dialect:
    def __init__(self, name, writer, folder):
        processor, self.prefix, self.opening = DIALECTS[name]
        self.name, self.writer, self.folder = name, writer, folder
        llvm_mc = shutil.which("llvm-mc-22") or "llvm-mc"
        commands = [[f"{processor}-linux-gnu-as"],
                    [llvm_mc, "-filetype=obj", f"-triple={processor}"]]
        self.assemblers = [command for command in commands if shutil.which(command[0])]

    def write(self, items):
        words = [word for item in items for word in item]
        return subprocess.run([self.writer, self.prefix, *words], capture_output=True)

    def assemble(self, command, written):
        output = self.folder / "out.o"
        done = subprocess.run([*command, "-o", output], input=self.opening + written.stdout,
                              capture_output=True)
        return done.stderr.decode() if done.returncode else read_object(output.read_bytes())

    def objects(self, items, assemblers):
        written = self.write(items)
        assert written.returncode == 0, written.stderr
        for command in assemblers:
            result = self.assemble(command, written)
            assert not isinstance(result, str), (self.name, command, result)
            yield result

    def check_names(self):
        names = NAMES + INTEL_KEYWORDS * (self.name != "INTEL")
        for kind in "global", "function":
            for defined, uses, _ in self.objects([(kind, name) for name in names], self.assemblers):
                assert defined == {"main", *names}, (self.name, defined ^ {"main", *names})
                # An assembler may resolve a use within the section by itself.
                counts = (1, 2, 3) if kind == "function" else (3,)
                lost = [name for name in names if uses[name] not in counts]
                assert not lost, (self.name, kind, lost)

    def check_refusals(self):
        for name in REFUSED + INTEL_KEYWORDS * (self.name == "INTEL"):
            written = self.write([("global", name)])
            assert written.returncode == 1 and b"cannot print the symbol" in written.stderr, name
        for command in self.assemblers:
            assert "the compiler failed" in self.assemble(command, written)

    def check_reals(self, doubles, floats, assemblers):
        items = [("double", f"{bits:x}") for bits in doubles]
        items += [("float", f"{widened(bits):x}") for bits in floats]
        wanted = struct.pack(f"<{len(doubles)}Q{len(floats)}I", *doubles, *floats)
        for _, _, code in self.objects(items, assemblers):
            assert code == wanted, self.name


def widened(bits):
    if bits >> 23 & 0xFF == 0xFF:
        return bits >> 31 << 63 | 0x7FF << 52 | (bits & 0x7FFFFF) << 29
    return struct.unpack("<Q", struct.pack("<d", *struct.unpack("<f", struct.pack("<I", bits))))[0]


def samples(width, fraction):
    """Returns numbers, the edge cases among them, and NaNs."""
    draw, infinity = random.Random(width).randrange, (1 << width - 1) - (1 << fraction)
    numbers = [0, 1, 1 << fraction, infinity - 1, infinity, *(draw(infinity) for _ in range(200))]
    nans = [infinity | payload for payload in (1, 1 << fraction - 1, draw(1, 1 << fraction))]
    return [[bits | sign << width - 1 for bits in each for sign in (0, 1)]
            for each in (numbers, nans)]


def main(name, writer):
    (doubles, double_nans), (floats, float_nans) = samples(64, 52), samples(32, 23)
    with tempfile.TemporaryDirectory() as folder:
        dialect = Dialect(name, Path(writer).resolve(), Path(folder))
        print("assemblers:", *(command[0] for command in dialect.assemblers))
        dialect.check_names()
        dialect.check_refusals()
        dialect.check_reals(doubles, floats, dialect.assemblers)
        # llvm-mc has no way to write a NaN's payload.
        gnu = [command for command in dialect.assemblers if command[0].endswith("-as")]
        dialect.check_reals(double_nans, float_nans, gnu)
    return 0 if dialect.assemblers else 77


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
