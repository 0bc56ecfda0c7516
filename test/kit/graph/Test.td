// A target with one of each thing that the graph library has to carry.
include "dagfold/Target.td"

def Test : Target;

foreach n = 0...3 in
  def R#n : Register<"r"#n>;
def GPR : RegisterClass<"Test", [i32, f32], 32, (sequence "R%u", 0, 3)>;
def Wide : RegisterClass<"Test", [i64], 64, (add R0)>;

def HasMul : Predicate<"false">;
def label : Operand<OtherVT>;
def pair : Operand<i32> { let MIOperandInfo = (ops GPR:$base, i32imm:$offset); }

def Word : SDTypeProfile<0, 1, [SDTCisVT<0, i32>]>;
def ret : SDNode<"Test::RETURN", Word, [SDNPHasChain]>;
def switch : SDNode<"Test::SWITCH", Word, [SDNPHasChain, SDNPVariadic]>;
def call : SDNode<"Test::CALL", SDTypeProfile<1, 1, [SDTCisVT<0, i32>, SDTCisVT<1, i32>]>,
                  [SDNPHasChain, SDNPVariadic]>;

class Inst<dag results, dag operands, string text, list<dag> pattern = []> : Instruction {
  let OutOperandList = results;
  let InOperandList = operands;
  let AsmString = text;
  let Pattern = pattern;
}
class Binary<string name, SDNode op>
    : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), name # " $d, $a, $b",
           [(set i32:$d, (op i32:$a, i32:$b))]>;

def ADD : Binary<"add", add>;
def SUB : Binary<"sub", sub>;
def ADDC : Binary<"addc", addc>;
def ADDE : Binary<"adde", adde>;
def MUL : Binary<"mul", mul>, Requires<[HasMul]>;
def ADDI : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$n), "addi $d, $a, $n",
                [(set i32:$d, (add i32:$a, imm:$n))]>;
def ADDM : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$p), "add $d, $a, [$p]",
                [(set i32:$d, (add i32:$a, (load i32:$p)))]>;
def DIVREM : Inst<(outs GPR:$q, GPR:$r), (ins GPR:$a, GPR:$b), "divrem $q, $r, $a, $b",
                  [(set i32:$q, i32:$r, (udivrem i32:$a, i32:$b))]>;
def SHL : Inst<(outs GPR:$d), (ins GPR:$a), "", [(set i32:$d, (shl i32:$a, (i32 R1)))]>;
def LI : Inst<(outs GPR:$d), (ins i32imm:$n), "li $d, $n", [(set i32:$d, imm:$n)]>;
def LA : Inst<(outs GPR:$d), (ins i32imm:$g), "la $d, $g", [(set i32:$d, globaladdr:$g)]>;
def one : PatLeaf<(f32 fpimm), [{ return Imm == 0x3f800000; }]>;
def FONE : Inst<(outs GPR:$d), (ins f32imm:$n), "fone $d, $n", [(set f32:$d, one:$n)]>;
def LD : Inst<(outs GPR:$d), (ins GPR:$p), "ld $d, [$p]", [(set i32:$d, (load i32:$p))]>;
def LDB : Inst<(outs GPR:$d), (ins GPR:$p), "ldb $d, [$p]", [(set i32:$d, (sextloadi8 i32:$p))]>;
def ST : Inst<(outs), (ins GPR:$a, GPR:$p), "st $a, [$p]", [(store i32:$a, i32:$p)]>;
def STB : Inst<(outs), (ins GPR:$a, GPR:$p), "stb $a, [$p]", [(truncstorei8 i32:$a, i32:$p)]>;
let isCall = true in
def CALL : Inst<(outs GPR:$d), (ins i32imm:$f, variable_ops), "call $d, $f",
                [(set i32:$d, (call globaladdr:$f))]>;

def : Pat<(udiv i32:$a, i32:$b), (DIVREM $a, $b)>;
def : Pat<(i32 (and srcvalue, 0)), (LI 0)>;
def : Pat<(or i32:$a, i32:$a), (i32 GPR:$a)>;

