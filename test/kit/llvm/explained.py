"""Hold --explain against llc: usage: explained.py DAGFOLD COUNT [TARGET]...

For COUNT random expressions on each target, the instructions that llc selects must be among the
outcomes, with the same registers and immediates, at the root and at each operand that is left to
be selected. Two kinds of expression are counted apart, and others are made in their place:

- Those that llc rewrites first. To see that, the expression feeds a node that llc cannot select
  without a certain feature, so that it prints the DAG as its selector gets it. That message is
  pasted into --explain, and the answer is judged in the same way.
- Those of which llc selects an operation in C++. IN_CXX lists what this may account for.

DAGFOLD_CORPUS should have the descriptions of llc's own version. DAGFOLD_LLC names another llc.
"""

import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, namedtuple
from pathlib import Path

# `sink` is IR that passes %value and %v0 to one instruction, and gives %out of the type `result`.
# It cannot be selected without the feature `gate`.
Target = namedtuple("Target", "triple cpu feature_sets types gate result sink")
PMULL = "%out = call <16 x i8> @llvm.aarch64.neon.pmull64(i64 %wide, i64 %wide)"
TARGETS = {
    "RISCV": Target(
        "riscv64", "generic-rv64", ["+m", "+m,+zba,+zbb,+zbs", "+m,+zbb,+zicond"], ["i64"], "+zbc",
        "i64", {"i64": ["%out = call i64 @llvm.riscv.clmul.i64(i64 %value, i64 %v0)"]}),
    "AArch64": Target(
        "aarch64", "generic", ["+neon", "+neon,+cssc"], ["i64", "i32"], "+aes", "<16 x i8>",
        {"i64": ["%wide = call i64 @llvm.aarch64.sdiv.i64(i64 %value, i64 %v0)", PMULL],
         "i32": ["%narrow = call i32 @llvm.aarch64.sdiv.i32(i32 %value, i32 %v0)",
                 "%wide = zext i32 %narrow to i64", PMULL]}),
}

# By the names of a node and of an operand: what the target's Select function may make of the node
# before any pattern is tried. These are masks that become or pass shifts, and bit fields.
IN_CXX = {
    "RISCV": {"and shl": "SLLI SRLI SLLI_UW", "and srl": "SLLI SRLI SRLIW SLLI_UW",
              "and sra": "SLLI SRLI", "shl and": "SLLI", "srl and": "SRLI SRLIW BEXTI",
              "mul and": "MULHU", "or shl": "SLLI", "xor shl": "SLLI"},
    "AArch64": {"and srl": "UBFMWri UBFMXri", "and shl": "UBFMWri UBFMXri",
                "srl and": "UBFMWri UBFMXri", "srl shl": "UBFMWri UBFMXri",
                "sra shl": "SBFMWri SBFMXri", "or and": "BFMWri BFMXri",
                "or shl": "BFMWri BFMXri ORRWrs ORRXrs", "or srl": "BFMWri BFMXri ORRWrs ORRXrs",
                "srl truncate": "EXTRACT_SUBREG"},
}

IR_NAMES = {"srl": "lshr", "sra": "ashr"}
INTRINSICS = {"smin", "smax", "umin", "umax", "ctpop", "bswap", "bitreverse"}
BINARY = 3 * ["add", "sub", "and", "or", "xor"] + ["mul", "mul", "sdiv", "udiv", "smin", "umax"]


