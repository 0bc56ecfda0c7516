// What a rule gives must suit its nonterminal, and the instructions that take it.
// RUN: --print-patterns -DCOUNTS
// RUN: --print-patterns -DKINDS
include "Machine.inc"
def a : Nonterminal<i32, 2>;
def b : Nonterminal<i32, 2>;
def : Rule<a, (i32 GPR:$b), (ops $b, 0)>;
def : Rule<b, (i32 GPR:$b), (ops $b, 0)>;

#ifdef COUNTS
def : Rule<a, (add GPR:$b, imm:$n), (ops $b, $n, 0)>;
def : Rule<a, (ctpop b:$p), (ops b:$p, 0)>;
def : Pat<(abs (a $b)), (MOV $b)>;
def : Rule<a, (ctlz GPR:$b), (ops (LOAD $b, 0), 0)>;
def TWO : Op<(ins GPR:$a)> { let OutOperandList = (outs GPR:$d, GPR:$e); }
def : Rule<a, (cttz GPR:$b), (ops (TWO $b), 0)>;
#endif

#ifdef KINDS
def c : Nonterminal<i32, 2>;
def d : Nonterminal<i32, 2>;
def : Rule<c, (add GPR:$b, GPR:$x), (ops $b, $x)>;
def : Rule<a, (i32 c:$p), (ops c:$p)>;
def : Rule<b, (i32 imm:$n), (ops $n, 0)>;
def : Rule<d, (trunc Long:$b), (ops $b, 0)>;
def : Pat<(load a:$p), (LOAD a:$p)>;
def : Pat<(abs b:$p), (LEA b:$p)>;
def : Pat<(ctpop d:$p), (LEA d:$p)>;
#endif
