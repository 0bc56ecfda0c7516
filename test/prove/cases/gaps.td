// What a meaning or a test leaves open is never taken for granted.
// RUN: --prove --werror -DSTRICT
// RUN: --prove
include "Machine.inc"

// A test with undefined behaviour may pass: in a source, and in an operand.
def scale : Operand<i32>, ImmLeaf<i32, [{ return (0xE >> Imm) & 1; }]>;
def few : Operand<i32>, ImmLeaf<i32, [{ return Imm >= 1 && Imm <= 3; }]>;
def FEW : Bare<(ins Word:$a, few:$n)> { dag Meaning = (xor $a, $n); }
def SCALE : Bare<(ins Word:$a, scale:$n)> { dag Meaning = (or $a, $n); }
def : Pat<(xor Word:$a, scale:$n), (FEW $a, $n)>;
#ifndef STRICT
def : Pat<(or Word:$a, 65), (SCALE $a, 65)>;
def : Pat<(or Word:$a, scale:$n), (SCALE $a, $n)>; // right, whatever it says
def : Pat<(and Word:$a, scale:$n), (SCALE $a, $n)>; // wrong where it is defined

// An operand has the tests of the fragments that it narrows, and those of floats count.
def narrowed : Operand<i32>, PatLeaf<(i32 byte)>;
def NARROW : Bare<(ins Word:$a, narrowed:$n)> { dag Meaning = (add $a, $n); }
def : Pat<(add Word:$a, 1000), (NARROW $a, 1000)>;
def Real : RegisterClass<"Wren", [f32], 32, (add R0)>;
def one : Operand<f32>, PatLeaf<(f32 fpimm), [{ return is_one(N); }]>;
def SIGN : Op<(outs Real:$d), (ins Real:$a, one:$n)> { dag Meaning = (fcopysign $a, $n); }
def : Pat<(fcopysign Real:$a, (f32 fpimm:$n)), (SIGN $a, fpimm:$n)>;

// The reason has the meaning's place and a value outside, or the place of a nameless test.
def negated : SDNodeXForm<imm, [{ return -Imm; }]>;
def INC : Op<(outs Word:$d), (ins Word:$a, i32imm:$n), [(set Word:$d, (add Word:$a, byte:$n))]>;
def : Pat<(sub Word:$a, byte:$n), (INC $a, (negated $n))>;
def : Pat<(sub Word:$a, ImmLeaf<i32, [{ return hook(Imm); }]>:$n), (ADDI $a, $n)>;

// A test in a node's meaning does not narrow a source.
def bump : SDNode<"WREN::BUMP", SDTIntBinOp>;
def : Means<(bump $a, $n), (add $a, byte:$n)>;
def : Pat<(bump Word:$a, imm:$n), (ADDI $a, imm:$n)>;
def : Pat<(bump Word:$a, few:$n), (ADDI $a, few:$n)>;

// A meaning about one leaf says nothing of another.
def thread : SDNode<"WREN::THREAD", SDTypeProfile<1, 0, [SDTCisVT<0, i32>]>>;
def THREAD : Op<(outs Word:$d), (ins), [(set Word:$d, (thread))]>;
def : Pat<(and Word:$a, Word:$a), (ADD $a, (THREAD))>;
def CMP : Bare<(ins Word:$a, Word:$b, label:$c)>;
def : Pat<(i32 (setcc Word:$a, Word:$b, SETLT:$c)), (CMP $a, $b, $c)>;
def : Pat<(i32 (setcc Word:$a, Word:$b, SETUGT:$c)), (CMP $a, $b, $c)>;
def wrap : SDNode<"WREN::WRAP", SDTIntUnaryOp>;
def POOL : Op<(outs Word:$d), (ins i32imm:$s), [(set Word:$d, (wrap tconstpool:$s))]>;
def : Pat<(i32 (wrap tglobaladdr:$s)), (POOL tglobaladdr:$s)>;

// An unknown node depends on the widths of its operands, and on their undefined bits.
def CVT : Op<(outs Real:$d), (ins i32imm:$n), [(set Real:$d, (uint_to_fp (i32 imm:$n)))]>;
def : Pat<(f32 (uint_to_fp (i64 -1))), (CVT -1)>;
def mix : SDNode<"WREN::MIX", SDTIntUnaryOp>;
def : Means<(mix $a), (xor (wrap $a), $a)>;
def LI : Op<(outs Word:$d), (ins i32imm:$n), [(set Word:$d, imm:$n)]>;
def : Pat<(i32 (mix undef)), (LI 7)>;

// A register is read after the other operands are made.
let Defs = [R1] in def NOT : Op<(outs Word:$d), (ins Word:$a), [(set Word:$d, (not Word:$a))]>;
def : Pat<(sub R1, (not Word:$a)), (SUB R1, (NOT $a))>;

// A node may have any number of uses.
def busy : PatFrag<(ops node:$a, node:$b), (sub $a, $b),
                   [{ return host_use_count(host, dagfold_value(N, 0)) > 3; }]>;
def : Pat<(busy Word:$a, Word:$b), (ADD $a, $b)>;
#endif
