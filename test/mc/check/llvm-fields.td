// A slip in a class is one slip, however many instructions it reaches.
// RUN: -I ../../patterns --check
// RUN: -I ../../patterns --gen-mc -o /dev/null
// RUN: -I ../../patterns --gen-mc -DCLASH
// RUN: -I ../../patterns --gen-mc -DSIZE
// RUN: -I ../../patterns --gen-mc -o /dev/null -DSOUND --asm-variant=5
include "Library.inc"

foreach n = 0...3 in def R#n : Register { bits<16> HWEncoding = n; }
foreach n = 0...1 in def F#n : Register;
def GPR : RegisterClass<[i32], (add R0, R1, R2, R3)>;
def FPR : RegisterClass<[i32], (add F0, F1)>;

class Op<bits<6> opcode, RegisterClass class_of_a = GPR> : Instruction<(outs), (ins class_of_a:$a)> {
  string AsmString = "op $a";
  int Size = 1;
  bits<2> a;
  bits<8> Inst = {opcode, a};
}
class Narrow<bits<6> opcode> : Op<opcode> { let Inst{1} = 0; }

def SOUND : Op<0>;
#ifndef SOUND
def A : Narrow<1>;
def B : Narrow<2>;
def C : Narrow<3>;
def D : Narrow<4>;
def MISSING : Op<5> { let Inst{1-0} = 0; }
def UNWRITTEN : Op<7> { let Inst{1-0} = 0; let AsmString = "op"; }
def UNNUMBERED : Op<6, FPR>;
#endif

#ifdef CLASH
def TWIN : Op<0>;
#endif
#ifdef SIZE
def descend;
def LONG : Instruction<(outs), (ins)> { int Size = 2; dag Inst = (descend 0b11111111); }
#endif
