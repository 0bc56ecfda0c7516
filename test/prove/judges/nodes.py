"""Checks what each node means to the solver against model.py.

usage: nodes.py DAGFOLD [COUNT [SEED]]

Each probe becomes a pattern that claims that its node gives $r. The saved query says for which
operands and $r that is wrong, and z3 shows that the model says the same, for every $r.
COUNT probes are sampled. With `all`, each is tried, on all values of up to two 8-bit operands.
"""

import itertools
import json
import math
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import model
from model import Partly, ones
from probes import PROBES, Either

HEAD = """include "dagfold/Target.td"
include "dagfold/Proofs.td"
def Judge : Target;
def : Booleans<1, -1>;
foreach count = [2, 4] in def v#count#i8 : VTVec<count, i8>;
foreach count = [2, 4] in def v#count#i1 : VTVec<count, i1>;
def low : SubRegIndex<8>;
def high : SubRegIndex<8, 8>;
def L : Register<"l">;
def H : Register<"h">;
def R : RegisterWithSubRegs<"r", [L, H]> { let SubRegIndices = [low, high]; }
class Op<dag results, dag operands, list<dag> pattern = []> : Instruction {
  let OutOperandList = results;
  let InOperandList = operands;
  let Pattern = pattern;
}
def SELECT_CC : SDNode<"ISD::SELECT_CC", SDTypeProfile<1, 5, []>>;
"""


def declarations():
    yield from HEAD.splitlines()
    for kind in sorted({kind for probe in PROBES for kind in (probe.result, *probe.operands)}):
        yield (f'def C{kind} : RegisterClass<"Judge", [{kind}], 8, '
               f'(add {"L, H" if kind == "i8" else "R"})>;')
    for opcode in model.TWO_RESULTS:
        yield f'def {opcode} : SDNode<"ISD::{opcode}", SDTIntBinHiLoOp>;'
    used = re.findall(r"\((\w+)_(\d)\b", " ".join(probe.text for probe in PROBES))
    for opcode, count in sorted(set(used)):
        yield f'def {opcode}_{count} : SDNode<"ISD::{opcode}", SDTypeProfile<1, {count}, []>>;'


def listed(form, kinds, names="abcd"):
    return ", ".join(form.format(kind=kind, name=name) for kind, name in zip(kinds, names))


def claim(number, probe):
    """The pattern, in one line. Its source names $r and the operands first, to fix their order."""
    kinds = [probe.result, *probe.operands[:1 if "load" in probe.text else None]]
    typed = listed("C{kind}:${name}", kinds, "rabcd")
    names = listed("${name}", kinds, "rabcd")
    text = re.sub(r"\$(\w)", lambda found: f"C{kinds[' abcd'.index(found[1])]}:{found[0]}",
                  probe.text.format(f"OWN{number}"))
    if not probe.needs:  # Two results take no cast.
        text = f"({probe.result} {text})"
    source, result = ("C" + probe.result + ":$r", text)[::1 if probe.in_result else -1]
    if "load" in probe.text:  # The result must read the same memory.
        result = f"(OWN{number} $r, $a)"
    return (probe.needs.format(f"OWN{number}") +
            f'def pick{number} : SDNode<"Judge::PICK{number}", SDTypeProfile<1, {len(kinds) + 1}, '
            f"[SDTCisSameAs<0, {len(kinds) + 1}>]>>; "
            f"def : Means<(pick{number} {names}, $x), ({probe.result} $x)>; "
            f"def PICK{number} : Op<(outs C{probe.result}:$o), (ins {typed}, C{probe.result}:$x)> "
            f"{{ dag Meaning = ({probe.result} $x); }} "
            f"def claim{number} : Pat<(pick{number} {typed}, {source}), "
            f"(PICK{number} {names}, {result})>;")


def expected(probe, operands):
    try:
        return probe.function(*operands)
    except model.Undefined:
        return [None] * probe.result.count


def is_number(lane):
    return isinstance(lane, int)


def is_nan(kind, lane):
    return kind.is_float and is_number(lane) and math.isnan(model.to_float(kind.lane, lane))


