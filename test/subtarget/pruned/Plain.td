// A machine of 16-bit words with three features, for holding pruned code against the whole.
include "dagfold/Features.td"
include "dagfold/Encodings.td"

def T : Target;

def Mul : SubtargetFeature<"mul">;
def Wide : SubtargetFeature<"wide">;
def Small : SubtargetFeature<"small">;
def : Processor<"big", [Mul, Wide]>;

def HasMul : FeaturePredicate<(all_of Mul)>;
def NoMul : FeaturePredicate<(not Mul)>;
def IsWide : FeaturePredicate<(all_of Wide)>;
def IsSmall : FeaturePredicate<(all_of Small)>;
def HasShift : FeaturePredicate<(any_of Wide, (not Small))>;
def ForSize : Predicate<"host != NULL">;

// The features settle the one mode, and only a part of the other.
def WideMode : HwMode<[IsWide]>;
def Tiny : HwMode<[IsSmall, ForSize]>;
def word : ValueTypeByHwMode<[DefaultMode, WideMode, Tiny], [i32, i64, i16]>;

foreach n = 0...7 in
  def R#n : Register<"r"#n> { let HWEncoding = n; }
def GPR : RegisterClass<"T", [word], 32, (sequence "R%u", 0, 7)>;

class Bare<bits<7> opcode, dag ins, list<Predicate> needs> : Instruction {
  let OutOperandList = (outs GPR:$d);
  let InOperandList = ins;
  let Predicates = needs;
  bits<3> d;
  bits<3> a;
  bits<16> Inst;
  let Inst{15-9} = opcode;
  let Inst{5-0} = {a, d};
}
class One<bits<7> opcode, list<Predicate> needs = []> : Bare<opcode, (ins GPR:$a), needs> {
  let AsmString = NAME # " $d, $a";
  let Inst{8-6} = 0;
}
class Two<bits<7> opcode, list<Predicate> needs = [], DAGOperand second = GPR>
    : Bare<opcode, (ins GPR:$a, second:$b), needs> {
  let AsmString = NAME # " $d, $a, $b";
  let hasSideEffects = false;
  bits<3> b;
  let Inst{8-6} = b;
}
class Op<bits<7> opcode, SDPatternOperator node, list<Predicate> needs = []> : Two<opcode, needs> {
  let Pattern = [(set GPR:$d, (node GPR:$a, GPR:$b))];
}

def u3 : Operand<word>, ImmLeaf<word, [{ return Imm >= 0 && Imm < 8; }]>;
def factor : Operand<word>, ImmLeaf<word, [{ return Imm > 1 && Imm < 10; }]> {
  let EncoderMethod = [{ return Imm - 2; }];
  let DecoderMethod = [{ return Field + 2; }];
}

def MUL : Op<1, mul, [HasMul]>;
def ADD : Op<2, add>;
def SUB : Op<3, sub>;
def XOR : Op<4, xor>;
def SHL : Op<5, shl, [HasShift]>;
def ROTL : Op<6, rotl, [IsWide, ForSize]>;
def ADDI : Two<7, [], u3>;
def MULI : Two<8, [HasMul], factor>;
def : Pat<(add GPR:$a, u3:$b), (ADDI $a, $b)>;
def : Pat<(mul GPR:$a, factor:$b), (MULI $a, $b)>, Requires<[HasMul]>;
def : Pat<(mul GPR:$a, 2), (ADD $a, $a)>, Requires<[NoMul]>;
def : Pat<(mul GPR:$a, 4), (ADD (ADD $a, $a), (ADD $a, $a))>, Requires<[ForSize]>;
def : Pat<(add (mul GPR:$a, GPR:$b), GPR:$c), (ADD (MUL $a, $b), $c)>, Requires<[HasMul, IsWide]>;
def : Pat<(i64 (and GPR:$a, GPR:$b)), (XOR $a, $b)>;

// The same bits on other machines, and a special case of others.
def TRIPLE : Two<1, [NoMul]> { let DecoderNamespace = "plain"; }
def NEG : One<3, [IsSmall]>;

// A pattern builds it, through a fragment, even where it cannot be encoded.
def SWAP : One<9, [IsWide]> { let hasSideEffects = false; }
def swapped : OutPatFrag<(ops node:$a), (SWAP $a)>;
def : Pat<(bswap GPR:$a), (swapped $a)>;

// Only a pattern that may be ruled out says that this loads, and has no side effects.
def LOAD : One<10>;
def : Pat<(word (load GPR:$a)), (LOAD $a)>, Requires<[HasMul]>;

// A jump grows through those that the machine has.
def distance : Operand<OtherVT>, FromStart<2>;
class Jump<list<Predicate> needs> : Instruction {
  let OutOperandList = (outs);
  let InOperandList = (ins distance:$to);
  let AsmString = NAME # " $to";
  let Predicates = needs;
}
def NEAR : Jump<[]> { bits<5> to; bits<16> Inst = {0b11100000000, to}; }
def MIDDLE : Jump<[IsSmall]> { bits<9> to; bits<16> Inst = {0b1101000, to}; }
def FAR : Jump<[IsWide]> { bits<13> to; bits<16> Inst = {0b101, to}; }
def : Relaxation<NEAR, MIDDLE>;
def : Relaxation<MIDDLE, FAR>;
