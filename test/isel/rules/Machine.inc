// The machine that these cases write rules for.
include "dagfold/Target.td"
include "dagfold/Rules.td"

def R0 : Register<"r0">;
def X0 : Register<"x0">;
def GPR : RegisterClass<"T", [i32], 32, (add R0)>;
def Long : RegisterClass<"T", [i64], 64, (add X0)>;
def HasFast : Predicate<"1 > *(int *)host">;
def small : ImmLeaf<i32, [{ return Imm >= 0 && Imm < 8; }]>;
def pair : Operand<i32> { let MIOperandInfo = (ops GPR, i32imm); }

class Op<dag inputs, int cost = 1> : Instruction {
  let OutOperandList = (outs GPR:$d);
  let InOperandList = inputs;
  let Cost = cost;
  let hasSideEffects = false;
}
def LI : Op<(ins i32imm:$n)>;
def MOV : Op<(ins GPR:$a)>;
def ADD : Op<(ins GPR:$a, GPR:$b)>;
def MUL : Op<(ins GPR:$a, GPR:$b), 4>;
def LEA : Op<(ins pair:$p)>;
let mayLoad = true in
def LOAD : Op<(ins pair:$p), 2>;
