// The operations that most IRs have, and the types that they take.

//--- Profiles

def SDTNone : SDTypeProfile<0, 0, []>;
def SDTUNDEF : SDTypeProfile<1, 0, []>;
def SDTUnaryOp : SDTypeProfile<1, 1, []>;
def SDTPtrLeaf : SDTypeProfile<1, 0, [SDTCisPtrTy<0>]>;
def SDTOther : SDTypeProfile<1, 0, [SDTCisVT<0, OtherVT>]>;

// All results and operands have one type, which obeys `kind`.
class SDTUniform<int results, int operands, SDTypeConstraint kind>
    : SDTypeProfile<results, operands,
                    !foreach(other, !range(1, !add(results, operands)),
                             !cast<SDTypeConstraint>(SDTCisSameAs<0, other>)) # [kind]>;

def SDTIntUnaryOp : SDTUniform<1, 1, SDTCisInt<0>>;
def SDTIntBinOp : SDTUniform<1, 2, SDTCisInt<0>>;
def SDTIntBinHiLoOp : SDTUniform<2, 2, SDTCisInt<0>>;
def SDTFPUnaryOp : SDTUniform<1, 1, SDTCisFP<0>>;
def SDTFPBinOp : SDTUniform<1, 2, SDTCisFP<0>>;
def SDTFPTernaryOp : SDTUniform<1, 3, SDTCisFP<0>>;

// Each lane of the operand becomes one lane of the result.
class SDTLanewise<list<SDTypeConstraint> rules>
    : SDTypeProfile<1, 1, rules # [SDTCisSameNumEltsAs<0, 1>]>;

def SDTIntExtendOp : SDTLanewise<[SDTCisInt<0>, SDTCisInt<1>, SDTCisOpSmallerThanOp<1, 0>]>;
def SDTIntTruncOp : SDTLanewise<[SDTCisInt<0>, SDTCisInt<1>, SDTCisOpSmallerThanOp<0, 1>]>;
def SDTFPExtendOp : SDTLanewise<[SDTCisFP<0>, SDTCisFP<1>, SDTCisOpSmallerThanOp<1, 0>]>;
def SDTFPRoundOp : SDTLanewise<[SDTCisFP<0>, SDTCisFP<1>, SDTCisOpSmallerThanOp<0, 1>]>;
def SDTIntToFPOp : SDTLanewise<[SDTCisFP<0>, SDTCisInt<1>]>;
def SDTFPToIntOp : SDTLanewise<[SDTCisInt<0>, SDTCisFP<1>]>;

def SDTIntShiftOp : SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisInt<0>, SDTCisInt<2>]>;
def SDTIntBitCountUnaryOp : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisInt<1>]>;
def SDTExtInreg : SDTypeProfile<1, 2, [
  SDTCisSameAs<0, 1>, SDTCisInt<0>, SDTCisVT<2, OtherVT>, SDTCisVTSmallerThanOp<2, 1>
]>;
def SDTFPSignOp : SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisFP<0>, SDTCisFP<2>]>;
def SDTSetCC : SDTypeProfile<1, 3, [SDTCisInt<0>, SDTCisSameAs<1, 2>, SDTCisVT<3, OtherVT>]>;
def SDTSelect : SDTypeProfile<1, 3, [SDTCisInt<1>, SDTCisSameAs<0, 2>, SDTCisSameAs<2, 3>]>;
def SDTBr : SDTypeProfile<0, 1, [SDTCisVT<0, OtherVT>]>;
def SDTBrcond : SDTypeProfile<0, 2, [SDTCisInt<0>, SDTCisVT<1, OtherVT>]>;
def SDTBrind : SDTypeProfile<0, 1, [SDTCisPtrTy<0>]>;
def SDTBrCC : SDTypeProfile<0, 4, [SDTCisVT<0, OtherVT>, SDTCisSameAs<1, 2>, SDTCisVT<3, OtherVT>]>;
def SDTLoad : SDTypeProfile<1, 1, [SDTCisPtrTy<1>]>;
def SDTStore : SDTypeProfile<0, 2, [SDTCisPtrTy<1>]>;
def SDTAtomicStore : SDTypeProfile<0, 2, [SDTCisInt<0>, SDTCisPtrTy<1>]>;
def SDTAtomicFence : SDTypeProfile<0, 2, [SDTCisSameAs<0, 1>, SDTCisPtrTy<0>]>;
def SDTAtomic2 : SDTypeProfile<1, 2, [SDTCisSameAs<0, 2>, SDTCisInt<0>, SDTCisPtrTy<1>]>;
def SDTAtomic3 : SDTypeProfile<1, 3, [
  SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>, SDTCisInt<0>, SDTCisPtrTy<1>
]>;
def SDTVecExtract : SDTypeProfile<1, 2, [SDTCisEltOfVec<0, 1>, SDTCisPtrTy<2>]>;
def SDTVecInsert : SDTypeProfile<1, 3, [SDTCisEltOfVec<2, 1>, SDTCisSameAs<0, 1>, SDTCisPtrTy<3>]>;
def SDTVSelect : SDTypeProfile<1, 3, [
  SDTCisVec<0>, SDTCisInt<1>, SDTCisSameAs<0, 2>, SDTCisSameAs<2, 3>, SDTCisSameNumEltsAs<0, 1>
]>;

