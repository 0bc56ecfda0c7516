// A pattern for each hardware mode that its types mention and allow.
// RUN: -I .. --print-patterns
include "Machine.inc"

def Wide : HwMode<[HasWide]>;
def Fast : HwMode<[HasFast]>;
def Native : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def Other : ValueTypeByHwMode<[DefaultMode, Fast], [i32, i64]>;
def Pointer : RegClassByHwMode<[DefaultMode, Wide], [Word, Long]>;
def NEG : Instruction<(outs Pointer:$d), (ins Pointer:$a), [(set Pointer:$d, (sub 0, Pointer:$a))]>;
def b : Pat<(shl Native:$a, Other:$b), (ANY $a, $b)>;
def a : Pat<(i64 (sub Native:$a, 1)), (NEG $a)>;
def : Pat<(sub 0, Word:$a), (MOVE $a)>;
// The cast on the second $a narrows the first before the bitconvert can be seen to do nothing.
def c : Pat<(Native (shl (bitconvert Native:$a), (i32 Native:$a))), (ANY $a)>;
