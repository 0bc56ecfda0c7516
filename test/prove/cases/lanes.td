// Vectors, sub-registers and floating point.
// RUN: --prove
// RUN: --prove=VLESS -DBOOLEANS
include "Machine.inc"
def V0 : Register<"v0">;
def Halves : RegisterClass<"Wren", [v4i16], 64, (add V0)>;
def Words : RegisterClass<"Wren", [v2i32], 64, (add V0)>;
def Real : RegisterClass<"Wren", [f32], 32, (add V0)>;
#ifdef BOOLEANS
def : Booleans<1, 1>;
#endif

def VAND : Binary<and, Halves, Halves>;
def VADD : Binary<add, Halves, Halves>;
def VSUB : Binary<sub, Halves, Halves>;
def VLESS : Binary<setlt, Halves, Halves>;
def : Pat<(and Words:$a, Words:$b), (COPY_TO_REGCLASS (VAND (COPY_TO_REGCLASS $a, Halves), (COPY_TO_REGCLASS $b, Halves)), Words)>;
def : Pat<(sub Halves:$a, (sub immAllZerosV, Halves:$b)), (VADD $a, $b)>;
def : Pat<(sub Halves:$a, (sub immAllOnesV, Halves:$b)), (VADD $a, $b)>;
def : Pat<(vselect (v4i16 (setlt Halves:$a, Halves:$b)), Halves:$c, immAllZerosV), (VAND (VLESS $a, $b), $c)>;

def : Pat<(i32 (trunc Pair:$a)), (EXTRACT_SUBREG $a, low)>;
def : Pat<(i32 (trunc (sra Pair:$a, (i32 31)))), (EXTRACT_SUBREG $a, high)>;
def : Pat<(i64 (anyext Word:$a)), (INSERT_SUBREG (i64 (IMPLICIT_DEF)), $a, low)>;
def : Pat<(i64 (zext Word:$a)), (INSERT_SUBREG (i64 (IMPLICIT_DEF)), $a, low)>;
def : Pat<(i64 (sext Word:$a)), (REG_SEQUENCE Pair, $a, low, (SARI $a, 31), high)>;

def FADD : Binary<fadd, Real, Real>;
def FSUB : Binary<fsub, Real, Real>;
def FLESS : Op<(outs Word:$d), (ins Real:$a, Real:$b), [(set Word:$d, (setolt Real:$a, Real:$b))]>;
def : Pat<(fadd Real:$a, (fneg Real:$b)), (FSUB $a, $b)>;
def : Pat<(fneg (fsub Real:$a, Real:$b)), (FSUB $b, $a)>; // wrong for zeros
def : Pat<(i32 (setuge Real:$a, Real:$b)), (XORI (FLESS $a, $b), 1)>;
def : Pat<(i32 (setge Real:$a, Real:$b)), (XORI (FLESS $a, $b), 1)>;
def : Pat<(i32 (setoge Real:$a, Real:$b)), (XORI (FLESS $a, $b), 1)>; // wrong for NaNs
