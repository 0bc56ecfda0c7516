// Faults in an instruction's own pattern.
// RUN: -I .. --print-patterns
include "Machine.inc"

def A : Instruction<(outs Word:$d), (ins Word:$a), [(sub Word:$a, 1)]>;
def B : Instruction<(outs Word:$d), (ins Word:$a), [(set Word:$e, (sub Word:$a, 1))]>;
def C : Instruction<(outs Word:$d), (ins Word:$a), [(set Word:$d, (sub Word:$b, 1))]>;
def D : Instruction<(outs Word:$d), (ins Word:$a, Word:$b), [(set Word:$d, (sub Word:$a, 1))]>;
def E : Instruction<(outs Word:$d), (ins Word:$a), [(set Word:$d, (sub Long:$a, 1))]>;
def F : Instruction<(outs Real:$d), (ins Word:$a), [(set Real:$d, (sub Word:$a, 1))]>;
def G : Instruction<(outs Word:$d), (ins Word:$a), [(set 1, (sub Word:$a, 1))]>;
let Defs = [Carry] in def H : Instruction<(outs), (ins), [(set W0, (shl W0, (i32 1)))]>;
def not_a_register : Instruction<(outs), (ins), [(implicit Word)]>;
