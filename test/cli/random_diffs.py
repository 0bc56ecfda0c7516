"""Judge --diff on seeded random edits.

usage: random_diffs.py DAGFOLD [ROUNDS] [FIRST_SEED]

The judge reads --print-records, --dump and --check for each tree alone, spells anonymous records
out in place, and compares every pair of patterns. --diff must report just what the judge finds.
"""

import functools
import hashlib
import itertools
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

DAGFOLD = str(Path(sys.argv[1]).resolve())
NUMBERED = re.compile(r"anonymous_\d+")
MOST_RIVALS = 8
seen = Counter()

LIBRARY = """\
class Base<int n = 1> { int Size = n; string Text = "t1"; bits<4> Code = n; }
class Mark { bit Marked = 1; }
class Leaf<int n> { int Value = n; }
class Pair<Leaf a, list<Leaf> b> { Leaf First = a; list<Leaf> Rest = b; }
class Twice<int n> { int ret = !mul(n, 2); }
class Holder<Pair p> : Base<2> { Pair Held = p; string Own = NAME; }
class Coded<int n> { bits<2> reg; field bits<4> Inst; let Inst{3-2} = n; let Inst{1-0} = reg; }
class Selfish<int n> { int Id = n; list<Selfish> Me = [!cast<Selfish>(NAME)]; }
class Unused<int n, string s = "t2"> { string Both = s # !if(!lt(n, 3), "t0", "t1"); }
def op1;
def op2;
multiclass Family<int n> {
  def _a : Base<n>;
  def _b : Base<3> { Base Sibling = !cast<Base>(NAME # "_a"); }
  def : Holder<Pair<Leaf<n>, []>>;
}
""".splitlines()


