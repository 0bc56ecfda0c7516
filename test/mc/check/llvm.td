// On LLVM's classes, the findings are what llvm-tblgen rejects.
// RUN: -I ../../patterns --check
// RUN: -I ../../patterns --check=none,implied-width
include "Library.inc"

class InstAlias<string text, dag result> { string AsmString = text; dag ResultInst = result; }
foreach n = 0...3 in def R#n : Register { bits<16> HWEncoding = n; }
def GPR : RegisterClass<[i32], (add R0, R1, R2, R3)>;
def Low : RegisterClass<[i32], (add R0, R1)>;
def i64imm : Operand<i64>;
def address : Operand<i32, (ops GPR, i32imm)>;

class Op<bits<4> opcode, dag inputs = (ins GPR:$a)> : Instruction<(outs GPR:$d), inputs> {
  int Size = 1;
  bits<2> d;
  bits<2> a;
  bits<8> Inst = {opcode, d, a};
}

// Predicates do not set two apart, nor do bits that only one of them fixes.
def HasNew : Predicate<"has_new">;
def NEG : Op<1>;
def NOT : Op<1> { let Predicates = [HasNew]; }
def FROM_ZERO : Op<2> { let a = 0; }
def TO_ZERO : Op<2> { let d = 0; }
def MOVE : Op<3>;
def CLEAR : Op<3> { let a = 0; }
def LOAD : Op<4, (ins address:$a)>;
def SET : Op<5, (ins i32imm:$a)>;
def WRONG : Op<6, (ins GPR:$b)>;
def NARROW : Op<7> { let Inst{1} = 0; }
def HIDDEN : Op<7> { let Inst{1} = 0; bit isCodeGenOnly = true; }
def UNSIZED : Op<6, (ins GPR:$b)> { let Size = 0; }

class Tested<code test> : Operand<i32>, PatFrag<(ops), (imm)> { code ImmediateCode = test; }
def uimm3 : Tested<[{ return isUInt<3>(Imm); }]>;
def simm2 : Tested<[{ return isInt<2>(Imm); }]>;
def times4 : Tested<[{ return isShiftedUInt<2, 2>(Imm); }]>;
def WIDE : Op<8, (ins uimm3:$a)>;
def SIGNED : Op<9, (ins simm2:$a)>;
def SCALED_IN_CODE : Op<10, (ins times4:$a)>;

def : InstAlias<"sound $d", (MOVE Low:$d, R0)>;
def : InstAlias<"sound $d, $b", (LOAD GPR:$d, GPR:$b, 0)>;
def : InstAlias<"sound $d, $m", (LOAD GPR:$d, address:$m)>;
def : InstAlias<"few $d", (MOVE GPR:$d)>;
def : InstAlias<"many $d", (MOVE GPR:$d, R0, R0)>;
def : InstAlias<"number $d", (MOVE GPR:$d, 1)>;
def : InstAlias<"type $d, $n", (SET GPR:$d, i64imm:$n)>;
def : InstAlias<"nameless $d", (MOVE GPR:$d, GPR)>;
def : InstAlias<"unknown $d, $x", (MOVE GPR:$d, R0)>;
def : InstAlias<"unused $d", (MOVE GPR:$d, GPR:$a)>;
def : InstAlias<"twice $d", (MOVE GPR:$d, Low:$d)>;
def : InstAlias<"node $d", (add GPR:$d)>;
