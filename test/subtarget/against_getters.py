"""against_getters.py DAGFOLD COMPILE [TRIPLE...]: judges each Predicate that dagfold decides by
the C++ getters in LLVM 22's library. DAGFOLD_LLVM22 names the llvm folder of that release.

llvm-tblgen numbers the conjunctions that patterns need, and LLVM's selector evaluates them.
"""

import collections
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from choosers import Selector, compile_judge, llvm_arguments

# Each description, and the features that its triple sets.
TARGETS = {
    "x86_64": ("X86/X86.td", "+64bit-mode,+sse2"),
    "aarch64": ("AArch64/AArch64.td", ""),
    "riscv64": ("RISCV/RISCV.td", ""),
    "thumb": ("ARM/ARM.td", "+thumb-mode"),
    "powerpc64": ("PowerPC/PPC.td", "+64bit"),
    "amdgcn": ("AMDGPU/AMDGPU.td", ""),
}
# These differ in what no description shows: PowerPC's C++ turns on the FPU, AMDGPU's has a default
# generation, and Debian's ARM lacks NEON in ARMv7-A.
TOLERANCE = {"thumb": 0.005, "powerpc64": 0.005, "amdgcn": 0.001}


def conjuncts(expression):
    """Of `(a) && (b)`, without white space."""
    parts, depth = [], 0
    for letter in "".join(expression.split()):
        depth -= letter == ")"
        if depth:
            parts[-1] += letter
        elif letter == "(":
            parts.append("")
        depth += letter == "("
    return parts


def read_checks(arguments):
    text = subprocess.check_output(["llvm-tblgen-22", "-gen-dag-isel", *arguments], text=True)
    body = text[text.index("CheckPatternPredicate(unsigned PredNo) const"):].split("\n}\n")[0]
    return [conjuncts(each) for each in re.findall(r"case \d+: return (.*?);\n", body, re.S)]


def check(dagfold, compile_command, judge, sources, stem):
    file, implied = TARGETS[stem.name]
    arguments = llvm_arguments(sources, file)
    checks = read_checks(arguments)
    records = json.loads(subprocess.check_output(
        [dagfold, *arguments, "--dump-json", "--class=Predicate,Processor,SubtargetFeature"]))
    of_class = records["!instanceof"]
    names = {"".join(records[name]["CondString"].split()): name
             for name in of_class["Predicate"] if not records[name]["!anonymous"]}
    features = [records[name]["Name"] for name in of_class["SubtargetFeature"]]
    features = [name for name in features if name and name == name.lower()]
    selector = Selector(dagfold, compile_command, arguments, stem)
    rng, faults, counts = random.Random(1), collections.defaultdict(list), collections.Counter()
    for cpu in [records[name]["Name"] for name in of_class["Processor"]]:
        for count in 0, 2:
            words = [rng.choice("++-") + name for name in rng.sample(features, count)]
            attributes = ",".join(filter(None, [implied, *words]))
            done = subprocess.run([judge, stem.name, str(len(checks))], capture_output=True,
                                  input=f"{cpu} {attributes}\n", text=True)
            if done.returncode or not done.stdout:  # LLVM refuses many combinations
                counts["refused runs"] += 1
                continue
            flags = selector.choose(cpu, attributes)
            for parts, answer in zip(checks, done.stdout.strip(), strict=True):
                truths = {flags.get(names.get(part), "open") for part in parts}
                ours = "0" if "off" in truths else "?" if "open" in truths else "1"
                counts["open" if ours == "?" else "right" if ours == answer else "wrong"] += 1
                if ours not in ("?", answer):
                    faults[f"{cpu} {attributes}"].append((" && ".join(parts), answer))
    for case, wrong in faults.items():
        print(f"  {case}: {len(wrong)}, such as {min(wrong, key=lambda each: len(each[0]))}")
    print(f"{stem.name}: {dict(counts)}", flush=True)
    return counts["right"] and counts["wrong"] <= TOLERANCE.get(stem.name, 0) * counts["right"]


def main(dagfold, compile_command, *triples):
    sources = os.environ.get("DAGFOLD_LLVM22")
    if not sources:
        print("skipped: DAGFOLD_LLVM22 is not set")
        return 77
    with tempfile.TemporaryDirectory() as scratch:
        judge = compile_judge("llvm_predicates.cpp", Path(scratch), "-fno-access-control")
        return not all([check(dagfold, compile_command, judge, Path(sources), Path(scratch, triple))
                        for triple in triples or TARGETS])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
