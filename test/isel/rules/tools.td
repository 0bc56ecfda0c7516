// RUN: --dump=address
// RUN: --dump=Offset,LOAD --cover=cheapest
// RUN: --dump=Offset,LOAD --cover=cheapest --format=json
// RUN: --dump=Offset,LOAD --cover=cheapest --format=dot
// RUN: --dump=opcode:address --cover=cheapest --format=dot
// RUN: --dump=opcode:adress --format=dot
// RUN: --explain '(i32 (load (add i32:$p, 4)))' --explain '(i32 (load (mul i32:$p, i32:$q)))'
// RUN: --cover=cheapest --explain '(i32 (load (add i32:$p, (add i32:$q, 4))))' --features=HasFast
// RUN: --cover=cheapest --explain '(i32 (load (add i32:$p, i32:$q)))'
// RUN: --explain '(abs (add i32:$p, 4))' --explain '(abs i32:$p)'
include "Machine.inc"

def address : Nonterminal<i32, 2>;
def Base : Rule<address, (i32 GPR:$b), (ops $b, 0)>;
def Offset : Rule<address, (add GPR:$b, small:$n), (ops $b, $n)> { let Cost = 1; }
def Sum : Rule<address, (add (address $b, $n), GPR:$x), (ops (ADD $b, $x), $n)>,
          Requires<[HasFast]>;

def Load : Pat<(i32 (load address:$p)), (LOAD address:$p)>;
def Bare : Pat<(abs (address $b, 0)), (MOV $b)>;
def : Pat<(i32 imm:$n), (LI $n)>;
def : Pat<(add GPR:$a, GPR:$b), (ADD $a, $b)>;
def : Pat<(mul GPR:$a, GPR:$b), (MUL $a, $b)>;