def is_any_nan(probe, lane):
    return re.match(r"\(F(ADD|SUB|MUL|DIV)", probe.text) and is_nan(probe.result, lane)


def draw(rng, kind):
    """Lanes that are random, small, or near an edge."""
    def lane():
        top = 1 << kind.width - 1
        if kind.is_float and rng.random() < 0.7:
            number = rng.choice([0.0, 1.0, 3.0, math.inf, math.nan, rng.uniform(0, 9)])
            near = model.from_float(kind.lane, number) + rng.choice([0, 0, 0, 1, -1])
            return near % top | rng.choice([0, top])
        edge = rng.choice([0, 0, top, kind.width, 1 << rng.randrange(kind.width)])
        return rng.choice([edge, edge - 1, edge + 1, 0, -1, rng.randrange(kind.width),
                           *[rng.getrandbits(kind.width)] * 3]) & ones(kind.width)
    return [lane() for _ in range(kind.count)]


def points(rng, probe, count):
    for _ in range(count):
        operands = [draw(rng, kind) for kind in probe.operands]
        if len(operands) > 1 and probe.operands[0] == probe.operands[1] and rng.random() < 0.15:
            operands[1] = operands[0]
        yield operands
    if probe.operands == [probe.result] * 2:
        kind = probe.result
        yield [[1 << kind.width - 1] * kind.count, [ones(kind.width)] * kind.count]


def sweeps(rng, probe, whole):
    """Operands, and the place of one that goes through all its 256 values."""
    if probe.operands == ["i8", "i8"] and whole:
        return [([[a], [0]], 1) for a in range(256)]
    return [(operands, place) for place, kind in enumerate(probe.operands) if kind == "i8"
            for operands in points(rng, probe, 4 if whole and len(probe.operands) > 1 else 1)]


def number_text(width, bits):
    return f"(_ bv{bits} {width})"


def table(entries, bit=7):
    """The entry that `swept` picks."""
    if len(set(entries)) == 1:
        return entries[0]
    half = len(entries) // 2
    return f"(ite bit{bit} {table(entries[half:], bit - 1)} {table(entries[:half], bit - 1)})"


def accepts(probe, lanes):
    """Whether $r will do. In a source, undefined bits may be chosen; in a result none will do."""
    kind, terms = probe.result, []
    for place, lane in enumerate(lanes):
        r, text = f"r{place}", lambda bits: number_text(kind.width, bits)
        if is_any_nan(probe, lane):
            terms.append(f"(bvugt (bvand {r} {text(ones(kind.width - 1))}) "
                         f"{text(model.from_float(kind.lane, math.inf))})")
        elif is_number(lane):
            terms.append(f"(= {r} {text(lane)})")
        elif probe.in_result or lane is None:
            terms.append("false" if probe.in_result else "true")
        elif isinstance(lane, Either):
            terms.append(f"(or (= {r} {text(lane[0])}) (= {r} {text(lane[1])}))")
        else:
            terms.append(f"(= (bvand {r} {text(lane.known)}) {text(lane.bits)})")
    return terms[0] if len(terms) == 1 else f"(and {' '.join(terms)})"


def live_lanes(rng, probe, count):
    """A query leaves out the lanes that do not count. The model says which those are."""
    lanes = [(place, lane) for place, kind in enumerate(probe.operands)
             for lane in range(kind.count)]
    if len(lanes) == count:
        return lanes

    def counts(place, lane, operands):
        changed = [list(each) for each in operands]
        changed[place][lane] ^= ones(probe.operands[place].width)
        return expected(probe, operands) != expected(probe, changed)
    return [each for each in lanes if any(counts(*each, point) for point in points(rng, probe, 50))]


