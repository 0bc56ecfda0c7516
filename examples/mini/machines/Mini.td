// What Mini's machines have in common. The compiler's C knows nothing else about them.
//
// Each machine defines these register classes:
//   Allocatable   for values, in order of preference
//   Scratch       at least three more, for values that live on the stack: one for each operand
//   Arguments     for a call's arguments, in order
//   CalleeSaved   those that a function must leave as it found them
// and these instructions, which no pattern chooses:
//   MOVE $d, $s   SPILL $s, $offset   RELOAD $d, $offset   ENTER $size   LEAVE $size
// and for --jit, the whole body of a function that is written in C:
//   FOREIGN $address
//
// For --cover=cheapest, an instruction costs 1, and 1 more for each memory access. Multiplying and
// dividing cost about their latency.
include "dagfold/Target.td"
include "dagfold/Proofs.td"

// The arguments follow the callee as variable operands.
def call : SDNode<"MINI::CALL", SDTypeProfile<1, 1, [SDTCisVT<0, i64>, SDTCisVT<1, i64>]>,
                  [SDNPHasChain, SDNPVariadic]>;
def ret : SDNode<"MINI::RETURN", SDTypeProfile<0, 1, [SDTCisVT<0, i64>]>, [SDNPHasChain]>;

class Inst<dag results, dag operands, string text, list<dag> pattern = []> : Instruction {
  let OutOperandList = results;
  let InOperandList = operands;
  let AsmString = text;
  let Pattern = pattern;
}

class Numbered<string name, int number> : Register<name> {
  let HWEncoding = number;
}

class Words<dag members> : RegisterClass<"Mini", [i64], 64, members>;

class Between<int low, int high, SDNodeXForm transform = NOOP_SDNodeXForm>
    : Operand<i64>, ImmLeaf<i64, "return Imm >= " # low # " && Imm <= " # high # ";", transform>;

// Both machines shift by the amount modulo 64, and so does Mini.
def amount : Between<0, 63>;

// A multiplier that a shift can stand for.
def exponent : SDNodeXForm<imm, [{ return __builtin_ctzll((uint64_t)Imm); }]>;
def power_of_two : ImmLeaf<i64, [{ return Imm > 0 && (Imm & (Imm - 1)) == 0; }], exponent>;
