// On the prelude, a fragment keeps casts on its operands and a transform around another.
// RUN: -I .. --print-patterns
include "dagfold/Target.td"

def R : Register<"r">;
def Any : RegisterClass<"T", [i8, i16, i32], 32, (add R)>;
def OP : Instruction { let OutOperandList = (outs Any:$d); let InOperandList = (ins unknown:$a); }
def from_byte : PatFrag<(ops node:$x), (i32 (sext (i8 node:$x)))>;
def : Pat<(from_byte Any:$a), (OP $a)>;

def HALF : SDNodeXForm<imm, "return Imm / 2;">;
def even : ImmLeaf<i32, "return Imm % 2 == 0;">;
def halved : PatLeaf<(even), "", HALF>;
def : Pat<(halved:$n), (OP halved:$n)>;
