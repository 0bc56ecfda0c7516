// The prelude's less usual classes each make a pattern, and a second include does no harm.
// RUN: --print-patterns
include "dagfold/Target.td"
include "dagfold/Target.td"

def Is64 : Predicate<"is_64(host)">;
def Wide : HwMode<[Is64]>;
def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def i24 : VTInt<24>;
def nxv2i64 : VTScalableVec<2, i64>;

def low : SubRegIndex<16>;
def H0 : Register<"h0">;
let SubRegIndices = [low] in
def R0 : RegisterWithSubRegs<"r0", [H0]>;
def V0 : Register<"v0">;
def Half : RegisterClass<"T", [i16], 16, (add H0)>;
def Odd : RegisterClass<"T", [i24], 32, (add R0)>;
def GPR : RegisterClass<"T", [Word], 32, (add R0)>;
def VR : RegisterClass<"T", [v4i32, nxv2i64], 128, (add V0)>;
def Source : RegisterOperand<GPR>;
def always : OperandWithDefaultOps<i8, (ops (i8 14))>;

class Inst<dag results, dag operands, list<dag> pattern = []> : Instruction {
  let OutOperandList = results;
  let InOperandList = operands;
  let Pattern = pattern;
}

def SUB : Inst<(outs GPR:$d), (ins Source:$a, GPR:$b, always:$when),
               [(set GPR:$d, (sub Source:$a, GPR:$b))]>;
def ABS : Inst<(outs Odd:$d), (ins Odd:$a), [(set Odd:$d, (abs Odd:$a))]>;
def VNEG : Inst<(outs VR:$d), (ins VR:$a), [(set nxv2i64:$d, (abs nxv2i64:$a))]>;
def aligned_load : LoadFrag<load> { let MinAlignment = 16; }
def VLOAD : Inst<(outs VR:$d), (ins Half:$p), [(set v4i32:$d, (aligned_load Half:$p))]>;
def SWAP : Inst<(outs Half:$d), (ins Half:$p, Half:$a),
                [(set Half:$d, (atomic_swap_i16 Half:$p, Half:$a))]>;
def small : TImmLeaf<i16, [{ return Imm < 8; }]>;
def ROT : Inst<(outs Half:$d), (ins Half:$a, i16imm:$n), [(set Half:$d, (rotl Half:$a, small:$n))]>;

def twice : OutPatFrag<(ops node:$a), (ABS (ABS node:$a))>;
def either : PatFrags<(ops node:$a), [(bswap node:$a), (bitreverse node:$a)]>;
def : Pat<(either Odd:$a), (twice Odd:$a)>;
def : Pat<(i16 (trunc Odd:$a)), (EXTRACT_SUBREG Odd:$a, low)>;
def : Pat<(i24 (anyext Half:$a)), (INSERT_SUBREG (i24 (IMPLICIT_DEF)), Half:$a, low)>;
def : Pat<(i24 (zext Half:$a)), (SUBREG_TO_REG (i32 0), Half:$a, low)>;
def : Pat<(v4i32 (bitconvert nxv2i64:$a)), (COPY_TO_REGCLASS $a, VR)>;
