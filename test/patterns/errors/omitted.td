// An alternative that leaves an operand out takes the names in it along.
// RUN: -I .. --print-patterns
include "Machine.inc"

def place : PatFrags<(ops node:$b, node:$n), [(add node:$b, node:$n), (i32 node:$b)]>;
def fetch : PatFrag<(ops node:$x, node:$y), (ld (place node:$x, node:$y))>;
def : Pat<(i32 (ld (place Word:$p, imm:$n))), (LOAD $p, $n)>;
def : Pat<(i32 (fetch Word:$p, (sub 0, imm:$k))), (LOAD $p, $k)>;
