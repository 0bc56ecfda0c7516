// Each of these is reported, and nothing that merely follows from it.
// RUN: --print-patterns
include "Machine.inc"
def a : Nonterminal<i32, 2>;
def : Pat<(i32 a:$p), (LEA a:$p)>;

def : Rule<?, (i32 GPR:$b), (ops $b, 0)>;
def : Rule<a, (i32 GPR:$b), (add $b, 0)>;
def : Rule<a, (i64 Long:$b), (ops $b, 0)>;
def : Rule<a, (store GPR:$v, GPR:$b), (ops $b, $v)>;
def : Rule<a, (udivrem GPR:$b, GPR:$c), (ops $b, $c)>;
def : Rule<a, (addc GPR:$b, imm:$n), (ops $b, $n)>;
def : Rule<a, (sub GPR:$b, R0), (ops $b, 0)>;
def : Rule<a, (sub GPR:$b, imm:$n), (ops $b, $m)>;
def : Rule<a, (sub GPR:$b, imm:$n), (ops $b, 0)>;
def : Rule<a, (sub GPR:$b, GPR:$c), (ops (add $b, $c), 0)>;
