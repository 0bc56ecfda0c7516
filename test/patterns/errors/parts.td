// Operand lists, and the names of an operand's parts.
// RUN: -I .. --print-patterns
include "Machine.inc"

def of_a_class : Instruction<(outs), (ins (Word $x):$p)>;
def too_few : Instruction<(outs), (ins (memory $x):$p)>;
def too_many : Instruction<(outs), (ins (memory $x, $y, $z):$p)>;
def with_class : Instruction<(outs), (ins (memory Word:$x, $y):$p)>;
def unnamed : Instruction<(outs), (ins (memory $x, ?):$p)>;
def twice : Instruction<(outs), (ins (memory $x, $x):$p)>;
def like_an_output : Instruction<(outs Word:$d), (ins (memory $d, $y):$p)>;
def like_a_part : Instruction<(outs), (ins (memory $x, $y):$p, Word:$y)>;
def unset : Instruction<(outs), ?>;
def headless : Operand<i32, (ins Word, Word)>;
def uses_headless : Instruction<(outs), (ins headless:$p)>;
