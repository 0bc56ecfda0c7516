// Registers of each build, and fields of each type, for layout.c.
include "dagfold/Target.td"
include "dagfold/RegisterLayout.td"

def Banks : Target;
def IsWide : Predicate<"1">;
def IsFast : Predicate<"2">;
def Fast : HwMode<[IsFast]>; // changes no size
def Wide : HwMode<[IsWide]>;

def lo : SubRegIndex<16>;
def hi : SubRegIndex<16, 16>;
foreach i = 0...3 in
  def word#i : SubRegIndex<32, !mul(i, 32)>;
def word1_hi : ComposedSubRegIndex<word1, hi>;
def middle : CoveringSubRegIndex<[word1, word2], 64, 32>;
def upper : SubRegIndex<32, -1> {
  SubRegRangeByHwMode SubRegRanges = SubRegRangeByHwMode<[Wide], [SubRegRange<64, 64>]>;
}

foreach i = 0...7 in {
  def L#i : Register<"l"#i>;
  def H#i : Register<"h"#i>;
  def R#i : RegisterWithSubRegs<"r"#i, [!cast<Register>("L"#i), !cast<Register>("H"#i)]> {
    let SubRegIndices = [lo, hi];
    list<int> Costs = [i, -1];
  }
}
def GPR : RegisterClass<"", [i32], 16, (sequence "R%u", 0, 7)> { string Bank = "a \"b\"??/"; }

// Only some neighbours form a pair, and the last quads wrap around.
def Pairs : RegisterTuples<[word0, word1], [(add R2, R3, R4, R7), (add R3, R4, R5, R0)]>;
def Quads : RegisterTuples<[word0, word1, word2, word3],
                           [(add GPR), (rotl GPR, 1), (rotl GPR, 2), (rotl GPR, 3)]>;
def PairClass : RegisterClass<"", [i64], 64, (add Pairs)> { let CopyCost = 2; }
def QuadClass : RegisterClass<"", [untyped], 32, (add Quads)> { let Size = 128; }

def A : Register<"a">;
def B : Register<"b"> { let Aliases = [A]; }
def C : Register<"c"> { let Aliases = [B, H7]; }
def Whole : RegisterWithSubRegs<"whole", [A]>;
def Loop : Register<"loop"> { let SubRegs = [!cast<Register>("Loop")]; }

def XLen : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def Native : RegisterClass<"", [XLen], 32, (add A)>;
def Padded : RegisterClass<"", [i32], 32, (add B)> {
  RegInfoByHwMode RegInfos = RegInfoByHwMode<[Wide], [RegInfo<40, 64, 128>]>;
  let CopyCost = -1;
}

class Unit;
def alu : Unit;

class Op : Instruction {
  let OutOperandList = (outs GPR:$d);
  let InOperandList = (ins);
}
def ONE : Op {
  let Size = 2;
  bits<3> Flags = {1, ?, 1};
  int Latency = -9223372036854775808;
  Unit Pipe = alu;
  Instruction Twin = ?;
  list<string> Notes = ["x", "y"];
}
def TWO : Op {
  let Size = 6;
  let Defs = [C, A];
  let isCall = true;
  bits<64> Flags = -1;
  Op Twin = ONE;
  ValueType Lane = i16;
}
def BARE : Op;
