// Alternatives, nested predicates, transforms, scoped names and fragments of results.
// RUN: -I .. --print-patterns
include "Machine.inc"

def NEGATE : SDNodeXForm<"return -N;">;
let OperandTransform = NEGATE in
def negative : Operand<i32>, PatFrag<(ops), (i32 imm), "return N < 0;">;
def SUBI : Instruction<(outs Word:$d), (ins Word:$a, negative:$n),
                       [(set Word:$d, (add Word:$a, negative:$n))]>;
def : Pat<(sub Word:$a, negative:$n), (ADDI $a, negative:$n)>;

let IsLoad = true, MemoryVT = i8 in def sextloadi8 : PatFrag<(ops node:$p), (sextload node:$p)>;
def anyload : PatFrags<(ops node:$p), [(sextloadi8 node:$p), (zextload node:$p)]>;
def : Pat<(i32 (anyload address:$p)), (LOAD address:$p)>;

let PredicateCodeUsesOperands = true in
def checked : PatFrag<(ops node:$x, node:$y), (sub node:$y, node:$x), "return ok(Operands);">;
def Twice : OutPatFrag<(ops node:$x), (ADD $x, $x)>;
def : Pat<(checked Word:$a, (checked Word:$a, 7)), (Twice (MOVE $a))>;
