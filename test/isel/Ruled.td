// For the differential test: Hooked.td, with nonterminals and costs.
include "Hooked.td"
include "dagfold/Rules.td"

class Op<string name, int operands, list<SDNodeProperty> properties = []>
    : SDNode<"H::" # name,
             SDTypeProfile<1, operands, !foreach(n, !range(!add(operands, 1)),
                                                 !cast<SDTypeConstraint>(SDTCisVT<n, i32>))>,
             properties>;
class Takes<dag operands, int cost = 1> : I<(outs GPR:$d), operands> {
  let Cost = cost;
  let hasSideEffects = false;
}

// Addresses: chain rules, a transform, a feature, a ComplexPattern, and a test of an operand

def scaled : Nonterminal<i32, 2>;
def : Rule<scaled, (i32 GPR:$x), (ops $x, 0)>;
def : Rule<scaled, (shl GPR:$x, small:$n), (ops $x, $n)>;
def : Rule<scaled, (mul GPR:$x, 4), (ops $x, 2)> { let Predicates = [HasFast]; }

def place : Nonterminal<i32, 3>;
def : Rule<place, (scaled $x, $n), (ops zero_reg, $x, $n)> { let Cost = 1; }
def : Rule<place, (i32 GPR:$b), (ops $b, R0, 0)> { let AddedComplexity = 1; }
def : Rule<place, (add GPR:$b, scaled:$x), (ops $b, scaled:$x)>;
def : Rule<place, (sub GPR:$b, tiny:$n), (ops $b, zero_reg, (negated $n))>;
def : Rule<place, (i32 tglobaladdr:$g), (ops (LA $g), zero_reg, 0)>;
def : Rule<place, (rotr GPR:$b, address:$p), (ops $b, address:$p)> { let AddedComplexity = -12; }

def three : Operand<i32> { let MIOperandInfo = (ops GPR, GPR, i32imm); }
def PLACE : Takes<(ins three:$p)>;
let mayLoad = true in
def FETCH : Takes<(ins three:$p), 2>;
let mayLoad = true, mayStore = true, Cost = 3 in
def BUMP : I<(outs), (ins three:$p, GPR:$a)>;
def : Pat<(i32 place:$p), (PLACE place:$p)>;
let AddedComplexity = 8 in {
  def : Pat<(i32 (load place:$p)), (FETCH place:$p)>;
  def : Pat<(store (i32 (add (load place:$p), GPR:$a)), place:$p), (BUMP place:$p, $a)>;
}

def based : Op<"BASED", 1>;
def : Pat<(based (place $b, srcvalue, 0)), (DOUBLE $b)>;
def : Pat<(based (place $b, $x, $n)), (PLACE $b, $x, $n)> { let AddedComplexity = -1; }

// Recursion, with instructions that are built only for the winner

def flip : Op<"FLIP", 1>;
def join : Op<"JOIN", 2, [SDNPCommutative]>;
def test : Op<"TEST", 1>;
def FLIP : Takes<(ins GPR:$a), 3>;
def JOIN : Takes<(ins GPR:$a, GPR:$b), 2>;
def : Pat<(flip GPR:$a), (FLIP $a)>;
def : Pat<(join GPR:$a, GPR:$b), (JOIN $a, $b)>;

def term : Nonterminal<i32, 1>;
def : Rule<term, (i32 GPR:$a), (ops $a)>;
def : Rule<term, (flip (flip term:$a)), (ops term:$a)>;
def : Rule<term, (flip term:$a), (ops (DOUBLE term:$a))> { let Cost = 3; }
def : Rule<term, (join term:$a, term:$b), (ops (SUB term:$a, (DOUBLE term:$b)))>;
def : Rule<term, (join term:$a, small:$n), (ops (ADDI term:$a, $n))>;
def : Pat<(test term:$a), (SQUARE term:$a)>;

// Effects

def source : Nonterminal<i32, 2>;
def : Rule<source, (i32 GPR:$r), (ops $r, 0)>;
def : Rule<source, (i32 (load GPR:$p)), (ops $p, 1)>;
def : Rule<source, (flip (load (add GPR:$p, small:$n))), (ops $p, $n)> { let Cost = 1; }
def : Rule<source, (i32 (load (load GPR:$p))), (ops $p, 2)> { let Predicates = [IsWide]; }
def : Rule<source, (test (source $p, srcvalue)), (ops $p, 3)>;

let mayLoad = true in {
  def ONE : Takes<(ins memory:$a), 2>;
  def TWO : Takes<(ins memory:$a, memory:$b), 3>;
}
let mayLoad = true, mayStore = true in
def PUT : I<(outs), (ins memory:$a, GPR:$p)>;

def one : Op<"ONE", 1>;
def two : Op<"TWO", 2>;
def wrap : Op<"WRAP", 1>;
def : Pat<(one source:$a), (ONE source:$a)>;
def : Pat<(one (load source:$a)), (ONE source:$a)>;
def : Pat<(two source:$a, source:$b), (TWO source:$a, source:$b)>;
def : Pat<(two (one source:$a), (wrap source:$b)), (TWO source:$b, source:$a)>;
def : Pat<(two (one:$kept source:$a), 1), (TWO source:$a, $kept, 0)>;
def : Pat<(wrap source:$a), (DOUBLE (ONE source:$a))>;
def : Pat<(store source:$a, GPR:$p), (PUT source:$a, $p)> { let AddedComplexity = 1; }

let Defs = [FLAGS], mayLoad = true in
def ONEC : Takes<(ins memory:$a, GPR:$b)>;
def : Pat<(addc source:$a, GPR:$b), (ONEC source:$a, $b)> { let AddedComplexity = 1; }

def loaded : Nonterminal<i32, 2>;
def : Rule<loaded, (i32 (zextloadi16 (scaled $p, $n))), (ops $p, $n)>;
def : Rule<loaded, (bswap (source $p, $n)), (ops $p, $n)>;
def : Pat<(i32 loaded:$a), (ONE loaded:$a)>;
