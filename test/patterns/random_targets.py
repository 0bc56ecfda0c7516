"""Compare --print-patterns with llvm-tblgen on seeded random targets.

usage: random_targets.py DAGFOLD [TARGETS] [FIRST_SEED]

Each target has hardware modes, RegClassByHwMode, fragments and a few hundred random definitions.
Those that dagfold accepts must give the reference's patterns, in its order among patterns of one
shape. A sample of those that it refuses must be refused by the reference too.
"""

import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

REFERENCE, INCLUDE = "llvm-tblgen-22", Path("/usr/lib/llvm-22/include")
DEFINITIONS, REFUSALS_CHECKED = 400, 8

MACHINE = """
include "llvm/Target/Target.td"
def ISA : InstrInfo;
def T : Target { let InstructionSet = ISA; }
foreach name = ["Wide", "Odd", "A", "B"] in def Has#name : Predicate<"has" # name # "()">;
def Wide : HwMode<[HasWide]>;
def Odd : HwMode<[HasOdd]>;
def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def Half : ValueTypeByHwMode<[DefaultMode, Wide, Odd], [i16, i32, i32]>;
let Namespace = "T" in foreach n = 0...7 in def R#n : Register<"r">;
class Class<list<ValueType> types, dag members> : RegisterClass<"T", types, 32, members> {
  let Size = 128;
}
def G32 : Class<[i32], (add R0, R1)>;
def G64 : Class<[i64], (add R2)>;
def GW : Class<[Word], (add R3)>;
def GH : Class<[Half], (add R4)>;
def F : Class<[f32, f64], (add R5)>;
def V : Class<[v4i32, v2i64, v4f32, v2i32], (add R6)>;
def Flag : Class<[i1], (add R7)>;
def Ptr : RegClassByHwMode<[DefaultMode, Wide], [G32, G64]>;
def PtrOp : RegisterOperand<Ptr>;
defm : RemapAllTargetPseudoPointerOperands<Ptr>;
def NEGATE : SDNodeXForm<imm, [{ return negate(N); }]>;
def small : Operand<Word>, ImmLeaf<Word, [{ return Imm < 9; }]>;
def negative : PatLeaf<(imm), [{ return isNegative(N); }], NEGATE>;
def address : ComplexPattern<iPTR, 2, "selectAddress">;
def memory : Operand<iPTR> { let MIOperandInfo = (ops Ptr, i32imm); }
def always : OperandWithDefaultOps<i32, (ops (i32 14))>;
def with_flag : SDNode<"T::ADDF", SDTypeProfile<2, 2, [SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>,
                                                      SDTCisVT<1, i1>]>, [SDNPCommutative]>;
def int_t_mix : Intrinsic<[llvm_anyint_ty], [LLVMMatchType<0>, LLVMMatchType<0>],
                          [IntrNoMem, Commutative]>;
def once : PatFrag<(ops node:$a, node:$b), (mul node:$a, node:$b)> { let HasOneUse = true; }
def reads : PatFrag<(ops node:$a, node:$b), (or node:$a, node:$b), [{ return ok(Operands); }]> {
  let PredicateCodeUsesOperands = true;
}
def either : PatFrags<(ops node:$a, node:$b), [(add node:$a, node:$b), (xor node:$b, node:$a)]>;
def again : PatFrags<(ops node:$a), [(either node:$a, (i32 1)), (ctpop (not node:$a))]>;
def twice : PatFrag<(ops node:$a), (add node:$a, node:$a)>;
class Op<dag results, dag operands, list<dag> pattern = []> : Instruction {
  let Namespace = "T";
  let OutOperandList = results;
  let InOperandList = operands;
  let Pattern = pattern;
  let mayLoad = true;
  let mayStore = false;
  let hasSideEffects = false;
}
foreach class_ = [G32, G64, GW, F, V, Ptr] in {
  def ONE_#class_ : Op<(outs class_:$d), (ins unknown:$a, always:$p)>;
  def MANY_#class_ : Op<(outs class_:$d), (ins variable_ops)> { let CodeSize = 1; }
  def TWO_#class_ : Op<(outs class_:$d), (ins class_:$a, class_:$b)> { let Defs = [R7]; }
}
"""

