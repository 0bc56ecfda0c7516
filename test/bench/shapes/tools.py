"""Inputs for each action that works on a target."""

from collections.abc import Callable

from . import Shape, each, listed

TARGET = """include "dagfold/Target.td"
def T : Target;
def R0 : Register<"r0">;
def GPR : RegisterClass<"T", [i32], 32, (add R0)>;
def OP : Instruction { let OutOperandList = (outs GPR:$d); let InOperandList = (ins GPR:$a); }
"""
RULES = TARGET + 'include "dagfold/Rules.td"\n'
MACHINE = TARGET + """include "dagfold/Encodings.td"
class I<int n> : Instruction {
  let OutOperandList = (outs GPR:$d); let InOperandList = (ins i32imm:$k);
  let AsmString = "i" # n # " $d, $k";
  bits<4> d; bits<8> k; bits<20> opcode = n; bits<32> Inst = {k, d, opcode};
}
"""
PROVABLE = TARGET + """class I<dag inputs, dag value> : Instruction {
  let OutOperandList = (outs GPR:$d); let InOperandList = inputs;
  let Pattern = [(set GPR:$d, value)];
}
def ADDI : I<(ins GPR:$a, i32imm:$n), (add GPR:$a, imm:$n)>;
"""


def patterns(count: int) -> str:
    return f"{TARGET} foreach i = 1...{count} in def : Pat<(add GPR:$a, (i32 i)), (OP $a)>;"


def twins(template: str, count: int) -> str:
    """Defs whose names differ only in characters that C does not allow."""
    signs = str.maketrans("01", "+-")
    return TARGET + "".join(template.format(f"a{i:b}".translate(signs), i) for i in range(count))


def instructions(count: int) -> str:
    return f"{MACHINE} foreach i = 1...{count} in def I#i : I<i>;"


def with_lines(line: Callable[[int], str]) -> Callable[[int], dict[str, str]]:
    """As many lines as there are instructions."""
    return lambda n: {"in.td": instructions(n), "lines": "\n".join(map(line, range(1, n + 1)))}


def edited(text: Callable[[int], str], old: str, new: str) -> Callable[[int], dict[str, str]]:
    return lambda n: {"old/in.td": text(n), "in.td": text(n).replace(old, new)}


def rules(count: int) -> str:
    return f"""{RULES} def source : Nonterminal<i32, 1>;
      foreach i = 1...{count} in def : Rule<source, (add GPR:$a, (i32 i)), (ops $a)>;
      def : Pat<(abs source:$a), (OP source:$a)>;"""


def nonterminals(count: int) -> str:
    return RULES + each(
        "def n{0} : Nonterminal<i32, 1>; def : Rule<n{0}, (add GPR:$a, {0}), (ops $a)>;"
        "def : Pat<(abs n{0}:$a), (OP n{0}:$a)>;\n", count)


def expansions(count: int) -> str:
    return RULES + "def : Pat<(abs GPR:$a), (OP $a)>;" + each(
        'def n{0} : SDNode<"T::N{0}", SDTIntUnaryOp>; def : Expand<(n{0} i32:$a), (abs $a)>;\n',
        count)


def features(count: int) -> str:
    return TARGET + 'include "dagfold/Features.td"\n' + each(
        'def F{0} : SubtargetFeature<"f{0}">; def P{0} : FeaturePredicate<(all_of F{0})>;'
        "def : Pat<(add GPR:$a, {0}), (OP $a)>, Requires<[P{0}]>;\n", count)


def ranges(count: int) -> str:
    return TARGET + each(
        "def k{0} : ImmLeaf<i32, [{{ return Imm >> 4 == {0}; }}]>;"
        "def : Pat<(add GPR:$a, (k{0})), (OP $a)>;\n", count)


