// Complexity, cost, CodeSize, then order. A pattern that repeats another is listed too.
// RUN: -I .. --print-patterns
include "Machine.inc"

let CodeSize = 2 in def BIG : Instruction<(outs Word:$d), (ins Word:$a)>;
let usesCustomInserter = true in def CUSTOM : Instruction<(outs Word:$d), (ins Word:$a)>;
def : Pat<(sub Word:$a, 0), (CUSTOM $a)>;
def : Pat<(sub Word:$a, 0), (MOVE (MOVE $a))>;
def : Pat<(sub Word:$a, 0), (BIG $a)>;
def z : Pat<(sub Word:$a, 0), (MOVE $a)>;
def y : Pat<(sub Word:$repeat, 0), (MOVE $repeat)>;
def x : Pat<(sub Word:$a, 0), (ADD $a, $a)>, Requires<[HasWide, HasFast, HasWide]>;
let AddedComplexity = 6 in def : Pat<(sub Word:$a, Word:$b), (ADD $a, $b)>;
def : Pat<(null_frag Word:$a), (MOVE $a)>;
// llvm-tblgen sorts vectors apart, so this one does not stand between the two beside it.
def : Pat<(xor Word:$a, Word:$b), (ADD $a, $b)>;
def : Pat<(v4i32 (xor Quad:$a, Quad:$a)), (ANY $a)>;
def : Pat<(xor Word:$repeat, Word:$b), (ADD $repeat, $b)>;
