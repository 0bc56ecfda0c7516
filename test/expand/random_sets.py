"""random_sets.py DAGFOLD [COUNT [SEED]]: random sets of expansions, against a plain model.

A set is refused just if the model loops on some machine. Otherwise, on each machine, following the
ranked patterns ends, and selects just the nodes that the model can.
"""

import itertools
import json
import random
import subprocess
import sys
from pathlib import Path

NODES = ["sub", "sdiv", "udiv", "srem", "urem", "ssubsat"]
FEATURES = ["HasA", "HasB"]
MACHINES = [set(some) for count in range(3) for some in itertools.combinations(FEATURES, count)]
CASES = Path(__file__).with_name("cases")


def random_features(generator):
    return set(generator.sample(FEATURES, generator.choice([0, 0, 1, 1, 2])))


def random_set(generator):
    patterns = [(node, random_features(generator)) for node in NODES if generator.random() < 0.55]
    expansions = [(generator.choice(NODES), generator.choices(NODES, k=generator.randint(1, 2)),
                   random_features(generator), generator.random() < 0.5)
                  for _ in range(generator.randint(2, 7))]
    return patterns, expansions


def description(patterns, expansions):
    lines = ['include "Small.inc"']
    for node, features in patterns:
        lines.append(f"def : Two<{node}>, Requires<[{', '.join(sorted(features))}]>;")
    for node, made, features, is_optional in expansions:
        nodes = "$b"
        for each in made:
            nodes = f"({each} {nodes}, $a)" if nodes != "$b" else f"({each} $a, $b)"
        lines.append(f"def : Expand<({node} i32:$a, i32:$b), {nodes}>, "
                     f"Requires<[{', '.join(sorted(features))}]> "
                     f"{{ let IsOptional = {int(is_optional)}; }}")
    return "\n".join(lines) + "\n"


def selectable(patterns, expansions, machine):
    found = {node for node, features in patterns if features <= machine}
    for _ in NODES:
        found |= {node for node, made, features, _ in expansions
                  if features <= machine and set(made) <= found}
    return found


def model_loops(patterns, expansions, machine):
    ending = selectable(patterns, expansions, machine)
    steps = {node: made for node, made, features, is_optional in reversed(expansions)
             if features <= machine and not is_optional}
    for _ in NODES:
        ending |= {node for node in NODES if set(steps.get(node, [])) <= ending}
    return ending != set(NODES)


def operators(tree):
    inner = [name for operand in tree.get("operands", []) for name in operators(operand)]
    return inner + [tree["operator"]] if "operator" in tree else inner


def is_selected(entries, node, machine, depth=0):
    assert depth <= len(NODES), "the selection does not end"
    for entry in entries:
        pattern = entry["patterns"][0]
        if pattern["source"]["operator"] == node and set(pattern["requires"]) <= machine:
            made = operators(pattern["result"]) if "expansion" in entry else []
            return all([is_selected(entries, each, machine, depth + 1) for each in made])
    return False


def check(dagfold, patterns, expansions):
    """Returns whether the set is refused."""
    done = subprocess.run([dagfold, "-I", CASES, "--dump", "--format=json", "-"], text=True,
                          input=description(patterns, expansions), capture_output=True)
    loops = any(model_loops(patterns, expansions, machine) for machine in MACHINES)
    assert (done.returncode, "may loop" in done.stderr) == (int(loops), loops), done.stderr
    for machine in [] if loops else MACHINES:
        entries = json.loads(done.stdout)
        selected = {node for node in NODES if is_selected(entries, node, machine)}
        assert selected == selectable(patterns, expansions, machine), machine
    return loops


def main(dagfold, count="150", seed="1"):
    generator, refused = random.Random(int(seed)), 0
    for _ in range(int(count)):
        patterns, expansions = random_set(generator)
        try:
            refused += check(dagfold, patterns, expansions)
        except AssertionError:
            print(description(patterns, expansions))
            raise
    assert 0 < refused < int(count)


if __name__ == "__main__":
    main(*sys.argv[1:])
