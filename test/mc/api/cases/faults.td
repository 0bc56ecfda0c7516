// RUN: --gen-mc
include "dagfold/Target.td"
include "dagfold/Encodings.td"
def T : Target;
foreach i = 0...1 in def R#i : Register<"r"#i> { let HWEncoding = i; }
def GPR : RegisterClass<"", [i32], 32, (add R0, R1)>;
def zero : Operand<i32>, Unsigned<0>;
def none : Operand<i32>, OneOf<[]>;
class Op<dag inputs, string text = "op"> : Instruction {
  let InOperandList = inputs;
  let AsmString = text;
}
def A : Op<(ins GPR:$a)> { bits<4> b; bits<8> Inst = {0b0000, b}; }
def B : Op<(ins GPR:$a)> { bits<8> Inst = 1; }
def C : Op<(ins)> { bits<7> Inst = 2; }
def D : Op<(ins)> { let Size = 2; bits<8> Inst = 3; }
def E : Op<(ins)> { int Inst = 4; }
def F : Op<(ins)> { dag Inst = (bytes 256); }
def G : Op<(ins)> { dag Inst = (descend 5); }
def H : Op<(ins)> { dag Inst = (optional 5); }
def I : Op<(ins i32imm:$n)> { dag Inst = (slice "$n", 0, 7); }
def J : Op<(ins zero:$n)> { dag Inst = (operand "$n", 8); }
def K : Op<(ins none:$n)> { dag Inst = (operand "$n", 8); }
def L : Op<(ins), "op $n"> { bits<8> Inst = 6; }
def M : Op<(ins), "op {a|b"> { bits<8> Inst = 7; }
def N : Op<(ins)> { dag Inst = !dag(bytes, !listsplat((oneof 1, 2), 12), ?); }
def : Relaxation<L, M>;
def : Relaxation<M, L>;
