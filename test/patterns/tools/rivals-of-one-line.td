// RUN: --dump=MIDDLE
// A definition that has won is not also said to lose, and two of one line are told apart.
include "dagfold/Target.td"
def R0 : Register<"r0">;
def GPR : RegisterClass<"T", [i32], 32, (add R0)>;
class Op<dag ins> : Instruction { let OutOperandList = (outs GPR:$d); let InOperandList = ins; }
def FIRST : Op<(ins GPR:$a, GPR:$b)>;
def MIDDLE : Op<(ins GPR:$a, GPR:$b)>;
def : Pat<(add (shl GPR:$a, (i32 1)), GPR:$b), (FIRST $a, $b)>;
def : Pat<(add GPR:$b, (shl GPR:$a, (i32 1))), (MIDDLE $a, $b)>;
def : Pat<(and (shl GPR:$a, (i32 1)), GPR:$b), (FIRST $a, $b)>;
def : Pat<(and (shl GPR:$a, (i32 1)), GPR:$b), (MIDDLE $a, $b)>;
foreach op = [FIRST, MIDDLE, FIRST] in
def : Pat<(sub GPR:$a, GPR:$b), (op $a, $b)>;
