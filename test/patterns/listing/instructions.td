// Several results, implicit registers, defaults and operands with parts.
// RUN: -I .. --print-patterns
include "Machine.inc"

def always : OperandWithDefaultOps<i32, (ops (i32 14))>;
def DIVREM : Instruction<(outs Word:$q, Word:$r), (ins Word:$a, Word:$b),
                         [(set Word:$q, Word:$r, (divrem Word:$a, Word:$b))]>;
let Defs = [W0] in def SHIFT0 : Instruction<(outs), (ins), [(set W0, (shl W0, (i32 1)))]>;
let Defs = [Carry], Constraints = "$a = $d,@earlyclobber $d" in
def SUBC : Instruction<(outs Word:$d), (ins Word:$a, always:$when, Word:$b, always:$again),
                       [(set Word:$d, (sub Word:$a, Word:$b))]>;
def : Pat<(mul Word:$a, Word:$b), (SUBC $a, $b, 3)>;
def STORE : Instruction<(outs), (ins Word:$v, memory:$to), [(st Word:$v, address:$to)]>;
def parts : ComplexPattern<i32, 2, [add]>;
def : Pat<(parts Word:$base, i32imm:$offset), (ADDI $base, $offset)>;
