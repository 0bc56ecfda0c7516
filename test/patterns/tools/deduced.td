// Findings that follow from understood code and from what features imply. Each pattern whose name
// starts with `fine` has none.
// RUN: -I .. --check
// RUN: -I .. --check=none,implied-range,implied-predicate
// RUN: -I .. --check=none,shadowed,implied-predicate --mattr=-b
// RUN: -I .. --check --only=too_wide --format=json
include "Understood.inc"

def A : SubtargetFeature<"a">;
def B : SubtargetFeature<"b", [A]>;
def C : SubtargetFeature<"c", [B]>;
def HasA : Predicate<"Subtarget->hasA()">;
def NoA : Predicate<"!Subtarget->hasA()">;
def HasC : Predicate<"Subtarget->hasC()">;
def Never : Predicate<"false">;

def timm : SDNode<Profile<1, 0, [SDTCisInt<0>]>> { let Opcode = "ISD::TargetConstant"; }
def u3 : Immediate<"return isUInt<3>(Imm);">;
def u5 : Immediate<"return isUInt<5>(Imm);">;
def s12 : Immediate<"return isInt<12>(Imm);">;
def s32 : Immediate<"return isInt<32>(Imm);">;
def huge : Immediate<"return Imm > UINT32_MAX;">;
def secret : Immediate<"return isEncodable(Imm);">;
def negate : Arithmetic<"-x">;
def quarter : Arithmetic<"x / 4">;
def low_half : Arithmetic<"x & 0xffff">;
let OperandTransform = quarter in {
  def words5 : Immediate<"return isShiftedUInt<5, 2>(Imm);">;
  def words6 : Immediate<"return isShiftedUInt<6, 2>(Imm);">;
}
let OperandTransform = low_half in def u16 : Immediate<"return isUInt<16>(Imm);">;
def SHORT : Taking<u5>;
def LONG : Taking<s12>;
def FULL : Taking<s32>;
def SCALED : Taking<words5>;
def LOW : Taking<u16>;
let Predicates = [HasA] in def NEEDS_A : Taking<u5>;
let Predicates = [HasC] in def NEEDS_C : Taking<u5>;

// The constant keeps the patterns apart.
class Case<int n, dag constant, dag result>
    : Pat<!con((add (mul Word:$a, n)), !setdagop(constant, add)), result>;

def too_wide : Case<1, (? s12:$n), (SHORT $a, imm:$n)>;
def negated : Case<2, (? s12:$n), (LONG $a, (negate imm:$n))>;
def literal : Case<3, (? 1), (SHORT $a, 32)>;
def untested : Case<4, (? imm:$n), (LONG $a, imm:$n)>;
def scaled : Case<5, (? words6:$n), (SCALED $a, words6:$n)>;
def from_cpp : Case<6, (? timm:$n), (SHORT $a, timm:$n)>;
def fine_subset : Case<7, (? u3:$n), (SHORT $a, imm:$n)>;
def fine_at_its_type : Case<8, (? imm:$n), (FULL $a, imm:$n)>;
def fine_not_understood : Case<9, (? secret:$n), (SHORT $a, imm:$n)>;
def fine_low_half : Case<10, (? imm:$n), (LOW $a, (low_half imm:$n))>;

def fine_wide : Case<11, (? s12:$n), (LONG $a, imm:$n)>;
def within_range : Case<11, (? u5:$n), (SHORT $a, imm:$n)>;
def fine_narrow : Case<12, (? u5:$n), (SHORT $a, imm:$n)>;
def fine_wider : Case<12, (? s12:$n), (LONG $a, imm:$n)>;
def fine_weaker : Case<13, (? 1), (SHORT $a, 1)>, Requires<[HasA]>;
def within_features : Case<13, (? 1), (NEEDS_A $a, 1)>, Requires<[HasC]>;
def fine_stronger : Case<14, (? 1), (NEEDS_A $a, 1)>, Requires<[HasC]>;
def lacks_c : Case<14, (? 1), (NEEDS_C $a, 1)>, Requires<[HasA]>;

def no_number : Case<15, (? huge:$n), (FULL $a, imm:$n)>;
def no_machine : Case<16, (? 1), (SHORT $a, 1)>, Requires<[HasC, NoA]>;
def fine_turned_off : Case<17, (? 1), (SHORT $a, 32)>, Requires<[Never]>;
