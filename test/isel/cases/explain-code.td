// An outcome names all the code that it rests on, under a ComplexPattern too.
// Predicates on results:
// RUN: --explain '(i32 (ctpop i32:$x))'
// RUN: --explain '(abs i32:$p)'
// Literals and constants:
// RUN: --explain '(rotl i32:$p, i32:$q)'
// RUN: --explain '(i32 (ctlz i32:$p))'
// Operations, with code of their own or on their operands:
// RUN: --explain '(saddsat i32:$p, i32:$q)'
// ComplexPatterns under one another:
// RUN: --explain '(uaddsat i32:$p, i32:$q)'
// RUN: --explain '(ssubsat i32:$p, i32:$q)'
// Repeated names:
// RUN: --explain '(mulhs i32:$p, i32:$q)'
// RUN: --explain '(mulhu i32:$p, i32:$q)'
// Two uses of a ComplexPattern on one value:
// RUN: --explain '(urem i32:$p, i32:$p)'
// The expression may say what a ComplexPattern gives:
// RUN: --explain '(i32 (ctpop (peel even:$x)))'
// RUN: --explain '(abs (address i32:$a, four:$k))'
// Code that refuses one constant of a commutative node is asked about the other:
// RUN: --explain '(add (i32 5), 7)'
include "../Hooked.td"
def KEEP5 : I<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c, GPR:$e, GPR:$f)>;
def four : PatLeaf<(i32 4)>;
def odd : PatLeaf<(i32 GPR:$a), [{ return isOdd(N); }]>;
def exact_sub : PatFrag<(ops node:$a, node:$b), (sub node:$a, node:$b), [{ return isExact(N); }]>;

def : Pat<(rotl (address GPR:$a, four:$k), GPR:$b), (SUBE3 $a, $b, $k)>;
def : Pat<(i32 (ctlz (address GPR:$a, (i32 imm:$n)))), (ADDI $a, (negated $n))>;
def : Pat<(saddsat (peel (exact_sub:$d odd:$a, 3)), GPR:$c), (SUBE3 $a, $c, $d)>;
// The second asks for all that the first does, so it cannot win.
def : Pat<(uaddsat (peel (address:$w even:$a, i32:$k)), GPR:$b), (KEEP5 $w, $a, $k, $b, $b)>;
def : Pat<(uaddsat (peel (address:$w even:$a, i32:$k)), GPR:$b),
          (HALVE (KEEP5 $w, $a, $k, $b, $b))>;
def : Pat<(ssubsat (address (peel:$l odd:$a), (peel:$r even:$b)), GPR:$c),
          (KEEP5 $l, $r, $a, $b, $c)>;
def : Pat<(mulhs (address GPR:$a, GPR:$a), GPR:$b), (SUB $a, $b)>;
def : Pat<(mulhu (peel GPR:$a), (peel (sub:$d GPR:$a, GPR:$b))), (SUB $d, $b)>;
def : Pat<(urem (address GPR:$a, four:$k), (address even:$b, GPR:$c)), (KEEP5 $a, $k, $b, $c, $c)>;
