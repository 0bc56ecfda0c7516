// On LLVM's Target.td, an operand's methods are strings, and Predicates on a fragment do nothing.
// RUN: -I .. --print-patterns
// RUN: -I .. --print-patterns -DFEATURES
include "Machine.inc"

#ifdef FEATURES
def fast_sub : PatFrag<(ops node:$a), (sub 0, node:$a)> { list<Predicate> Predicates = [HasFast]; }
def : Pat<(fast_sub Word:$a), (MOVE $a)>;
#else
def unprintable : Operand<i32> { string PrintMethod = ?; }
def PUT : Instruction<(outs), (ins unprintable:$a)>;
#endif