// Makes a node whether or not it goes on to match.
def complement : ComplexPattern<i32, 1, [{
  const DfgShape shape = {DFG_OPERATION, TEST_OP_imm, 0, 0, 1, &call->type};
  DfgNode *const node = dfg_host_create(host, &shape);
  Out[0] = dagfold_use(dagfold_value(node, 0));
  return dfg_set_leaf(host, node, dfg_literal(DFG_INTEGER, ~Imm)) && Imm == -1;
}]>;
def : Pat<(xor i32:$a, complement:$b), (SUB $b, $a)>;

let isTerminator = true in {
  let isBranch = true, isBarrier = true in
  def JMP : Inst<(outs), (ins label:$to), "jmp $to", [(br bb:$to)]>;
  let isBranch = true in
  def BNZ : Inst<(outs), (ins GPR:$a, label:$to), "bnz $a, $to", [(brcond i32:$a, bb:$to)]>;
  def SWITCH : Inst<(outs), (ins GPR:$a, variable_ops), "", [(switch i32:$a)]>;
  def RET : Inst<(outs), (ins GPR:$a), "ret $a", [(ret i32:$a)]>;
}
def : Pat<(brcond (i32 (setne i32:$a, i32:$b)), bb:$to), (BNZ (SUB $a, $b), bb:$to)>;

def FANCY : Inst<(outs GPR:$d), (ins pair:$m),
                 "op{l|} {$m, ${d}|${d:low}, [$base+$offset]} $$ \\{x\\}\nnext">;
def BROKEN : Inst<(outs GPR:$d), (ins pair:$m), "op $nothing">;

//--- Flags, traps and atomics

def CARRY : Register<"carry">;
def ZERO : Register<"zero">;
def FLAGS : RegisterWithSubRegs<"flags", [CARRY, ZERO]>;
def STATUS : Register<"status"> { let Aliases = [FLAGS]; }
def MODE : Register<"mode">;
def Flags : RegisterClass<"Test", [i8], 8, (add FLAGS)> { let CopyCost = -1; }

// Each value is a word, but for those at these positions.
class WithFlags<int results, int operands, list<int> flags>
    : SDTypeProfile<results, operands,
                    !foreach(at, !range(!add(results, operands)),
                             !cast<SDTypeConstraint>(SDTCisVT<at,
                                 !if(!empty(!filter(each, flags, !eq(each, at))), i32, i8)>))>;
def cmp : SDNode<"Test::CMP", WithFlags<1, 2, [0]>>;
def test : SDNode<"Test::TEST", WithFlags<1, 2, [0]>>;
def ccmp : SDNode<"Test::CCMP", WithFlags<1, 2, [0, 1]>>;
def cmov : SDNode<"Test::CMOV", WithFlags<1, 3, [1]>>;
def pick : SDNode<"Test::PICK", WithFlags<1, 3, [1]>>;
def bless : SDNode<"Test::BLESS", SDTypeProfile<0, 2, [SDTCisVT<0, i8>, SDTCisVT<1, OtherVT>]>,
                   [SDNPHasChain]>;
def checked : SDNode<"Test::CHECKED", SDTIntBinOp, [SDNPMayTrap]>;

let Defs = [FLAGS] in {
  def MIN : Binary<"min", smin>;
  def CMP : Inst<(outs), (ins GPR:$a, GPR:$b), "cmp $a, $b", [(set FLAGS, (cmp i32:$a, i32:$b))]>;
  def CMPM : Inst<(outs), (ins GPR:$a, GPR:$p), "cmp $a, [$p]",
                  [(set FLAGS, (cmp i32:$a, (load i32:$p)))]>;
  let Uses = [FLAGS] in
  def CCMP : Inst<(outs), (ins GPR:$a), "ccmp $a", [(set FLAGS, (ccmp FLAGS, i32:$a))]>;
}
let Defs = [ZERO] in def MAX : Binary<"max", smax>;
let Defs = [STATUS] in def UMIN : Binary<"umin", umin>;
let Defs = [MODE] in def UMAX : Binary<"umax", umax>;
let Uses = [FLAGS] in {
  def CMOV : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "cmov $d, $a, $b",
                  [(set i32:$d, (cmov FLAGS, i32:$a, i32:$b))]>;
  let isTerminator = true, isBranch = true in
  def BLT : Inst<(outs), (ins label:$to), "blt $to", [(bless FLAGS, bb:$to)]>;
}
// These two name the flags as operands.
def TEST : Inst<(outs Flags:$f), (ins GPR:$a, GPR:$b), "test $a, $b",
                [(set Flags:$f, (test i32:$a, i32:$b))]>;
