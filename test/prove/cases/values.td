// Each outcome, on plain arithmetic.
// RUN: --prove
// RUN: --prove=SARI,DIV --format=json
// RUN: --prove=NOTHING
include "Machine.inc"
def successor : SDNodeXForm<imm, [{ return Imm + 1; }]>;
def hooked : ImmLeaf<i32, [{ return is_nice(Imm); }]>;
def mystery : SDNode<"WREN::MYSTERY", SDTIntBinOp>;

// Right.
def : Pat<(mul Word:$a, 3), (ADD (SHLI $a, 1), $a)>;
def : Pat<(i32 (setge Word:$a, Word:$b)), (XORI (LESS $a, $b), 1)>;
def : Pat<(shl Word:$a, (i32 imm:$n)), (SHLI $a, imm:$n)>; // a large shift is undefined
def : Pat<(ineg Word:$a), (SUB Zero, $a)>;
def : Pat<(add Word:$a, (i32 undef)), (COPY $a)>;

// Wrong.
def : Pat<(sdiv Word:$a, 4), (SARI $a, 2)>;
def : Pat<(i32 (setult Word:$a, Word:$b)), (LESS $a, $b)>;
def : Pat<(add (add Word:$a, byte:$n), 1), (ADDI $a, (successor imm:$n))>;
def : Pat<(xor Word:$a, Word:$a), (IMPLICIT_DEF)>;
def BOTH : Binary<PatFrags<(ops node:$a, node:$b), [(or $a, $b), (xor $a, $b)]>>;
def NEAR : Bare<(ins Word:$a, byte:$n)>;
def : Pat<(and Word:$a, imm:$n), (NEAR $a, imm:$n)>; // its meaning, but out of range

// Undecided.
def : Pat<(shl Word:$a, (and Word:$b, (i32 31))), (SHL $a, $b)>;
def : Pat<(sub Word:$a, hooked:$n), (ADDI $a, imm:$n)>;
def : Pat<(mystery Word:$a, Word:$b), (ADD $a, $b)>;
def : Pat<(or Word:$a, Word:$a), (XOR $a, (XOR (DIV $a, $a), (DIV $a, $a)))>; // DIV may trap
def : Pat<(not Word:$a), (XOR $a, Zero)>; // Zero may hold -1
def LOST : Bare;
def : Pat<(smin Word:$a, Word:$b), (LOST (ADD $a, $b), $b)>;
