// Inference step by step, also up to an error.
// RUN: -I .. --trace-types=good
// RUN: -I .. --trace-types=bad -DBAD
// RUN: -I .. --trace-types=god
include "Machine.inc"

def good : Pat<(sub (i32 (sext i8:$a)), small:$n), (ADDI (ANY $a), $n)>;
#ifdef BAD
def bad : Pat<(shl Long:$a, small:$n), (ADDI $a, $n)>;
#endif
multiclass Twice<SDNode op> { def _r : Pat<(op Word:$a, Word:$a), (MOVE $a)>; }
foreach n = [1] in defm looped#n : Twice<xor>;
// RUN: -I .. --trace-types=looped*
