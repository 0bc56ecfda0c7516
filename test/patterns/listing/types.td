// Each kind of type constraint, iPTR, intrinsics, and a bitconvert that does nothing.
// RUN: -I .. --print-patterns
include "Machine.inc"

def half : SDNode<Profile<1, 1, [SDTCisSubVecOfVec<0, 1>]>>;
def lanes : SDNode<Profile<1, 1, [SDTCisVec<0>, SDTCVecEltisVT<0, f32>, SDTCisSameNumEltsAs<0, 1>,
                                  SDTCisInt<1>]>>;
def Pair : RegisterClass<[v2i32, nxv4i32], (add F3)>;
def : Pat<(half Quad:$v), (ANY $v)>;
def : Pat<(lanes Quad:$v), (ANY $v)>;
def : Pat<(sext Word:$a), (INSERT_SUBREG (IMPLICIT_DEF), $a, low)>;
def : Pat<(i64 (extractelt Quad:$v, 1)), (ANY $v)>;
def : Pat<(f32 (bitconvert Word:$a)), (ANY $a)>;
def : Pat<(sub (i32 (bitconvert Word:$a)), 1), (MOVE $a)>;
def : Pat<(sext_inreg Word:$a, i8), (MOVE $a)>;
def : Pat<(i32 (ld Word:$p)), (LOAD $p, 0)>;
def SPLAT : Instruction<(outs Quad:$d), (ins Word:$a)>;
def TAKE : Instruction<(outs Word:$d), (ins Quad:$v)>;
def : Pat<(sub 5, Word:$a), (TAKE (SPLAT $a))>;

def int_mix : Intrinsic<[iAny], [iAny, iAny], [IntrNoMem, Commutative]>;
def int_halt : Intrinsic<[], [i32], []>;
def : Pat<(int_mix (sub 0, Word:$a), Word:$b), (ADD $a, $b)>;
def HALT : Instruction<(outs), (ins Word:$code), [(int_halt Word:$code)]>;