def make_constant(rng, bits):
    power = 1 << rng.randrange(bits)
    value = rng.choice([
        rng.randint(-40, 40), rng.randint(-2100, 2100), rng.randint(-4200, 4200), -1, power, ~power,
        power - 1, power | 1 << rng.randrange(bits), rng.randint(-4095, 4095) << rng.randrange(13),
        rng.choice([2047, 2048, -2048, -2049, 4094, 4095, 4096, -4096, -4097, 65535])])
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def make_expression(rng, bits, depth, names):
    """A name, an integer, or a tuple of an operation and its operands."""
    def operand():
        return make_expression(rng, bits, depth - 1, names) if depth and rng.random() < .6 \
            else next(names)
    kind = rng.random()
    if kind < .06:
        return rng.choice(["ctpop", "bswap", "bitreverse"]), operand()
    if kind < .3:
        is_constant = bits < 64 or rng.random() < .75
        amount = rng.randint(1, rng.choice([4, bits - 1])) if is_constant else next(names)
        return rng.choice(["shl", "shl", "srl", "sra"]), operand(), amount
    return rng.choice(BINARY), operand(), \
        make_constant(rng, bits) if rng.random() < .45 else operand()


def as_dag(tree, kind):
    if not isinstance(tree, tuple):
        return f"{kind}:$v{tree[1:]}" if isinstance(tree, str) else f"({kind} {tree})"
    # Both targets have amounts of 64 bits.
    kinds = [kind, "i64" if tree[0] in ("shl", "srl", "sra") else kind]
    return f"({kind} ({tree[0]} {', '.join(map(as_dag, tree[1:], kinds))}))"


def as_function(name, case, target):
    kind, lines = case.kind, []

    def emit(tree):
        if not isinstance(tree, tuple):
            return f"%v{tree[1:]}" if isinstance(tree, str) else str(tree)
        operands = [emit(operand) for operand in tree[1:]]
        typed = ", ".join(f"{kind} {operand}" for operand in operands)
        lines.append(f"%t{len(lines)} = " + (
            f"call {kind} @llvm.{tree[0]}.{kind}({typed})" if tree[0] in INTRINSICS
            else f"{IR_NAMES.get(tree[0], tree[0])} {kind} {', '.join(operands)}"))
        return f"%t{len(lines) - 1}"

    value = emit(case.tree)
    lines += [line.replace("%value", value) for line in target.sink[kind]]
    parameters = ", ".join(f"{kind} %v{n}" for n in range(1 + str(case.tree).count("%")))
    return "\n".join([f"define {target.result} @{name}({parameters}) {{", *lines,
                      f"ret {target.result} %out", "}", ""])


class Case:
    """Its names are %1, %2 and so on, as llc numbers the registers of the parameters."""

    def __init__(self, seed, target):
        rng = random.Random(seed)
        self.seed, self.features = seed, rng.choice(target.feature_sets)
        self.kind = rng.choice(target.types)
        names = (f"%{n}" for n in range(1, 100))
        self.tree = make_expression(rng, int(self.kind[1:]), rng.choice([0, 1, 1, 2]), names)
        self.question, self.is_rewritten = None, True


