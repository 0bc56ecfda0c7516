// Results whose nested instructions have effects, and constants of every width.
include "dagfold/Target.td"

def Nested : Target;
def R0 : Register<"r0">;
def R1 : Register<"r1">;
def FLAGS : Register<"flags">;
def GPR : RegisterClass<"N", [i32], 32, (add R0, R1)>;
def Byte : RegisterClass<"N", [i8], 8, (add R0)>;
def Bit : RegisterClass<"N", [i1], 8, (add R0)>;
def Vec : RegisterClass<"N", [v4i32, v8f16], 128, (add R0)>;

class I<dag operands, list<dag> pattern = [], RegisterClass result = GPR> : Instruction {
  let OutOperandList = (outs result:$d);
  let InOperandList = operands;
  let Pattern = pattern;
}
class Node<int operands, list<SDNodeProperty> properties = []>
    : SDNode<NAME, SDTypeProfile<1, operands, !foreach(n, !range(!add(operands, 1)),
                                                       !cast<SDTypeConstraint>(SDTCisVT<n, i32>))>,
             properties>;

let Properties = [SDNPHasChain, SDNPSideEffect] in {
  def pop : Node<0>;
  def input : Node<0>;
  def pop_two : Node<0>;
  def pop_add : Node<1>;
}
def read_twice : Node<1, [SDNPHasChain, SDNPMayLoad, SDNPMemOperand]>;

def POP : I<(ins), [(set GPR:$d, (pop))]>;
def IN : I<(ins), [(set GPR:$d, (input))]>;
def LB : I<(ins GPR:$p), [(set GPR:$d, (zextloadi8 GPR:$p))]>;
def LH : I<(ins GPR:$p), [(set GPR:$d, (zextloadi16 GPR:$p))]>;
def LD : I<(ins GPR:$p, i32imm:$n), [(set GPR:$d, (load (add GPR:$p, timm:$n)))]>;
def ST : I<(ins GPR:$a, GPR:$p), [(store GPR:$a, GPR:$p)]> { let OutOperandList = (outs); }
def MINMM : I<(ins GPR:$p, GPR:$q), [(set GPR:$d, (smin (load GPR:$p), (load GPR:$q)))]>;
def ADDCM : I<(ins GPR:$a, GPR:$p), [(set GPR:$d, (addc GPR:$a, (load GPR:$p)))]>;
let hasSideEffects = false in {
  def OP : I<(ins GPR:$a, GPR:$b)>;
  def NEG : I<(ins GPR:$a)>;
  let mayLoad = true in
  def OPM : I<(ins GPR:$a, GPR:$p)>;
  let Uses = [R1] in
  def SHIFT : I<(ins GPR:$a)>;
  let Uses = [FLAGS], Defs = [FLAGS] in
  def SBC : I<(ins GPR:$a, GPR:$b)>;
  def BYTE : I<(ins i8imm:$n), [], Byte>;
  def BIT : I<(ins i1imm:$n), [], Bit>;
  def ONES : I<(ins), [], Vec>;
  def ZEROS : I<(ins), [], Vec>;
}

def : Pat<(pop_two), (OP (NEG (POP)), (NEG (POP)))>;
def : Pat<(read_twice GPR:$p), (OP (LD $p, 0), (LD $p, 0))>;
def : Pat<(i32 (abs (load GPR:$p))), (OP (LD $p, 0), (LD $p, 0))>;
def : Pat<(i32 (bswap (load GPR:$p))), (OP (LD $p, 0), (LD $p, 2))>;
def : Pat<(sub (input), (pop)), (OP (POP), (IN))>;
def : Pat<(pop_add (load GPR:$p)), (OP (POP), (LD $p, 0))>;

def : Pat<(i32 (sdiv (load GPR:$p), (load GPR:$q))), (OP (NEG (LD $q, 0)), (LD $p, 0))>;
def : Pat<(i32 (udiv (load GPR:$p), (load GPR:$p))), (OP (LD $p, 0), (LD $p, 0))>;
def : Pat<(i32 (urem (load GPR:$p), (load GPR:$q))), (OPM (LD $p, 0), $q)>;
def : Pat<(i32 (srem (load GPR:$p), (load (add GPR:$p, 4)))), (OP (LD $p, 4), (LD $p, 0))>;
def : Pat<(i32 (shl (i32 (zextloadi8 GPR:$p)), (i32 (zextloadi16 GPR:$p)))), (OP (LH $p), (LB $p))>;
def : Pat<(i32 (ssubsat (load (add GPR:$p, 16)), (load (add GPR:$p, 32)))), (OP (LD $p, 1), (LD $p, 2))>;
def : Pat<(i32 (bitreverse (load (i32 (load GPR:$p))))), (LD (LD $p, 0), 0)>;
def : Pat<(store (i32 (load GPR:$p)), GPR:$q), (ST (LD $p, 0), $q)>;
def : Pat<(i32 (cttz (i32 (load:$x GPR:$p)))), (OPM (i32 (NOOP_SDNodeXForm $x)), $p)>;

def : Pat<(i32 (sra GPR:$a, R1)), (NEG (SHIFT $a))>;
def : Pat<(sube GPR:$a, GPR:$b), (OP $a, (SBC (NEG $b), $a))>;

def doubled : SDNodeXForm<imm, [{ return 2 * Imm; }]>;
def : Pat<(i8 200), (BYTE 200)>;
def : Pat<(i8 imm:$n), (BYTE (doubled $n))>;
def : Pat<(i1 1), (BIT 1)>;
def : Pat<(v4i32 immAllOnesV), (ONES)>;
def : Pat<(v8f16 immAllZerosV), (ZEROS)>;