def questions(rng, probe, query, whole):
    """A script, and for each of its check-sats the operands, their count and the right answer."""
    kind = probe.result
    sorts = dict(re.findall(r"\(declare-const (\w+) (.*)\)", query))
    inputs = re.search(r"\(get-value \((.*)\)\)", query)[1].split()
    body = query[query.index("(assert") + len("(assert"):query.index("(check-sat)")]
    results = [f"r{lane}" for lane in range(kind.count)]
    if "scalar_to_vector" in probe.text and len(inputs) == 2:
        results = results[:1]
    lanes = live_lanes(rng, probe, len(inputs) - len(results))
    assert len(lanes) + len(results) == len(inputs), f"{probe.text} has the inputs {inputs}"
    sums = [name for name in sorts if name.startswith("f")]
    unknowns = "".join(f"({name} {sorts[name]})" for name in sorts if name not in inputs + sums)
    if unknowns:
        body = f"(exists ({unknowns}) {body})"
    script = [f"(declare-const {name} {sorts[name]})" for name in sums]
    script += [f"(declare-const r{lane} (_ BitVec {kind.width}))" for lane in range(kind.count)]
    script += ["(declare-const swept (_ BitVec 8))"]
    script += [f"(define-fun bit{bit} () Bool (= ((_ extract {bit} {bit}) swept) #b1))"
               for bit in range(8)]
    parameters = " ".join(f"({name} {sorts[name]})" for name in inputs)
    script += [f"(define-fun wrong ({parameters}) Bool {body}"]
    is_quantified = unknowns or "forall" in body
    tactic = "bv" if is_quantified else "qffpbv" if sums else "(then simplify bit-blast sat)"
    answers = []

    def ask(operands, swept, count, form, answer):
        values = ["swept" if place == swept else
                  number_text(probe.operands[place].width, operands[place][lane])
                  for place, lane in lanes]
        values = [f"(= {value} #b1)" if sorts[name] == "Bool" else value
                  for name, value in zip(inputs, results + values)]
        assertion = form.replace("WRONG", f"(wrong {' '.join(values)})")
        script.append(f"(push) (assert {assertion}) (check-sat-using {tactic}) (pop)")
        answers.append((f"{operands}, sweeping operand {swept}", count, answer))

    for operands in points(rng, probe, 40 if whole else 6):
        value = expected(probe, operands)
        if sums:  # The query defines the bits of a sum by an equation, which has no negation.
            ask(operands, None, 1, f"(and WRONG {accepts(probe, value)})", "unsat")
            ask(operands, None, 0, "WRONG", "sat")
        else:
            ask(operands, None, 1, f"(= WRONG {accepts(probe, value)})", "unsat")
    for operands, place in sweeps(rng, probe, whole):
        rows = [accepts(probe, expected(probe, [*operands[:place], [n], *operands[place + 1:]]))
                for n in range(256)]
        ask(operands, place, 256, f"(= WRONG {table(rows)})", "unsat")
    return "\n".join(["(push)", *script, "(pop)"]), answers


def shows(probe, text, lanes):
    """Whether a value in a counterexample is right."""
    kind = probe.result

    def agrees(text, lane):
        if not is_number(lane):
            known = lane.known if isinstance(lane, Partly) else 0
            if known == ones(kind.width):
                return agrees(text, lane.bits)
            digits = text.removeprefix("0x")
            return not known or int(digits.replace("?", "0"), 16) == lane.bits
        shown, = parse(kind, text)
        return shown == lane or is_any_nan(probe, lane) and is_nan(kind, shown)
    return all(itertools.starmap(agrees, zip(text.strip("<>").split(", "), lanes, strict=True)))


def parse(kind, text):
    def lane(text):
        if kind.is_float and "0x" not in text:
            return model.from_float(kind.lane, float(text))
        return int(text.rpartition("(")[2].rstrip(")"), 0) & ones(kind.width)
    return [lane(each) for each in text.strip("<>").replace("?", "0").split(", ")]


