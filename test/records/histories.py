"""Judge --why and the let findings by --print-records.

usage: histories.py DAGFOLD COUNT    on that many random programs
       histories.py DAGFOLD corpus [FIELDS]   on random fields of the corpus in DAGFOLD_CORPUS
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

STEP = re.compile(
    r"  (?P<place>\S+) +(?P<mode>append |prepend |)(?P<field>\w+)(?:\{(?P<bits>[-\d, ]+)\})? = "
    r"(?P<value>.*)  \((?:declared in|let in|let around) [^()]*\)  \[(?P<fate>[a-z ]+)\]")
FIELD = re.compile(r"^  (?:field )?\S+ (\w+) = ((?:\[\{.*?\}\]|(?!\[\{).)*?);\n"
                   r"(?=  (?:field )?\S+ \w+ = |\Z)", re.M | re.S)


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, (command, done.stderr[-2000:])
    return done.stdout


def defs_of(command):
    listing = run(*command, "--print-records").split("------------- Defs -----------------\n")[1]
    return dict(re.findall(r"^def (\S+) \{[^\n]*\n(.*?)^\}\n(?=def |\Z)", listing, re.M | re.S))


def positions(text):
    for piece in text.split(", "):
        first, last = (int(bound) for bound in (piece.split("-") * 2)[:2])
        yield from range(first, last + 1) if first <= last else range(first, last - 1, -1)


def replay(steps):
    """What the steps give, and those of them that have a part in it."""
    value, givers = None, []
    for step in steps:
        given = step["value"].rpartition(" -> ")[2]
        if step["bits"]:
            bits = value[2:-2].split(", ")
            givers = givers * len(bits) if len(givers) == 1 else givers
            for position, bit in zip(positions(step["bits"]), given[2:-2].split(", "), strict=True):
                bits[-1 - position], givers[-1 - position] = bit, step
            value = "{ " + ", ".join(bits) + " }"
        elif step["mode"]:
            parts = [value, given] if step["mode"] == "append " else [given, value]
            value = "[" + ", ".join(part[1:-1] for part in parts if part[1:-1]) + "]"
            givers.append(step)
        else:
            value, givers = given, [step]
    return value, givers


def check_nesting(answer):
    """What follows a foreach or an if lies inside it, so later in its file."""
    links = re.findall(r"^  (\S+):(\d+) +(\S+) ", answer.split(" is set by\n")[0], re.M)
    for (file, line, word), (inner_file, inner_line, _) in zip(links, links[1:]):
        if word in ("foreach", "if"):
            assert file == inner_file and int(line) <= int(inner_line), answer


def check_fields(command, fields):
    """Returns the places that set any of the fields."""
    with tempfile.NamedTemporaryFile("w") as words:
        words.write("".join(f'"--why={name}.{field}"\n' for name, field, _ in fields))
        words.flush()
        answers = re.split(r"^\S+ is made by\n", run(*command, "--full", "@" + words.name), 0, re.M)
    places = set()
    for (name, field, value), answer in zip(fields, answers[1:], strict=True):
        assert answer.endswith(f"\n{name}.{field} = {value}\n"), (value, answer)
        steps = [step for step in map(STEP.fullmatch, answer.split("\n")) if step]
        places |= {step["place"] for step in steps}
        check_nesting(answer)
        replayed, givers = replay(steps)
        wanted = value.replace("\n", "\\n").replace("\t", "\\t").rpartition(" -> ")[2]
        assert replayed == wanted, (replayed, answer)
        for step in steps:
            assert (step["fate"] != "overridden") == any(step is g for g in givers), answer
    return places


def check_corpus(dagfold, count):
    if not os.environ.get("DAGFOLD_CORPUS"):
        print("skipped: DAGFOLD_CORPUS is not set")
        return 77
    corpus = Path(os.environ["DAGFOLD_CORPUS"])
    targets = corpus / "llvm/lib/Target"
    mlir = Path("/usr/lib/llvm-22/include")
    files = [targets / name / f"{name}.td" for name in ("BPF", "Mips", "X86")]
    files += [corpus / "clang/include/clang/Basic" / name for name in ("Attr.td", "arm_sve.td")]
    files += [mlir / "mlir/Dialect" / name for name in ("Arith/IR/ArithOps.td", "GPU/IR/GPUOps.td")]
    rng = random.Random(1)
    for file in [file for file in files if file.exists() or targets in file.parents]:
        folders = [file.parent, corpus / "llvm/include", corpus / "clang/include", mlir]
        command = [dagfold, *(f"-I{folder}" for folder in folders), file]
        defs = defs_of(command)
        names = rng.choices([name for name in defs if defs[name]], k=count)
        check_fields(command, [(name, *rng.choice(FIELD.findall(defs[name]))) for name in names])
    return 0


class Program:
    """Each let has a line to itself, and the program stays valid without it."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.repeats_values = seed % 2
        self.lines = [f"class Base{i} {{ int N = 0; bits<6> B = 0; list<int> L = []; }}"
                      for i in range(2)]
        self.classes = [["Base0<>"], ["Base1<>"]]
        self.multiclasses = []
        for i in range(4):
            self.around([], lambda names: self.record(f"class C{i}<int c = 7>", ["c"], i % 2))
            self.classes[i % 2].append(f"C{i}<%s>")
        for i in range(2):
            self.lines.append(f"multiclass M{i}<int m> {{")
            self.statements(["m"])
            self.lines.append("}")
            self.multiclasses.append(f"M{i}")
        self.statements([])

    def number(self, names):
        number = self.rng.randrange(2) if self.repeats_values else 100 + len(self.lines)
        if names and self.rng.random() < 0.4:
            return f"!add({self.rng.choice(names)}, {number * 1000})"
        return str(number)

    def let(self, names):
        high, low = self.rng.randrange(6), self.rng.randrange(6)
        return "let " + self.rng.choice([
            f"N = {self.number(names)}",
            f"{self.rng.choice(['', 'append ', 'prepend '])}L = [{self.number(names)}]",
            f"B{{{high}-{low}}} = {self.rng.randrange(2 << abs(high - low))}"])

    def around(self, names, statement):
        for _ in range(self.rng.choice([0, 0, 1, 2])):
            self.lines.append(self.let(names) + " in")
        statement(names)

    def record(self, head, names, *families):
        parents = [self.rng.choice(self.classes[family]) for family in families]
        self.lines.append(f"{head} : {', '.join(parents).replace('%s', self.number(names))} {{")
        for _ in range(self.rng.randrange(3)):
            self.lines.append(self.let(names) + ";")
        self.lines.append("}")

    def statement(self, names):
        line, choice = len(self.lines), self.rng.randrange(6)
        name = "#".join([f"D{line}_", *(name for name in names if name != "m")])
        if choice == 0:
            self.lines.append(f"foreach i{line} = [1, 2] in")
            self.around(names + [f"i{line}"], self.statement)
        elif choice == 1:
            self.lines.append(f"if !lt({self.number(names)}, 100000000) then")
            self.around(names, self.statement)
        elif choice < 4 and self.multiclasses:
            multiclass = self.rng.choice(self.multiclasses)
            self.lines.append(f"defm {name} : {multiclass}<{self.number(names)}>;")
        else:
            self.record(f"def {name}", names, *self.rng.choice([[0], [1], [0, 1], [1, 0]]))

    def statements(self, names):
        for _ in range(3):
            self.around(names, self.statement)


def check_program(dagfold, seed, file):
    """Returns how many lets it found to have no effect."""
    program = Program(seed)
    command = [dagfold, "--no-warn-on-unused-template-args", file]
    file.write_text("\n".join(program.lines))
    defs = defs_of(command)
    places = check_fields(command, [(name, *field) for name in defs
                                    for field in FIELD.findall(defs[name])])
    findings = json.loads(run(*command, "--check=all", "--format=json"))["findings"]
    futile = {finding["let"]["line"] for finding in findings}
    for number, line in enumerate(program.lines, 1):
        # Where values do not repeat, a let that reaches a def is found unless it has an effect.
        is_sure = not program.repeats_values and "B{" not in line and f"{file}:{number}" in places
        if line.startswith("let") and (number in futile or is_sure):
            file.write_text("\n".join(program.lines[:number - 1] + program.lines[number:]))
            assert (defs_of(command) == defs) == (number in futile), (seed, number, line)
    return len(futile)


def main(dagfold, count, fields="300"):
    if count == "corpus":
        return check_corpus(dagfold, int(fields))
    with tempfile.TemporaryDirectory() as folder:
        found = sum(check_program(dagfold, seed, Path(folder) / "lets.td")
                    for seed in range(int(count)))
    assert found > int(count)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
