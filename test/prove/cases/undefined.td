// Sources that are undefined for some values, or for all.
// RUN: --prove
include "Machine.inc"
def LI : Op<(outs Word:$d), (ins i32imm:$n), [(set Word:$d, imm:$n)]>;

// Nothing meets these.
def least : ImmLeaf<i32, [{ return Imm == 0x80000000; }]>;
def : Pat<(mul Word:$a, least:$n), (ADD $a, (LI $n))>;
def : Pat<(i32 (setoeq Word:$a, Word:$b)), (LESS $a, $b)>;
def : Pat<(sra Word:$a, (i32 32)), (ADD $a, $a)>;
def : Pat<(shl Word:$a, (i32 undef)), (ADD $a, $a)>;

// One rare value, or one alternative, is enough.
def rare : ImmLeaf<i32, [{ return Imm == 0x12345; }]>;
def : Pat<(mul rare:$n, 1), (LI $n)>;
def twice : PatFrags<(ops node:$a), [(shl $a, (i32 32)), (shl $a, (i32 1))]>;
def : Pat<(twice Word:$a), (ADD $a, $a)>;

// In a stated meaning, a select guards a division.
def DIVU : Bare { dag Meaning = (select (i32 (seteq $b, 0)), -1, (udiv $a, $b)); }
def RAW : Bare { dag Meaning = (udiv $a, $b); }
def or_zero : SDNode<"WREN::OR_ZERO", SDTIntBinOp>;
def or_ones : SDNode<"WREN::OR_ONES", SDTIntBinOp>;
def : Means<(or_zero $a, $b), (select (i32 (seteq $b, 0)), 0, (udiv $a, $b))>;
def : Means<(or_ones $a, $b), (select (i32 (setne $b, 0)), (udiv $a, $b), -1)>;
def : Pat<(or_zero Word:$a, Word:$b), (DIVU $a, $b)>;
def : Pat<(or_ones Word:$a, Word:$b), (DIVU $a, $b)>;
def : Pat<(and Word:$a, Word:$a), (XOR $a, (AND (RAW $a, $a), (LI 0)))>;

// Poison is no leave to trap.
def : Expand<(srl i32:$a, i32:$n), (udiv $a, (shl 1, $n))>;
