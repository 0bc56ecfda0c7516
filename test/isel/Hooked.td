// A target with one of everything that the engine handles. It takes the prelude's parts but is not
// built on it, so its code becomes hooks, as on LLVM's Target.td.
include "dagfold/Types.td"
include "dagfold/Patterns.td"
include "dagfold/Nodes.td"
include "dagfold/Fragments.td"
include "dagfold/Registers.td"
include "dagfold/Instructions.td"

class InstrInfo { bit guessInstructionProperties = true; }
class Target { InstrInfo InstructionSet = InstrInfo<>; }
def Hooked : Target;

def HasFast : Predicate<"fast()">;
def AlsoFast : Predicate<"fast()">;
def IsWide : Predicate<"wide()">;
def Wide : HwMode<[IsWide]>;
def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;

def low : SubRegIndex<8>;
def B0 : Register<"b0">;
def R0 : RegisterWithSubRegs<"r0", [B0]> { let SubRegIndices = [low]; }
def R1 : Register<"r1"> { let HWEncoding = 1; }
def X0 : Register<"x0">;
def V0 : Register<"v0">;
def FLAGS : Register<"flags">;
def Byte : RegisterClass<"H", [i8], 8, (add B0)>;
def GPR : RegisterClass<"H", [i32], 32, (add R1, R0)>;
def Long : RegisterClass<"H", [i64], 64, (add X0)>;
def Vec : RegisterClass<"H", [v4i32, v2i64], 128, (add V0)>;
def Status : RegisterClass<"H", [i32], 32, (add FLAGS)> { let isAllocatable = false; }

class I<dag results, dag operands, list<dag> pattern = []> : Instruction {
  let Namespace = "H";
  let OutOperandList = results;
  let InOperandList = operands;
  let Pattern = pattern;
}
class Unary<list<dag> pattern = []> : I<(outs GPR:$d), (ins GPR:$a), pattern>;
class Binary<list<dag> pattern = []> : I<(outs GPR:$d), (ins GPR:$a, GPR:$b), pattern>;
class Immediate<list<dag> pattern = []> : I<(outs GPR:$d), (ins GPR:$a, i32imm:$n), pattern>;

// Constants, on either side and at the node's width

def small : ImmLeaf<i32, [{ return isSmall(Imm); }]>;
def tiny : ImmLeaf<i32, [{ return isSmall(Imm); }]>;
def negated : SDNodeXForm<imm, [{ return negate(N); }]>;

let AsmString = "add $d, $a, $b", Constraints = "$a = $d", isCommutable = true in
def ADD : Binary<[(set GPR:$d, (add GPR:$a, GPR:$b))]>;
def ADDI : Immediate<[(set GPR:$d, (add GPR:$a, small:$n))]>;
def LI : I<(outs GPR:$d), (ins i32imm:$n), [(set GPR:$d, imm:$n)]>;
def SUB : Binary<[(set GPR:$d, (sub GPR:$a, GPR:$b))]>;
def NOT8 : I<(outs Byte:$d), (ins Byte:$a), [(set Byte:$d, (xor Byte:$a, -1))]>;
def MASK : Immediate;
def : Pat<(sub GPR:$a, tiny:$n), (ADDI $a, (negated $n))>;
def : Pat<(i32 0), (i32 R0)>;
foreach mask = [1, 3, 7, 15, 255, 0x8000, 0x18000, -2] in
  def : Pat<(and GPR:$a, mask), (MASK $a, mask)>;
def : Pat<(or (and GPR:$a, small:$m), 1), (MASK $a, $m)>;

// Nested results, repeated names, defaults and physical registers

def always : OperandWithDefaultOps<i32, (ops (i32 14))>;
def ROT : I<(outs GPR:$d), (ins GPR:$a, GPR:$b, always:$when)>;
def DOUBLE : Unary<[(set GPR:$d, (mul GPR:$a, 2))]>;
def SQUARE : Unary<[(set GPR:$d, (mul GPR:$a, GPR:$a))]>;
let Uses = [R1] in
def SHIFT : Unary<[(set GPR:$d, (sra GPR:$a, R1))]>;
def : Pat<(rotl GPR:$a, GPR:$b), (ROT $a, (SUB (LI 32), $b))>;
def : Pat<(mul GPR:$a, 4), (ADD (DOUBLE $a), (DOUBLE $a))>;
def : Pat<(i8 (trunc GPR:$a)), (EXTRACT_SUBREG $a, low)>;
def : Pat<(v4i32 (bitconvert (v2i64 Vec:$a))), (v4i32 Vec:$a)>;
def LA : I<(outs GPR:$d), (ins i32imm:$g), [(set GPR:$d, tglobaladdr:$g)]>;

