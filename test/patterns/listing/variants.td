// Commuted and regrouped sources, without those that exist already or put a constant first.
// RUN: -I .. --print-patterns
include "Machine.inc"

def same_either_way : Pat<(mul Word:$a, Word:$b), (ADD $a, $b)>;
def constant_stays : Pat<(mul Word:$a, small:$n), (ADDI $a, $n)>;
def register_stays : Pat<(mul W0, Word:$a), (MOVE $a)>;
def regrouped : Pat<(add (add Word:$a, (sub 0, Word:$b)), 1), (ADD $a, $b)>;
def repeated_name : Pat<(mul (sub Word:$a, Word:$b), (sub Word:$b, Word:$a)), (ADD $a, $b)>;
def written_twice : Pat<(xor (sub 1, Word:$a), Word:$b), (ADD $a, $b)>;
def written_again : Pat<(xor Word:$b, (sub 1, Word:$a)), (ADD $b, $a)>;

// Regrouping neither takes apart nor divides a node that a predicate reads.
let PredicateCodeUsesOperands = true in {
  def reads_sum : PatFrag<(ops node:$a, node:$b), (sub (add node:$a, 1), node:$b), "return true;">;
  def reads_both : PatFrag<(ops node:$a, node:$b), (sub node:$a, node:$b), "return true;">;
}
def operand_stays : Pat<(reads_sum (add Word:$a, 2), Word:$b), (ADD $a, $b)>;
def operand_regrouped : Pat<(reads_both (add (add Word:$a, 2), 3), Word:$b), (ADD $a, $b)>;
