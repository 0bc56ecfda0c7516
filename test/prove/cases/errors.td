// Faults in stated meanings.
// RUN: --prove
// RUN: --prove -DTYPES
// RUN: --prove --solver-limit=0
// RUN: --prove --format=dot
include "Machine.inc"
#ifdef TYPES
def : Means<(ADD $a, $b), (sext (trunc (add $a, $b)))>;
def : Means<(SUB $a, $b), (sub $a, (i16 (trunc $b)))>;
def : Pat<(shl Word:$a, (i32 1)), (ADD $a, $a)>;
def : Means<(XOR $a, $b), (xor (xor $a, $b), 0x100000000)>;
#else
def : Means<(ADD $a), (add $a, $a)>;
def : Means<(SUB $a, $b), (sub $a, $c)>;
def : Means<(AND $a, $a), (and $a, $a)>;
def : Means<(XOR $a, 1), (xor $a, 1)>;
def : Means<(Word $a), (not $a)>;
def : Means<(SHL $a, $b), (ADD $a, $b)>;
def : Means<(DIV $a, $b), (sdiv $a, imm)>;
def : Means<(LESS $a, $b), (store $a, $b)>;
def : Means<(ADDI $a, $b), (add $a, $b)>;
def : Means<(ADDI $a, $b), (add $b, $a)>;
def : Booleans<2>;
def MAX : Binary<smax> { list<dag> Meaning = [(smax $a, $b)]; }
def sum : SDNode<"WREN::SUM", SDTIntBinOp> { dag Meaning = (add $a, $b); }
def Glossary { string Meaning = "none of a proof's business"; }
#endif
