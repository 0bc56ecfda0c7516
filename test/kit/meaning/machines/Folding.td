// A family of machines: each graph is given a random set of the features. An instruction's
// AsmString says what it does, in the language of microcode.h.
include "dagfold/Target.td"
include "dagfold/Rules.td"

def Folding : Target;

class Feature<int number> : Predicate<"host != (void *)" # number>;
def HasImmediates : Feature<1>;
def SpoilsFlags : Feature<2>;   // ordinary arithmetic writes the flags
def FoldsLoads : Feature<3>;    // one load in an instruction
def FoldsPairs : Feature<4>;    // two accesses in an instruction
def SplitsAccesses : Feature<5>; // accesses that a result spreads over several instructions
def WrapsResults : Feature<7>;  // what matters in a result is done by an inner instruction
def Composes : Feature<6>;      // other patterns that cover, or result in, several nodes

def i4 : VTInt<4>;
defvar integers = [i1, i8, i16, i32, i64, i128];
defvar reals = [f16, bf16, f32, f64];

foreach n = 0...3 in
  def R#n : Register<"r"#n>;
def CARRY : Register<"carry">;
def carry_bit : SubRegIndex<1, 1>;
let SubRegIndices = [carry_bit] in
def FLAGS : RegisterWithSubRegs<"flags", [CARRY]>;

foreach type = integers # reals in
  def In#type : RegisterClass<"Folding", [type], 8, (sequence "R%u", 0, 3)>;
let isAllocatable = false in
def Flags : RegisterClass<"Folding", [i4], 8, (add FLAGS)>;

def i128imm : Operand<i128>;
def label : Operand<OtherVT>;

//--- Nodes. Those with flags come in two forms: the flags are a value, or travel as glue.

class Profile<int results, int operands, list<int> words, list<int> conditions, list<int> flags>
    : SDTypeProfile<results, operands,
                    !foreach(place, !tail(words),
                             !cast<SDTypeConstraint>(SDTCisSameAs<!head(words), place>)) #
                    !foreach(place, conditions, !cast<SDTypeConstraint>(SDTCisVT<place, i32>)) #
                    !foreach(place, flags, !cast<SDTypeConstraint>(SDTCisVT<place, i4>))>;

defvar effect = [SDNPHasChain, SDNPSideEffect];

def compare : SDNode<"COMPARE", Profile<1, 2, [1, 2], [], [0]>>;
def compare_if : SDNode<"COMPARE_IF", Profile<1, 5, [1, 2], [3, 4], [0, 5]>>;
def add_flags : SDNode<"ADD_FLAGS", Profile<2, 2, [0, 2, 3], [], [1]>, [SDNPCommutative]>;
def sub_flags : SDNode<"SUB_FLAGS", Profile<2, 2, [0, 2, 3], [], [1]>>;
def add_carry : SDNode<"ADD_CARRY", Profile<2, 3, [0, 2, 3], [], [1, 4]>>;
def choose : SDNode<"CHOOSE", Profile<1, 4, [0, 1, 2], [3], [4]>>;
def probe : SDNode<"PROBE", Profile<1, 0, [0], [], [0]>, effect>;
def report : SDNode<"REPORT", Profile<0, 2, [0], [], [1]>, effect>;
def branch_flags : SDNode<"BRANCH_FLAGS", Profile<0, 3, [0], [1], [2]>, [SDNPHasChain]>;

def glued_compare : SDNode<"GLUED_COMPARE", Profile<0, 2, [0, 1], [], []>, [SDNPOutGlue]>;
def glued_choose : SDNode<"GLUED_CHOOSE", Profile<1, 3, [0, 1, 2], [3], []>, [SDNPInGlue]>;
def glued_probe : SDNode<"GLUED_PROBE", SDTNone, effect # [SDNPOutGlue]>;
def glued_report : SDNode<"GLUED_REPORT", Profile<0, 1, [0], [], []>, effect # [SDNPInGlue]>;
def glued_branch
    : SDNode<"GLUED_BRANCH", Profile<0, 2, [0], [1], []>, [SDNPHasChain, SDNPInGlue]>;

