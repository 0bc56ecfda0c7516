// Plain.td, with nonterminals and expansions.
include "Plain.td"
include "dagfold/Rules.td"

def odd : ImmLeaf<word, [{ return Imm & 1; }]>;

// One of its rules may go; all of the next one's; and the only pattern that uses the last.
def sum : Nonterminal<word, 2>;
def : Rule<sum, (add GPR:$a, GPR:$b), (ops $a, $b)>;
def product : Nonterminal<word, 1>;
def : Rule<sum, (add product:$a, GPR:$b), (ops product:$a, $b)>;
let Predicates = [HasMul] in {
  def : Rule<product, (mul GPR:$a, GPR:$b), (ops (MUL $a, $b))>;
  def : Rule<product, (mul product:$a, factor:$b), (ops (MULI product:$a, $b))>;
}
def masked : Nonterminal<word, 1>;
def : Rule<masked, (or GPR:$a, odd), (ops $a)>;

def : Pat<(ctpop (sum $a, $b)), (ADD $a, $b)>;
def : Pat<(ctpop GPR:$a), (XOR $a, $a)>;
def : Pat<(ctlz product:$p), (SWAP product:$p)>;
def : Pat<(cttz masked:$m), (SWAP masked:$m)>, Requires<[IsSmall]>;

// Which of these applies depends on what the features let a selector cover.
let IsOptional = true in {
  def : Expand<(rotr GPR:$a, GPR:$b), (rotl $a, (sub (xor $b, $b), $b))>;
  def : Expand<(rotr GPR:$a, GPR:$b), (mul (shl $a, $b), $b)>;
}
def : Expand<(rotr GPR:$a, GPR:$b), (add (xor $a, $b), (sub $a, $b))>;
def : Expand<(abs GPR:$a), (mul $a, $a)> { let Predicates = [IsSmall]; }