def replay(rng, number, probe):
    """A wrong pattern whose counterexample has a step for each of some chosen operands."""
    if probe.in_result or re.search("POISON|bitconvert|load", probe.text):
        return "", []
    chosen = {str(operands): operands for operands in points(rng, probe, 10)
              if all(is_number(lane) and not is_any_nan(probe, lane)
                     for lane in expected(probe, operands))}
    meaning, inputs, result = probe.text, [], "$r"
    for name, kind in zip("abcd", probe.operands):
        inputs += [f"i{kind.width}imm:$x{name}{lane}" for lane in range(kind.count)]
        lanes = ", ".join(f"({kind.lane} (bitconvert (i{kind.width} $x{name}{lane})))"
                          for lane in range(kind.count))
        meaning = meaning.replace(
            "$" + name, f"({kind} (build_vector {lanes}))" if kind.is_vector else lanes)
    for operands in chosen.values():
        literals = [f"(i{kind.width} {model.signed(kind.width, lane)})"
                    for kind, lanes in zip(probe.operands, operands) for lane in lanes]
        result = f"(KEEP{number} {result}, (STEP{number} {', '.join(literals)}))"
    text = (f"def STEP{number} : Op<(outs C{probe.result}:$o), (ins {', '.join(inputs)})> "
            f"{{ dag Meaning = ({probe.result} {meaning}); }} "
            f"def KEEP{number} : Op<(outs Ci8:$o), (ins Ci8:$r, C{probe.result}:$x)> "
            "{ dag Meaning = (i8 $r); } "
            f"def replay{number} : Pat<(not Ci8:$r), {result}>;")
    return text if chosen else "", list(chosen.values())


def printed(probe, claimed, replayed, chosen):
    """Yields the type, the text and the model's lanes of each value in the counterexamples."""
    if not probe.in_result and "counterexample" in claimed:
        example = claimed["counterexample"]
        given = {each["name"]: each["value"] for each in example["inputs"]}
        if "memory" in given:
            given["$b"] = given["memory"]
        operands = [parse(kind, given["$" + name]) if "$" + name in given else [0] * kind.count
                    for kind, name in zip(probe.operands, "abcd")]
        yield operands, example["source"].removeprefix("gives ")
    if chosen:
        assert replayed["outcome"] == "refuted", replayed["reason"]
        steps = [step["value"] for step in replayed["counterexample"]["steps"]
                 if step["step"].startswith("(STEP")]
        yield from zip(chosen, steps, strict=True)


def judge(dagfold, probes, rng, whole, folder):
    replays = [replay(rng, number, probe) for number, probe in enumerate(probes)]
    lines = [*declarations(), *itertools.starmap(claim, enumerate(probes))]
    (folder / "nodes.td").write_text("\n".join(lines + [text for text, _ in replays]) + "\n")
    run = subprocess.run([dagfold, "--prove", "--format=json", "-j1", "--save-queries=.",
                          "nodes.td"], cwd=folder, capture_output=True, text=True)
    assert run.stdout, run.stderr
    report = {each["name"]: each for each in json.loads(run.stdout)["definitions"]}
    faults, inputs, values = [], 0, 0
    for number, probe in enumerate(probes):
        claimed = report[f"claim{number}"]
        title = f"{probe.needs}{probe.text} from {probe.operands} to {probe.result}"
        assert claimed["outcome"] != "proved" and claimed["queries"], (title, claimed)
        query = (folder / f"{claimed['queries'][0]}.smt2").read_text()
        script, answers = questions(rng, probe, query, whole)
        said = subprocess.run(["z3", "-in"], input=script, capture_output=True, text=True).stdout
        assert len(said.splitlines()) == len(answers), (title, said)
        inputs += sum(count for _, count, _ in answers)
        faults += [f"{title}: z3 says {got} for {where}"
                   for got, (where, _, answer) in zip(said.split(), answers) if got != answer][:1]
        for operands, text in printed(probe, claimed, report.get(f"replay{number}"),
                                      replays[number][1]):
            values += 1
            if not shows(probe, text, expected(probe, operands)):
                faults.append(f"{title}: a counterexample has {text} for {operands}")
    return faults, inputs, values


def main(dagfold, count="60", seed="1"):
    rng = random.Random(int(seed))
    probes = PROBES if count == "all" else rng.sample(PROBES, min(int(count), len(PROBES)))
    with tempfile.TemporaryDirectory() as folder:
        faults, inputs, values = judge(Path(dagfold).resolve(), probes, rng, count == "all",
                                       Path(folder))
    print(f"{len(probes)} probes, {inputs} inputs, {values} printed values, {len(faults)} faults")
    assert not faults, "\n".join(faults)
    assert inputs >= 6 * len(probes) and values >= 3 * len(probes)


if __name__ == "__main__":
    main(*sys.argv[1:])
