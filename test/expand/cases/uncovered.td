// RUN: --check=none,uncovered
// RUN: --check=none,uncovered --mattr=+a,-b --only=mul,sdiv,srem,imm
// RUN: --check=uncovered --only=bitconvert,ld --format=json
// RUN: --check=uncovered --only=sdiv --werror
// RUN: --check=uncovered --only=sub --werror
// RUN: --check=all --only=ADD
include "Small.inc"
include "dagfold/Expansions.td"

def Real : RegisterClass<"Small", [f32], 32, (add R0)>;
def uimm4 : ImmLeaf<i32, [{ return Imm >= 0 && Imm < 16; }]>;
def address : ComplexPattern<i32, 1, "match_address">;

def ADD : Two<add>;
def SUB : Two<sub>;
def MUL : Two<mul>, Requires<[HasA]>;
def DIV : Two<sdiv>, Requires<[HasA, HasB]>;
def SHLI : WithConstant<shl, uimm4>;
def SRLI : WithConstant<srl, imm>;
def ANDN : One<(ins Word:$a, Word:$b), (and Word:$a, (not Word:$b))>;
def SLT : Two<setlt>;
def LI : One<(ins i32imm:$n), (i32 simm8:$n)>;
def LIW : One<(ins i32imm:$n), (i32 imm:$n)>, Requires<[HasB]>;
def TOREAL : Op<(outs Real:$d), (ins Word:$a), (set Real:$d, (bitconvert Word:$a))>;
def LW : One<(ins Word:$p), (load Word:$p)>;
def LB : One<(ins Word:$p), (sextloadi8 Word:$p)>;
def SW : Op<(outs), (ins Word:$v, Word:$p), (store Word:$v, address:$p)>;

// Nonterminals, as an operand and at the root.
def second : Nonterminal<i32, 1>;
def : Rule<second, (i32 Word:$a), (ops $a)>, Requires<[HasA]>;
def : Rule<second, (i32 simm8:$n), (ops (LI imm:$n))>;
def OR : One<(ins Word:$a, Word:$b), (or Word:$a, second:$b)>;
def swapped : Nonterminal<i32, 1>;
def : Rule<swapped, (bswap Word:$a), (ops $a)>;
def SWAP : One<(ins Word:$a), (i32 swapped:$a)>;
