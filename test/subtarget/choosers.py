"""Asks dagfold, and a selector that it has generated, what a processor and attributes decide."""

import ctypes
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

PRELUDE = 'include "dagfold/Features.td"\ndef T : Target;\n'


def listing(dagfold, arguments, cpu, attributes):
    """By kind, then by name: "on", "off" or "open"."""
    command = [dagfold, *arguments, "--print-features", f"--mcpu={cpu}", f"--mattr={attributes}"]
    truths = {"feature": {}, "predicate": {}, "mode": {}}
    text = subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL)
    for kind, truth, name in re.findall(r"^(\w+) +(\w+) +([^\s,:]+)", text, re.M):
        truths[kind][name] = truth
    return truths


class Selector:
    def __init__(self, dagfold, compile_command, arguments, stem):
        source, library = stem.with_suffix(".c"), stem.with_suffix(".so")
        subprocess.run([dagfold, *arguments, "--gen-isel", "--prefix=t", "-o", source], check=True)
        options = "-std=c99 -Werror -DDAGFOLD_TABLES_ONLY -shared -fPIC".split()
        subprocess.run([*shlex.split(compile_command), *options, source, "-o", library], check=True)
        header = stem.with_suffix(".h").read_text()
        self.numbers = {n: int(v) for n, v in re.findall(r"T_FEATURE_(\w+) = (\d+)", header)}
        self.count = int(re.search(r"T_FEATURES = (\d+)", header)[1])
        # The host functions are never called, so they need not be there.
        loader = ctypes.CDLL(None)
        loader.dlopen.restype = ctypes.c_void_p
        handle = loader.dlopen(bytes(library), os.RTLD_LAZY)
        assert handle, library
        self.function = ctypes.CDLL(None, handle=handle).t_choose_features
        self.function.restype = ctypes.c_char_p

    def choose(self, cpu, attributes):
        """By Predicate: "on", "off" or "open". Or the text from an unknown name on."""
        texts = [text if text is None else text.encode() for text in (cpu, attributes)]
        flags = ctypes.c_bool * self.count
        low, high, is_open = flags(), flags(*[True] * self.count), flags()
        unknown = self.function(*texts, low, is_open)
        assert self.function(*texts, high, None) == unknown
        if unknown is not None:
            assert not any(low) and all(high), "a failure changed the flags"
            return unknown.decode()
        assert list(is_open) == [a != b for a, b in zip(low, high)], "open flags must be kept"
        return {name: "open" if is_open[number] else "on" if low[number] else "off"
                for name, number in self.numbers.items()}


def random_attributes(rng, names):
    words = [rng.choice(["+", "+", "-", "-", ""]) + rng.choice(names)
             for _ in range(rng.randrange(8))]
    return ",".join(word.upper() if rng.random() < 0.1 else word for word in words)


def llvm_arguments(sources, file):
    targets = sources / "lib/Target"
    return [targets / file, "-I", (targets / file).parent, "-I", sources / "include", "-I", targets]


def compile_judge(source, folder, *options):
    """Against LLVM 22's library. Skips the test if that cannot be done."""
    config = shutil.which("llvm-config-22")
    command = [config, "--cxxflags", "--ldflags", "--libs"]
    flags = config and subprocess.check_output(command).split()
    if not flags or not Path(flags[0][2:].decode(), "llvm/MC").exists() or not shutil.which("c++"):
        print("skipped: it needs a C++ compiler, and LLVM 22's headers and library")
        sys.exit(77)
    judge = folder / "judge"
    subprocess.run(["c++", Path(__file__).with_name(source), *flags, *options, "-o", judge],
                   check=True)
    return judge
