// RV64IM, with Zba if it is asked for.
include "Mini.td"
include "RV64Formats.td"

def RV64 : Target;

def : SelectorPreamble<[{
#include "mini.h"
}]>;
def HasZba : Predicate<"settings_of(host)->has_zba">;

//--- Registers. t6 is never allocated: instructions that reach far into the frame use it.

def ZERO : Numbered<"zero", 0>;
def : Means<(ZERO), (i64 0)>;
def RA : Numbered<"ra", 1>;
def SP : Numbered<"sp", 2>;
foreach n = 0...6 in
  def T#n : Numbered<"t"#n, !add(n, !if(!lt(n, 3), 5, 25))>;
foreach n = 0...7 in
  def A#n : Numbered<"a"#n, !add(n, 10)>;
foreach n = 0...11 in
  def S#n : Numbered<"s"#n, !add(n, !if(!lt(n, 2), 8, 16))>;

def Arguments : Words<(sequence "A%u", 0, 7)>;
def Scratch : Words<(sequence "T%u", 3, 5)>;
def Allocatable : Words<(add Arguments, (sequence "T%u", 0, 2), (sequence "S%u", 0, 11))>;
def CalleeSaved : Words<(add RA, (sequence "S%u", 0, 11))>;
def GPR : Words<(add Allocatable, Scratch, ZERO, RA, SP, T6)>;

//--- Arithmetic

def simm12 : Between<-2048, 2047>, Signed;
def negated : SDNodeXForm<imm, [{ return -Imm; }]>;
def minus_simm12 : Between<-2047, 2048, negated>;
def successor : SDNodeXForm<imm, [{ return Imm + 1; }]>;
def below_simm12 : Between<-2049, 2046, successor>;

class Binary<string name, SDPatternOperator op, DAGOperand right = GPR>
    : Inst<(outs GPR:$d), (ins GPR:$a, right:$b), name # " $d, $a, $b",
           [(set GPR:$d, (op GPR:$a, right:$b))]>;

multiclass WithImmediate<string name, SDPatternOperator op, bits<3> funct3> {
  def "" : Binary<name, op>, RType<0, funct3>;
  def I : Binary<name # "i", op, simm12>, IType<OP_IMM, funct3>;
}

multiclass Shift<string name, SDPatternOperator op, bits<7> funct7, bits<3> funct3> {
  def "" : Binary<name, op>, RType<funct7, funct3>;
  def I : Binary<name # "i", op, amount>,
          IType<OP_IMM, funct3, (descend funct7{6...1}, (operand "$b", 6))>;
}

defm ADD : WithImmediate<"add", add, 0b000>;
defm AND : WithImmediate<"and", and, 0b111>;
defm OR : WithImmediate<"or", or, 0b110>;
defm XOR : WithImmediate<"xor", xor, 0b100>;
defm SLT : WithImmediate<"slt", setlt, 0b010>;
defm SLL : Shift<"sll", shl, 0b0000000, 0b001>;
defm SRA : Shift<"sra", sra, 0b0100000, 0b101>;
def SUB : Binary<"sub", sub>, RType<0b0100000, 0b000>;
let Cost = 3 in
def MUL : Binary<"mul", mul>, RType<0b0000001, 0b000>;
let Cost = 25 in {
  def DIV : Binary<"div", sdiv>, RType<0b0000001, 0b100>;
  def REM : Binary<"rem", srem>, RType<0b0000001, 0b110>;
}

def : Pat<(sub GPR:$a, minus_simm12:$b), (ADDI GPR:$a, minus_simm12:$b)>;
def : Pat<(ineg GPR:$a), (SUB ZERO, GPR:$a)>;
let AddedComplexity = 1 in
def : Pat<(mul GPR:$a, power_of_two:$b), (SLLI GPR:$a, power_of_two:$b)>;

foreach n = 1...3 in
  def SH#n#ADD : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "sh" # n # "add $d, $a, $b",
                      [(set GPR:$d, (add (shl GPR:$a, (i64 n)), GPR:$b))]>,
                 RType<0b0010000, !mul(n, 2)>, Requires<[HasZba]>;

// The assembler, or else rv64.c, turns li into as many instructions as it needs.
def LI : Inst<(outs GPR:$d), (ins i64imm:$n), "li $d, $n", [(set GPR:$d, imm:$n)]>;
def LUI : Inst<(outs GPR:$d), (ins i64imm:$n), "lui $d, $n">, UType<LOAD_UPPER, (operand "$n", 20)>;
def ADDIW : Inst<(outs GPR:$d), (ins GPR:$a, simm12:$b), "addiw $d, $a, $b">,
            IType<OP_IMM_32, 0b000>;
def LLA : Inst<(outs GPR:$d), (ins symbol:$g), "lla $d, $g", [(set GPR:$d, globaladdr:$g)]>,
          PcRelative<OP_IMM, "$g", rd>;

//--- Comparisons as values

def SEQZ : Inst<(outs GPR:$d), (ins GPR:$a), "seqz $d, $a", [(set GPR:$d, (seteq GPR:$a, 0))]>,
           IType<OP_IMM, 0b011, Imm12<1>.Inst>;