// Conditions, types as operands, vectors and intrinsics

def SLT : Binary<[(set GPR:$d, (setlt GPR:$a, GPR:$b))]>;
def SXTB : Unary<[(set GPR:$d, (sext_inreg GPR:$a, i8))]>;

// Vectors of constants.
def VNOT : I<(outs Vec:$d), (ins Vec:$a), [(set (v4i32 Vec:$d), (xor Vec:$a, immAllOnesV))]>;
def VZERO : I<(outs Vec:$d), (ins), [(set (v4i32 Vec:$d), immAllZerosV)]>;

def intrinsic_wo_chain : SDNode<"ISD::INTRINSIC_WO_CHAIN", SDTypeProfile<1, -1, [SDTCisPtrTy<1>]>>;
class IntrinsicProperty;
def Commutative : IntrinsicProperty;
def IntrNoMem : IntrinsicProperty;
class LLVMType<ValueType type> { ValueType VT = type; }
class Signature<list<LLVMType> all> { list<LLVMType> Types = all; }
class Intrinsic : SDPatternOperator {
  list<LLVMType> RetTypes = [LLVMType<i32>];
  Signature TypeInfo = Signature<!listsplat(LLVMType<i32>, 3)>;
  list<IntrinsicProperty> IntrProperties = [IntrNoMem, Commutative];
}
foreach n = 0...3 in {
  def int_mix#n : Intrinsic;
  def MIX#n : Binary<[(set GPR:$d, (!cast<Intrinsic>("int_mix" # n) GPR:$a, GPR:$b))]>;
}
def : Pat<(int_mix0 GPR:$a, small:$n), (MASK $a, $n)>;

// Features and modes

let Predicates = [HasFast] in
def FASTDIV : Binary<[(set GPR:$d, (sdiv GPR:$a, GPR:$b))]>;
def DIV : Binary<[(set GPR:$d, (sdiv GPR:$a, GPR:$b))]>;
def Words : RegisterClass<"H", [Word], 32, (add R0)>;
def SWAP : I<(outs Words:$d), (ins Words:$a), [(set Words:$d, (bswap Words:$a))]>;

// Several results

def SDTAddFlags : SDTypeProfile<2, 2, [SDTCisVT<0, i32>, SDTCisVT<1, i32>, SDTCisSameAs<0, 2>,
                                       SDTCisSameAs<0, 3>]>;
def add_flags : SDNode<"H::ADD_FLAGS", SDTAddFlags, [SDNPCommutative]>;
let Defs = [FLAGS] in
def ADDS : Binary<[(set GPR:$d, FLAGS, (add_flags GPR:$a, GPR:$b))]>;
let Constraints = "@earlyclobber $q" in
def DIVREM : I<(outs GPR:$q, GPR:$r), (ins GPR:$a, GPR:$b),
               [(set GPR:$q, GPR:$r, (udivrem GPR:$a, GPR:$b))]>;
def REMDIV : I<(outs GPR:$r, GPR:$q), (ins GPR:$a, GPR:$b),
               [(set GPR:$q, GPR:$r, (sdivrem GPR:$a, GPR:$b))]>;
def : Pat<(ctlz (add_flags GPR:$a, GPR:$b)), (ROT $a, $b)>;

// Memory

def address : ComplexPattern<i32, 2, "selectAddress<4>", [shl]>;
def memory : Operand<i32> {
  let MIOperandInfo = (ops GPR:$base, i32imm:$offset);
  let PrintMethod = "printMemory";
}
def LEA : I<(outs GPR:$d), (ins memory:$p), [(set GPR:$d, address:$p)]>;
def LOAD : I<(outs GPR:$d), (ins memory:$p), [(set GPR:$d, (load address:$p))]>;
def LOADB : I<(outs GPR:$d), (ins GPR:$p), [(set GPR:$d, (zextloadi8 GPR:$p))]>;
def STORE : I<(outs), (ins GPR:$a, GPR:$p), [(store GPR:$a, GPR:$p)]>;
def SUBM : I<(outs GPR:$d), (ins GPR:$a, GPR:$p), [(set GPR:$d, (sub GPR:$a, (load GPR:$p)))]>;
def SUBSM : I<(outs GPR:$d), (ins GPR:$a, GPR:$p),
              [(set GPR:$d, (sub GPR:$a, (bitreverse (load GPR:$p))))]>;
