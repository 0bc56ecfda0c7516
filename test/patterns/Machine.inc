// The machine that most of these tests write patterns for.
include "Library.inc"

foreach n = 0...3 in {
  def W#n : Register;
  def X#n : Register;
  def F#n : Register;
}
def Carry : Register;
def low : SubRegIndex;
def Word : RegisterClass<[i32], (sequence "W%u", 0, 3)>;
def Long : RegisterClass<[i64], (sequence "X%u", 0, 3)>;
def Real : RegisterClass<[f32], (add F0, F1)>;
def Quad : RegisterClass<[v4i32, v2i64, v4f32], (add F2, F3)>;
def Flag : RegisterClass<[i1], (add Carry)>;
def HasFast : Predicate<"cpu->fast">;
def NoFast : Predicate<"!cpu->fast">;
def HasWide : Predicate<"cpu->wide">;

def small : Operand<i32>, PatFrag<(ops), (i32 imm), "return is_small(N);">;
def memory : Operand<iPTR, (ops Word:$base, i32imm:$offset)>;
def address : ComplexPattern<iPTR, 2>;
let IsLoad = true, IsSignExtLoad = true in def sextload : PatFrag<(ops node:$p), (ld node:$p)>;
let IsLoad = true, IsZeroExtLoad = true in def zextload : PatFrag<(ops node:$p), (ld node:$p)>;

def ADD : Instruction<(outs Word:$d), (ins Word:$a, Word:$b)>;
def ADDI : Instruction<(outs Word:$d), (ins Word:$a, small:$n)>;
def ADDL : Instruction<(outs Long:$d), (ins Long:$a, Long:$b)>;
def MOVE : Instruction<(outs Word:$d), (ins Word:$a)>;
def FADD : Instruction<(outs Real:$d), (ins Real:$a, Real:$b)>;
def LOAD : Instruction<(outs Word:$d), (ins memory:$from)>;
def ANY : Instruction<(outs unknown:$d), (ins variable_ops)>;
