// Code that dagfold understands, and some that it does not. As Hooked.td does, this takes the
// prelude's parts but is not built on it, so its code is C++.
include "dagfold/Types.td"
include "dagfold/Patterns.td"
include "dagfold/Nodes.td"
include "dagfold/Registers.td"
include "dagfold/Instructions.td"

class InstrInfo { bit guessInstructionProperties = true; }
class Target { InstrInfo InstructionSet = InstrInfo<>; }
def Understood : Target;

def R0 : Register<"r0">;
def GPR : RegisterClass<"U", [i32], 32, (add R0)>;
class I<dag operands, list<dag> pattern = []> : Instruction {
  let OutOperandList = (outs GPR:$d);
  let InOperandList = operands;
  let Pattern = pattern;
}
def ADDI : I<(ins GPR:$a, i32imm:$n)>;
def ADD : I<(ins GPR:$a, GPR:$b), [(set GPR:$d, (add GPR:$a, GPR:$b))]>;

def small : ImmLeaf<i32, [{ return isInt<8>(Imm); }]>;
def divisor : ImmLeaf<i32, [{ return 60 % Imm == 0; }]>;
def negated : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(-(int)N->getSExtValue(), SDLoc(N), MVT::i32);
}]>;
def cheap : ImmLeaf<i32, [{ return isCheap(Imm); }]>;
def lone_add : PatFrag<(ops node:$a, node:$b), (add $a, $b), [{ return N->hasOneUse(); }]>;
def own_slot : SDNodeXForm<add, [{
  auto *slot = cast<FrameIndexSDNode>(N->getOperand(0));
  return CurDAG->getTargetFrameIndex(slot->getIndex(), MVT::i32);
}]>;

def : Pat<(add GPR:$a, small:$n), (ADDI $a, $n)>;
def : Pat<(mul GPR:$a, divisor:$n), (ADDI $a, $n)>;
def : Pat<(sub GPR:$a, imm:$n), (ADDI $a, (negated $n))>;
def : Pat<(xor GPR:$a, cheap:$n), (ADDI $a, $n)>;
def : Pat<(or GPR:$a, (lone_add GPR:$b, GPR:$c)), (ADD $a, (ADD $b, $c))>;
def : Pat<(and GPR:$a, GPR:$b), (ADDI $a, (own_slot $b))>;
