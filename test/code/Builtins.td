// Calls each built-in, whether or not a target does. Most take their other arguments from the
// constant's own bits.
include "llvm/Target/Target.td"

def KiteInfo : InstrInfo;
def Kite : Target { let InstructionSet = KiteInfo; }
def Is64 : Predicate<"Subtarget->is64Bit()">;
def NotSlow : Predicate<"!Subtarget->isSlow()">;
let Namespace = "Kite" in {
  def R : Register<"r">;
  foreach n = [8, 9, 10, 12, 11] in def sub#n : SubRegIndex<8>;
}
def Long : RegisterClass<"Kite", [i64], 64, (add R)>;
def Real : RegisterClass<"Kite", [f64], 64, (add R)>;
class Op<dag results, dag operands> : Instruction {
  let Namespace = "Kite";
  let OutOperandList = results;
  let InOperandList = operands;
}
def MAKE : Op<(outs Long:$d), (ins i64imm:$n)>;
def MAKEF : Op<(outs Real:$d), (ins i64imm:$n)>;
def USE : Op<(outs Long:$d), (ins Long:$a, Long:$b)>;
let mayLoad = true in def LOAD : Op<(outs Long:$d), (ins Long:$a)>;

class Of<SDNode from, string declarations, string number>
    : SDNodeXForm<from, declarations # " return CurDAG->getTargetConstant(" # number #
                        ", SDLoc(N), MVT::i64);">;

defvar integers = "uint64_t x = N->getSExtValue(); unsigned w = x, n = x * 0x9e3779b97f4a7c15 >> 57;";
foreach number = [
  "std::abs((int64_t)x)", "std::abs((int)x)", "std::min(w, n)", "std::max((int)w, 7)", "llabs(x)",
  "x + std::numeric_limits<int8_t>::min() + 3 * std::numeric_limits<int8_t>::max()",
  "x + std::numeric_limits<int16_t>::min() + 3 * std::numeric_limits<int16_t>::max()",
  "x + std::numeric_limits<int32_t>::min() + 3L * std::numeric_limits<int32_t>::max()",
  "x + std::numeric_limits<int64_t>::min() + 3UL * std::numeric_limits<int64_t>::max()",
  "(x ^ std::numeric_limits<uint16_t>::max()) + std::numeric_limits<uint32_t>::max()",
  "x / 3 - std::numeric_limits<uint64_t>::max() + UINT8_MAX + UINT16_MAX + UINT_MAX + INT_MAX",
  "x + -INT32_C(1) + -UINT32_C(2) + -INT64_C(3) / 2 + -UINT64_C(4) / 2",
  "__builtin_popcount(x) + 100 * __builtin_popcountll(x)", "__builtin_ctz(x)", "__builtin_clz(x)",
  "__builtin_ctzll(x)", "__builtin_clzll(x)",
  "maskTrailingOnes<uint64_t>(n)", "maskTrailingZeros<uint32_t>(n)", "maskLeadingOnes<uint16_t>(n)",
  "maskLeadingZeros<uint64_t>(n)", "Make_64(Lo_32(x), Hi_32(x))",
  "SignExtend64(x, n)", "SignExtend32(x, n)", "SignExtend64<12>(x)", "SignExtend32<32>(x)",
  "isUIntN(n, x)", "isIntN(n, x)", "isInt<1>(x) + 2 * isInt<64>(x) + 4 * isUInt<0>(x)",
  "isShiftedInt<5, 2>(x) + 2 * isShiftedUInt<5, 2>(x) + 4 * isShiftedUInt<62, 2>(x)",
  "Log2_64(x)", "Log2_32(x)", "Log2_64_Ceil(x)", "Log2_32_Ceil(x)",
  "isPowerOf2_64(x) + 2 * isPowerOf2_32(x)", "isMask_64(x) + 2 * isMask_32(x)",
  "isShiftedMask_64(x) + 2 * isShiftedMask_32(x)",
  "isShiftedMask_64(x, w, n) ? w * 100 + n : w - n", "isShiftedMask_32(x, w, n) ? w * 100 + n : w - n",
  "x | 'U' << 8 | sizeof('a')", "N->getZExtValue()", "N->isZero() + 2 * N->isOne() + 4 * N->isAllOnes()",
  "Subtarget->is64Bit() ? x : Subtarget->isSlow()", "Kite::sub8 + n % 5",
  "AArch64_AM::isLogicalImmediate(x, 64) + 2 * AArch64_AM::isLogicalImmediate(x, 32)",
  "AArch64_AM::encodeLogicalImmediate(x, 64)", "AArch64_AM::encodeLogicalImmediate(w, 32)",
  "AArch64_AM::isAdvSIMDModImmType4(x)", "AArch64_AM::encodeAdvSIMDModImmType4(x)",
  "AArch64_AM::isAdvSIMDModImmType10(x)", "AArch64_AM::encodeAdvSIMDModImmType10(x)",
  "AArch64CC::getInvertedCondCode((AArch64CC::CondCode)(n % 16)) - 1",
  "ARMCC::getOppositeCondition((ARMCC::CondCodes)(n % 16)) - 1",
  "ARM_AM::getSOImmVal(x)", "ARM_AM::getT2SOImmVal(x)", "ARM_AM::getThumbImmValShift(x)",
  "ARM_AM::getThumbImmNonShiftedVal(x)", "ARM_AM::isThumbImmShiftedVal(x)",
  "isRunOfOnes(x, w, n) ? w * 100 + n : w - n",
  "SystemZ::isImmLL(x) + 2 * SystemZ::isImmLH(x) + 4 * SystemZ::isImmHL(x) + 8 * SystemZ::isImmHH(x)",
  "SystemZ::isImmLF(x) + 2 * SystemZ::isImmHF(x)",
  "x ^ SISrcMods::NONE ^ SISrcMods::NEG ^ SISrcMods::ABS << 4 ^ SISrcMods::NEG_HI << 8",
  "x ^ SISrcMods::OP_SEL_0 ^ SISrcMods::OP_SEL_1 << 4 ^ SISrcMods::DST_OP_SEL << 8",
] in
  def : Pat<(i64 imm:$n), (MAKE (Of<imm, integers, number> $n))>;