def SNEZ : Inst<(outs GPR:$d), (ins GPR:$a), "snez $d, $a", [(set GPR:$d, (setne GPR:$a, 0))]>,
           RType<0, 0b011, x0, rs1>;

def : Pat<(seteq GPR:$a, GPR:$b), (SEQZ (XOR GPR:$a, GPR:$b))>;
def : Pat<(setne GPR:$a, GPR:$b), (SNEZ (XOR GPR:$a, GPR:$b))>;
def : Pat<(setgt GPR:$a, GPR:$b), (SLT GPR:$b, GPR:$a)>;
def : Pat<(setge GPR:$a, GPR:$b), (XORI (SLT GPR:$a, GPR:$b), 1)>;
def : Pat<(setle GPR:$a, GPR:$b), (XORI (SLT GPR:$b, GPR:$a), 1)>;
def : Pat<(setle GPR:$a, below_simm12:$b), (SLTI GPR:$a, below_simm12:$b)>;

//--- Memory

let Cost = 2 in {
  def LD : Inst<(outs GPR:$d), (ins GPR:$base, simm12:$offset), "ld $d, $offset($base)">,
           IType<LOAD, 0b011, (operand "$offset", 12), (operand "$base", 5)>;
  def SD : Inst<(outs), (ins GPR:$s, GPR:$base, simm12:$offset), "sd $s, $offset($base)">,
           SType<0b011, "$offset", (operand "$base", 5), (operand "$s", 5)>;
}

multiclass Access<dag address, dag offset> {
  def : Pat<(i64 (load address)), (LD GPR:$base, offset)>;
  def : Pat<(store GPR:$s, address), (SD GPR:$s, GPR:$base, offset)>;
  def : Pat<(store (i64 0), address), (SD ZERO, GPR:$base, offset)>;
}
defm : Access<(i64 GPR:$base), (i64 0)>;
defm : Access<(add GPR:$base, simm12:$offset), (i64 simm12:$offset)>;

//--- Control

def label : Operand<OtherVT>, FromStart;
def far_label : Operand<OtherVT>, FromStart<1, 4>; // the jump is the second of two words

let isTerminator = true, isBranch = true in
multiclass NearOrFar<dag registers, string text, dag condition, bits<3> funct3, dag a, dag b> {
  def "" : Inst<(outs), !con(registers, (ins label:$to)), text,
                [(brcond (i64 condition), bb:$to)]>, BType<funct3, a, b>;
  let isCodeGenOnly = true in // it is decoded as the two that it is made of
  def _FAR : Inst<(outs), !con(registers, (ins far_label:$to)), text>, FarBType<funct3, a, b>;
}

multiclass Branch<string name, PatFrag compare, bits<3> funct3, bit swaps = false> {
  defm "" : NearOrFar<(ins GPR:$a, GPR:$b), name # " $a, $b, $to", (compare GPR:$a, GPR:$b),
                      funct3, !if(swaps, rs2, rs1), !if(swaps, rs1, rs2)>;
  defm Z : NearOrFar<(ins GPR:$a), name # "z $a, $to", (compare GPR:$a, 0),
                     funct3, !if(swaps, x0, rs1), !if(swaps, rs1, x0)>;
}
defm BEQ : Branch<"beq", seteq, 0b000>;
defm BNE : Branch<"bne", setne, 0b001>;
defm BLT : Branch<"blt", setlt, 0b100>;
defm BGE : Branch<"bge", setge, 0b101>;
let isCodeGenOnly = true in {
  defm BGT : Branch<"bgt", setgt, 0b100, true>;
  defm BLE : Branch<"ble", setle, 0b101, true>;
}
foreach stem = ["BEQ", "BNE", "BLT", "BGE", "BGT", "BLE"] in
  foreach name = [stem, stem # "Z"] in
    def : Relaxation<!cast<Instruction>(name), !cast<Instruction>(name # "_FAR")>;
def : Pat<(brcond GPR:$a, bb:$to), (BNEZ GPR:$a, bb:$to)>;

let isTerminator = true, isBarrier = true in {
  let isBranch = true in
  def J : Inst<(outs), (ins label:$to), "j $to", [(br bb:$to)]>, JType;
  let isReturn = true, Uses = [A0] in
  def RET : Inst<(outs), (ins), "ret", [(ret A0)]>, IType<JALR, 0b000, Imm12<0>.Inst, x1, x0>;
  def JR : Inst<(outs), (ins GPR:$a), "jr $a">, IType<JALR, 0b000, Imm12<0>.Inst, rs1, x0>;
  def FOREIGN : Inst<(outs), (ins i64imm:$n), "li t6, $n\njr t6">;
}

// The first register that an instruction defines is its result.
let isCall = true, Defs = [A0, A1, A2, A3, A4, A5, A6, A7, T0, T1, T2, T3, T4, T5, RA] in
def CALL : Inst<(outs), (ins symbol:$f, variable_ops), "call $f", [(set A0, (call globaladdr:$f))]>,
           PcRelative<JALR, "$f", x1>;

//--- The frame. Offsets are known only after allocation, so the assembler or rv64.c picks a form.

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
def MOVE : Inst<(outs GPR:$d), (ins GPR:$a), "mv $d, $a">, IType<OP_IMM, 0b000, Imm12<0>.Inst>;
