// RUN: --check=order
// RUN: --check=order --cover=cheapest
// RUN: --check --only=idle --format=json
include "Machine.inc"

// No finding: the same source under two goals, and as a pattern.
def a : Nonterminal<i32, 2>;
def b : Nonterminal<i32, 2>;
def : Rule<a, (i32 GPR:$b), (ops $b, 0)>;
def : Rule<b, (i32 GPR:$b), (ops $b, 1)>;
def : Rule<a, (add GPR:$b, imm:$n), (ops $b, $n)>;
def : Rule<b, (add GPR:$b, imm:$n), (ops $b, $n)>;
def : Pat<(add GPR:$b, imm:$n), (LEA $b, $n)>;

// Nor here, since the rules add to the complexity of the later ones.
def : Pat<(abs GPR:$a), (MOV $a)>;
def : Pat<(abs a:$p), (LEA a:$p)>;
def : Pat<(abs b:$p), (LEA b:$p)>;

// Dead under either cover.
def Narrow : Rule<a, (add GPR:$b, small:$n), (ops (MOV $b), $n)> { let AddedComplexity = -2; }
def Again : Pat<(abs a:$p), (MOV (LEA a:$p))>;

// Each wins under one cover.
def Short : Pat<(mul GPR:$a, 2), (MUL $a, $a)>;
def Cheap : Pat<(mul GPR:$a, 2), (MOV (ADD $a, $a))>;

// The cheapest cover takes this where the constant would cost more.
def : Pat<(sub GPR:$a, GPR:$b), (ADD $a, $b)> { let AddedComplexity = 9; }
def Spares : Pat<(sub GPR:$a, imm:$n), (LEA $a, $n)>;

def idle : Nonterminal<i32, 2>;
def under_idle : Nonterminal<i32, 2>;
def : Rule<idle, (abs under_idle:$p), (ops under_idle:$p)>;
def : Rule<under_idle, (i32 GPR:$b), (ops $b, 0)>;

def endless : Nonterminal<i32, 2>;
def : Rule<endless, (abs endless:$p), (ops endless:$p)>;
def : Pat<(ctpop endless:$p), (LEA endless:$p)>;
