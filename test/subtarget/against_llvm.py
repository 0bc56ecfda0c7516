"""against_llvm.py DAGFOLD COMPILE: judges --mcpu, --mattr and PREFIX_choose_features by LLVM's own
MCSubtargetInfo, on every processor of several targets with random attributes.

The descriptions are made from the tables of the installed library. If DAGFOLD_LLVM22 names the llvm
folder of that release, dagfold also reads the real ones; but not ARM's, which Debian changes.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from choosers import PRELUDE, Selector, compile_judge, listing, llvm_arguments, random_attributes

TARGETS = {"x86_64": "X86/X86.td", "aarch64": "AArch64/AArch64.td", "riscv64": "RISCV/RISCV.td",
           "arm": None, "powerpc64": "PowerPC/PPC.td", "amdgcn": "AMDGPU/AMDGPU.td"}


def describe(tables):
    """A description on the prelude, with a Predicate for each feature; and the names in it."""
    rows = [line.split() for line in tables.splitlines()]
    features = {row[1]: row[2:] for row in rows if row[0] == "feature"}
    processors = {row[1]: row[2:] for row in rows if row[0] == "processor"}
    numbers, lines = {}, []

    def define(name):
        if name not in numbers:
            implied = ", ".join(map(define, features[name]))
            number = numbers[name] = len(numbers)
            lines.append(f'def F{number} : SubtargetFeature<"{name}", "", [{implied}]>;')
            lines.append(f"def P{number} : FeaturePredicate<(all_of F{number})>;")
        return f"F{numbers[name]}"

    for name in features:
        define(name)
    for name, listed in processors.items():
        lines.append(f'def : Processor<"{name}", [{", ".join(map(define, listed))}]>;')
    return PRELUDE + "\n".join(lines), numbers, list(processors)


def check_sources(dagfold, compile_command, sources, stem, trials):
    arguments = llvm_arguments(sources, TARGETS[stem.name])
    selector = Selector(dagfold, compile_command, arguments, stem.with_name(stem.name + "_real"))
    for (cpu, attributes), on in trials:
        truths = listing(dagfold, arguments, cpu, attributes)
        ours = {name for name, truth in truths["feature"].items() if truth == "on"}
        assert ours == on, (cpu, attributes, ours ^ on)
        flags = selector.choose(cpu, attributes)
        named = [name for name in truths["predicate"] if not name.startswith("anonymous_")]
        assert named and all(flags[n] == truths["predicate"][n] for n in named), (cpu, attributes)


def check(dagfold, compile_command, judge, stem, sources):
    def ask(*arguments, **options):
        return subprocess.check_output([judge, stem.name, *arguments], text=True, **options)

    text, numbers, processors = describe(ask("tables"))
    path = stem.with_suffix(".td")
    path.write_text(text)
    rng = random.Random(1)
    names = [name for name in numbers if name == name.lower()]
    cases = [(cpu, random_attributes(rng, names)) for cpu in processors for _ in range(10)]
    answers = ask(input="".join(f"{cpu} {attributes}\n" for cpu, attributes in cases)).splitlines()
    assert len(answers) == len(cases) > 100
    trials = [(case, set(answer.split())) for case, answer in zip(cases, answers)]
    selector = Selector(dagfold, compile_command, [path], stem)
    for case, on in trials:
        assert selector.choose(*case) == {f"P{number}": "on" if name in on else "off"
                                          for name, number in numbers.items()}, case
    for case, on in rng.sample(trials, 10):
        truths = listing(dagfold, [path], *case)["feature"]
        assert truths == {name: "on" if name in on else "off" for name in numbers}, case
    if sources and TARGETS[stem.name]:
        check_sources(dagfold, compile_command, Path(sources), stem, rng.sample(trials, 8))
    print(f"{stem.name}: {len(trials)} trials agree", flush=True)


def main(dagfold, compile_command):
    sources = os.environ.get("DAGFOLD_LLVM22")
    with tempfile.TemporaryDirectory() as scratch:
        judge = compile_judge("llvm_features.cpp", Path(scratch))
        for triple in TARGETS:
            check(dagfold, compile_command, judge, Path(scratch, triple), sources)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
