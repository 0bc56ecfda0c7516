// A result must keep the loads and stores of what it replaces.
// RUN: -I .. --print-patterns
include "Machine.inc"

let mayLoad = false in def PURE : Instruction<(outs Word:$d), (ins memory:$p)>;
def : Pat<(i32 (ld address:$p)), (PURE address:$p)>;
def : Pat<(i32 (sextload address:$p)), (MOVE (LOAD address:$p))>;
let mayStore = true in
def STORING : Instruction<(outs Word:$d), (ins Word:$a), [(set Word:$d, (sub 0, Word:$a))]>;
