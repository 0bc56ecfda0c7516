// Faults in operand lists and constraints.
// RUN: -I .. --print-patterns
include "Machine.inc"

def A : Instruction<(ins Word:$d), (ins)>;
def B : Instruction<(outs Word:$d), (ins Word)>;
def C : Instruction<(outs Word:$d), (ins Word:$d)>;
def D : Instruction<(outs Word:$d), (ins i32:$a)>;
let Constraints = "$source = $d" in def E : Instruction<(outs Word:$d), (ins Word:$sourse)>;
let Constraints = "a = d" in def F : Instruction<(outs Word:$d), (ins Word:$a)>;
