// Where a meaning comes from.
// RUN: --prove
include "Machine.inc"

// A stated one goes before the instruction's own pattern, which is then checked.
def SHR : Binary<srl> { dag Meaning = (srl $a, (and $b, 31)); }
def : Pat<(srl Word:$a, (and Word:$b, (i32 63))), (SHR $a, $b)>;
def ODD : Binary<or> { dag Meaning = (xor $a, $b); }

// A node's, with types that no register has.
def low_sum : SDNode<"WREN::LOW_SUM", SDTIntBinOp>;
def : Means<(low_sum $a, $b), (sext (add (i8 (trunc $a)), (trunc $b)))>;
def : Pat<(low_sum Word:$a, Word:$b), (SARI (SHLI (ADD $a, $b), 24), 24)>;

// A standard node's can be replaced: here a shift is modulo 32.
def : Means<(sra $a, $b), (sra $a, (and $b, 31))>;
def : Pat<(sra Word:$a, (i32 32)), (ADD $a, $a)>;

def : Means<(Zero), (i32 0)>;
def : Pat<(not Word:$a), (XOR $a, Zero)>;

// The plainest Pat, wherever it stands.
def MAC : Bare<(ins Word:$a, Word:$b, Word:$c)>;
def : Pat<(mul Word:$a, Word:$b), (MAC $a, $b, Zero)>;
def : Pat<(add (mul Word:$a, Word:$b), Word:$c), (MAC $a, $b, $c)>;

// An operand's transform is undone.
def negated : SDNodeXForm<imm, [{ return -Imm; }]>;
def minus : Operand<i32>, ImmLeaf<i32, [{ return Imm > -8 && Imm <= 0; }], negated>;
def DEC : Binary<add, minus>;
def : Pat<(sub (add Word:$a, minus:$n), Word:$b), (SUB (DEC $a, minus:$n), $b)>;

// An unknown node is equal to itself.
def crc : SDNode<"WREN::CRC", SDTIntBinOp>;
def CRC : Binary<crc>;
def : Pat<(not (crc Word:$a, (mul Word:$b, 1))), (XORI (CRC $a, $b), -1)>;
def : Pat<(ineg (crc Word:$a, Word:$b)), (SUB Zero, (CRC $b, $a))>;

// Results in another order.
def WIDE : Op<(outs Word:$h, Word:$l), (ins Word:$a, Word:$b),
              [(set Word:$l, Word:$h, (umullohi Word:$a, Word:$b))]>;
def : Pat<(mulhu Word:$a, Word:$b), (WIDE $a, $b)>;

// A register that the source names.
let Uses = [R1] in
def ROL : Op<(outs Word:$d), (ins Word:$a), [(set Word:$d, (rotl Word:$a, R1))]>;
def : Pat<(rotl Word:$a, (and R1, 31)), (ROL $a)>;
def : Pat<(rotr Word:$a, R1), (ROL $a)>;
