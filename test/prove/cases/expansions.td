// The nodes of an expansion must be defined wherever its source is.
// RUN: --prove
include "Machine.inc"
def OR : Binary<or>;
def SHR : Binary<srl>;
def MUL : Binary<mul>;
def LI : Op<(outs Word:$d), (ins i32imm:$n), [(set Word:$d, imm:$n)]>;
def : Expand<(srem i32:$a, i32:$b), (sub $a, (mul (sdiv $a, $b), $b))>;
def : Expand<(rotl i32:$a, i32:$n), (or (shl $a, $n), (srl $a, (sub 32, $n)))>;
def : Expand<(smax i32:$a, i32:$a), (add $a, (and (sdiv $a, $a), 0))>;
def : Expand<(i32 (setge i32:$a, i32:$b)), (setlt $b, $a)>; // only gives a variant to LESS
