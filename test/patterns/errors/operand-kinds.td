// On the prelude, registers and immediates cannot stand for each other.
// RUN: -I .. --print-patterns
include "Kite.inc"

def RR : Op<(outs Word:$d), (ins Word:$a, Word:$b)>;
def RI : Op<(outs Word:$d), (ins Word:$a, i32imm:$n)>;
def LOAD : Op<(outs Word:$d), (ins memory:$m)>;
def negated : SDNodeXForm<imm, [{ return -Imm; }]>;
def address : ComplexPattern<i32, 2, "split">;

def : Pat<(add Word:$a, Word:$b), (RI $a, $b)>;
def : Pat<(sub i32:$a, i32:$b), (RI $a, imm:$b)>;
def : Pat<(mul Word:$a, Word:$b), (RI $a, (RR $a, $b))>;
def : Pat<(abs Word:$a), (RI $a, W0)>;
def : Pat<(and Word:$a, 7), (RR $a, 7)>;
def : Pat<(or Word:$a, imm:$n), (RR $a, Word:$n)>;
def : Pat<(xor Word:$a, imm:$n), (RI (RR $a, (negated $n)), 1)>;
def : Pat<(i32 (tglobaladdr:$g)), (RR $g, $g)>;
def : Pat<(i32 (load (add Word:$p, imm:$n))), (LOAD $n, $p)>;
def OWN : Op<(outs Word:$d), (ins Word:$a, i32imm:$n), [(set Word:$d, (smin Word:$a, i32imm:$n))]>;
def : Pat<(sdivrem Word:$a, Word:$b), (RR $a, $b)>;

// These fit.
def : Pat<(i32 (load (sub Word:$p, imm:$n))), (LOAD $p, (negated $n))>;
def : Pat<(i32 (load address:$p)), (LOAD address:$p)>;
def : Pat<(i32 (frameindex:$f)), (RI $f, 0)>;
def : Pat<(smax Word:$a, (i32 (undef:$u))), (RR $a, $u)>;