foreach type = ["uint8_t", "uint16_t", "uint32_t", "uint64_t"] in
  foreach number = [
    "popcount(y)", "countl_zero(y)", "countr_zero(y)", "countl_one(y)", "countr_one(y)",
    "bit_width(y)", "has_single_bit(y)", "rotr(y, n)", "rotl(y, n)",
  ] in
    def : Pat<(i64 imm:$n), (MAKE (Of<imm, integers # type # " y = x;", number> $n))>;

foreach number = [
  "a.getBitWidth()", "a.trunc(n).getSExtValue()", "a.zext(n).getSExtValue()",
  "a.sext(n).getZExtValue()", "a.concat(~a).getZExtValue()", "a.shl(n).getZExtValue()",
  "a.shl(a).getZExtValue()", "a.lshr(n).getZExtValue()", "(-a).getZExtValue()",
  "((a + x) ^ n).getZExtValue()", "((a - n) & x).getZExtValue()", "(a | n).getSExtValue()",
  "(a == x) + 2 * (a != -a) + 4 * (a == -1)", "APInt(n, x).getSExtValue()",
  "a.ult(n) + 2 * a.ule(x) + 4 * a.ugt(w) + 8 * a.uge(x)",
  "a.slt(n) + 2 * a.sle(x) + 4 * a.sgt(w) + 8 * a.sge(-1)",
  "a.isZero() + 2 * a.isOne() + 4 * a.isAllOnes() + 8 * a.isNegative() + 16 * a.isNonNegative()",
  "a.isIntN(n) + 2 * a.isSignedIntN(n) + 4 * a.isPowerOf2() + 8 * a.isMask() + 16 * a.isShiftedMask()",
  "a.popcount()", "a.getActiveBits()", "a.logBase2()", "a.countl_zero()", "a.countr_zero()",
  "a.countl_one()", "a.countr_one()",
] in
  def : Pat<(i64 imm:$n), (MAKE (Of<imm, integers # "APInt a = N->getAPIntValue();", number> $n))>;

foreach number = [
  "f.isNegative() + 2 * f.isZero() + 4 * f.isPosZero() + 8 * f.isNegZero() + 16 * N->isZero()",
  "f.isNaN() + 2 * f.isInfinity() + 4 * f.isPosInfinity() + 8 * f.isNegInfinity()",
  "f.bitcastToAPInt().getSExtValue()", "f.getExactLog2Abs()",
  "f.isExactlyValue(+1.0) + 2 * f.isExactlyValue(-0.5) + 4 * f.isExactlyValue(-0.0)",
  "N->isExactlyValue(0) + 2 * f.isExactlyValue(-3) + 4 * f.isExactlyValue(1.5f)",
  "f.isExactlyValue(2U) || (f.isNegative() && f.isExactlyValue(-1UL))",
  "f.isNegative() ? f.isZero() : f.isExactlyValue(0x100000001)",
  "(&f.getSemantics() == &APFloat::IEEEhalf()) + 2 * (&f.getSemantics() == &APFloat::BFloat())",
  "(&f.getSemantics() == &APFloat::IEEEsingle()) + 2 * (&f.getSemantics() != &APFloat::IEEEdouble())",
  "(f.convertToDouble() == 0.0) + 2 * (f.convertToDouble() != -2.0)", "f.convertToFloat() == 1.0f",
  "AArch64_AM::getFP16Imm(f)", "AArch64_AM::getFP32Imm(f)", "AArch64_AM::getFP64Imm(f)",
  "ARM_AM::getFP16Imm(f)", "ARM_AM::getFP32Imm(f)", "ARM_AM::getFP64Imm(f)",
] in
  def : Pat<(f64 fpimm:$n), (MAKEF (Of<fpimm, "const APFloat &f = N->getValueAPF();", number> $n))>;

class Sum<string test> : PatFrag<(ops node:$a, node:$b), (sub $a, $b), "return " # test # ";"> {
  let PredicateCodeUsesOperands = true;
}
defvar types = "N->getOperand(0).getValueType()";
foreach test = [
  types # ".isInteger()", types # ".isFloatingPoint()", types # ".isVector()",
  types # ".isScalableVector()", types # ".isFixedLengthVector()", types # ".isScalarInteger()",
  types # ".getSimpleVT() == MVT::i32", types # ".getScalarType() == MVT::i32",
  types # ".getVectorElementType() == MVT::i8", types # ".getSizeInBits() == 64",
  types # ".getFixedSizeInBits() > 32", types # ".getScalarSizeInBits() == 32",
  types # ".getStoreSize() == 1", types # ".getVectorNumElements() == 4",
  types # ".bitsLT(MVT::i32)", types # ".bitsLE(MVT::i32)", types # ".bitsGT(MVT::i32)",
  types # ".bitsGE(MVT::i32)", types # " == MVT::getIntegerVT(Operands[1].getValueSizeInBits())",
  "Operands[0].getScalarValueSizeInBits() == 32", "Op.getConstantOperandVal(0) == 1",
  "N->getConstantOperandAPInt(1).isNegative()", "Operands[0]->getAsZExtVal() < 64",
  "N->hasNUsesOfValue(1, 0)",
  "N->hasOneUse()", "N->use_empty()", "Op.hasOneUse()", "Operands[1].use_empty()",
  "N->getOperand(1)->hasOneUse()", "Operands[0].getResNo() == 0",
  "Operands[0]->getOpcode() == ISD::LOAD && Operands[0]->hasAnyUseOfValue(0)",
  "Operands[0]->getOpcode() != ISD::LOAD ? N->hasOneUse() : Operands[0]->hasAnyUseOfValue(1)",
  "Operands[0]->getOpcode() != ISD::LOAD ? N->hasOneUse() : Operands[0]->getValueType(1) == MVT::Other",
  "isa<LoadSDNode>(Operands[0]) && isa<ConstantSDNode>(Operands[0].getOperand(1))",
  "isa<FrameIndexSDNode>(Operands[1])",
  "dyn_cast<LoadSDNode>(Operands[0]) != nullptr", "cast<LoadSDNode>(Operands[0])->isIndexed()",
  "cast<VTSDNode>(Operands[0])->getVT() == MVT::i8", "N->getConstantOperandVal(1) == 255",
  "isNullConstant(Operands[0])", "isOneConstant(Operands[0])", "isAllOnesConstant(Operands[0])",
  "ISD::isUnsignedIntSetCC(cast<CondCodeSDNode>(Operands[0])->get())",
  "ISD::isSignedIntSetCC(cast<CondCodeSDNode>(Operands[0])->get())",
  "ISD::isIntEqualitySetCC(cast<CondCodeSDNode>(Operands[0])->get())",
] in
  def : Pat<(Sum<test> i64:$a, i64:$b), (USE $a, $b)>;

def : Pat<(i64 (setcc i64:$a, i64:$b, cond:$c)),
          (USE (USE $a, $b), (MAKE (Of<cond, "", "N->get()"> $c)))>;

// So that the selector has host_use_count.
let HasOneUse = true in def lone_load : PatFrag<(ops node:$p), (load $p)>;
def : Pat<(i64 (lone_load i64:$p)), (LOAD $p)>;

class Access<string test>
    : PatFrag<(ops node:$p), (ld $p), "auto *M = cast<LoadSDNode>(N); return " # test # ";">;
foreach test = [
  "M->getExtensionType() == ISD::NON_EXTLOAD", "M->getExtensionType() == ISD::EXTLOAD",
  "M->getExtensionType() == ISD::SEXTLOAD", "M->getExtensionType() == ISD::ZEXTLOAD",
  "M->isUnindexed()", "M->getAddressSpace() == 3", "M->getAlign() >= Align(4)",
  "M->getAlign().value() < M->getMemoryVT().getStoreSize().getFixedValue()",
  "isAcquireOrStronger(M->getMergedOrdering())", "isReleaseOrStronger(M->getSuccessOrdering())",
] # !foreach(name, ["NotAtomic", "Unordered", "Monotonic", "Acquire", "Release", "AcquireRelease",
                    "SequentiallyConsistent"], "M->getMergedOrdering() == AtomicOrdering::" # name) in
  def : Pat<(i64 (Access<test> i64:$p)), (LOAD $p)>;

foreach result = [
  "getI8Imm(x, SDLoc(N))", "getI16Imm(x, SDLoc(N))", "getI32Imm(x, SDLoc(N))", "getI64Imm(x, SDLoc(N))",
  "getImm(N, x + 1)", "getSignedImm(N, -x)", "SDValue(N, 0)",
  "CurDAG->getTargetConstant(~N->getAPIntValue(), SDLoc(N), MVT::i32)",
  "CurDAG->getSignedConstant(x, SDLoc(N), MVT::i16)",
] in
  def : Pat<(i64 imm:$n), (MAKE (SDNodeXForm<imm, integers # "return " # result # ";"> $n))>;
