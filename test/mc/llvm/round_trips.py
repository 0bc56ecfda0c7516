"""round_trips.py DAGFOLD CC [TARGET... | all]: encodes and decodes LLVM's instructions.

The targets are those of DAGFOLD_CORPUS. The generated C must compile strictly, and
round_trips.c then tries each instruction with random operands.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

USUAL = ["BPF", "MSP430", "Sparc"]
STRICT = "-std=c99 -pedantic -Wall -Wextra -Wconversion -Werror -O0".split()
FIELDS = "--fields=Instruction.isCodeGenOnly,Instruction.isAsmParserOnly"
WITHOUT_BITS = {"DirectX", "NVPTX", "SPIRV", "WebAssembly", "X86"}
MOST_EMITTERS = 1500  # more are only compiled
ROUNDS = "50"


def emitter_cases(header):
    """A call of each inline function that takes no label. A parameter ends with its position."""
    for name, parameters in re.findall(r"bool t_emit_(\w+)\(DagfoldCode \*code([^)]*)\)", header):
        if "DagfoldLabel" not in parameters:
            arguments = "".join(f", ({kind})operands[{position}]" for kind, position
                                in re.findall(r"(\w+) \w+_(\d+)\b", parameters))
            yield f"case T_INSN_{name}: t_emit_{name}(&code{arguments}); break;\n"


def check(dagfold, compiler, folder, scratch):
    description = folder / ("PPC.td" if folder.name == "PowerPC" else f"{folder.name}.td")
    done = subprocess.run([dagfold, "--gen-mc", "--prefix=t", FIELDS, f"-I{folder}",
                           f"-I{folder.parents[2] / 'include'}", description,
                           "-o", scratch / "t.c"], text=True, stderr=subprocess.PIPE, check=False)
    if done.returncode or folder.name in WITHOUT_BITS:
        print(done.stderr[:2000].strip())
        return folder.name in WITHOUT_BITS and "has an encoding" in done.stderr
    cases = list(emitter_cases((scratch / "t.h").read_text()))
    assert cases
    (scratch / "emitters.inc").write_text("".join(cases))
    compile_c = [*compiler.split(), *STRICT, f"-I{scratch}", Path(__file__).with_suffix(".c")]
    build = [scratch / "t.c", "-o", scratch / "trips"]
    steps = ([[*compile_c, "-DEMITTERS", *build]] if len(cases) <= MOST_EMITTERS else
             [[*compile_c, "-DEMITTERS", "-fsyntax-only"], [*compile_c, *build]])
    return all(subprocess.run(step, check=False).returncode == 0
               for step in [*steps, [scratch / "trips", ROUNDS]])


def main(dagfold, compiler, *names):
    if not os.environ.get("DAGFOLD_CORPUS"):
        print("skipped: DAGFOLD_CORPUS is not set")
        return 77
    targets = Path(os.environ["DAGFOLD_CORPUS"]) / "llvm/lib/Target"
    if names == ("all",):
        names = sorted(folder.name for folder in targets.iterdir() if folder.is_dir())
    failed = []
    for name in names or USUAL:
        print(name, end=": ", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            if not check(dagfold, compiler, targets / name, Path(scratch)):
                failed.append(name)
    return f"failed: {' '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
