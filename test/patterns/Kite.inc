// A machine on the prelude, for the rules that hold only there.
include "dagfold/Target.td"

foreach name = ["W0", "W1", "F0", "Carry"] in def !strconcat(name, "") : Register<name>;
def Word : RegisterClass<"Kite", [i32], 32, (add W0, W1)>;
def Real : RegisterClass<"Kite", [f32], 32, (add F0)>;
def Flag : RegisterClass<"Kite", [i1], 8, (add Carry)>;
def memory : Operand<i32> { let MIOperandInfo = (ops Word:$base, i32imm:$offset); }
class Op<dag results, dag operands, list<dag> pattern = []> : Instruction {
  let OutOperandList = results;
  let InOperandList = operands;
  let Pattern = pattern;
}