CLASSES = ["G32", "G64", "GW", "Ptr", "F", "V"]
TYPES = {"G32": ["i32"], "G64": ["i64"], "GW": ["Word"], "Ptr": ["Word"], "F": ["f32", "f64"],
         "V": ["v4i32", "v2i64", "v4f32", "v2i32"]}  # fmt: skip
BINARY = "add add mul and or sub shl once reads either int_t_mix with_flag fadd extractelt".split()
UNARY = "not twice again sext zanyext trunc bitconvert sint_to_fp fpextend".split()


class Definition:
    def __init__(self, chance, number):
        self.chance, self.inputs = chance, {}
        self.home = chance.choice(CLASSES[:4] * 3 + CLASSES)
        source = self.cast(self.operation(chance.choice([1, 1, 2, 2, 3])), 0.6)
        extra = chance.choice(["", "", ", Requires<[HasA]>", ", Requires<[HasB, HasA]>"])
        if chance.random() < 0.3:
            inputs = ", ".join(f"{kind}:${name}" for name, (_, kind) in self.inputs.items())
            pattern = f"[(set {self.home}:$d, {source})]"
            self.text = f"def I{number} : Op<(outs {self.home}:$d), (ins {inputs}), {pattern}>"
        else:
            name = chance.choice(["", f"P{chance.randrange(10**6)}_{number}"])
            self.text = f"def {name} : Pat<{source}, {self.result()}>"
        self.text += extra + ";"

    def cast(self, text, likelihood):
        home = self.home if self.chance.random() < 0.8 else self.chance.choice(CLASSES)
        is_cast = self.chance.random() < likelihood and not text.startswith("(with_flag")
        return f"({self.chance.choice(TYPES[home])} {text})" if is_cast else text

    def input(self, leaf, kind):
        name = f"v{len(self.inputs)}"
        self.inputs[name] = leaf, kind
        return f"{leaf}:${name}"

    def leaf(self):
        roll = self.chance.random()
        if roll < 0.1 and self.inputs:
            name = self.chance.choice(list(self.inputs))
            return f"{self.inputs[name][0]}:${name}"
        if roll < 0.2:
            return str(self.chance.choice([0, 1, -1, 1000]))
        if roll < 0.35:
            return self.input(self.chance.choice(["imm", "small", "negative"]), "small")
        if roll < 0.4:
            return f"(load {self.input('address', 'memory')})"
        kind = self.home if roll < 0.9 else self.chance.choice([*CLASSES, "GH", "PtrOp"])
        return self.input(kind if roll < 0.8 else self.chance.choice(TYPES.get(kind, [kind])), kind)

    def operand(self, depth):
        is_leaf = not self.chance.randrange(depth)
        return self.cast(self.leaf() if is_leaf else self.operation(depth - 1), 0.2)

    def operation(self, depth):
        operator = self.chance.choice(BINARY * 2 + UNARY)
        # llvm-tblgen mixes up a predicate's operands when it regroups one of them.
        depth = min(depth, 2) if operator == "reads" else depth
        # It also asks for the size of iPTR, which has none, if an index is extended or truncated.
        depths = [depth, 1 if operator == "extractelt" else depth]
        operands = [self.operand(n) for n in depths[: 2 if operator in BINARY else 1]]
        return f"({operator} {', '.join(operands)})"

    def result(self):
        values = [
            f"{self.chance.choice([leaf + ':', ''])}${name}"
            for name, (leaf, _) in self.inputs.items()
        ]
        self.chance.shuffle(values)
        if values and self.chance.random() < 0.3:
            values[0] = f"(ONE_{self.chance.choice(CLASSES)} {values[0]})"
        name = "TWO" if len(values) == 2 and self.chance.random() < 0.5 else "MANY"
        return f"({name}_{self.home} {', '.join(values)})"


