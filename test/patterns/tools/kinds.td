// On a Target.td like LLVM's, a value of the wrong kind is a finding.
// RUN: -I .. --check
// RUN: -I .. --check=-operand-kind
include "Machine.inc"

def count : Operand<i32> { string OperandType = "OPERAND_IMMEDIATE"; }
def SHIFT : Instruction<(outs Word:$d), (ins Word:$a, count:$n)>;
def : Pat<(shl Word:$a, Word:$n), (SHIFT $a, $n)>;
def : Pat<(mul i32:$a, i32:$n), (SHIFT $a, $n)>;
def : Pat<(sub Word:$a, 7), (ADD $a, 7)>;

// Lowering may see to it that a target's own node has a constant, and an Operand may hold anything.
def rotate : SDNode<Binary> { let Opcode = "Machine::ROTATE"; }
def : Pat<(rotate Word:$a, i32:$n), (SHIFT $a, $n)>;
def : Pat<(xor Word:$a, Word:$b), (ADDI $a, $b)>;
