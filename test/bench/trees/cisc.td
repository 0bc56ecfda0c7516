// A small CISC with base + index * scale + offset addresses, for the benchmark against iburg.
// An instruction's name ends in its inputs: r a register, i an immediate, m memory, a an address.
// It costs 1, and 1 more for each memory access, and 2 more if it multiplies.
include "dagfold/Target.td"
include "dagfold/Rules.td"

#ifdef SLOW_LEA
defvar slow = 2; // what an LEA of three parts costs besides
#else
defvar slow = 0;
#endif

foreach n = 0...15 in def R#n : Register<"r"#n>;
def G32 : RegisterClass<"M", [i32], 32, (sequence "R%u", 0, 15)>;
def G64 : RegisterClass<"M", [i64], 64, (sequence "R%u", 0, 15)>;
def mem32 : Operand<i32> { let MIOperandInfo = (ops G32, G32, i32imm, i32imm); }
def mem64 : Operand<i64> { let MIOperandInfo = (ops G64, G64, i64imm, i64imm); }

def branch : SDNode<"M::BRANCH", SDTypeProfile<0, 2, [SDTCisSameAs<0, 1>]>, [SDNPHasChain]>;
def assign : SDNode<"M::ASSIGN", SDTypeProfile<0, 1, []>, [SDNPHasChain]>;
def con32 : PatLeaf<(i32 imm)>;
def con64 : ImmLeaf<i64, [{ return Imm == (int32_t)Imm; }]>;
def scale32 : ImmLeaf<i32, [{ return Imm >= 1 && Imm <= 3; }]>;
def scale64 : ImmLeaf<i64, [{ return Imm >= 1 && Imm <= 3; }]>;

// Each gives a base, an index, a shift and an offset. A sum is worth an LEA.
def addr : Nonterminal<i64, 4>;
def sum32 : Nonterminal<i32, 4>;
def sum64 : Nonterminal<i64, 4>;
defvar scaled = (shl G64:$x, scale64:$s);
multiclass Sum<dag source, dag operands, int cost = 0> {
  def : Rule<addr, source, operands>;
  def : Rule<sum64, source, operands> { let Cost = cost; }
}
def : Rule<addr, (i64 G64:$b), (ops $b, zero_reg, 0, 0)>;
def : Rule<addr, (i64 con64:$o), (ops zero_reg, zero_reg, 0, $o)>;
def : Rule<addr, scaled, (ops zero_reg, $x, $s, 0)>;
def : Rule<addr, (add G64:$b, con64:$o), (ops $b, zero_reg, 0, $o)>;
def : Rule<addr, (add G64:$b, G64:$x), (ops $b, $x, 0, 0)>;
defm : Sum<(add G64:$b, scaled), (ops $b, $x, $s, 0)>;
defm : Sum<(add scaled, con64:$o), (ops zero_reg, $x, $s, $o)>;
defm : Sum<(add (add G64:$b, G64:$x), con64:$o), (ops $b, $x, 0, $o), slow>;
defm : Sum<(add (add G64:$b, scaled), con64:$o), (ops $b, $x, $s, $o), slow>;
def : Rule<sum32, (add G32:$b, (shl G32:$x, scale32:$s)), (ops $b, $x, $s, 0)>;
def : Rule<sum32, (add (add G32:$b, G32:$x), con32:$o), (ops $b, $x, 0, $o)> { let Cost = slow; }

class Do<dag inputs, dag effect, int cost> : Instruction {
  let InOperandList = inputs;
  let Pattern = [effect];
  let Cost = cost;
}
class Op<RegisterClass G, dag inputs, dag value, int cost> : Do<inputs, (set G:$d, value), cost> {
  let OutOperandList = (outs G:$d);
}

multiclass Binary<SDNode op, RegisterClass G, PatFrag con, int cost = 1> {
  def _rr : Op<G, (ins G:$l, G:$r), (op G:$l, G:$r), cost>;
  def _ri : Op<G, (ins G:$l, unknown:$i), (op G:$l, con:$i), cost>;
}
multiclass Loading<SDNode op, RegisterClass G, PatFrag con, int cost = 1> : Binary<op, G, con, cost> {
  def _rm : Op<G, (ins G:$l, mem64:$p), (op G:$l, (load addr:$p)), !add(cost, 1)>;
}
multiclass Updating<SDNode op, RegisterClass G, PatFrag con> : Loading<op, G, con> {
  def _mr : Do<(ins mem64:$p, G:$r), (store (op (load addr:$p), G:$r), addr:$p), 3>;
  def _mi : Do<(ins mem64:$p, unknown:$i), (store (op (load addr:$p), con:$i), addr:$p), 3>;
}
multiclass Comparing<PatFrag test, RegisterClass G, PatFrag con> {
  def _rr : Do<(ins G:$l, G:$r), (test G:$l, G:$r), 1>;
  def _ri : Do<(ins G:$l, unknown:$i), (test G:$l, con:$i), 1>;
  def _mr : Do<(ins mem64:$p, G:$r), (test (load addr:$p), G:$r), 2>;
  def _mi : Do<(ins mem64:$p, unknown:$i), (test (load addr:$p), con:$i), 2>;
}
def compare : PatFrag<(ops node:$l, node:$r), (branch node:$l, node:$r)>;
def test : PatFrag<(ops node:$l, node:$r), (branch (and node:$l, node:$r), 0)>;

foreach W = ["32", "64"] in {
  defvar G = !cast<RegisterClass>("G"#W);
  defvar con = !cast<PatFrag>("con"#W);
  defvar sum = !cast<Nonterminal>("sum"#W);
  defvar mem = !cast<Operand>("mem"#W);
  foreach op = ["add", "sub", "and", "or", "xor"] in
    defm !toupper(op)#W : Updating<!cast<SDNode>(op), G, con>;
  foreach op = ["shl", "sra"] in defm !toupper(op)#W : Binary<!cast<SDNode>(op), G, con>;
  defm MUL#W : Loading<mul, G, con, 3>;
  defm CMP#W : Comparing<compare, G, con>;
  defm TEST#W : Comparing<test, G, con>;
  def CMP#W#_rm : Do<(ins G:$l, mem64:$p), (branch G:$l, (load addr:$p)), 2>;
  def MUL#W#_mi : Op<G, (ins mem64:$p, unknown:$i), (mul (load addr:$p), con:$i), 4>;
  def MOV#W#_i : Op<G, (ins unknown:$i), (imm:$i), 1>;
  def MOV#W#_m : Op<G, (ins mem64:$p), (load addr:$p), 2>;
  def LEA#W#_a : Op<G, (ins mem:$p), (!head(G.RegTypes) sum:$p), 1>;
  def ST#W#_mr : Do<(ins mem64:$p, G:$r), (store G:$r, addr:$p), 2>;
  def ST#W#_mi : Do<(ins mem64:$p, unknown:$i), (store con:$i, addr:$p), 2>;
  def SET#W#_r : Do<(ins G:$r), (assign G:$r), 0>;
}
def TRUNC32_r : Op<G32, (ins G64:$r), (trunc G64:$r), 1>;
def SEXT64_r : Op<G64, (ins G32:$r), (sext G32:$r), 1>;
def SEXT64_m : Op<G64, (ins mem64:$p), (sext (i32 (load addr:$p))), 2>;
