// On the prelude, one node's store does not stand for another's load, an output is a register, and
// Predicates must be where they count.
// RUN: -I .. --print-patterns
// RUN: -I .. --print-patterns -DFEATURES
// RUN: -I .. --print-patterns -DOUTPUT
include "Kite.inc"

#ifdef FEATURES
def Fast : Predicate<"1">;
def fast_abs : PatFrag<(ops node:$a), (abs node:$a)>, Requires<[Fast]>;
def ABS : Op<(outs Word:$d), (ins Word:$a), [(set Word:$d, (fast_abs Word:$a))]>;
#else
#ifdef OUTPUT
def SWAP : Op<(outs i32imm:$d), (ins Word:$a), [(set i32:$d, (bswap Word:$a))]>;
#else
def STORE : Op<(outs), (ins Word:$v, Word:$p), [(store Word:$v, Word:$p)]>;
def : Pat<(store (i32 (load Word:$from)), Word:$to), (STORE $from, $to)>;
#endif
#endif
