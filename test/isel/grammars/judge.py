"""Hold generated selectors, --explain and --check against model.py, on random grammars.

usage: judge.py DAGFOLD CC COUNT [FIRST_SEED]

Each seed is a description with a few grammars. After a fault, its files are kept.
"""

import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from generator import TRAITS, Generator, random_graph
from grammar import FEATURES, Apply, Use, description
from model import UNCOVERED, Documented, Search, Unsettled

HERE = Path(__file__).resolve().parent
GRAPHS, QUESTIONS = 60, 8  # for each grammar
NO_PATTERN = "status 1 after 0 builds"


class Fault(Exception):
    pass


def run(command, text=None):
    done = subprocess.run(command, input=text, text=True, capture_output=True, timeout=100)
    if done.returncode:
        raise Fault(f"{shlex.join(map(str, command))}\nends with {done.returncode}:\n"
                    f"{done.stderr[:2000]}")
    return done.stdout


def node_name(node):
    return f"$v{node.id}"


def operand_text(operand, text_of_node=node_name):
    if isinstance(operand, tuple):
        inner = ", ".join(operand_text(each, text_of_node) for each in operand[1:])
        return f"({' '.join([operand[0], inner]).strip()})"
    if isinstance(operand, int):
        return str(operand)
    return text_of_node(operand) if operand else "zero_reg"


def printed(cover):
    """As host.c prints it."""
    return f"{operand_text(cover.operands[0])} loads {sum(1 << n.id for n in cover.loads):x}"


def graph_text(features, nodes):
    lines = [f"{sum(1 << n for n in features)} {len(nodes)}"]
    for node in nodes:
        opcode = {"value": "none", "constant": "imm"}.get(node.kind) or node.operation.name
        fields = [opcode, node.type, node.value, node.marks, int(node.is_pinned), node.uses,
                  len(node.operands), *(operand.id for operand in node.operands)]
        lines.append(" ".join(map(str, fields)))
    return "\n".join(lines) + "\n"


def question(node):
    if node.kind == "value":
        return f"{node.type}:{node_name(node)}"
    if node.kind == "constant":
        return f"({node.type} {node.value})"
    return f"({node.type} ({node.operation.name} {', '.join(map(question, node.operands))}))"


def explained(node):
    """As --explain prints it."""
    if node.kind == "operation":
        return f"({node.operation.name} {', '.join(map(explained, node.operands))})"
    return node_name(node) if node.kind == "value" else str(node.value)


