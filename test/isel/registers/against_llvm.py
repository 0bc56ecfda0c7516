"""Compare a compiled selector's registers, sizes and --fields with llvm-tblgen's tables.

usage: against_llvm.py DAGFOLD CC LLVM_TBLGEN [--instructions] TARGET...

The targets are those of DAGFOLD_CORPUS, such as Sparc or PowerPC/PPC. To compare their instructions
too, llvm-tblgen must be of the corpus's own release.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True)


def compile_and_print(dagfold, cc, arguments, folder):
    """What print.c prints, by kind and key; and the names of the indices, by number."""
    run(dagfold, "--gen-isel", "--prefix=t", "--code-budget=0", *arguments, "-o", folder / "t.c",
        "--fields=Instruction.TSFlags,Register.CostPerUse")
    header = (folder / "t.h").read_text()
    unused = set(re.findall(r"\bt_host_\w+", header))
    (folder / "host.c").write_text("".join(f"void {name}(void) {{}}\n" for name in unused))
    run(*cc.split(), "-DDAGFOLD_TABLES_ONLY", f"-I{folder}", Path(__file__).with_name("print.c"),
        folder / "t.c", folder / "host.c", "-o", folder / "print")
    printed = defaultdict(dict)
    for line in run(folder / "print").stdout.splitlines():
        kind, key, *values = line.split()
        printed[kind][key] = values
    return printed, {number: name for name, number in re.findall(r"T_SUBREG_(\w+) = (\d+)", header)}


def our_facts(printed, indices):
    names = {number: name for number, (name,) in printed["name"].items()}
    facts = {}
    for number, name in names.items():
        facts["overlaps", name] = {names[other] for other in printed["overlaps"][number]}
        facts["cost", name] = printed["cost"][number]
        facts["parts", name] = {indices[str(index)]: names[part]
                                for index, part in enumerate(printed["parts"][number])
                                if part != "0"}
    for key, values in printed["class"].items():
        facts["class", *key.split(":")] = [int(value) for value in values[:3]]
        facts["copy cost", key.split(":")[0]] = int(values[3]) & 0xff
    for key, values in printed["index"].items():
        number, mode = key.split(":")
        facts["index", indices[number], mode] = [int(value) & 0xffff for value in values]
    for name, values in printed["instruction"].items():
        facts["instruction", name] = [int(value) for value in values]
    return facts


def register_facts(dump, named):
    facts, units, owners = {}, {}, defaultdict(set)
    for name, body in re.findall(r"^Register (\w+):\n((?:\t.*\n)*)", dump, re.M):
        facts["cost", name] = re.search(r"CostPerUse:(.*)", body)[1].split()
        facts["parts", name] = {index: part for index, part
                                in re.findall(r"SubReg (\w+) = (\w+)", body) if index in named}
        units[name] = re.findall(r"RegUnit (\d+)", body)
        for unit in units[name]:
            owners[unit].add(name)
    for name, own in units.items():
        facts["overlaps", name] = set().union(*(owners[unit] for unit in own))
    return facts


def table(text, name):
    return re.search(name + r"\[\] = \{\n(.*?)\n *\};", text, re.S)[1]


def size_facts(tables, named):
    """LLVM has rows for all modes, and for the classes and indices that it infers."""
    facts = {}
    blocks = re.split(r"// Mode = \d+ \((\w+)\)", table(tables, "RegClassInfos"))
    modes = ["DefaultMode", *blocks[3::2]]
    for mode, block in zip(modes, blocks[2::2]):
        for *sizes, name in re.findall(r"\{ (\d+), (\d+), (\d+),.*// (\w+)", block):
            facts["class", name, mode] = [int(size) for size in sizes]
    for name, cost in re.findall(r"(\w+)RegClassID, \d+, (-?\d+),", tables):
        facts["copy cost", name] = int(cost) & 0xff
    rows = re.findall(r"\{ (\d+), (\d+) \},\t// (\w+)", table(tables, "SubRegIdxRangeTable"))
    for position, (offset, bits, name) in enumerate(rows):
        if name in named:
            mode = modes[position * len(modes) // len(rows)]
            facts["index", name, mode] = [int(offset) & 0xffff, int(bits) & 0xffff]
    return facts


def instruction_facts(tables):
    rows = re.findall(r"^ *\{ [\w:]+,\t\d+,\t\d+,\t(\d+),.*, (0x\w+)ULL \}, *// (?:.* = )?(\w+)$",
                      tables, re.M)
    return {("instruction", name): [int(size), int(flags, 16)] for size, flags, name in rows}


def differences(ours, theirs):
    for key, value in ours.items():
        if theirs.get(key) != value:
            yield key, value, theirs.get(key)
    for key, value in theirs.items():
        default = (*key[:2], "DefaultMode")
        if key not in ours and key[0] in ("class", "index"):  # a mode that changes no size
            if ours.get(default, value) != value:
                yield key, ours[default], value
        elif key not in ours and key[0] != "copy cost":
            yield key, None, value


def agrees(dagfold, cc, tblgen, target, with_instructions):
    llvm = Path(os.environ["DAGFOLD_CORPUS"]) / "llvm"
    folder, _, stem = target.partition("/")
    home = llvm / "lib/Target" / folder
    arguments = [f"-I{path}" for path in (home, home.parent, llvm / "include")]
    arguments.append(home / f"{stem or folder}.td")
    with tempfile.TemporaryDirectory() as scratch:
        printed, indices = compile_and_print(dagfold, cc, arguments, Path(scratch))
    ours, named = our_facts(printed, indices), set(indices.values())
    done = run(tblgen, "-gen-register-info", "-register-info-debug", *arguments)
    theirs = register_facts(done.stderr, named) | size_facts(done.stdout, named)
    if with_instructions:
        theirs |= instruction_facts(run(tblgen, "-gen-instr-info", *arguments).stdout)
    else:
        ours = {key: value for key, value in ours.items() if key[0] != "instruction"}
    found = list(differences(ours, theirs))
    for key, own, other in found[:10]:
        print(f"{key}: {own}, but LLVM has {other}"[:2000])
    parts = sum(len(value) for key, value in ours.items() if key[0] == "parts")
    print(f"{target}: {len(ours)} facts, {parts} sub-registers, {len(found)} differences")
    return not found


def main(dagfold, cc, tblgen, *words):
    if not os.environ.get("DAGFOLD_CORPUS") or not shutil.which(tblgen):
        print(f"skipped: this needs DAGFOLD_CORPUS and {tblgen}")
        return 77
    return not all([agrees(dagfold, cc, tblgen, target, "--instructions" in words)
                    for target in words if target != "--instructions"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
