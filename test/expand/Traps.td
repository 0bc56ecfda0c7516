// A machine for the graph library, with a division and no remainder.
include "dagfold/Target.td"
include "dagfold/Expansions.td"

def Traps : Target;
def R0 : Register<"r0">;
def Word : RegisterClass<"Traps", [i32], 32, (add R0)>;
def ret : SDNode<"Traps::RET", SDTypeProfile<0, 1, [SDTCisVT<0, i32>]>, [SDNPHasChain]>;
def quotient : SDNode<"Traps::QUOTIENT", SDTIntBinOp>;
def checked : SDNode<"Traps::CHECKED", SDTIntUnaryOp>;

class Op<dag outputs, dag inputs, list<dag> pattern> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let Pattern = pattern;
}
class Two<SDNode node>
    : Op<(outs Word:$d), (ins Word:$a, Word:$b), [(set Word:$d, (node Word:$a, Word:$b))]>;

def ADD : Two<add>;
def SUB : Two<sub>;
def MUL : Two<mul>;
def XOR : Two<xor>;
def DIV : Two<sdiv>;
def QUO : Two<quotient>;
def LI : Op<(outs Word:$d), (ins i32imm:$n), [(set Word:$d, imm:$n)]>;
def SLT : Op<(outs Word:$d), (ins Word:$a, Word:$b), [(set Word:$d, (setlt Word:$a, Word:$b))]>;
def ST : Op<(outs), (ins Word:$v, Word:$p), [(store Word:$v, Word:$p)]>;
def RET : Op<(outs), (ins Word:$v), [(ret Word:$v)]> { let isReturn = true; }
def CHECK : Op<(outs Word:$d), (ins Word:$a), [(set Word:$d, (checked Word:$a))]> {
  let mayTrap = true;
}

// A trap that becomes a node which is not described as one, and the other way round.
def : Expand<(udiv i32:$a, i32:$b), (quotient $a, $b)>;
def : Expand<(mulhs i32:$a, i32:$b), (sdiv $a, (add (mul $b, $b), 1))>;
// A trap inside the source, and an expansion to an instruction that traps.
def : Expand<(and (srem i32:$a, i32:$b), -1), (srem $a, $b)>;
def : Expand<(bswap i32:$a), (checked $a)>;
def : Expand<(or i32:$a, 0), (i32 $a)>;