//--- Leaves, other than constants

def undef : SDNode<"ISD::UNDEF", SDTUNDEF>;
def bb : SDNode<"ISD::BasicBlock", SDTOther>; // a label
def cond : SDNode<"ISD::CONDCODE", SDTOther>; // any condition code
def vt : SDNode<"ISD::VALUETYPE", SDTOther>; // any type, as an operand

// Addresses. Like timm, the forms that start with t are already operands of instructions.
def globaladdr : SDNode<"ISD::GlobalAddress", SDTPtrLeaf>;
def tglobaladdr : SDNode<"ISD::TargetGlobalAddress", SDTPtrLeaf>;
def externalsym : SDNode<"ISD::ExternalSymbol", SDTPtrLeaf>;
def texternalsym : SDNode<"ISD::TargetExternalSymbol", SDTPtrLeaf>;
def frameindex : SDNode<"ISD::FrameIndex", SDTPtrLeaf>;
def tframeindex : SDNode<"ISD::TargetFrameIndex", SDTPtrLeaf>;
def constpool : SDNode<"ISD::ConstantPool", SDTPtrLeaf>;
def tconstpool : SDNode<"ISD::TargetConstantPool", SDTPtrLeaf>;
def jumptable : SDNode<"ISD::JumpTable", SDTPtrLeaf>;
def tjumptable : SDNode<"ISD::TargetJumpTable", SDTPtrLeaf>;

//--- Integers

let Properties = [SDNPCommutative, SDNPAssociative] in {
  def add : SDNode<"ISD::ADD", SDTIntBinOp>;
  def mul : SDNode<"ISD::MUL", SDTIntBinOp>;
  def and : SDNode<"ISD::AND", SDTIntBinOp>;
  def or : SDNode<"ISD::OR", SDTIntBinOp>;
  def xor : SDNode<"ISD::XOR", SDTIntBinOp>;
  def smin : SDNode<"ISD::SMIN", SDTIntBinOp>;
  def smax : SDNode<"ISD::SMAX", SDTIntBinOp>;
  def umin : SDNode<"ISD::UMIN", SDTIntBinOp>;
  def umax : SDNode<"ISD::UMAX", SDTIntBinOp>;
}

let Properties = [SDNPCommutative] in {
  def mulhs : SDNode<"ISD::MULHS", SDTIntBinOp>;
  def mulhu : SDNode<"ISD::MULHU", SDTIntBinOp>;
  def saddsat : SDNode<"ISD::SADDSAT", SDTIntBinOp>;
  def uaddsat : SDNode<"ISD::UADDSAT", SDTIntBinOp>;
  def smullohi : SDNode<"ISD::SMUL_LOHI", SDTIntBinHiLoOp>;
  def umullohi : SDNode<"ISD::UMUL_LOHI", SDTIntBinHiLoOp>;
}