def registers(count: int) -> str:
    return TARGET + "def lo : SubRegIndex<16>;" + each(
        'def L{0} : Register<"l{0}">;'
        'def W{0} : RegisterWithSubRegs<"w{0}", [L{0}]> {{ let SubRegIndices = [lo]; }}\n', count
    ) + f'def Wide : RegisterClass<"T", [i32], 32, (add {listed("W{0}", count)})>;'


def lets(count: int) -> str:
    return "class C { int v = 0; }" + each("let v = {0} in def D{0} : C;\n", count)


EXPLAIN = "--explain='(add i32:$a, 7)'"

SHAPES: dict[str, Shape] = {
    "patterns on one opcode": ("--gen-isel", 5000, patterns),
    "patterns, checked": ("--check=all", 5000, patterns),
    "patterns, dumped": ("--dump", 5000, patterns),
    "patterns on one line": (
        "--gen-isel",
        5000,
        lambda n: TARGET + each("def : Pat<(add GPR:$a, (i32 {0})), (OP $a)>; ", n),
    ),
    "names that collide in C": (
        "--gen-isel",
        5000,
        lambda n: twins('def "{0}" : Register<"r{1}">;\n', n),
    ),
    "conditions pasted together": (
        "--gen-isel",
        5000,
        lambda n: twins('def "{0}" : Predicate<"level == " # {1}>;\n', n),
    ),
    "patterns, traced": ("--trace-types", 5000, patterns),
    "patterns, explained": (f"{EXPLAIN} --all-candidates", 5000, patterns),
    "patterns, one added": ("--diff=old", 5000, edited(patterns, "1...", "0...")),
    "patterns, all changed": ("--diff=old", 5000, edited(patterns, "(add GPR", "(sub GPR")),
    "patterns, new findings": ("--check --diff=old", 5000, edited(patterns, "1...", "0...")),
    "patterns, proved": (
        "--prove",
        200,
        lambda n: PROVABLE + each("def : Pat<(sub GPR:$a, {0}), (ADDI $a, -{0})>;\n", n),
    ),
    "ranges of constants": ("--gen-isel", 500, ranges),
    "ranges, checked": ("--check", 500, ranges),
    "ranges, explained": (EXPLAIN, 500, ranges),
    "ranges, uncovered": ("--check=uncovered", 500, ranges),
    "rules of one nonterminal": ("--gen-isel --cover=cheapest", 2000, rules),
    "rules, checked": ("--check", 2000, rules),
    "nonterminals": ("--gen-isel --cover=cheapest", 100, nonterminals),
    "expansions": ("--gen-isel", 1000, expansions),
    "expansions, uncovered": ("--check=uncovered", 1000, expansions),
    "features": ("--gen-isel", 500, features),
    "features, checked": ("--check", 500, features),
    "features, explained": (f"{EXPLAIN} --mattr=+f1", 500, features),
    "registers": ("--gen-isel", 2000, registers),
    "encodings": ("--gen-mc", 3000, instructions),
    "encodings, checked": ("--check=all", 3000, instructions),
    "encodings, decoded": (
        "--decode=lines",
        3000,
        with_lines(lambda i: " ".join(map(hex, i.to_bytes(4, "little")))),
    ),
    "encodings, encoded": ("--encode=lines", 3000, with_lines(lambda i: f"i{i} r0, 5")),
    "lets, checked": ("--check=all", 20000, lets),
    "defs, all changed": ("--diff=old", 20000, edited(lets, "let v = ", "let v = 1")),
    "why, among many defs": ("--why=D1.v", 20000, lets),
    "why, after many lets": (
        "--why=D.v --full",
        5000,
        lambda n: "def D { int v;" + each("let v = {0};\n", n) + "}",
    ),
    "why, through many defs": (
        "--why=Last.v --full",
        300,
        lambda n: "def D0 { int v = 0; }" + each("def D{0} {{ int v = !add(D{1}.v, 1); }}\n", n)
        + f"def Last {{ int v = D{n}.v; }}",
    ),
}
