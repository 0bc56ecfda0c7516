// Rules and expansions in one description. The differential test selects with it too.
// RUN: --check=all
// RUN: --check=all --cover=cheapest
// RUN: --check=uncovered --only=mul,sdiv,rotl --cover=cheapest
// RUN: --cover=cheapest --dump=Doubled,Tripled,Rotated
// RUN: --cover=cheapest --explain '(add i32:$a, (mul i32:$b, 2))' --only=Add
// RUN: --cover=cheapest --explain '(add i32:$a, (mul i32:$b, 3))' --features=-HasFast
// RUN: --cover=cheapest --explain '(add i32:$a, (mul i32:$b, 3))' --features=HasFast
// RUN: --cover=cheapest --explain '(sub i32:$a, (mul i32:$b, 2))'
// RUN: --cover=cheapest --explain '(xor (sdiv i32:$a, i32:$b), (mul i32:$c, 2))'
// RUN: --cover=cheapest --explain '(rotl (i32 (load i32:$p)), (i32 3))'
// RUN: --cover=cheapest --explain '(mul (sub i32:$a, i32:$b), 4)'
// RUN: --explain '(mul (i32 (load i32:$p)), 8)'
include "Machine.inc"

def address : Nonterminal<i32, 2>;
def : Rule<address, (i32 GPR:$b), (ops $b, 0)>;
def : Rule<address, (add GPR:$b, small:$n), (ops $b, $n)>;

def SUB : Op<(ins GPR:$a, GPR:$b)>;
def SHIFTED : Op<(ins GPR:$a, GPR:$b)>;
def FUSED : Op<(ins GPR:$a, GPR:$b, i32imm:$n), 5>;
def ROR : Op<(ins GPR:$a, i32imm:$n), 3>;
let mayLoad = true in
def RORM : Op<(ins pair:$p, i32imm:$n), 2>;

def : Pat<(i32 imm:$n), (LI $n)>;
def : Pat<(i32 (load address:$p)), (LOAD address:$p)>;
def Add : Pat<(add GPR:$a, GPR:$b), (ADD $a, $b)>;
def : Pat<(sub GPR:$a, GPR:$b), (SUB $a, $b)>;

// Nothing selects the nodes of the first, and only HasFast those of the second.
def Doubled : Expand<(mul i32:$a, 2), (shl $a, (i32 1))>;
def Tripled : Expand<(mul i32:$a, 3), (or $a, $a)>;
def : Pat<(or GPR:$a, GPR:$b), (SHIFTED $a, $b)>, Requires<[HasFast]>;
foreach n = [2, 3] in
  def : Pat<(add GPR:$a, (mul GPR:$b, n)), (FUSED $a, $b, n)>;

// A last resort is better than a node that nothing covers.
def : Pat<(xor GPR:$a, (mul GPR:$b, 2)), (SUB $a, $b)>;
def : Pat<(xor (sdiv GPR:$a, GPR:$b), GPR:$c), (ADD (SUB $a, $b), $c)>;

// The nodes of the first fold an operand, and those of the second share one.
def Rotated : Expand<(rotl i32:$a, (i32 imm:$n)), (rotr $a, (and (sub 0, $n), 31))>;
def : Pat<(rotr GPR:$a, (i32 imm:$n)), (ROR $a, $n)>;
def : Pat<(i32 (rotr (load address:$p), (i32 imm:$n))), (RORM address:$p, $n)>;
def : Expand<(mul i32:$a, 4), (add (add $a, $a), (add $a, $a))>;
def : Expand<(mul i32:$a, 8), (sub (rotr $a, (i32 29)), $a)>;
