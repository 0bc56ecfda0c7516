"""random_features.py DAGFOLD COMPILE: on random descriptions, dagfold and the generated C must
agree with a plain model, which uses sets and Python's own logic."""

import random
import sys
import tempfile
from pathlib import Path

from choosers import PRELUDE, Selector, listing, random_attributes


def random_condition(rng, names, depth=3):
    """As a dag, and in Python."""
    if not depth or rng.random() < 0.3:
        name = rng.choice(names)
        return name, f"('{name}' in on)"
    head = rng.choice(["all_of", "any_of", "not"])
    count = 1 if head == "not" else rng.randrange(4)
    parts = [random_condition(rng, names, depth - 1) for _ in range(count)]
    function = {"all_of": "all", "any_of": "any", "not": "not all"}[head]
    return (f"({head} {', '.join(dag for dag, _ in parts)})",
            f"({function}([{', '.join(code for _, code in parts)}]))")


def check(dagfold, compile_command, folder, seed):
    rng = random.Random(seed)
    names = [f"f{i}" for i in range(rng.randrange(3, 30))]
    text, closure = PRELUDE, {}
    for i, name in enumerate(names):
        implied = rng.sample(names[:i], min(i, rng.randrange(3)))
        closure[name] = {name}.union(*(closure[each] for each in implied))
        text += f'def {name} : SubtargetFeature<"{name}", "", [{", ".join(implied)}]>;\n'
    cpus = {cpu: rng.sample(names, 2) for cpu in ["big", "little", "generic"][:2 + seed % 2]}
    for cpu, features in cpus.items():
        text += f'def : Processor<"{cpu}", [{", ".join(features)}]>;\n'
    conditions = {f"P{i}": random_condition(rng, names) for i in range(40)}
    for name, (dag, _) in conditions.items():
        text += f"def {name} : FeaturePredicate<(all_of {dag})>;\n"
    path = folder / f"random{seed}.td"
    path.write_text(text + 'def Coded : Predicate<"host != 0">;\n')

    selector = Selector(dagfold, compile_command, [path], path)
    for trial in range(200):
        cpu, attributes = rng.choice(["", *cpus]), random_attributes(rng, names)
        on = set().union(*(closure[each] for each in cpus.get(cpu or "generic", [])))
        for word in filter(None, attributes.lower().split(",")):
            name = word.lstrip("+-")
            on = {f for f in on if name not in closure[f]} if word[0] == "-" else on | closure[name]
        expected = {name: "on" if eval(code, {"on": on}) else "off"
                    for name, (_, code) in conditions.items()} | {"Coded": "open"}
        case = seed, cpu, attributes
        assert selector.choose(cpu, attributes) == expected, case
        if trial < 10:
            assert listing(dagfold, [path], cpu, attributes)["predicate"] == expected, case
    assert selector.choose(None, None) == selector.choose("", ",,")
    assert selector.choose("BIG", "+f0") == "BIG"
    assert selector.choose("big", "+f0,-f,+f1") == "f,+f1"
    assert selector.choose("big", "+") == ""


with tempfile.TemporaryDirectory() as scratch:
    for each_seed in range(4):
        check(sys.argv[1], sys.argv[2], Path(scratch), each_seed)
