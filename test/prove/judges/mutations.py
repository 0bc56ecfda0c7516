"""Mutates right patterns, and checks what --prove says of each against brute force.

usage: mutations.py DAGFOLD [COUNT [SEED]]
"""

import itertools
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import machine
import model
from machine import CODES, INSTRUCTIONS, PATTERNS, TRANSFORMS


def walk(tree, path=()):
    yield path, tree
    if isinstance(tree, tuple):
        for place in range(1, len(tree)):
            yield from walk(tree[place], (*path, place))


def replace(tree, path, new):
    if not path:
        return new
    return (*tree[:path[0]], replace(tree[path[0]], path[1:], new), *tree[path[0] + 1:])


def shape(name):
    kinds, pattern = INSTRUCTIONS[name]
    return [kind[:2] for kind in kinds], "load" in pattern, "store" in pattern


def changes(rng, side, tree):
    """Yields each kind of mutation that the root of this tree allows, with one of that kind."""
    if isinstance(tree, int):
        n = rng.choice([tree + 1, tree - 1, -tree, tree + 8, tree * 2, rng.randrange(256)])
        yield "constant", model.signed(8, n & 255)
    elif isinstance(tree, str):
        kind, _, name = tree.partition(":")
        if kind.startswith("in_"):
            low, high, test = machine.ends(kind)
            step = rng.choice([-8, -2, -1, 1, 2, 8])
            kind = rng.choice([f"in_{low + step}_{high}_{test}", f"in_{low}_{high + step}_{test}",
                               f"in_{low}_{high}_{rng.choice(list(machine.TESTS))}"])
            if machine.values(kind.replace("-", "m")):
                yield "range", f"{kind.replace('-', 'm')}:{name}"
        elif kind.startswith("SET"):
            yield "condition", rng.choice(CODES).upper()
    else:
        name, *operands = tree
        if name in TRANSFORMS:
            yield "transform", (rng.choice(list(TRANSFORMS)), *operands)
        elif name in CODES:
            allowed = CODES if side == "source" else ["setlt", "setult", "seteq"]
            yield "condition", (rng.choice(allowed), *operands)
        elif name in INSTRUCTIONS:
            alike = [other for other in INSTRUCTIONS if shape(other) == shape(name)]
            yield "instruction", (rng.choice(alike), *operands)
        elif name in machine.ARITHMETIC:
            alike = [other for other in machine.ARITHMETIC
                     if model.arity(other.upper()) == len(operands)]
            yield "node", (rng.choice(alike), *operands)
        registers = INSTRUCTIONS[name][0].count("R") if name in INSTRUCTIONS else 0
        if registers > 1 or len(operands) == 2 and name in machine.ARITHMETIC + CODES:
            first, second = rng.sample(range(registers or 2), 2)
            operands[first], operands[second] = operands[second], operands[first]
            yield "order", (name, *operands)


def is_left_out(pattern):
    """A constant must be the last operand of a commutative node."""
    return any(tree[0] in machine.COMMUTATIVE and not str(tree[1]).startswith(("(", "R:"))
               for _, tree in walk(pattern.source) if isinstance(tree, tuple))


def mutate(rng, pattern):
    choices = {}
    for side in "source", "result":
        whole = getattr(pattern, side)
        for path, tree in walk(whole):
            for kind, new in changes(rng, side, tree):
                mutant = pattern._replace(**{side: replace(whole, path, new)})
                if not is_left_out(mutant):
                    choices.setdefault(kind, []).append(mutant)
    return rng.choice(rng.choice(list(choices.values()))) if choices else pattern


def judge(pattern, given=None):
    """What holds on each input that agrees with `given`: right, wrong, or open.

    It is open if an instruction runs where its own pattern is undefined.
    """
    domains = {leaf.partition(":")[2]: machine.values(leaf.partition(":")[0])
               for _, leaf in walk(pattern.source) if isinstance(leaf, str) and ":" in leaf}
    if any(tree[0] == "load" for _, tree in walk(pattern.source) if isinstance(tree, tuple)):
        domains["memory"] = range(256)
    for name, value in (given or {}).items():
        domains[name] = [value] if value in domains[name] or name == "$to" else []
    if "memory" in domains and "$a" in domains and len(domains["memory"]) > 1:
        # The address in $a is used for nothing else, so the two need not vary apart.
        del domains["memory"]
    rows = list(itertools.product(*domains.values()))
    if not rows:
        return {"right"}
    columns = dict(zip(domains, map(list, zip(*rows))))
    columns.setdefault("memory", columns.get("$a"))
    source, result = machine.Run(columns, len(rows)), machine.Run(columns, len(rows))
    wanted, got = [source.value(pattern.source)], [result.value(pattern.result)]
    for (kind, operands), (other, others) in zip(source.effects, result.effects, strict=True):
        assert kind == other
        wanted += operands
        got += others
    lacking = "wrong" if pattern.kind == "Expand" else "open"
    verdicts = set()
    for row, (want, have) in enumerate(zip(zip(*wanted), zip(*got))):
        # Poison may be stored, but is no address and no condition.
        if row in source.undefined or (want[-1] is None or want[0] is None):
            verdicts.add("right")
        elif row in result.out_of_range:
            verdicts.add("wrong")
        elif row in result.undefined:
            verdicts.add(lacking)
        elif want == have:
            verdicts.add("right")
        else:
            unequal = [b for a, b in zip(want, have) if a is not None and a != b]
            verdicts.add("wrong" if set(unequal) - {None} else lacking if unequal else "right")
    return verdicts


def fault(pattern, said):
    if said["outcome"] == "refuted":
        given = {each["name"]: int(each["value"], 0) & 255
                 for each in said["counterexample"]["inputs"]}
        return judge(pattern, given) != {"wrong"}
    return said["outcome"] == "proved" and judge(pattern) != {"right"}


def prove(dagfold, patterns):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "byte.td")
        path.write_text(machine.describe(patterns))
        run = subprocess.run([dagfold, "--prove", "--format=json", "-j1", path],
                             capture_output=True, text=True)
    assert run.stdout, run.stderr
    report = {each["name"]: each for each in json.loads(run.stdout)["definitions"]}
    return [report[f"p{number}"] for number in range(len(patterns))]


def main(dagfold, count="150", seed="1"):
    rng, count = random.Random(int(seed)), int(count)
    patterns = dict.fromkeys(PATTERNS)
    while len(patterns) < len(PATTERNS) + count:
        mutant = mutate(rng, rng.choice(PATTERNS))
        patterns[mutate(rng, mutant) if rng.random() < 0.2 else mutant] = None
    faults, counts = [], Counter()
    for number, (pattern, said) in enumerate(zip(patterns, prove(dagfold, patterns))):
        is_original = number < len(PATTERNS)
        counts[said["outcome"]] += not is_original
        if fault(pattern, said) or is_original and said["outcome"] != "proved":
            faults.append(f"{pattern}: {said}")
    print(f"{len(PATTERNS)} right patterns; of {count} mutants, {counts['proved']} proved, "
          f"{counts['refuted']} refuted, {counts['undecided']} undecided; {len(faults)} faults")
    assert not faults, "\n".join(faults)
    assert counts["proved"] >= count // 20 and counts["refuted"] >= count * 2 // 3
    assert counts["undecided"] <= count // 10


if __name__ == "__main__":
    main(*sys.argv[1:])