def run_llc(llc, target, features, ir):
    command = [llc, f"-mtriple={target.triple}", f"-mcpu={target.cpu}", f"-mattr={features}", "-O2",
               "-stop-before=finalize-isel", "-o", "-"]
    return subprocess.run(command, input=ir, text=True, capture_output=True,
                          env=os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"})


def choose_question(llc, target, case):
    """The expression if llc's selector sees just that, or else the dump of what it sees,
    unless no operation is left or llc has cut the dump short."""
    said = run_llc(llc, target, case.features, as_function("f", case, target)).stderr
    lines = {label: (line, name, rest) for line, label, name, rest
             in re.findall(r"((0x\w+): \S+ = (\S+) ?(.*))", said)}

    def operands(label):
        return re.findall(r"0x\w+|\w+:\w+(?:<[^>]*>)?(?: %\d+)?", lines[label][2])

    def tree_of(operand):
        if operand not in lines:
            constant = re.fullmatch(r"Constant:\w+<(.*)>", operand)
            return int(constant[1]) if constant else operand
        if lines[operand][1] == "CopyFromReg":
            return operands(operand)[1].split()[-1]
        return (lines[operand][1], *map(tree_of, operands(operand)))

    values = [operands(label)[-2] for label in lines if tree_of(label)[-1] == "%0"]
    assert len(values) == 1, said
    case.is_rewritten = tree_of(values[0]) != case.tree
    if not case.is_rewritten:
        case.question = as_dag(case.tree, case.kind)
    elif isinstance(tree_of(values[0]), tuple) and "'0x" not in str(tree_of(values[0])):
        case.question = "\n".join(["Cannot select: " + lines[values[0]][0],
                                   *(line for line, _, _ in lines.values())])


def selected_tree(mir):
    """The instructions under the sink, as tuples of an opcode and operands."""
    values = {}
    for result, opcode, rest in re.findall(r"^    (%\d+)\S* = (?:[a-z]+ )*(\w+) ?(.*)$", mir, re.M):
        words = [word.split()[-1].replace("%subreg.", "") for word in rest.split(", ")
                 if word and not word.startswith("implicit")]
        operands = [values.get(word, word.lstrip("$")) for word in words]
        if operands[-1:] == ["%0"] and len(operands) == 2:
            return operands[0]
        if opcode != "COPY":
            values[result] = (opcode, *operands)
        elif "." in words[0]:
            whole, part = words[0].split(".")
            values[result] = ("EXTRACT_SUBREG", values.get(whole, whole), part)
        elif not words[0].startswith("$") or words[0] in ("$x0", "$xzr", "$wzr") and result != "%0":
            values[result] = operands[0]
    raise AssertionError(mir)


def split_operands(text):
    parts, depth = [""], 0
    for letter in text:
        depth += (letter == "(") - (letter == ")")
        parts[-1:] = [parts[-1], ""] if letter == "," and not depth else [parts[-1] + letter]
    return [part.strip() for part in parts if part.strip()]


class Answer:
    """What --explain has printed: the outcomes for each node, by the node's text."""

    def __init__(self, text):
        self.text, self.outcomes, self.forms, self.selected_early = text, {}, {}, set()
        for section in text.replace("$v", "%").split("\n\n"):
            node, _, definition = section.split("\n")[0].rsplit(" : ", 1)[0].partition(" = ")
            if "it is an instruction already" in section:
                self.selected_early.add(node)
            self.forms[node] = definition or node
            chosen = re.split(r"^  (?:passed over|nearest)", section, flags=re.M)[0]
            self.outcomes.setdefault(node, []).extend(
                re.findall(r"^  (?:selects |  )(\S.*)  \[\S+\]$", chosen, re.M))
        self.root = next(iter(self.outcomes))
        self.is_certain_at_root = text.split("\n")[1].startswith("  selects")
        self.is_certain = not re.search(r"^  if ", text, re.M)

    def name_of(self, node):
        return self.forms.get(node, node).lstrip("(").split()[0]

    def is_in_cxx(self, node, selected, in_cxx):
        return any(
            selected[0] in in_cxx.get(f"{self.name_of(node)} {self.name_of(operand)}", "").split()
            for operand in split_operands(self.forms[node][:-1].partition(" ")[2]))

    def allows(self, text, selected, in_cxx):
        """Whether a node, an instruction or an operand can be what llc has selected."""
        if re.fullmatch(r"-?\d+", text):
            if isinstance(selected, str) and re.fullmatch(r"-?\d+", selected):
                return int(text) in (int(selected), int(selected) - 2**32)
            if text == "0" or self.outcomes.get(text) == []:
                return True  # a constant that C++ makes says nothing about the operation
        if text in self.selected_early:
            return selected[0] == self.name_of(text)
        if text in self.outcomes:
            return self.is_in_cxx(text, selected, in_cxx) or any(
                self.allows(outcome, selected, in_cxx) for outcome in self.outcomes[text])
        if not text.startswith("("):
            return isinstance(selected, str) and text.lower() == selected.lower()
        opcode, _, rest = text[1:-1].partition(" ")
        operands = [part for part in split_operands(rest) if not re.match(r"\w+ = ", part)]
        if opcode == "COPY_TO_REGCLASS":
            return self.allows(operands[0], selected, in_cxx)
        return selected[0] == opcode and self.allows_all(operands, selected[1:], in_cxx)

    def allows_all(self, operands, selected, in_cxx):
        if not operands or not selected:
            return not operands and not selected
        if re.match(r"\w+\(", operands[0]):  # the results of C++ that is not understood
            counts = range(1, 1 + (len(selected) if operands[0].endswith(")") else 1))
            return any(self.allows_all(operands[1:], selected[n:], in_cxx) for n in counts)
        return (self.allows(operands[0], selected[0], in_cxx)
                and self.allows_all(operands[1:], selected[1:], in_cxx))


def explain_all(dagfold, name, features, cases):
    llvm = Path(os.environ["DAGFOLD_CORPUS"], "llvm")
    description = llvm / "lib/Target" / name / f"{name}.td"
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, str(n)) for n in range(len(cases))]
        questions = [word for case, file in zip(cases, files)
                     for word in ("--explain", case.question, "-o", file)]
        subprocess.run([dagfold, "-I", llvm / "include", "-I", description.parent, description,
                        f"--mcpu={TARGETS[name].cpu}", f"--mattr={features}", *questions],
                       check=True)
        return [Answer(file.read_text()) for file in files]