def sub : SDNode<"ISD::SUB", SDTIntBinOp>;
def sdiv : SDNode<"ISD::SDIV", SDTIntBinOp>;
def udiv : SDNode<"ISD::UDIV", SDTIntBinOp>;
def srem : SDNode<"ISD::SREM", SDTIntBinOp>;
def urem : SDNode<"ISD::UREM", SDTIntBinOp>;
def ssubsat : SDNode<"ISD::SSUBSAT", SDTIntBinOp>;
def usubsat : SDNode<"ISD::USUBSAT", SDTIntBinOp>;
def sdivrem : SDNode<"ISD::SDIVREM", SDTIntBinHiLoOp>;
def udivrem : SDNode<"ISD::UDIVREM", SDTIntBinHiLoOp>;
def shl : SDNode<"ISD::SHL", SDTIntShiftOp>;
def srl : SDNode<"ISD::SRL", SDTIntShiftOp>;
def sra : SDNode<"ISD::SRA", SDTIntShiftOp>;
def rotl : SDNode<"ISD::ROTL", SDTIntShiftOp>;
def rotr : SDNode<"ISD::ROTR", SDTIntShiftOp>;
def abs : SDNode<"ISD::ABS", SDTIntUnaryOp>;
def bswap : SDNode<"ISD::BSWAP", SDTIntUnaryOp>;
def bitreverse : SDNode<"ISD::BITREVERSE", SDTIntUnaryOp>;
def ctlz : SDNode<"ISD::CTLZ", SDTIntBitCountUnaryOp>;
def cttz : SDNode<"ISD::CTTZ", SDTIntBitCountUnaryOp>;
def ctpop : SDNode<"ISD::CTPOP", SDTIntBitCountUnaryOp>;

// Wide arithmetic: the carry travels as glue.
def addc : SDNode<"ISD::ADDC", SDTIntBinOp, [SDNPCommutative, SDNPOutGlue]>;
def adde : SDNode<"ISD::ADDE", SDTIntBinOp, [SDNPCommutative, SDNPOutGlue, SDNPInGlue]>;
def subc : SDNode<"ISD::SUBC", SDTIntBinOp, [SDNPOutGlue]>;
def sube : SDNode<"ISD::SUBE", SDTIntBinOp, [SDNPOutGlue, SDNPInGlue]>;

//--- Floating point

let Properties = [SDNPCommutative] in {
  def fadd : SDNode<"ISD::FADD", SDTFPBinOp>;
  def fmul : SDNode<"ISD::FMUL", SDTFPBinOp>;
  def fma : SDNode<"ISD::FMA", SDTFPTernaryOp>;
}

let Properties = [SDNPCommutative, SDNPAssociative] in {
  def fminnum : SDNode<"ISD::FMINNUM", SDTFPBinOp>;
  def fmaxnum : SDNode<"ISD::FMAXNUM", SDTFPBinOp>;
}

def fsub : SDNode<"ISD::FSUB", SDTFPBinOp>;
def fdiv : SDNode<"ISD::FDIV", SDTFPBinOp>;
def frem : SDNode<"ISD::FREM", SDTFPBinOp>;
def fneg : SDNode<"ISD::FNEG", SDTFPUnaryOp>;
def fabs : SDNode<"ISD::FABS", SDTFPUnaryOp>;
def fsqrt : SDNode<"ISD::FSQRT", SDTFPUnaryOp>;
def ffloor : SDNode<"ISD::FFLOOR", SDTFPUnaryOp>;
def fceil : SDNode<"ISD::FCEIL", SDTFPUnaryOp>;
def ftrunc : SDNode<"ISD::FTRUNC", SDTFPUnaryOp>;
def fcopysign : SDNode<"ISD::FCOPYSIGN", SDTFPSignOp>;

//--- Conversions