def run(command, folder, definitions):
    (folder / "t.td").write_text(MACHINE + "\n".join(definitions) + "\n")
    words = [*command, "-I", str(INCLUDE), "t.td"]
    return subprocess.run(words, cwd=folder, capture_output=True, text=True, errors="replace")


def by_shape(listing):
    """The distinct Src and Dst lines of each shape, in order."""
    groups = {}
    for source, result in re.findall(r"Src: (.*)\n.*Dst: (.*)", listing):
        entry = re.sub(r"(\$pred:|<<P:)\d+:", r"\1", f"{source} => {result}")
        groups.setdefault(re.sub(r":\$[\w:]+|<<.*?>>| - Complexity.*", "", entry), {})[entry] = None
    return {shape: list(entries) for shape, entries in groups.items()}


def nameless(entry):
    """The entry with its names numbered as they appear, and without their classes."""
    names = list(dict.fromkeys(re.findall(r"\$[\w:]+", entry)))
    entry = re.sub(r"(?<= )[\w?]+(?=:\{[^}]*\}:\$)", "", entry)
    return re.sub(r"\$[\w:]+", lambda name: f"${names.index(name[0])}", entry)


def without_merged(got, want):
    """The reference's table may have one entry for patterns that differ only in names."""
    merged = {nameless(entry) for entries in want.values() for entry in entries}
    return {
        shape: [e for e in entries if e in want.get(shape, []) or nameless(e) not in merged]
        for shape, entries in got.items()
    }


def sift(ours, folder, definitions):
    """Splits the definitions into those that dagfold accepts and those that it refuses."""
    refused, first_line = [], MACHINE.count("\n") + 1
    while (done := run(ours, folder, definitions)).returncode:
        lines = {int(n) - first_line for n in re.findall(r"t\.td:(\d+):\d+: error", done.stderr)}
        assert done.returncode == 1 and lines and min(lines) >= 0, done.stderr
        refused += [definitions[n] for n in sorted(lines)]
        definitions = [text for n, text in enumerate(definitions) if n not in lines]
    return definitions, refused, done.stdout


def compare(dagfold, seed, folder):
    chance = random.Random(seed)
    ours, theirs = [dagfold, "--print-patterns"], [REFERENCE, "-gen-dag-isel"]
    definitions = [Definition(chance, number).text for number in range(DEFINITIONS)]
    accepted, refused, listing = sift(ours, folder, definitions)
    reference = run(theirs, folder, accepted)
    if reference.returncode:
        return [f"the reference refuses what dagfold accepts:\n{reference.stderr[-400:]}"], 0
    want = by_shape(reference.stdout)
    got = without_merged(by_shape(listing), want)
    faults = [
        "\n  ".join(["want", *want.get(shape, []), "got", *got.get(shape, [])])
        for shape in {**want, **got}
        if want.get(shape, []) != got.get(shape, [])
    ]
    for text in chance.sample(refused, min(len(refused), REFUSALS_CHECKED)):
        if not run(theirs, folder, [text]).returncode:
            faults.append(f"the reference accepts {text}\n{run(ours, folder, [text]).stderr}")
    return faults, sum(map(len, want.values()))


def main(dagfold, count="3", first="1"):
    if not shutil.which(REFERENCE) or not (INCLUDE / "llvm/Target/Target.td").exists():
        print("skipped: needs llvm-22 and llvm-22-dev")
        return 77
    fault_count = pattern_count = 0
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(int(first), int(first) + int(count)):
            faults, patterns = compare(str(Path(dagfold).resolve()), seed, Path(folder))
            fault_count, pattern_count = fault_count + len(faults), pattern_count + patterns
            for fault in faults[:3]:
                print(f"seed {seed}: {fault}")
    print(f"{pattern_count} patterns compared, {fault_count} faults")
    return 0 if pattern_count and not fault_count else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
