// Without its one feature, this machine has no instruction, and no use for its helpers.
include "dagfold/Features.td"
include "dagfold/Encodings.td"

def T : Target;
def Mul : SubtargetFeature<"mul">;
def HasMul : FeaturePredicate<(all_of Mul)>;
def HasShortLongs : Predicate<"sizeof(long) == 4">;

def : SelectorPreamble<[{
  static const int least = 2;
  static bool is_factor(int64_t number) { return number >= least; }
}]>;
def : EncodingPreamble<[{
  static const int biases[] = {2};
  static int64_t unbias(int64_t number) { return number - 2; }
}]>;

def R : Register<"r">;
def GPR : RegisterClass<"T", [i32], 32, (add R)>;
def factor : Operand<i32>, ImmLeaf<i32, [{ return is_factor(Imm); }]> {
  let EncoderMethod = [{ return unbias(Imm); }];
  let DecoderMethod = [{ return Field + biases[0]; }];
}

def MULI : Instruction {
  let OutOperandList = (outs GPR:$d);
  let InOperandList = (ins GPR:$a, factor:$b);
  let AsmString = "muli $d, $a, $b";
  let Pattern = [(set GPR:$d, (mul GPR:$a, factor:$b))];
  let Predicates = [HasMul, HasShortLongs];
  bits<1> d;
  bits<1> a;
  bits<3> b;
  bits<8> Inst = {0b001, d, a, b};
}
