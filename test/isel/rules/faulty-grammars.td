// RUN: --print-patterns -DSELF
// RUN: --print-patterns -DCYCLE
// RUN: --print-patterns -DEMPTY
// RUN: --print-patterns -DNO_NODE
// A Cost is read only for the cheapest cover.
// RUN: --check -DCOSTS
// RUN: --check -DCOSTS --cover=cheapest
// RUN: --check --cover=cheap
include "Machine.inc"
def a : Nonterminal<i32, 2>;
def b : Nonterminal<i32, 2>;
def : Rule<a, (i32 GPR:$b), (ops $b, 0)>;
def : Pat<(load a:$p), (LOAD a:$p)>;

#ifdef SELF
def : Rule<a, (i32 a:$p), (ops a:$p)>;
#endif
#ifdef CYCLE
def : Rule<a, (i32 b:$p), (ops b:$p)>;
def : Rule<b, (a $b, $n), (ops $b, $n)>;
#endif
#ifdef EMPTY
def : Pat<(abs b:$p), (LEA b:$p)>;
#endif
#ifdef NO_NODE
def : Pat<(i32 a:$p), (LEA a:$p)>;
#endif
#ifdef COSTS
def FREE : Op<(ins), 0>;
def DEAREST : Op<(ins), 65535>;
def DEAR : Op<(ins), 65536>;
def : Rule<b, (i32 GPR:$b), (ops $b, 0)> { let Cost = -1; }
def : Pat<(abs b:$p), (LEA b:$p)>;
#endif