def judge(name, case, answer, selected, counts):
    prefix = "pasted " if case.is_rewritten else ""
    if answer.allows(answer.root, selected, {}):
        counts.update({prefix + "among": 1, prefix + "only": answer.is_certain_at_root,
                       prefix + "certain": answer.is_certain})
    elif answer.allows(answer.root, selected, IN_CXX[name]):
        counts[prefix + "in C++"] += 1
    else:
        counts[prefix + "wrong"] += 1
        print(f"{name}, seed {case.seed}, {case.features}: llc selects {selected}\n{answer.text}")


def judge_batch(dagfold, llc, name, cases, counts):
    target = TARGETS[name]
    for case in cases:
        choose_question(llc, target, case)
        counts.update(made=1, rewritten=case.is_rewritten)
    for features in target.feature_sets:
        asked = [case for case in cases if case.features == features and case.question]
        if not asked:
            continue
        ir = "".join(as_function(f"f{case.seed}", case, target) for case in asked)
        bodies = run_llc(llc, target, f"{features},{target.gate}", ir).stdout.split("\nbody:")[1:]
        assert len(bodies) == len(asked)
        for case, answer, body in zip(asked, explain_all(dagfold, name, features, asked), bodies):
            judge(name, case, answer, selected_tree(body), counts)


def main(dagfold, count, *names):
    llc = shutil.which(os.environ.get("DAGFOLD_LLC", "llc-22"))
    if not os.environ.get("DAGFOLD_CORPUS") or not llc:
        print("skipped: this needs DAGFOLD_CORPUS and llc-22")
        return 77
    faults = 0
    for name in names or TARGETS:
        counts = Counter()
        while missing := int(count) - counts["among"] - counts["wrong"]:
            assert counts["made"] < 10 * int(count), "nearly all expressions are left out"
            seeds = range(counts["made"], counts["made"] + min(missing, 500))
            judge_batch(dagfold, llc, name, [Case(seed, TARGETS[name]) for seed in seeds], counts)
        print(f"{name}: of {counts['made']} expressions llc rewrites {counts['rewritten']} first, "
              f"and selects {counts['in C++']} more in C++")
        for prefix, what in ("", "the rest"), ("pasted ", "pasted dumps of those rewritten"):
            print(f"  {what}: {counts[prefix + 'among']} among the outcomes and "
                  f"{counts[prefix + 'wrong']} not; the only one for {counts[prefix + 'only']} "
                  f"at the root, and for {counts[prefix + 'certain']} throughout")
        print(f"  {counts['pasted in C++']} dumps are selected in C++")
        faults += counts["wrong"] + counts["pasted wrong"]
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