def sext : SDNode<"ISD::SIGN_EXTEND", SDTIntExtendOp>;
def zext : SDNode<"ISD::ZERO_EXTEND", SDTIntExtendOp>;
def anyext : SDNode<"ISD::ANY_EXTEND", SDTIntExtendOp>;
def trunc : SDNode<"ISD::TRUNCATE", SDTIntTruncOp>;
def sext_inreg : SDNode<"ISD::SIGN_EXTEND_INREG", SDTExtInreg>;
def fpextend : SDNode<"ISD::FP_EXTEND", SDTFPExtendOp>;
def fpround : SDNode<"ISD::FP_ROUND", SDTFPRoundOp>;
def sint_to_fp : SDNode<"ISD::SINT_TO_FP", SDTIntToFPOp>;
def uint_to_fp : SDNode<"ISD::UINT_TO_FP", SDTIntToFPOp>;
def fp_to_sint : SDNode<"ISD::FP_TO_SINT", SDTFPToIntOp>;
def fp_to_uint : SDNode<"ISD::FP_TO_UINT", SDTFPToIntOp>;
def bitconvert : SDNode<"ISD::BITCAST", SDTUnaryOp>;

//--- Vectors

def extractelt : SDNode<"ISD::EXTRACT_VECTOR_ELT", SDTVecExtract>;
def insertelt : SDNode<"ISD::INSERT_VECTOR_ELT", SDTVecInsert>;
def splat_vector : SDNode<"ISD::SPLAT_VECTOR", SDTUnaryOp>;
def scalar_to_vector : SDNode<"ISD::SCALAR_TO_VECTOR", SDTUnaryOp>;
def vselect : SDNode<"ISD::VSELECT", SDTVSelect>;
def build_vector : SDNode<"ISD::BUILD_VECTOR", SDTypeProfile<1, -1, []>>;

// A build_vector or splat_vector whose bits are all 0, or all 1.
def immAllZerosV : SDPatternOperator;
def immAllOnesV : SDPatternOperator;

//--- Comparisons and control

def setcc : SDNode<"ISD::SETCC", SDTSetCC>; // (setcc left, right, condition code)
def select : SDNode<"ISD::SELECT", SDTSelect>; // (select condition, if true, if false)

let Properties = [SDNPHasChain] in {
  def br : SDNode<"ISD::BR", SDTBr>;
  def brind : SDNode<"ISD::BRIND", SDTBrind>;
  def brcond : SDNode<"ISD::BRCOND", SDTBrcond>; // (brcond condition, label)
  def brcc : SDNode<"ISD::BR_CC", SDTBrCC>; // (brcc condition code, left, right, label)
}

let Properties = [SDNPHasChain, SDNPSideEffect] in {
  def trap : SDNode<"ISD::TRAP", SDTNone>;
  def atomic_fence : SDNode<"ISD::ATOMIC_FENCE", SDTAtomicFence>;
}

//--- Memory. Patterns use these through load, store and the other fragments.

let Properties = [SDNPHasChain, SDNPMayLoad, SDNPMemOperand] in {
  def ld : SDNode<"ISD::LOAD", SDTLoad>;
  def atomic_load : SDNode<"ISD::ATOMIC_LOAD", SDTLoad>;
}

// The value comes before the address.
let Properties = [SDNPHasChain, SDNPMayStore, SDNPMemOperand] in {
  def st : SDNode<"ISD::STORE", SDTStore>;
  def atomic_store : SDNode<"ISD::ATOMIC_STORE", SDTAtomicStore>;
}

// The address comes first. The result is what the memory held before.
let Properties = [SDNPHasChain, SDNPMayStore, SDNPMayLoad, SDNPMemOperand] in {
  def atomic_swap : SDNode<"ISD::ATOMIC_SWAP", SDTAtomic2>;
  def atomic_load_add : SDNode<"ISD::ATOMIC_LOAD_ADD", SDTAtomic2>;
  def atomic_load_sub : SDNode<"ISD::ATOMIC_LOAD_SUB", SDTAtomic2>;
  def atomic_load_and : SDNode<"ISD::ATOMIC_LOAD_AND", SDTAtomic2>;
  def atomic_load_or : SDNode<"ISD::ATOMIC_LOAD_OR", SDTAtomic2>;
  def atomic_load_xor : SDNode<"ISD::ATOMIC_LOAD_XOR", SDTAtomic2>;
  def atomic_cmp_swap : SDNode<"ISD::ATOMIC_CMP_SWAP", SDTAtomic3>;
}