def pop : SDNode<"POP", SDTIntLeaf, effect>;
def pop_two : SDNode<"POP_TWO", SDTIntLeaf, effect>;
def call : SDNode<"CALL", SDTypeProfile<1, 1, [SDTCisVT<0, i64>, SDTCisVT<1, i64>]>,
                  [SDNPHasChain, SDNPVariadic]>;
def ret : SDNode<"RET", SDTNone, [SDNPHasChain, SDNPVariadic]>;

//--- Classes

class Does<string meaning, dag outputs, dag inputs, list<dag> pattern = []> : Instruction {
  let AsmString = meaning;
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let Pattern = pattern;
}

class Needs<Predicate feature, int preference = 0> {
  list<Predicate> Predicates = [feature];
  int AddedComplexity = preference;
}

class WritesFlags { list<Register> Defs = [FLAGS]; }
class ReadsFlags { list<Register> Uses = [FLAGS]; }

class Binary<RegisterClass R, SDNode op, string meaning>
    : Does<R.RegTypes[0] # " 0 1 " # meaning, (outs R:$d), (ins R:$a, R:$b),
           [(set R:$d, (op R:$a, R:$b))]>;

class FromMemory<RegisterClass R, SDNode op, string meaning>
    : Does<R.RegTypes[0] # " 0 1 load " # meaning, (outs R:$d), (ins R:$a, Ini64:$p),
           [(set R:$d, (op R:$a, (load Ini64:$p)))]>, Needs<FoldsLoads>;

class Conversion<RegisterClass To, SDNode op, RegisterClass From>
    : Does<From.RegTypes[0] # " 0 " # op, (outs To:$d), (ins From:$a),
           [(set To:$d, (op From:$a))]>;

//--- Every type

foreach T = integers # reals in {
  defvar R = !cast<RegisterClass>("In" # T);
  def ST#T : Does<T # " 0 1 store", (outs), (ins R:$v, Ini64:$p), [(store R:$v, Ini64:$p)]>;
  def LD#T : Does<T # " 0 load", (outs R:$d), (ins Ini64:$p), [(set R:$d, (load Ini64:$p))]>;
}