def ADDTO : I<(outs), (ins GPR:$p, GPR:$a), [(store (add (load GPR:$p), GPR:$a), GPR:$p)]>;
def CMPM : I<(outs GPR:$d), (ins GPR:$p, GPR:$q),
             [(set GPR:$d, (smin (load GPR:$p), (load GPR:$q)))]>;
def : Pat<(i32 (sextloadi8 GPR:$p)), (SXTB (LOADB $p))>;
let mayLoad = true in
def KEEP : Binary;
def : Pat<(i32 (cttz (i32 (load:$loaded GPR:$p)))), (KEEP $loaded, $p)>;

let IsLoad = true, MinAlignment = 16, AddressSpaces = [1, 3], ScalarMemoryVT = i32 in
def fine_load : PatFrag<(ops node:$p), (load node:$p)>;
def VLOAD : I<(outs Vec:$d), (ins GPR:$p), [(set (v4i32 Vec:$d), (fine_load GPR:$p))]>;

def acquiring : PatFrag<(ops node:$p), (atomic_load_nonext_32 node:$p), [{ return acquires(N); }]>;
let AddedComplexity = 1 in
def LOAD_ACQUIRE : I<(outs GPR:$d), (ins GPR:$p), [(set GPR:$d, (acquiring GPR:$p))]>;
def : Pat<(atomic_load_nonext_32 GPR:$p), (LOAD $p, 0)>;

let IsAtomic = true, IsAtomicOrderingReleaseOrStronger = true in
def releasing : PatFrag<(ops node:$a, node:$p), (atomic_store_32 node:$a, node:$p)>;
def STORE_RELEASE : I<(outs), (ins GPR:$a, GPR:$p), [(releasing GPR:$a, GPR:$p)]>;
def : Pat<(atomic_store_32 GPR:$a, GPR:$p), (STORE $a, $p)>;

def folded : ComplexPattern<i32, 1, "selectFolded", [], [SDNPHasChain, SDNPMayLoad]>;
let mayLoad = true in
def MAXM : Binary<[(set GPR:$d, (smax GPR:$a, folded:$b))]>;

// Predicates in other places

def peel : ComplexPattern<i32, 1, "selectPeel">;
def even : PatLeaf<(i32 GPR:$a), [{ return isEven(N); }]>;
def HALVE : Unary;
def : Pat<(i32 (ctpop (peel even:$a))), (HALVE $a)>;
def : Pat<(i32 (abs (address GPR:$a, small:$n))), (ADDI $a, $n)>;

def scatter : SDNode<"H::SCATTER", SDTIntUnaryOp>;
def spread : ComplexPattern<i32, 3, "selectSpread">;
def SPREAD : I<(outs GPR:$d), (ins GPR:$a, memory:$p),
               [(set GPR:$d, (scatter (spread memory:$p, GPR:$a)))]>;

let HasOneUse = true in
def lone_shl : PatFrag<(ops node:$a, node:$b), (shl node:$a, node:$b)>;
def : Pat<(udiv (lone_shl GPR:$a, GPR:$b), GPR:$c), (DIV (ROT $a, $b), $c)>;

def apart : PatFrag<(ops node:$a, node:$b), (umin node:$a, (bitreverse node:$b)),
                    [{ return areApart(Operands[0], Operands[1]); }]> {
  bit PredicateCodeUsesOperands = true;
}
def APART : Binary<[(set GPR:$d, (apart GPR:$a, GPR:$b))]>;
def : Pat<(umax GPR:$a, ImmLeaf<i32, [{ return isOdd(Imm); }]>:$n), (MASK $a, $n)>;

// Glue and variadic nodes

def ADDC : Binary<[(set GPR:$d, (addc GPR:$a, GPR:$b))]>;
def ADDE : Binary<[(set GPR:$d, (adde GPR:$a, GPR:$b))]>;
def SUBE3 : I<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c),
              [(set GPR:$d, (srem (sube GPR:$a, GPR:$b), GPR:$c))]>;
def call : SDNode<"H::CALL", SDTypeProfile<0, -1, [SDTCisVT<0, i32>]>,
                  [SDNPHasChain, SDNPOptInGlue, SDNPOutGlue, SDNPVariadic]>;
let isCall = true in {
  def CALL : I<(outs), (ins GPR:$f, variable_ops), [(call GPR:$f)]>;
  def CALLM : I<(outs), (ins GPR:$p, variable_ops), [(call (load GPR:$p))]>;
}

// A side effect that no chain orders

def tick : SDNode<"H::TICK", SDTIntUnaryOp, [SDNPSideEffect]>;
let hasSideEffects = true in
def SUBTICK : Binary<[(set GPR:$d, (usubsat (tick GPR:$a), GPR:$b))]>;
