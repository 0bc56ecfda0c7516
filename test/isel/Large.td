// Sizes at which the tables change their form: wide switches and 32-bit words.
include "dagfold/Target.td"

def R : Register<"r">;
def GPR : RegisterClass<"L", [i32], 32, (add R)>;
class I<dag operands> : Instruction {
  let OutOperandList = (outs GPR:$d);
  let InOperandList = operands;
}

// Constants far apart, and some that agree in their low 16 bits.
def CONSTANT : I<(ins GPR:$a, i32imm:$n)>;
foreach n = 1...150 in {
  def : Pat<(mul GPR:$a, !mul(n, n, 977)), (CONSTANT $a, n)>;
  def : Pat<(sub GPR:$a, !shl(n, 12)), (CONSTANT $a, n)>;
}

// A switch wide enough to settle the opcode, with other patterns ranked in between.
def First : Predicate<"2">;
foreach n = 1...40 in {
  def op#n : SDNode<"OP" # n, SDTIntBinOp>;
  def OP#n : I<(ins GPR:$a, GPR:$b, unknown:$c)>;
  defvar inner = !cast<SDNode>("op" # n);
  defvar instruction = !cast<Instruction>("OP" # n);
  def : Pat<(and (inner GPR:$a, GPR:$b), GPR:$c), (instruction $a, $b, $c)>;
  let AddedComplexity = 2 in
  def : Pat<(and (inner GPR:$a, GPR:$b), GPR:$c), (instruction $c, $b, $a)>, Requires<[First]>;
  def : Pat<(and (inner GPR:$a, GPR:$b), imm:$c), (instruction $a, $b, $c)>;
}
def Between : Predicate<"1">;
let AddedComplexity = 4 in
def : Pat<(and GPR:$a, GPR:$b), (OP1 $a, $b, $b)>, Requires<[Between]>;

// More operands before the variable ones than a 16-bit word can count beside its flags.
defvar names = !foreach(n, !range(1024), "a" # n);
defvar values = !listsplat(GPR, 1024);
def many : SDNode<"MANY", SDTypeProfile<1, 1024, []>, [SDNPVariadic]>;
def MANY : I<!con(!dag(ins, values, names), (ins variable_ops))>;
def : Pat<(i32 !dag(many, values, names)), !dag(MANY, values, names)>;