multiclass Integer<ValueType T, RegisterClass R = !cast<RegisterClass>("In" # T),
                   Operand I = !cast<Operand>(T # "imm")> {
  def LI : Does<"0", (outs R:$d), (ins I:$n), [(set R:$d, imm:$n)]>;
  def ADD : Binary<R, add, "add">;
  def AND : Binary<R, and, "and">;
  def XOR : Binary<R, xor, "xor">;
  let Predicates = [HasImmediates] in {
    def ANDI : Does<T # " 0 1 and", (outs R:$d), (ins R:$a, I:$n),
                    [(set R:$d, (and R:$a, imm:$n))]>;
    def NOT : Does<T # " 0 #-1 xor", (outs R:$d), (ins R:$a), [(set R:$d, (not R:$a))]>;
    let AddedComplexity = 1 in
    def : Pat<(and R:$a, -1), (T R:$a)>;
  }
  // Its immediate is of this type, and is added to 64 bits.
  let hasSideEffects = false in
  def OFFSET : Does<"0 1 add", (outs Ini64:$d), (ins Ini64:$a, I:$n)>;
}

foreach T = integers in
  defm ""#T : Integer<T>;

// A literal is a number of its type's width, however it is spelt.
let Predicates = [HasImmediates] in {
  def : Pat<(add i64:$a, -1), (i1OFFSET $a, 1)>;
  def : Pat<(add i64:$a, -128), (i8OFFSET $a, 0x80)>;
  def : Pat<(add i64:$a, -32768), (i16OFFSET $a, 0x8000)>;
  def : Pat<(add i64:$a, -2147483648), (i32OFFSET $a, 0x80000000)>;
  def : Pat<(add i64:$a, 0xffffffff), (i64OFFSET $a, 0xffffffff)>;
  def : Pat<(add i64:$a, 2), (i128OFFSET $a, 2)>;
  def : Pat<(add i8:$a, 0x80), (i8XOR $a, (i8LI 0x80))>;
  def : Pat<(add i16:$a, 0x8000), (i16XOR $a, (i16LI -32768))>;
  def : Pat<(and i128:$a, 0xffffffff), (i128ANDI $a, 0xffffffff)>;
}

#ifdef WIDE_MASK
// This must not be taken for -1.
let AddedComplexity = 2 in
def LOW_HALF : Does<"i64 0 zext", (outs Ini128:$d), (ins Ini128:$a),
                    [(set Ini128:$d, (and Ini128:$a, 0xffffffffffffffff))]>;
#endif

foreach R = [Ini1, Ini8, Ini16, Ini32] in {
  def SEXT#R : Conversion<Ini64, sext, R>;
  def ZEXT#R : Conversion<Ini64, zext, R>;
  def TRUNC#R : Conversion<R, trunc, Ini64>;
}
def SEXT : Conversion<Ini128, sext, Ini64>;
def ZEXT : Conversion<Ini128, zext, Ini64>;
def TRUNC : Conversion<Ini64, trunc, Ini128>;

def bits_of : SDNodeXForm<fpimm, [{ return dagfold_immediate(call->immediate, 0); }]>;

// Three ways to see a constant: in a test, through a transform, and as it stands.
multiclass Real<ValueType T, RegisterClass R = !cast<RegisterClass>("In" # T)> {
  let hasSideEffects = false in {
    def ZERO : Does<"#0", (outs R:$d), (ins)>;
    def BITS : Does<T # " 0 decode", (outs R:$d), (ins unknown:$bits)>;
    def LI : Does<"0", (outs R:$d), (ins unknown:$n)>;
  }
  let AddedComplexity = 2 in
  def : Pat<(PatLeaf<(T fpimm), [{ return Imm == 0; }]>), (!cast<Instruction>(NAME # "ZERO"))>;
  def : Pat<(T fpimm:$n), (!cast<Instruction>(NAME # "BITS") (T (bits_of $n)))>,
        Needs<HasImmediates, 1>;
  def : Pat<(T fpimm:$n), (!cast<Instruction>(NAME # "LI") fpimm:$n)>;
}

foreach T = reals in
  defm ""#T : Real<T>;

//--- Words

multiclass Arithmetic<ValueType T, RegisterClass R> {
  def SUB : Binary<R, sub, "sub">;
  def MUL : Binary<R, mul, "mul">;
  def OR : Binary<R, or, "or">;
  def SDIV : Binary<R, sdiv, "sdiv">;
  def UDIV : Binary<R, udiv, "udiv">;
  def DIVREM : Does<T # " 0 1 div_rem", (outs R:$q, R:$r), (ins R:$a, R:$b),
                    [(set R:$q, R:$r, (udivrem R:$a, R:$b))]>;
  def MULWIDE : Does<T # " 0 1 mul_wide", (outs R:$low, R:$high), (ins R:$a, R:$b),
                     [(set R:$low, R:$high, (umullohi R:$a, R:$b))]>;
  // It overwrites only a part of the flags.
  let Defs = [CARRY] in
  def SHL : Does<T # " 0 1 shl spoil", (outs R:$d), (ins R:$a, Ini64:$n),
                 [(set R:$d, (shl R:$a, Ini64:$n))]>;

  def ADDS : Binary<R, add, "add_flags">, WritesFlags, Needs<SpoilsFlags, 1>;
  def SUBS : Binary<R, sub, "sub_flags">, WritesFlags, Needs<SpoilsFlags, 1>;
  def CLEAR : Does<"#0 #0 sub_flags", (outs R:$d), (ins), [(set R:$d, 0)]>, WritesFlags,
              Needs<SpoilsFlags>;
  let hasSideEffects = false in
  def MOV : Does<"0", (outs R:$d), (ins R:$a)>;
  def DIVADD : Does<T # " 0 1 sdiv 2 add", (outs R:$d), (ins R:$a, R:$b, R:$c),
                    [(set R:$d, (add (sdiv R:$a, R:$b), R:$c))]>, Needs<Composes>;
}

multiclass Memory<ValueType T, RegisterClass R> {
  def LDZB : Does<"i8 0 load", (outs R:$d), (ins Ini64:$p), [(set R:$d, (zextloadi8 Ini64:$p))]>;
  def LDSB : Does<"i8 0 load_signed", (outs R:$d), (ins Ini64:$p),
                  [(set R:$d, (sextloadi8 Ini64:$p))]>;
  def STB : Does<"i8 0 1 store", (outs), (ins R:$v, Ini64:$p), [(truncstorei8 R:$v, Ini64:$p)]>;
  def LDA : Does<T # " 0 load", (outs R:$d), (ins Ini64:$p),
                 [(set R:$d, (atomic_load_nonext Ini64:$p))]>;
  def STA : Does<T # " 0 1 store", (outs), (ins R:$v, Ini64:$p), [(atomic_store R:$v, Ini64:$p)]>;
  def XADD : Does<T # " 0 1 fetch_add", (outs R:$d), (ins Ini64:$p, R:$v),
                  [(set R:$d, (atomic_load_add Ini64:$p, R:$v))]>;
  def XCHG : Does<T # " 0 1 swap", (outs R:$d), (ins Ini64:$p, R:$v),
                  [(set R:$d, (atomic_swap Ini64:$p, R:$v))]>;
  def POP : Does<"pop", (outs R:$d), (ins), [(set R:$d, (pop))]>;

  def ADDM : FromMemory<R, add, "add_flags">, WritesFlags;
  def SUBM : FromMemory<R, sub, "sub">;
  def XORM : FromMemory<R, xor, "xor">;
  def SDIVM : FromMemory<R, sdiv, "sdiv">;
  let Predicates = [FoldsLoads] in {
    def ADDPOP : Does<T # " 0 pop add", (outs R:$d), (ins R:$a), [(set R:$d, (add R:$a, (pop)))]>;
    def MULA : Does<T # " 0 1 load mul", (outs R:$d), (ins R:$a, Ini64:$p),
                    [(set R:$d, (mul R:$a, (atomic_load_nonext Ini64:$p)))]>;
  }
  let Predicates = [FoldsPairs] in {
    def SUBMM : Does<T # " 0 load 1 load sub", (outs R:$d), (ins Ini64:$p, Ini64:$q),
                     [(set R:$d, (sub (load Ini64:$p), (load Ini64:$q)))]>;
    def ADDMMM : Does<T # " 0 load 1 load add 2 store", (outs), (ins Ini64:$p, Ini64:$q, Ini64:$r),
                      [(store (T (add (load Ini64:$p), (load Ini64:$q))), Ini64:$r)]>;
    def ADDTO : Does<T # " 0 load 1 add 0 store", (outs), (ins Ini64:$p, R:$v),
                     [(store (add (load Ini64:$p), R:$v), Ini64:$p)]>;
    def MOVMM : Does<T # " 0 load 1 store", (outs), (ins Ini64:$p, Ini64:$q),
                     [(store (T (load Ini64:$p)), Ini64:$q)]>;
  }
}

multiclass WithFlags<ValueType T, RegisterClass R> {
  let Defs = [FLAGS] in {
    def CMP : Does<T # " 0 1 compare", (outs), (ins R:$a, R:$b),
                   [(set FLAGS, (compare R:$a, R:$b))]>;
    def CMPM : Does<T # " 0 1 load compare", (outs), (ins R:$a, Ini64:$p),
                    [(set FLAGS, (compare R:$a, (load Ini64:$p)))]>, Needs<FoldsLoads>;
    def ADDF : Does<T # " 0 1 add_flags", (outs R:$d), (ins R:$a, R:$b),
                    [(set R:$d, FLAGS, (add_flags R:$a, R:$b))]>;
    def ADDFM : Does<T # " 0 1 load add_flags", (outs R:$d), (ins R:$a, Ini64:$p),
                     [(set R:$d, FLAGS, (add_flags R:$a, (load Ini64:$p)))]>, Needs<FoldsLoads>;
    def SUBF : Does<T # " 0 1 sub_flags", (outs R:$d), (ins R:$a, R:$b),
                    [(set R:$d, FLAGS, (sub_flags R:$a, R:$b))]>;
    def GCMP : Does<T # " 0 1 compare", (outs), (ins R:$a, R:$b), [(glued_compare R:$a, R:$b)]>;
    def GCMPM : Does<T # " 0 1 load compare", (outs), (ins R:$a, Ini64:$p),
                     [(glued_compare R:$a, (load Ini64:$p))]>, Needs<FoldsLoads>;
    def ADDC : Binary<R, addc, "add_flags">;
    def ADDCM : FromMemory<R, addc, "add_flags">;
  }
  let Defs = [FLAGS], Uses = [FLAGS] in {
    def CCMP : Does<T # " * compare_if", (outs), (ins R:$a, R:$b, i32imm:$else, i32imm:$cc),
                    [(set FLAGS, (compare_if R:$a, R:$b, imm:$else, imm:$cc, FLAGS))]>;
    def ADC : Does<T # " 0 1 add_carry", (outs R:$d), (ins R:$a, R:$b),
                   [(set R:$d, FLAGS, (add_carry R:$a, R:$b, FLAGS))]>;
    def ADDE : Binary<R, adde, "add_carry">;
    def ADDEM : FromMemory<R, adde, "add_carry">;
  }
  let Uses = [FLAGS] in {
    def CMOV : Does<T # " * choose", (outs R:$d), (ins R:$a, R:$b, i32imm:$cc),
                    [(set R:$d, (choose R:$a, R:$b, imm:$cc, FLAGS))]>;
    def CMOVM : Does<T # " 0 1 load 2 choose", (outs R:$d), (ins R:$a, Ini64:$p, i32imm:$cc),
                     [(set R:$d, (choose R:$a, (load Ini64:$p), imm:$cc, FLAGS))]>,
                Needs<FoldsLoads>;
    def GCMOV : Does<T # " * choose", (outs R:$d), (ins R:$a, R:$b, i32imm:$cc),
                     [(set R:$d, (glued_choose R:$a, R:$b, imm:$cc))]>;
  }
  let Predicates = [Composes] in {
    def SELECT : Does<T # " 0 1 compare 2 3 4 choose", (outs R:$d),
                      (ins R:$x, R:$y, R:$a, R:$b, i32imm:$cc),
                      [(set R:$d, (choose R:$a, R:$b, imm:$cc, (compare R:$x, R:$y)))]>,
                 WritesFlags;
    def CMPDIV : Does<T # " 0 1 2 sdiv compare", (outs), (ins R:$a, R:$b, R:$c),
                      [(set FLAGS, (compare R:$a, (sdiv R:$b, R:$c)))]>, WritesFlags;
    def MULADDF : Does<T # " 0 1 add 2 mul", (outs R:$d), (ins R:$a, R:$b, R:$c),
                       [(set R:$d, (mul (add_flags R:$a, R:$b), R:$c))]>;
    def ANDADC : Does<T # " 0 1 add_carry 2 and", (outs R:$d), (ins R:$a, R:$b, R:$c),
                      [(set R:$d, (and (adde R:$a, R:$b), R:$c))]>, ReadsFlags, WritesFlags;
  }
  let isTerminator = true, isBranch = true in {
    def BCMP : Does<T # " 0 1 compare 2 branch_flags", (outs),
                    (ins R:$a, R:$b, i32imm:$cc, label:$to),
                    [(branch_flags bb:$to, imm:$cc, (compare R:$a, R:$b))]>, WritesFlags,
               Needs<Composes>;
    def BNZ : Does<T # " 0 branch", (outs), (ins R:$a, label:$to), [(brcond R:$a, bb:$to)]>;
    def BNZM : Does<T # " 0 load branch", (outs), (ins Ini64:$p, label:$to),
                    [(brcond (T (load Ini64:$p)), bb:$to)]>, Needs<FoldsLoads>;
  }
}

// Results of several instructions.
multiclass Sequences<ValueType T, Instruction LD = !cast<Instruction>("LD" # T),
                     Instruction ST = !cast<Instruction>("ST" # T)> {
  defvar ADD = !cast<Instruction>(T # "ADD");
  defvar ADDC = !cast<Instruction>(T # "ADDC");
  defvar ADDE = !cast<Instruction>(T # "ADDE");
  defvar ADDM = !cast<Instruction>(T # "ADDM");
  defvar ADDS = !cast<Instruction>(T # "ADDS");
  defvar AND = !cast<Instruction>(T # "AND");
  defvar BNZ = !cast<Instruction>(T # "BNZ");
  defvar CMOV = !cast<Instruction>(T # "CMOV");
  defvar GCMOV = !cast<Instruction>(T # "GCMOV");
  defvar LDZB = !cast<Instruction>(T # "LDZB");
  defvar LI = !cast<Instruction>(T # "LI");
  defvar MOV = !cast<Instruction>(T # "MOV");
  defvar MUL = !cast<Instruction>(T # "MUL");
  defvar OR = !cast<Instruction>(T # "OR");
  defvar POP = !cast<Instruction>(T # "POP");
  defvar SDIV = !cast<Instruction>(T # "SDIV");
  defvar SUB = !cast<Instruction>(T # "SUB");
  defvar UDIV = !cast<Instruction>(T # "UDIV");
  defvar XCHG = !cast<Instruction>(T # "XCHG");
  defvar XOR = !cast<Instruction>(T # "XOR");
  defvar XORM = !cast<Instruction>(T # "XORM");

  def : Pat<(T (pop_two)), (SUB (POP), (POP))>;
  def : Pat<(urem T:$a, T:$b), (SUB $a, (MUL (UDIV $a, $b), $b))>, Requires<[WrapsResults]>;
  def : Expand<(urem T:$a, T:$b), (sub $a, (mul (udiv $a, $b), $b))>;

  let Predicates = [SplitsAccesses], AddedComplexity = 1 in {
    def : Pat<(mul (T (load i64:$p)), (load i64:$q)), (MUL (LD $p), (LD $q))>;
    def : Pat<(sub (T (load i64:$p)), (load i64:$p)), (SUB (LD $p), (LD $p))>;
    def : Pat<(and (T (load i64:$p)), (load i64:$q)),
              (AND (LD $q), (LD $p))>;
    def : Pat<(xor (T (load i64:$p)), (load i64:$q)), (XORM (LD $p), $q)>;
    def : Pat<(add (T (zextloadi8 i64:$p)), (load i64:$q)),
              (ADD (LD $q), (LDZB $p))>;
    def : Pat<(or (T (load i64:$p)), (load i64:$p)), (OR (MOV (LD $p)), (MOV (LD $p)))>;
    def : Pat<(add (T (load i64:$p)), (load i64:$p)), (ADD (ADDM (LI 0), $p), (ADDM (LI 0), $p))>;
    def : Pat<(udiv T:$a, (load i64:$p)), (UDIV $a, (LD $p))>;
    def : Pat<(shl (T (load i64:$p)), (i64 1)), (ADD (LD $p), (LD $p))>;
    def : Pat<(store (T (load i64:$p)), i64:$q), (ST (LD $p), $q)>;
    def : Pat<(store (xor (load i64:$p), T:$v), i64:$p), (ST (XOR (LD $p), $v), $p)>;
    def : Pat<(sub (T (pop)), (pop)), (SUB (POP), (POP))>;
    def : Pat<(addc T:$a, (load i64:$p)), (ADDC $a, (LD $p))>;
    def : Pat<(adde T:$a, (load i64:$p)), (ADDE $a, (LD $p))>;
    def : Pat<(brcond (T (load i64:$p)), bb:$to), (BNZ (LD $p), bb:$to)>;
  }

  // In the first two, an inner instruction overwrites the flags that the outer one needs.
  let Predicates = [Composes] in {
    def : Pat<(choose (add T:$a, T:$b), T:$c, imm:$cc, FLAGS),
              (CMOV (ADDS $a, $b), $c, imm:$cc)>;
    def : Pat<(adde (add T:$a, T:$b), T:$c), (ADDE (ADDS $a, $b), $c)>;
    def : Pat<(shl (add T:$a, T:$b), (i64 1)), (ADD (ADDS $a, $b), (ADDS $a, $b))>;
    def : Pat<(store (udiv T:$a, T:$b), i64:$p), (ST (UDIV $a, $b), $p)>;
    def : Pat<(sub (udiv T:$a, T:$b), (udiv T:$c, T:$d)), (SUB (UDIV $a, $b), (UDIV $c, $d))>;
    def : Pat<(xor (udiv T:$a, T:$b), (load i64:$p)), (XOR (UDIV $a, $b), (LD $p))>;
    def : Pat<(sub (udiv T:$a, T:$b), (pop)), (SUB (UDIV $a, $b), (POP))>;
    def : Pat<(store (udiv (load i64:$p), T:$b), i64:$p), (ST (UDIV (LD $p), $b), $p)>;
    def : Pat<(addc (udiv T:$a, T:$b), T:$c), (ADDC (UDIV $a, $b), $c)>;
    def : Pat<(adde (udiv T:$a, T:$b), T:$c), (ADDE (UDIV $a, $b), $c)>;
    def : Pat<(brcond (udiv T:$a, T:$b), bb:$to), (BNZ (UDIV $a, $b), bb:$to)>;
    let AddedComplexity = 1 in
    def : Pat<(glued_choose T:$a, T:$b, imm:$cc), (GCMOV (MOV $a), $b, imm:$cc)>;
    def : Pat<(or T:$a, 0), (T $a)>;
    def : Pat<(udiv T:$a, 1), (T $a)>;
  }

  // An inner instruction takes or gives the flags, or the glue.
  let Predicates = [WrapsResults], AddedComplexity = 1 in {
    def : Pat<(choose T:$a, T:$b, imm:$cc, FLAGS), (MOV (CMOV $a, $b, imm:$cc))>;
    def : Pat<(glued_choose T:$a, T:$b, imm:$cc), (MOV (GCMOV $a, $b, imm:$cc))>;
    def : Pat<(add (choose T:$a, T:$b, imm:$cc, FLAGS), T:$c), (ADDS (CMOV $a, $b, imm:$cc), $c)>;
    def : Pat<(xor (glued_choose T:$a, T:$b, imm:$cc), T:$c), (XOR (GCMOV $a, $b, imm:$cc), $c)>;
    def : Pat<(adde T:$a, T:$b), (MOV (ADDE $a, $b))>;
    def : Pat<(addc T:$a, T:$b), (MOV (ADDC $a, $b))>;
    def : Pat<(T (load i64:$p)), (MOV (LD $p))>;
    def : Pat<(sdiv T:$a, T:$b), (MOV (SDIV $a, $b))>;
    def : Pat<(atomic_swap i64:$p, T:$v), (MOV (XCHG $p, (MOV $v)))>;
  }
}

foreach T = [i32, i64] in {
  defvar R = !cast<RegisterClass>("In" # T);
  defm ""#T : Arithmetic<T, R>, Memory<T, R>, WithFlags<T, R>;
  defm : Sequences<T>;
}

//--- The rest

let Defs = [FLAGS] in {
  def PROBE : Does<"probe", (outs), (ins), [(set FLAGS, (probe))]>;
  def GPROBE : Does<"probe", (outs), (ins), [(glued_probe)]>;
}

let Uses = [FLAGS] in {
  def REPORT : Does<"0 report", (outs), (ins Ini64:$a), [(report Ini64:$a, FLAGS)]>;
  def REPORTM : Does<"0 load report", (outs), (ins Ini64:$p),
                     [(report (i64 (load Ini64:$p)), FLAGS)]>, Needs<FoldsLoads>;
  def GREPORTM : Does<"0 load report", (outs), (ins Ini64:$p),
                      [(glued_report (i64 (load Ini64:$p)))]>, Needs<FoldsLoads>;
  def GREPORT : Does<"0 report", (outs), (ins Ini64:$a), [(glued_report Ini64:$a)]>;
}

// As on most of LLVM's targets, a call does not list the flags among what it overwrites.
let isCall = true in {
  def CALL : Does<"* call", (outs Ini64:$d), (ins Ini64:$f, variable_ops),
                  [(set Ini64:$d, (call Ini64:$f))]>;
  def CALLM : Does<"0 load * call", (outs Ini64:$d), (ins Ini64:$p, variable_ops),
                   [(set Ini64:$d, (call (load Ini64:$p)))]>, Needs<FoldsLoads>;
}

let isTerminator = true in {
  let isReturn = true, isBarrier = true in
  def RET : Does<"* return", (outs), (ins variable_ops), [(ret)]>;
  let isBranch = true, isBarrier = true in
  def JUMP : Does<"jump", (outs), (ins label:$to), [(br bb:$to)]>;
  let isBranch = true, Uses = [FLAGS] in {
    def BCC : Does<"0 branch_flags", (outs), (ins i32imm:$cc, label:$to),
                   [(branch_flags bb:$to, imm:$cc, FLAGS)]>;
    def GBCC : Does<"0 branch_flags", (outs), (ins i32imm:$cc, label:$to),
                    [(glued_branch bb:$to, imm:$cc)]>;
  }
}
