// RV64IM, with Zba if it is asked for.
include "Mini.td"

def RV64 : Target;

def : SelectorPreamble<[{
#include "mini.h"
}]>;
def HasZba : Predicate<"settings_of(host)->has_zba">;

//--- Registers. t6 is left out: instructions that reach far into the frame use it.

def ZERO : Register<"zero">;
def : Means<(ZERO), (i64 0)>;
def RA : Register<"ra">;
foreach n = 0...5 in
  def T#n : Register<"t"#n>;
foreach n = 0...7 in
  def A#n : Register<"a"#n>;
foreach n = 0...11 in
  def S#n : Register<"s"#n>;

def Arguments : Words<(sequence "A%u", 0, 7)>;
def Scratch : Words<(sequence "T%u", 3, 5)>;
def Allocatable : Words<(add Arguments, (sequence "T%u", 0, 2), (sequence "S%u", 0, 11))>;
def CalleeSaved : Words<(add RA, (sequence "S%u", 0, 11))>;
def GPR : Words<(add Allocatable, Scratch, ZERO, RA)>;

//--- Arithmetic

def simm12 : Between<-2048, 2047>;
def negated : SDNodeXForm<imm, [{ return -Imm; }]>;
def minus_simm12 : Between<-2047, 2048, negated>;
def successor : SDNodeXForm<imm, [{ return Imm + 1; }]>;
def below_simm12 : Between<-2049, 2046, successor>;

class Binary<string name, SDPatternOperator op, DAGOperand right = GPR>
    : Inst<(outs GPR:$d), (ins GPR:$a, right:$b), name # " $d, $a, $b",
           [(set GPR:$d, (op GPR:$a, right:$b))]>;

multiclass WithImmediate<string name, SDPatternOperator op, DAGOperand immediate = simm12> {
  def "" : Binary<name, op>;
  def I : Binary<name # "i", op, immediate>;
}

defm ADD : WithImmediate<"add", add>;
defm AND : WithImmediate<"and", and>;
defm OR : WithImmediate<"or", or>;
defm XOR : WithImmediate<"xor", xor>;
defm SLT : WithImmediate<"slt", setlt>;
defm SLL : WithImmediate<"sll", shl, amount>;
defm SRA : WithImmediate<"sra", sra, amount>;
def SUB : Binary<"sub", sub>;
let Cost = 3 in
def MUL : Binary<"mul", mul>;
let Cost = 25 in {
  def DIV : Binary<"div", sdiv>;
  def REM : Binary<"rem", srem>;
}

def : Pat<(sub GPR:$a, minus_simm12:$b), (ADDI GPR:$a, minus_simm12:$b)>;
def : Pat<(ineg GPR:$a), (SUB ZERO, GPR:$a)>;
let AddedComplexity = 1 in
def : Pat<(mul GPR:$a, power_of_two:$b), (SLLI GPR:$a, power_of_two:$b)>;

foreach n = 1...3 in
  def SH#n#ADD : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "sh" # n # "add $d, $a, $b",
                      [(set GPR:$d, (add (shl GPR:$a, (i64 n)), GPR:$b))]>, Requires<[HasZba]>;

// The assembler turns li and lla into as many instructions as they need.
def LI : Inst<(outs GPR:$d), (ins i64imm:$n), "li $d, $n", [(set GPR:$d, imm:$n)]>;
def LLA : Inst<(outs GPR:$d), (ins i64imm:$g), "lla $d, $g", [(set GPR:$d, globaladdr:$g)]>;

//--- Comparisons as values

def SEQZ : Inst<(outs GPR:$d), (ins GPR:$a), "seqz $d, $a", [(set GPR:$d, (seteq GPR:$a, 0))]>;
def SNEZ : Inst<(outs GPR:$d), (ins GPR:$a), "snez $d, $a", [(set GPR:$d, (setne GPR:$a, 0))]>;

