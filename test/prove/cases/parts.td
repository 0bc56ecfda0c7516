// The operands that nonterminals and complex patterns give.
// RUN: --prove
include "Machine.inc"
def address : Nonterminal<i32, 2>;
def : Rule<address, (add Word:$b, byte:$n), (ops $b, $n)>;
def hook : ComplexPattern<i32, 2, [{ return 0; }]>;
def : Means<(hook $b, $n), (add $b, $n)>;
class Load<DAGOperand offset>
    : Op<(outs Word:$d), (ins Word:$b, offset:$n), [(set Word:$d, (load (add Word:$b, byte:$n)))]>;
def LW : Load<byte>;
def ANY : Load<i32imm>;

// They are in the range of the operand that takes them, and of a nonterminal's meaning.
def : Pat<(i32 (load (address $b, $n))), (LW $b, $n)>;
def : Pat<(i32 (load (hook Word:$b, i32imm:$n))), (LW $b, $n)>;
def : Pat<(i32 (load (address $b, $n))), (ANY $b, $n)>;
def : Pat<(i32 (load (hook Word:$b, i32imm:$n))), (ANY $b, $n)>;

// Wrong for some of them.
def : Pat<(i32 (load (address $b, $n))), (LW (ADD $b, $b), $n)>;

// A register may have the field too.
def Nil : Register<"nil"> { dag Meaning = (i32 0); }
def Wide : RegisterClass<"Wren", [i32], 32, (add Word, Nil)>;
def : Pat<(i32 (load (address $b, $n))), (LW (ADD $b, Nil), $n)>;

// Effects that are the same node may still differ.
def acquiring : PatFrag<(ops node:$p, node:$v), (atomic_swap_i32 $p, $v)> {
  let IsAtomic = true;
  let IsAtomicOrderingAcquire = true;
}
def SWAP : Op<(outs Word:$d), (ins Word:$p, Word:$v),
              [(set Word:$d, (atomic_swap_i32 Word:$p, Word:$v))]>;
def : Pat<(acquiring Word:$p, Word:$v), (SWAP $p, $v)>;
