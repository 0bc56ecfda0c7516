// An expansion has each legal type that its text allows. Where it leaves a type of its nodes open,
// it takes one with which they can be selected.
// RUN: --print-patterns
include "dagfold/Target.td"
include "dagfold/Rules.td"

def Types : Target;
def R0 : Register<"r0">;
def Byte : RegisterClass<"Types", [i8], 8, (add R0)>;
def Word : RegisterClass<"Types", [i32], 32, (add R0)>;
def Lanes : RegisterClass<"Types", [v4i32], 128, (add R0)>;

class Op<RegisterClass result, dag inputs, dag value> : Instruction {
  let OutOperandList = (outs result:$d);
  let InOperandList = inputs;
  let Pattern = [(set result:$d, value)];
}
def SUB : Op<Word, (ins Word:$a, Word:$b), (sub Word:$a, Word:$b)>;
def VSUB : Op<Lanes, (ins Lanes:$a, Lanes:$b), (sub Lanes:$a, Lanes:$b)>;
def SHL : Op<Word, (ins Word:$a, i8imm:$n), (shl Word:$a, (i8 imm:$n))>;

let IsOptional = true in {
  def : Expand<(add node:$a, node:$b), (sub $a, (sub (sub $b, $b), $b))>;
  def : Expand<(mul node:$a, 7), (sub (shl $a, 3), $a)>;
  def : Expand<(mul i64:$a, 3), (sub (shl $a, 2), $a)>;
}
