// A 32-bit machine whose instructions say what they compute.
include "dagfold/Target.td"
include "dagfold/Rules.td"
include "dagfold/Proofs.td"

def Wren : Target;
def low : SubRegIndex<32>;
def high : SubRegIndex<32, 32>;
def R0 : Register<"r0">;
def R1 : Register<"r1">;
def Zero : Register<"zero"> { let isConstant = true; }
def D0 : RegisterWithSubRegs<"d0", [R0, R1]> { let SubRegIndices = [low, high]; }
def Word : RegisterClass<"Wren", [i32], 32, (add R0, R1, Zero)>;
def Pair : RegisterClass<"Wren", [i64], 64, (add D0)>;

def byte : Operand<i32>, ImmLeaf<i32, [{ return Imm >= -128 && Imm < 128; }]>;
def amount : Operand<i32>, ImmLeaf<i32, [{ return Imm >= 0 && Imm < 32; }]>;
def label : Operand<OtherVT>;

class Op<dag results, dag operands, list<dag> pattern = []> : Instruction {
  let OutOperandList = results;
  let InOperandList = operands;
  let Pattern = pattern;
}
class Binary<SDPatternOperator op, DAGOperand right = Word, RegisterClass left = Word>
    : Op<(outs left:$d), (ins left:$a, right:$b), [(set left:$d, (op left:$a, right:$b))]>;
class Bare<dag operands = (ins Word:$a, Word:$b)> : Op<(outs Word:$d), operands>;

def ADD : Binary<add>;
def SUB : Binary<sub>;
def AND : Binary<and>;
def XOR : Binary<xor>;
def SHL : Binary<shl>;
def DIV : Binary<sdiv>;
def LESS : Binary<setlt>;
def ADDI : Binary<add, byte>;
def XORI : Binary<xor, byte>;
def SHLI : Binary<shl, amount>;
def SARI : Binary<sra, amount>;
