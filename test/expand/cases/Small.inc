// What the cases of this folder build their machines from.
include "dagfold/Features.td"
include "dagfold/Rules.td"

def Small : Target;
def R0 : Register<"r0">;
def Word : RegisterClass<"Small", [i32], 32, (add R0)>;
def label : Operand<OtherVT>;
def simm8 : ImmLeaf<i32, [{ return Imm >= -128 && Imm < 128; }]>;

foreach name = ["A", "B"] in {
  def Feature#name : SubtargetFeature<!tolower(name)>;
  def Has#name : FeaturePredicate<(all_of !cast<SubtargetFeature>("Feature" # name))>;
}

class Op<dag outputs, dag inputs, dag pattern> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let Pattern = [pattern];
}
class One<dag inputs, dag value> : Op<(outs Word:$d), inputs, (set Word:$d, value)>;
class Two<SDPatternOperator node> : One<(ins Word:$a, Word:$b), (node Word:$a, Word:$b)>;
class WithConstant<SDPatternOperator node, SDPatternOperator constant = simm8>
    : One<(ins Word:$a, i32imm:$n), (node Word:$a, (i32 constant:$n))>;