class Trial:
    def __init__(self, dagfold, seed, folder, counts):
        self.random = random = Random(seed)
        self.folder, self.counts = folder, counts
        self.is_cheapest = seed % 3 != 2
        self.traits = {trait for trait in TRAITS if random.random() < 0.5}
        if seed % 2:
            self.traits -= {"recursion", "loads"}
        if seed % 4 != 3 or not self.is_cheapest:
            self.traits.add("nonterminals")
        generator = Generator(random, self.traits, self.is_cheapest)
        self.families = [generator.family(i == 0) for i in range(random.choice([1, 2, 4, 6]))]
        self.patterns = {}  # by the operation at the root; None for a constant
        for family in self.families:
            for each in (each for each in family.definitions if not each.goal):
                roots = ([each.source.operation] if isinstance(each.source, Apply)
                         else [None, *family.operations] if isinstance(each.source, Use)
                         else [None])
                for root in roots:
                    self.patterns.setdefault(root, []).append(each)
        (folder / "grammars.td").write_text(description(self.families, random.random() < 0.3))
        self.command = [dagfold, "-I", HERE, folder / "grammars.td"]
        self.command += ["--cover=cheapest"] * self.is_cheapest
        self.dead = set()

    def find_dead(self):
        report = json.loads(run([*self.command, "--check=all,-order", "--format=json"]))
        self.dead = {finding["name"] for finding in report["findings"] if "other" in finding
                     or finding["kind"] in ("unmatchable", "unused-nonterminal")}
        self.counts["findings"] += len(self.dead)

    def is_dead(self, cover):
        return any(f"D{each.order}" in self.dead or (each.goal and each.goal.name in self.dead)
                   for each in cover.definitions)

    def random_features(self):
        return {n for n in range(FEATURES) if self.random.random() < 0.7}

    def searches(self, features):
        return (kind(self.patterns, features, self.is_cheapest) for kind in (Documented, Search))

    def judge_node(self, node, answer, documented, exhaustive):
        """Without `exhaustive`, the cover need not be the cheapest."""
        covers = documented.covers(node) if node.kind != "value" else ()
        allowed = {printed(cover) for cover in covers} or {NO_PATTERN}
        if answer not in allowed:
            raise Fault(f"for {node_name(node)} the selector gives\n  {answer}\nand not\n  "
                        + "\n  ".join(sorted(allowed)))
        chosen = [cover for cover in covers if printed(cover) == answer]
        if chosen and all(map(self.is_dead, chosen)):
            raise Fault(f"for {node_name(node)}, {answer} needs what --check calls dead")
        self.counts["selections" if chosen else "nodes with no pattern"] += 1
        self.counts["selections with rules"] += any(len(each.definitions) > 1 for each in chosen)
        self.counts["selections with folded loads"] += any(each.loads - {node} for each in chosen)
        if chosen and exhaustive and exhaustive.label(node) < UNCOVERED:
            totals = [(exhaustive.total(cover, node, node), printed(cover))
                      for cover in exhaustive.covers(node)]
            if (exhaustive.label(node), answer) not in totals:
                raise Fault(f"for {node_name(node)}, {answer} is dearer than {min(totals)}")
            self.counts["cheapest of several on a tree"] += min(totals)[0] < max(totals)[0]

    def judge_graph(self, features, nodes, answers):
        documented, exhaustive = self.searches(features)
        is_exact = (self.is_cheapest and all(family.is_exact for family in self.families)
                    and all(node.uses <= 1 for node in nodes))
        for node in reversed(nodes):
            try:
                self.judge_node(node, next(answers), documented, is_exact and exhaustive)
            except Unsettled:
                self.counts["unsettled"] += 1
            except Fault as fault:
                raise Fault(f"{fault}\nin this input to the host:\n{graph_text(features, nodes)}")

    def judge_selector(self, compiler, host):
        run([*self.command, "--gen-isel", "--prefix=t", "-o", self.folder / "selector.c"])
        form = ["-DDAGFOLD_TABLES_ONLY"] * (self.random.random() < 0.5)
        run([*compiler, *form, self.folder / "selector.c", host, "-o", self.folder / "host"])
        graphs = [(self.random_features(), random_graph(self.random, family, i % 2))
                  for family in self.families for i in range(GRAPHS)]
        output = run([self.folder / "host"], "".join(graph_text(*graph) for graph in graphs))
        answers = iter(output.splitlines())
        for features, nodes in graphs:
            self.judge_graph(features, nodes, answers)

    def judge_answer(self, features, root, answer):
        documented, _ = self.searches(features)
        covers = documented.covers(root)
        allowed = {f"selects {operand_text(cover.operands[0], explained)}" for cover in covers}
        outcome = answer.splitlines()[1].split("  [")[0].strip()
        if outcome.startswith("if ") and "marks" in self.traits:
            return
        if outcome not in (allowed or {"no pattern matches", "no pattern has this at its root"}):
            raise Fault(f"--explain '{question(root)}' gives\n{answer}\nand not {allowed}")
        if covers and self.is_cheapest and documented.label(root) < UNCOVERED:
            cost = re.search(r"^ +cost (\d+)", answer, re.M)
            if "marks" not in self.traits and int(cost[1]) != documented.label(root):
                raise Fault(f"--explain '{question(root)}' gives\n{answer}\n"
                            f"and not the cost {documented.label(root)}")
        self.counts["explanations"] += 1

    def judge_explanations(self):
        """It cannot know a node's marks, and takes them to be set for the sake of costs."""
        features = self.random_features()
        settings = ",".join(f"{'' if n in features else '-'}F{n}" for n in range(FEATURES))
        for family in self.families:
            for _ in range(QUESTIONS):
                nodes = random_graph(self.random, family, False, True)
                for node in nodes:
                    node.marks = -1
                answer = run([*self.command, f"--features={settings}", "--explain",
                              question(nodes[-1])])
                try:
                    self.judge_answer(features, nodes[-1], answer)
                except Unsettled:
                    self.counts["unsettled"] += 1


def judge_seeds(dagfold, compiler, host, seeds):
    counts = Counter()
    for seed in seeds:
        folder = Path(tempfile.mkdtemp(prefix="grammars-"))
        trial = Trial(Path(dagfold).resolve(), seed, folder, counts)
        try:
            trial.find_dead()
            trial.judge_selector(compiler, host)
            trial.judge_explanations()
        except Fault as fault:
            print(f"seed {seed}, {shlex.join(map(str, trial.command))}:\n{fault}")
            return 1
        counts["grammars"] += len(trial.families)
        shutil.rmtree(folder)
    print(", ".join(f"{number} {what}" for what, number in counts.items()))
    if counts["unsettled"] * 10 > counts["selections"]:
        print("too much is left unjudged")
        return 1
    return 0


def main(dagfold, compiler, count, first=0):
    compiler = [*shlex.split(compiler), "-std=c99", "-Wall", "-Werror"]
    with tempfile.TemporaryDirectory() as folder:
        host = Path(folder) / "host.o"
        run([*compiler, "-I", HERE.parents[2], "-c", HERE / "host.c", "-o", host])
        return judge_seeds(dagfold, compiler, host, range(int(first), int(first) + int(count)))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