def : Pat<(seteq GPR:$a, GPR:$b), (SEQZ (XOR GPR:$a, GPR:$b))>;
def : Pat<(setne GPR:$a, GPR:$b), (SNEZ (XOR GPR:$a, GPR:$b))>;
def : Pat<(setgt GPR:$a, GPR:$b), (SLT GPR:$b, GPR:$a)>;
def : Pat<(setge GPR:$a, GPR:$b), (XORI (SLT GPR:$a, GPR:$b), 1)>;
def : Pat<(setle GPR:$a, GPR:$b), (XORI (SLT GPR:$b, GPR:$a), 1)>;
def : Pat<(setle GPR:$a, below_simm12:$b), (SLTI GPR:$a, below_simm12:$b)>;

//--- Memory

let Cost = 2 in {
  def LD : Inst<(outs GPR:$d), (ins GPR:$base, simm12:$offset), "ld $d, $offset($base)">;
  def SD : Inst<(outs), (ins GPR:$s, GPR:$base, simm12:$offset), "sd $s, $offset($base)">;
}

multiclass Access<dag address, dag offset> {
  def : Pat<(i64 (load address)), (LD GPR:$base, offset)>;
  def : Pat<(store GPR:$s, address), (SD GPR:$s, GPR:$base, offset)>;
  def : Pat<(store (i64 0), address), (SD ZERO, GPR:$base, offset)>;
}
defm : Access<(i64 GPR:$base), (i64 0)>;
defm : Access<(add GPR:$base, simm12:$offset), (i64 simm12:$offset)>;

//--- Control

let isTerminator = true, isBranch = true in
multiclass Branch<string name, PatFrag compare> {
  def "" : Inst<(outs), (ins GPR:$a, GPR:$b, label:$to), name # " $a, $b, $to",
                [(brcond (i64 (compare GPR:$a, GPR:$b)), bb:$to)]>;
  def Z : Inst<(outs), (ins GPR:$a, label:$to), name # "z $a, $to",
               [(brcond (i64 (compare GPR:$a, 0)), bb:$to)]>;
}
defm BEQ : Branch<"beq", seteq>;
defm BNE : Branch<"bne", setne>;
defm BLT : Branch<"blt", setlt>;
defm BGE : Branch<"bge", setge>;
defm BGT : Branch<"bgt", setgt>;
defm BLE : Branch<"ble", setle>;
def : Pat<(brcond GPR:$a, bb:$to), (BNEZ GPR:$a, bb:$to)>;

let isTerminator = true, isBarrier = true in {
  let isBranch = true in
  def J : Inst<(outs), (ins label:$to), "j $to", [(br bb:$to)]>;
  let isReturn = true, Uses = [A0] in
  def RET : Inst<(outs), (ins), "ret", [(ret A0)]>;
}

// The first register that an instruction defines is its result.
let isCall = true, Defs = [A0, A1, A2, A3, A4, A5, A6, A7, T0, T1, T2, T3, T4, T5, RA] in
def CALL : Inst<(outs), (ins i64imm:$f, variable_ops), "call $f", [(set A0, (call globaladdr:$f))]>;

//--- The frame. Offsets are known only after allocation, so the assembler picks the form that fits.

class InFrame<dag results, dag operands, string near, string far, list<dag> pattern = []>
    : Inst<results, operands,
           ".if $n < 2048\n" # near # "\n.else\nli t6, $n\n" # far # "\n.endif", pattern>;

def LOCAL : InFrame<(outs GPR:$d), (ins i64imm:$n), "addi $d, sp, $n", "add $d, sp, t6",
                    [(set GPR:$d, frameindex:$n)]>;
def SPILL : InFrame<(outs), (ins GPR:$s, i64imm:$n), "sd $s, $n(sp)",
                    "add t6, t6, sp\nsd $s, 0(t6)">;
def RELOAD : InFrame<(outs GPR:$d), (ins i64imm:$n), "ld $d, $n(sp)",
                     "add t6, t6, sp\nld $d, 0(t6)">;
def ENTER : InFrame<(outs), (ins i64imm:$n), "addi sp, sp, -$n", "sub sp, sp, t6">;
def LEAVE : InFrame<(outs), (ins i64imm:$n), "addi sp, sp, $n", "add sp, sp, t6">;
def MOVE : Inst<(outs GPR:$d), (ins GPR:$s), "mv $d, $s">;
