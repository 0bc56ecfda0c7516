// The fields of a fragment, on a Target.td like LLVM's.
// RUN: -I .. --print-patterns
include "Machine.inc"

class Access<SDNode operator = ld> : PatFrag<(ops node:$p), (operator node:$p)> {
  bit IsStore = ?;
  bit IsAtomic = ?;
  bit HasOneUse = ?;
  ValueType ScalarMemoryVT = ?;
  int MinAlignment = ?;
  list<int> AddressSpaces = ?;
  code ImmediateCode = "";
}
def Wide : HwMode<[HasWide]>;
def Native : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def negate : SDNode<Profile<1, 1, []>>;

let IsLoad = true in {
  def alone : Access;
  def only_a_use : Access { let HasOneUse = true; }
  def both : Access { let IsStore = true; let MemoryVT = i8; }
  def two_ways : Access { let IsSignExtLoad = true; let IsZeroExtLoad = true; }
  def constant : Access { let MemoryVT = i8; let ImmediateCode = "return Imm;"; }
  def by_mode : Access { let MemoryVT = Native; }
  def no_space : Access { let AddressSpaces = []; }
  def unset_space : Access { let AddressSpaces = [1, ?]; }
  def negative : Access { let MinAlignment = -4; }
}
let IsAtomic = true in {
  def only_aligned : Access { let MinAlignment = 4; }
  def scalar : Access { let MemoryVT = i8; let ScalarMemoryVT = i8; }
}
def no_access : Access<negate> { let MinAlignment = 4; }

class Use<PatFrag fragment> : Pat<(i32 (fragment address:$p)), (LOAD address:$p)>;
foreach fragment = [alone, only_a_use, both, two_ways, constant, by_mode, no_space, unset_space,
                    negative, only_aligned, scalar, no_access] in
  def use_#fragment : Use<fragment>;
