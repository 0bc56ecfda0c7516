// The limit on variants.
// RUN: -I .. --print-patterns
include "Machine.inc"

def : Pat<!foldl((sub Word:$a, 0), !range(30), tree, n, (mul tree, (sub Word:$a, n))), (MOVE $a)>;
