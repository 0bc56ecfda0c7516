// What --explain says of rules that are not used.
// RUN: --explain '(i32 (load (add i32:$p, 400)))'
// RUN: --explain '(i32 (load (add i32:$p, 400)))' --only=Offset
// RUN: --explain '(i32 (load (add i32:$p, 4)))' --only=Base,Offset,Scaled,Plain,Twice
// RUN: --explain '(i32 (load (add i32:$p, 4)))' --cover=cheapest
// RUN: --explain '(i32 (load (add i32:$p, 4)))' --all-candidates
// RUN: --explain '(i32 (load (add (add i32:$p, 400), i32:$q)))' --only=Offset,Sum --features=-HasFast
// RUN: --explain '(i32 (load (add (add i32:$p, 400), i32:$q)))' --only=Base,Offset,Sum
// RUN: --explain '(i32 (load (add i32:$p, imm:$n)))' --only=Base,Offset
// RUN: --explain '(mul (i32 (load (add i32:$p, 400))), i32:$q)' --only=Offset
// RUN: --explain '(mul (i32 (load (add i32:$p, 400))), i32:$q)'
// RUN: --explain '(abs (add i32:$p, 4))' --only=Offset
// RUN: --explain '(bswap (i32 (load i32:$p)))' --only=Plain,Memory
// RUN: --explain '(i32 (ctpop (bswap (i32 (load i32:$p)))))' --only=Memory
include "Machine.inc"

def address : Nonterminal<i32, 2>;
def Base : Rule<address, (i32 GPR:$b), (ops $b, 0)>;
def Offset : Rule<address, (add GPR:$b, small:$n), (ops $b, $n)> { let Cost = 9; }
def Twice : Rule<address, (add GPR:$b, 4), (ops $b, 4)> { let Cost = 9; let AddedComplexity = -1; }
def Scaled : Rule<address, (mul GPR:$b, 1), (ops $b, 0)>;
def Sum : Rule<address, (add (address $b, $n), GPR:$x), (ops (ADD $b, $x), $n)>,
          Requires<[HasFast]> { let AddedComplexity = -1; let Cost = 20; }

def source : Nonterminal<i32, 2>;
def Plain : Rule<source, (i32 GPR:$r), (ops $r, 0)>;
def Memory : Rule<source, (i32 (load GPR:$p)), (ops $p, 1)>;

def : Pat<(i32 (load address:$p)), (LOAD address:$p)>;
def : Pat<(abs (address $b, 0)), (MOV $b)>;
def : Pat<(bswap source:$a), (LOAD source:$a)>;
def : Pat<(ctpop (bswap:$kept source:$a)), (ADD $kept, (LOAD source:$a))>;
def : Pat<(i32 imm:$n), (LI $n)>;
def : Pat<(add GPR:$a, GPR:$b), (ADD $a, $b)>;
def : Pat<(mul GPR:$a, GPR:$b), (MUL $a, $b)>;
