"""Hold what --check deduces against trying every constant on every machine.

usage: random_findings.py DAGFOLD
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

FEATURES = "abcd"
NUMBERS = range(-20, 21)  # no test accepts any other
TRANSFORMS = ["x", "x", "-x", "x + 3", "2 * x - 1", "x >> 1", "x & 6", "~x"]
GROUPS, GROUP_SIZE = 25, 4


def random_test(rng):
    """Code that is both C++ and Python, once && is replaced."""
    low = rng.choice([-20, -8, 0, 1])
    high = rng.choice([1, 7, 20, 20])
    mask = rng.choice([0, 0, 0, 1, 3])
    return f"Imm >= {low} && Imm <= {high} && (Imm & {mask}) == 0"


def random_condition(rng):
    terms = [rng.choice(["", "", "!"]) + f"Subtarget->has{name.upper()}()"
             for name in rng.sample(FEATURES, rng.randint(1, 2))]
    return rng.choice([" && ", " || "]).join(terms)


def accepts(test, number):
    return eval(test.replace("&&", "and"), {"Imm": number})


def holds(condition, machine):
    text = re.sub(r"Subtarget->has(.)\(\)", lambda m: str(m[1].lower() in machine), condition)
    return eval(text.replace("&&", "and").replace("||", "or").replace("!", "not "))


class Case:
    def __init__(self, rng, index, machines):
        self.index = index
        self.test, self.operand = random_test(rng), random_test(rng)
        self.transform = rng.choice(TRANSFORMS)
        self.conditions = [random_condition(rng) for _ in range(rng.randint(0, 2))]
        self.needed = random_condition(rng)
        self.numbers = {n for n in NUMBERS if accepts(self.test, n)}
        self.machines = {m for m in machines if all(holds(c, m) for c in self.conditions)}
        self.misfits = {n for n in self.numbers
                        if not accepts(self.operand, eval(self.transform, {"x": n}))}

    def text(self):
        i = self.index
        conditions = ", ".join(f'Predicate<"{each}">' for each in self.conditions)
        return f"""
def test{i} : Immediate<"return {self.test};">;
def operand{i} : Immediate<"return {self.operand};">;
def transform{i} : Arithmetic<"{self.transform}">;
let Predicates = [Predicate<"{self.needed}">] in def I{i} : Taking<operand{i}>;
let AddedComplexity = {-10 * i}, Predicates = [{conditions}]<Predicate> in
def p{i} : Pat<(add (mul Word:$a, {i // GROUP_SIZE}), test{i}:$n),
               (I{i} $a, (transform{i} imm:$n))>;
"""

    def kinds(self, better):
        if not self.numbers or not self.machines:
            return {"unmatchable"}
        if any(self.numbers <= b.numbers and self.machines <= b.machines for b in better):
            return {"shadowed"}
        lacks = not all(holds(self.needed, machine) for machine in self.machines)
        return {kind for kind, is_found in [("operand-range", self.misfits), ("predicate", lacks)]
                if is_found}

    def check_example(self, finding):
        if finding["kind"] == "operand-range":
            assert int(finding["message"].split()[-1]) in self.misfits, finding
        elif "predicate" in finding:
            words = finding["message"].split()[-1].split(",")
            assert any(all((word[1:] in machine) == (word[0] == "+") for word in words)
                       and not holds(self.needed, machine) for machine in self.machines), finding


def run_round(dagfold, file, rng, counts):
    implies = {name: [other for other in FEATURES[:i] if rng.random() < 0.4]
               for i, name in enumerate(FEATURES)}
    subsets = ["".join(each) for each in product(*[["", name] for name in FEATURES])]
    machines = [m for m in subsets if all(set(implies[name]) <= set(m) for name in m)]
    cases = [Case(rng, i, machines) for i in range(GROUPS * GROUP_SIZE)]
    features = [f'def F{name} : SubtargetFeature<"{name}", [{", ".join("F" + o for o in others)}]>;'
                for name, others in implies.items()]
    file.write_text("\n".join(['include "Understood.inc"', *features, *map(Case.text, cases)]))
    kinds = "--check=all,-order,-idle-let,-redundant-let"
    command = [dagfold, kinds, "--format=json", "-I", Path(__file__).parent, file]
    findings = json.loads(subprocess.check_output(command))["findings"]
    for case in cases:
        own = [finding for finding in findings if finding["name"] == f"p{case.index}"]
        expected = case.kinds(cases[case.index - case.index % GROUP_SIZE:case.index])
        found = {"predicate" if "predicate" in finding else finding["kind"] for finding in own}
        assert found == expected, (implies, case.text(), found, expected)
        for finding in own:
            case.check_example(finding)
        counts.update(expected or ["none"])


def main(dagfold):
    counts = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(15):
            run_round(dagfold, Path(folder, "random.td"), random.Random(seed), counts)
    print(dict(counts))
    assert len(counts) == 5 and min(counts.values()) >= 20, counts


if __name__ == "__main__":
    main(*sys.argv[1:])
