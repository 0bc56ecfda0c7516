// Of several expansions, one is taken whose nodes can be selected with the features at hand.
// RUN: --explain '(rotl i32:$x, i32:$n)'
// RUN: --explain '(rotr i32:$x, (i32 5))' --mattr=+a,-b
// RUN: --explain '(rotr i32:$x, i32:$n)' --mattr=-a,-b
// RUN: --explain '(abs i32:$x)' --mattr=+a,+b
// RUN: --explain '(i32 0x12345678)'
// RUN: --explain '(sdiv i32:$x, i32:$y)'
include "Small.inc"
include "dagfold/Expansions.td"

def SUB : Two<sub>;
def OR : Two<or>;
def XOR : Two<xor>;
def SLT : Two<setlt>;
def SEL : One<(ins Word:$c, Word:$a, Word:$b), (select Word:$c, Word:$a, Word:$b)>;
def SRAI : WithConstant<sra>;
def SHLI : WithConstant<shl>;
def ROL : Two<rotl>, Requires<[HasA]>;
def ROLI : WithConstant<rotl>, Requires<[HasA]>;
def ROR : Two<rotr>, Requires<[HasB]>;

// The description's own goes before a usual one, though it needs another expansion in its turn.
def : Expand<(abs i32:$a), (sub 0, (smin $a, (sub 0, $a)))>;

// Constants are worked out, and what code is understood shows that these end.
def uimm16 : ImmLeaf<i32, [{ return Imm >= 0 && Imm < 65536; }]>;
def high : SDNodeXForm<imm, [{ return (Imm >> 16) & 0xffff; }]>;
def LI : One<(ins i32imm:$n), (i32 uimm16:$n)>;
def : Expand<(i32 imm:$n), (or (shl (high $n), 16), (and $n, 0xffff))>;

// A new node may have further results.
def DIVREM : Op<(outs Word:$q, Word:$r), (ins Word:$a, Word:$b),
                (set Word:$q, Word:$r, (sdivrem Word:$a, Word:$b))>;
def : Expand<(sdiv i32:$a, i32:$b), (sdivrem $a, $b)>;