def PICK : Inst<(outs GPR:$d), (ins Flags:$f, GPR:$a, GPR:$b), "pick $d, $a, $b",
                [(set i32:$d, (pick Flags:$f, i32:$a, i32:$b))]>;

// These pass the flags, and the mode, by the chain alone.
class Setter<string name> : SDNode<name, SDTypeProfile<0, 2, [SDTCisVT<0, i32>, SDTCisVT<1, i32>]>,
                                   [SDNPHasChain, SDNPSideEffect]>;
class Getter<string name> : SDNode<name, SDTIntBinOp, [SDNPHasChain, SDNPSideEffect]>;
class Set<string name, SDNode op>
    : Inst<(outs), (ins GPR:$a, GPR:$b), name # " $a, $b", [(op i32:$a, i32:$b)]>;
def set_flags : Setter<"Test::SET_FLAGS">;
def set_zero : Setter<"Test::SET_ZERO">;
def get_flags : Getter<"Test::GET_FLAGS">;
def get_carry : Getter<"Test::GET_CARRY">;
def get_mode : Getter<"Test::GET_MODE">;
let Defs = [FLAGS] in {
  def SETF : Set<"setf", set_flags>;
  def MINST : Inst<(outs), (ins GPR:$a, GPR:$p), "minst $a, [$p]",
                   [(store (smin i32:$a, (i32 0)), i32:$p)]>;
}
let Defs = [ZERO] in def SETZ : Set<"setz", set_zero>;
let Uses = [FLAGS] in def GETF : Binary<"getf", get_flags>;
let Uses = [CARRY] in def GETC : Binary<"getc", get_carry>;
let Uses = [MODE] in def GETM : Binary<"getm", get_mode>;

def DIV : Binary<"div", sdiv>;
def DIVM : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$p), "div $d, $a, [$p]",
                [(set i32:$d, (sdiv i32:$a, (load i32:$p)))]>;
def DIVSUB : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "divsub $d, $a, $b",
                  [(set i32:$d, (sub (sdiv i32:$a, i32:$b), i32:$a))]>;
let mayTrap = false in def REM : Binary<"rem", srem>;
let mayTrap = true in def ROTL : Binary<"rotl", rotl>;
def CHECKED : Binary<"checked", checked>;

def LDA : Inst<(outs GPR:$d), (ins GPR:$p), "lda $d, [$p]", [(set i32:$d, (atomic_load i32:$p))]>;
def XADD : Binary<"xadd", atomic_load_add>;

// These touch memory, though they have no chain.
def peek : SDNode<"Test::PEEK", SDTIntBinOp, [SDNPMayLoad]>;
def poke : SDNode<"Test::POKE", SDTIntBinOp, [SDNPMayStore]>;
let mayTrap = false in {
  def PEEK : Binary<"peek", peek>;
  def POKE : Binary<"poke", poke>;
}
def POKEM : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$p), "pokem $d, $a, [$p]",
                 [(set i32:$d, (poke i32:$a, (load i32:$p)))]>;
def SUBPEEK : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "subpeek $d, $a, $b",
                   [(set i32:$d, (sub (peek i32:$a, i32:$b), i32:$a))]>;

// The instruction that traps is not the outermost.
def : Pat<(rotr i32:$a, i32:$b), (SUB (ROTL $a, $b), $b)>;
def : Pat<(brcond (i32 (seteq i32:$a, i32:$b)), bb:$to), (BNZ (ROTL $a, $b), bb:$to)>;
let mayTrap = true in
def MULHM : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$p), "mulh $d, $a, [$p]",
                 [(set i32:$d, (mulhs i32:$a, (load i32:$p)))]>;
def MULH : Binary<"mulh", mulhs>;

def ANDADDE : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c), "andadde $d, $a, $b, $c",
                   [(set i32:$d, (and (adde i32:$a, i32:$b), i32:$c))]>;
def AND : Binary<"and", and>;