def run(folder, *arguments, may_fail=False):
    done = subprocess.run([DAGFOLD, "a.td", *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0 or (may_fail and done.returncode == 1), done.stderr
    return None if done.returncode else done.stdout


def write(folder, lines):
    Path(folder, "a.td").write_text("\n".join(lines) + "\n")


def changes(*arguments):
    report = json.loads(run("new", "--diff=../old", "--format=json", *arguments))
    return [change for group in report["groups"] for change in group["changes"]]


# Records


def statement(chance, name):
    def n():
        return chance.randrange(4)

    pair = f"Pair<Leaf<{n()}>, [{', '.join(f'Leaf<{n()}>' for _ in range(n()))}]>"
    head = chance.choice([name, name, ""])
    return chance.choice([
        f"def {head} : Base<{n()}>, Mark;",
        f'let Text = "t{n()}" in def {head} : Base;',
        f"def {head} : Holder<{pair}>;",
        f"def {head} : Coded<{n()}>;",
        f"def {head} : Selfish<{n()}>;",
        f"def {head} {{ int Count = Twice<{n()}>.ret; list<int> Row = [{n()}, {n()}]; }}",
        f"def {head} {{ dag Tree = (op1 {pair}:$x{n()}, (op2 {n()}, ?:$y)); }}",
        f'def {head} {{ string Named = "of " # !cast<string>(Leaf<{n()}>); code C = [{{t1}}]; }}',
        f"defm {head} : Family<{n()}>;",
        f"foreach i = 0...{n()} in def {head and head + '_#i'} : Base<i>;",
    ])  # fmt: skip


SWAPS = [("op1", "op2"), ("int ", "bits<5> "), (", Mark", ""), ("Base<1>, Mark", "Mark, Base<1>"),
         ("field ", ""), ("; }", "; int More = 0; }"), ("[{t1}]", '"t1"'), ("Rest", "Tail"),
         ("def D", "def E"), ("defm D", "defm E"), ("$y", "$z"), ("!mul", "!add")]  # fmt: skip


def mutate(chance, line):
    swaps = [swap for swap in SWAPS if swap[0] in line]
    digits = [found.start() for found in re.finditer(r"(?<![D\d])\d", line)]
    if swaps and (not digits or chance.random() < 0.3):
        return line.replace(*chance.choice(swaps), 1)
    at = chance.choice(digits) if digits else len(line)
    return line[:at] + (str(chance.randrange(4)) if digits else "") + line[at + 1:]


def read_records(listing):
    """By kind and name: its heading and fields, with a digest for each anonymous name."""
    blocks = re.findall(r"^(class|def) (\w+)(.*)\n((?:  .*\n)*)}", listing, re.M)
    texts = {name: heading + "".join(sorted(body.splitlines(True)))
             for kind, name, heading, body in blocks if kind == "def"}  # fmt: skip

    @functools.cache
    def digest(name):
        text = NUMBERED.sub("N", name) + spell(texts.get(name, ""), name)
        return hashlib.sha1(text.encode()).hexdigest()

    def spell(text, own):
        def replace(found):
            is_text = found[1] and not NUMBERED.fullmatch(found[2])
            if is_text or found[2] == own:
                return found[1] + NUMBERED.sub("N", found[2])
            return found[1] + digest(found[2])

        return re.sub(r'("?)(anonymous_\d+\w*)', replace, text)

    return {(kind, name): (heading, {re.search(r"(\w+) = ", line)[1]: spell(line, name)
                                     for line in body.splitlines()})
            for kind, name, heading, body in blocks}  # fmt: skip


def contents(records, keys):
    return Counter((NUMBERED.sub("N", key[1]), records[key][0], *sorted(records[key][1].items()))
                   for key in keys)  # fmt: skip


def differences(old, new):
    """Of named records: (kind, name, what), where that is a field, its heading, or the whole."""
    found = set()
    for key in {*old, *new}:
        if NUMBERED.search(key[1]):
            continue
        if key not in old or key not in new:
            found.add((*key, "added" if key in new else "removed"))
            continue
        (heading, fields), (new_heading, new_fields) = old[key], new[key]
        found |= {(*key, "heading")} if heading != new_heading else set()
        found |= {(*key, f) for f in {*fields, *new_fields} if fields.get(f) != new_fields.get(f)}
    return found


def named_claims(reported):
    claims = set()
    for change in reported:
        kind, name = change["kind"], change.get("new", change.get("old"))["name"]
        if kind == "renamed":
            claims |= {("def", change["old"]["name"], "removed"), ("def", name, "added")}
        elif not NUMBERED.search(name):
            what = "heading" if kind in ("superclasses", "parameters") else kind
            claims.add((change["record"], name, change.get("field", what)))
    return claims


def judge_records(old, new):
    reported, in_full = changes(), changes("--name=*")
    assert named_claims(reported) == named_claims(in_full) == differences(old, new)
    assert bool(reported) == (contents(old, old) != contents(new, new))
    # The records that it does not speak of are the same, and each that it does has changed.
    rests = []
    for side, tree in ("old", old), ("new", new):
        named = {(change["record"], change[side]["name"]) for change in in_full if side in change}
        rests.append(contents(tree, {*tree} - named))
    assert rests[0] == rests[1] == contents(old, old) & contents(new, new)
    text = run("new", "--diff=../old")
    assert (text == "no change in meaning\n") == (not reported), text
    seen.update(change["kind"] for change in reported)


def try_records(chance):
    library, body = list(LIBRARY), [statement(chance, f"D{i}") for i in range(14)]
    write("old", library + body)
    old = read_records(run("old"))
    chance.shuffle(body)
    write("new", ["// A comment.", *library, "", *body])
    assert not changes()
    for number in range(chance.choice([1, 1, 1, 2, 5])):
        at, dice = chance.randrange(len(body)), chance.random()
        if dice < 0.15:
            body.insert(at, chance.choice([statement(chance, f"N{number}"), body[at]]))
        elif dice < 0.3:
            del body[at]
        elif dice < 0.7:
            body[at] = mutate(chance, body[at])
        else:
            at = chance.randrange(len(library))
            library[at] = mutate(chance, library[at])
    write("new", library + body)
    listing = run("new", may_fail=True)
    if listing:
        judge_records(old, read_records(listing))


# Patterns

MACHINE = """\
include "dagfold/Target.td"
def R0 : Register<"r0">;
def GPR : RegisterClass<"T", [i32], 32, (add R0)>;
def HasA : Predicate<"a">;
def HasB : Predicate<"b">;
foreach i = 0...99 in def I#i : Instruction {
  let OutOperandList = (outs GPR:$d);
  let InOperandList = (ins variable_ops);
}
""".splitlines()


def pattern(chance, number):
    names = iter("abcd")

    def operand(depth, may_be_constant):
        if depth and chance.random() < 0.35:
            return node(depth - 1)
        is_constant = may_be_constant and chance.random() < 0.5
        return f"(i32 {chance.randrange(2)})" if is_constant else f"GPR:${next(names)}"

    def node(depth):
        operator = chance.choice(["add", "sub", "sub"])
        return f"({operator} {operand(depth, False)}, {operand(depth, True)})"

    lets = f"let AddedComplexity = {chance.choice([0, 0, 0, 2, 3])} in"
    requires = chance.choice(["", "", ", Requires<[HasA]>", ", Requires<[HasB]>"])
    source = node(1)
    inputs = ", ".join(re.findall(r"\$\w", source))
    return f"{lets} def : Pat<{source}, (I{number} {inputs})>{requires};"


def overlap(a, b):
    if "GPR" in (a.get("leaf"), b.get("leaf")):
        return True
    if "value" in a or "value" in b:
        return a.get("value") == b.get("value")
    return a["operator"] == b["operator"] and all(map(overlap, a["operands"], b["operands"]))


def read_patterns(folder):
    """By the text of source and result, which is unique: its rank, tree and the rest."""
    listing = re.findall(r"Src: (.*) - Complexity = (\d+)\nDst: (.*)(?:\nRequires: (.*))?",
                         run(folder, "--print-patterns"))  # fmt: skip
    dumped = json.loads(run(folder, "--dump", "--format=json"))
    trees = sorted((each["rank"], each["source"]) for entry in dumped for each in entry["patterns"])
    patterns = {(source, result): (rank, tree, (complexity, condition))
                for (source, complexity, result, condition), (rank, tree) in zip(listing, trees)}
    assert len(patterns) == len(listing) == len(trees)
    return patterns


def key_of(side):
    return side["source"], side["result"]


def judge_patterns(old, new):
    reported = changes()
    same = {key for key in {*old} & {*new} if old[key][2] == new[key][2]}
    for side, tree in ("old", old), ("new", new):
        claimed = {key_of(c[side]) for c in reported
                   if c["kind"].startswith("pattern") and "source" in c.get(side, {})}  # fmt: skip
        assert claimed == {*tree} - same
    # A pattern that it takes for another, rewritten, has the old place of that one.
    rewritten = {key_of(c[side]) for c in reported for side in ("old", "new")
                 if c["kind"] == "pattern" and key_of(c["old"]) != key_of(c["new"])}  # fmt: skip
    kept = sorted({*old} & {*new} - rewritten)
    swapped = {frozenset((a, b)) for a, b in itertools.combinations(kept, 2)
               if (old[a][0] < old[b][0]) != (new[a][0] < new[b][0])
               and overlap(new[a][1], new[b][1])}  # fmt: skip
    orders = [(key_of(c["new"]), key_of(c.get("before") or c["after"]), "before" in c)
              for c in reported if c["kind"] == "order"]  # fmt: skip
    for own, rival, wins in orders:
        assert wins == (new[own][0] < new[rival][0])
        assert own in rewritten or rival in rewritten or frozenset((own, rival)) in swapped
    for change in reported:
        if change["kind"] == "pattern-added":
            rank, tree, _ = new[key_of(change["new"])]
            # Each definition has an instruction of its own.
            rivals = [key for key in new if new[key][0] < rank and overlap(tree, new[key][1])
                      and key[1].split(":")[0] != change["new"]["result"].split(":")[0]]
            nearest = max(rivals, key=lambda key: new[key][0], default=None)
            assert nearest == (key_of(change["after"]) if "after" in change else None)
    counts = Counter(key for order in orders for key in order[:2])
    for pair in swapped - {frozenset(order[:2]) for order in orders}:
        assert max(counts[key] for key in pair) >= MOST_RIVALS, pair
    seen.update(change["kind"] for change in reported)
    seen["harmless moves"] += not reported and any(old[key][0] != new[key][0] for key in same)


def findings(folder, lines, *arguments):
    report = json.loads(run(folder, "--check=all", "--format=json", *arguments))
    return {(each["kind"], lines[each["line"] - 1]) for each in report["findings"]}


def try_patterns(chance):
    body = [pattern(chance, number) for number in range(10)]
    before = MACHINE + body
    write("old", before)
    is_edited = False
    for number in range(chance.choice([1, 1, 2, 4])):
        line, dice = body.pop(chance.randrange(len(body))), chance.random()
        if dice < 0.15:
            continue
        if dice < 0.3:
            body.insert(chance.randrange(len(body)), pattern(chance, 50 + number))
        elif dice < 0.55:
            is_edited = True
            line = line.replace(*chance.choice([("= 0", "= 3"), ("= 2", "= 0"), ("HasA", "HasB"),
                                                ("add", "sub"), ("i32 0", "i32 1")]), 1)
        body.insert(chance.randrange(len(body) + 1), line)
    after = MACHINE + body
    write("new", after)
    judge_patterns(read_patterns("old"), read_patterns("new"))
    known, all_now = findings("old", before), findings("new", after)
    fresh = findings("new", after, "--diff=../old")
    # An edited definition may keep its old finding.
    assert fresh <= all_now - known
    assert all(is_edited and line not in before for _, line in all_now - known - fresh)
    seen.update({"new findings": len(fresh), "known findings": len(all_now & known)})


def main(rounds=60, first_seed=0):
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for tree in "old", "new":
            os.mkdir(tree)
        for seed, attempt in itertools.product(range(first_seed, first_seed + rounds),
                                               [try_records, try_patterns]):  # fmt: skip
            try:
                attempt(random.Random(seed))
            except AssertionError:
                print(f"seed {seed}:", *(Path(tree, "a.td").read_text() for tree in ("old", "new")),
                      run("new", "--diff=../old", may_fail=True), sep="\n\n")  # fmt: skip
                raise
        os.chdir(Path(folder).parent)
    print(dict(seen))
    for kind in ("added", "removed", "field", "pattern", "pattern-added", "pattern-removed",
                 "order", "harmless moves", "new findings", "known findings"):  # fmt: skip
        assert seen[kind], f"no round had {kind}"


if __name__ == "__main__":
    main(*map(int, sys.argv[2:]))
