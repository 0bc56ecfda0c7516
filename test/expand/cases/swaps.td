// A constant on the left finds the immediate form, alone or folded into a branch or a select.
// RUN: --explain '(i32 (seteq 5, i32:$x))'
// RUN: --explain '(i32 (setgt 5, i32:$x))'
// RUN: --explain '(i32 (setlt 5, i32:$x))'
// RUN: --explain '(brcond (i32 (seteq 5, i32:$x)), bb:$t)'
// RUN: --explain '(select (i32 (setgt 5, i32:$x)), i32:$a, i32:$b)'
// RUN: --dump=SLTI,TESTED
// RUN: --check
include "Small.inc"
include "dagfold/Expansions.td"

def SEQ : Two<seteq>;
def SEQI : WithConstant<seteq>;
def SLT : Two<setlt>;
def SLTI : WithConstant<setlt>;
def LI : One<(ins i32imm:$n), (i32 imm:$n)>;
def BEQ : Op<(outs), (ins Word:$a, Word:$b, label:$t), (brcond (i32 (seteq Word:$a, Word:$b)), bb:$t)>;
def BEQI : Op<(outs), (ins Word:$a, i32imm:$n, label:$t),
              (brcond (i32 (seteq Word:$a, simm8:$n)), bb:$t)>;
def SELTI : One<(ins Word:$c, i32imm:$n, Word:$a, Word:$b),
                (select (i32 (setlt Word:$c, simm8:$n)), Word:$a, Word:$b)>;

// Code may look at the operands, so they keep their order.
def tested : PatFrag<(ops node:$a, node:$b), (setult node:$a, node:$b), [{ return is_near(N); }]>;
def TESTED : Two<tested>;
