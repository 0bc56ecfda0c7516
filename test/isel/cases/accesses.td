// An expression has all that its fragments declare, and --check knows the selector's orderings.
// RUN: --explain '(i32 (acquiring_and_releasing i32:$p))'
// RUN: --explain '(i32 (very_far i32:$p))'
// RUN: --check
// Nothing shows which load is the byte's:
// RUN: --gen-isel -D UNCLEAR
include "dagfold/Target.td"
def R : Register<"r">;
def GPR : RegisterClass<"T", [i32], 32, (add R)>;
class I<dag operands = (ins GPR:$p)> : Instruction {
  let OutOperandList = (outs GPR:$d);
  let InOperandList = operands;
  let mayLoad = true;
}
def A : I;
def B : I;
def PAIR : I<(ins GPR:$a, GPR:$b)> { let mayLoad = false; }
class Of<SDPatternOperator base> : PatFrag<(ops node:$p), (base node:$p)>;

let IsAtomic = true in {
  def acquiring : Of<atomic_load> { let IsAtomicOrderingAcquireOrStronger = true; }
  def acquiring_and_releasing : Of<acquiring> { let IsAtomicOrderingReleaseOrStronger = true; }
  def sequential : Of<atomic_load> { let IsAtomicOrderingSequentiallyConsistent = true; }
  def impossible : Of<acquiring> { let IsAtomicOrderingRelease = true; }
}
let IsLoad = true in {
  def far : Of<load> { let AddressSpaces = [2, 3]; let MinAlignment = 16; }
  def very_far : Of<far> { let AddressSpaces = [1, 3]; let MinAlignment = 8; }
}

def : Pat<(i32 (acquiring_and_releasing GPR:$p)), (A $p)>;
def : Pat<(i32 (sequential GPR:$p)), (B $p)>;
def : Pat<(i32 (impossible GPR:$p)), (B $p)>;
def : Pat<(i32 (very_far GPR:$p)), (A $p)>;

#ifdef UNCLEAR
def : Pat<(sub (i32 (zextloadi8 GPR:$p)), (i32 (zextloadi16 GPR:$p))), (PAIR (A $p), (B $p))>;
#endif
