// Just enough of LLVM's SelectionDAG to run a target's code on a Trial. Numbers, types, opcodes and
// orderings are LLVM's own. An assertion fails wherever LLVM's class would not have the method.
#include "test/code/bodies.hpp"

#include "llvm/ADT/APFloat.h"
#include "llvm/CodeGen/ISDOpcodes.h"
#include "llvm/CodeGen/ValueTypes.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/AtomicOrdering.h"
#include "llvm/Support/ErrorHandling.h"

#ifndef MACHINES // the real headers can be named instead
#define MACHINES "test/code/machines.hpp"
#endif
#include MACHINES

namespace llvm::stand_in {

unsigned opcodes[1 << 16]; // by the selector's numbers; 0 for one that no code names
const char *subregisters[1 << 12];
unsigned subregister_count;

// LLVM numbers sub-register indices in the order of their names. The offset marks them.
enum { FIRST_SUBREGISTER = 0x5ab00001 };

unsigned subregister_number(StringRef name) {
  unsigned number = FIRST_SUBREGISTER;
  for (unsigned i = 0; i < subregister_count; i++)
    number += name.compare_numeric(subregisters[i]) > 0;
  return number;
}

EVT type_of(unsigned number) {
  static MVT known[1 << 12];
  if (!known[number].isValid())
    for (MVT type : MVT::all_valuetypes())
      if (type != MVT::Other && type.SimpleTy <= MVT::LAST_VECTOR_VALUETYPE &&
          EVT(type).getEVTString() == trial->target->types[number].name)
        known[number] = type;
  return known[number].isValid() ? known[number] : MVT::Untyped;
}

struct SDNode;

struct SDValue {
  SDNode *node;
  unsigned result;
  SDValue(const SDNode *of, unsigned number) : node(const_cast<SDNode *>(of)), result(number) {}
  SDValue(DagfoldValue value) : node(static_cast<SDNode *>(value.node)), result(value.result) {}
  SDNode *getNode() const { return node; }
  SDNode *operator->() const { return node; }
  unsigned getResNo() const { return result; }
  unsigned getOpcode() const;
  SDValue getOperand(unsigned index) const;
  EVT getValueType() const;
  MVT getSimpleValueType() const { return getValueType().getSimpleVT(); }
  TypeSize getValueSizeInBits() const { return getValueType().getSizeInBits(); }
  uint64_t getScalarValueSizeInBits() const { return getValueType().getScalarSizeInBits(); }
  uint64_t getConstantOperandVal(unsigned index) const;
  bool hasOneUse() const;
  bool use_empty() const;
};

struct SDNode : TrialNode {
  bool is(unsigned one, unsigned other = 0) const {
    return getOpcode() == one || getOpcode() == other;
  }
  bool is_integer() const { return is(ISD::Constant, ISD::TargetConstant); }
  bool is_real() const { return is(ISD::ConstantFP, ISD::TargetConstantFP); }
  bool has_chain() const { return flags & DAGFOLD_NODE_HAS_CHAIN; }
  bool has_access() const { return flags & (DAGFOLD_NODE_HAS_CHAIN | DAGFOLD_NODE_HAS_ACCESS); }
  unsigned value_count() const {
    return result_count + has_chain() + !!(flags & DAGFOLD_NODE_GIVES_GLUE);
  }
  unsigned uses_of(unsigned result) const {
    assert(result < value_count());
    return result < result_count ? uses[result] : chain_uses;
  }
  unsigned all_uses() const {
    unsigned count = 0;
    for (unsigned i = 0; i < value_count(); i++)
      count += uses_of(i);
    return count;
  }
  const DagfoldMemory &access() const {
    assert(has_access());
    return memory;
  }

  unsigned getOpcode() const { return opcodes[opcode] ? opcodes[opcode] : 100000 + opcode; }
  SDValue getOperand(unsigned index) const {
    static SDNode entry;
    assert(index < operand_count + has_chain());
    return has_chain() && !index ? SDValue(&entry, 0) : operands[index - has_chain()];
  }
  EVT getValueType(unsigned result) const {
    assert(result < value_count());
    return result < result_count                   ? type_of(types[result])
           : result == result_count && has_chain() ? MVT::Other
                                                   : MVT::Glue;
  }
  MVT getSimpleValueType(unsigned result) const { return getValueType(result).getSimpleVT(); }
  bool hasOneUse() const { return all_uses() == 1; }
  bool use_empty() const { return all_uses() == 0; }
  bool hasAnyUseOfValue(unsigned result) const { return uses_of(result); }
  bool hasNUsesOfValue(unsigned count, unsigned result) const { return uses_of(result) == count; }

  APInt getAPIntValue() const {
    assert(is_integer());
    return APInt(getValueType(0).getSizeInBits(), constant, true);
  }
  int64_t getSExtValue() const { return getAPIntValue().getSExtValue(); }
  uint64_t getZExtValue() const { return getAPIntValue().getZExtValue(); }
  uint64_t getAsZExtVal() const { return getZExtValue(); }
  uint64_t getConstantOperandVal(unsigned index) const { return getOperand(index)->getZExtValue(); }
  APInt getConstantOperandAPInt(unsigned index) const { return getOperand(index)->getAPIntValue(); }
  APFloat getValueAPF() const {
    assert(is_real());
    const EVT type = getValueType(0);
    if (type.getSizeInBits() <= 64)
      return APFloat(type.getFltSemantics(), APInt(type.getSizeInBits(), constant, true));
    APFloat real(APFloat::IEEEdouble(), APInt(64, constant));
    bool loses;
    real.convert(type.getFltSemantics(), APFloat::rmNearestTiesToEven, &loses);
    return real;
  }
  bool isZero() const { return is_real() ? getValueAPF().isZero() : getAPIntValue().isZero(); }
  bool isOne() const { return getAPIntValue().isOne(); }
  bool isAllOnes() const { return getAPIntValue().isAllOnes(); }
  bool isExactlyValue(double value) const { return getValueAPF().isExactlyValue(value); }

  EVT getVT() const {
    assert(is(ISD::VALUETYPE));
    return type_of(constant);
  }
  ISD::CondCode get() const {
    assert(is(ISD::CONDCODE));
    const StringRef name = dagfold_name(trial->target, DAGFOLD_CONDITIONS, constant);
#define IS(code) name == "SET" #code ? ISD::SET##code:
    return IS(OEQ) IS(OGT) IS(OGE) IS(OLT) IS(OLE) IS(ONE) IS(O) IS(UO) IS(UEQ) IS(UGT) IS(UGE)
        IS(ULT) IS(ULE) IS(UNE) IS(EQ) IS(GT) IS(GE) IS(LT) IS(LE) IS(NE) ISD::SETTRUE;
#undef IS
  }
  const SDNode *getIndex() const {
    assert(is(ISD::FrameIndex, ISD::TargetFrameIndex));
    return this;
  }

  EVT getMemoryVT() const { return type_of(access().type); }
  Align getAlign() const { return Align(access().alignment); }
  unsigned getAddressSpace() const { return access().address_space; }
  bool isTruncatingStore() const { return access().is_truncating; }
  bool isIndexed() const { return access().is_indexed; }
  bool isUnindexed() const { return !isIndexed(); }
  ISD::LoadExtType getExtensionType() const {
    const DagfoldExtension extension = access().extension;
    return extension == DAGFOLD_ANY_EXTENSION    ? ISD::EXTLOAD
           : extension == DAGFOLD_SIGN_EXTENSION ? ISD::SEXTLOAD
           : extension == DAGFOLD_ZERO_EXTENSION ? ISD::ZEXTLOAD
                                                 : ISD::NON_EXTLOAD;
  }
  AtomicOrdering getMergedOrdering() const {
    using A = AtomicOrdering;
    const A all[] = {A::NotAtomic,
                     A::Unordered,
                     A::Monotonic,
                     A::Acquire,
                     A::Release,
                     A::AcquireRelease,
                     A::SequentiallyConsistent};
    return all[access().ordering];
  }
  AtomicOrdering getSuccessOrdering() const {
    assert(!is(ISD::ATOMIC_CMP_SWAP)); // a Trial does not say
    return getMergedOrdering();
  }
};

unsigned SDValue::getOpcode() const { return node->getOpcode(); }
SDValue SDValue::getOperand(unsigned index) const { return node->getOperand(index); }
EVT SDValue::getValueType() const { return node->getValueType(result); }
uint64_t SDValue::getConstantOperandVal(unsigned index) const {
  return node->getConstantOperandVal(index);
}
bool SDValue::hasOneUse() const { return node->uses_of(result) == 1; }
bool SDValue::use_empty() const { return node->uses_of(result) == 0; }

#define NODE_CLASS(name, test)                                                                     \
  struct name##SDNode : SDNode {                                                                   \
    static bool classof(const SDNode *node) { return node->test; }                                 \
  };
NODE_CLASS(Constant, is_integer())
NODE_CLASS(ConstantFP, is_real())
NODE_CLASS(CondCode, is(ISD::CONDCODE))
NODE_CLASS(VT, is(ISD::VALUETYPE))
NODE_CLASS(FrameIndex, is(ISD::FrameIndex, ISD::TargetFrameIndex))
NODE_CLASS(Load, is(ISD::LOAD))
NODE_CLASS(Store, is(ISD::STORE))
NODE_CLASS(Mem, has_access())
NODE_CLASS(MemIntrinsic, has_access())
NODE_CLASS(Atomic, has_access())
NODE_CLASS(MaskedLoad, has_access())
NODE_CLASS(MaskedStore, has_access())
NODE_CLASS(MaskedGather, has_access())
NODE_CLASS(MaskedScatter, has_access())
NODE_CLASS(MaskedGatherScatter, has_access())

struct Either {
  SDNode *node;
  Either(const SDNode *pointer) : node(const_cast<SDNode *>(pointer)) { assert(node); }
  Either(SDValue value) : node(value.node) {}
};
template <class T> bool isa(Either x) { return T::classof(x.node); }
template <class T> T *dyn_cast(Either x) { return isa<T>(x) ? static_cast<T *>(x.node) : nullptr; }
template <class T> T *cast(Either x) {
  assert(isa<T>(x));
  return static_cast<T *>(x.node);
}
bool isNullConstant(SDValue x) { return x->is_integer() && x->isZero(); }
bool isOneConstant(SDValue x) { return x->is_integer() && x->isOne(); }
bool isAllOnesConstant(SDValue x) { return x->is_integer() && x->isAllOnes(); }

struct SDLoc {
  SDLoc(const SDNode *) {}
  SDLoc(SDValue) {}
};

// What a transform returns.
struct Made {
  TrialResult result;
  Made(TrialResult given) : result(given) {}
  Made(SDValue value) : Made(value->getAPIntValue(), value.getValueType()) {}
  Made(const APInt &number, EVT type) : result{true, false, number.getSExtValue()} {
    assert(type.isScalarInteger() && number.getBitWidth() == type.getSizeInBits());
    for (unsigned i = 1; !result.type; i++)
      result.type = type_of(i) == type ? trial->target->types[i].name : nullptr;
    for (unsigned i = 0; result.number >> 16 == FIRST_SUBREGISTER >> 16 && i < subregister_count;
         i++)
      if (result.number == subregister_number(subregisters[i])) {
        result = {true, false, i + 1};
        break;
      }
  }
};

// As in LLVM 19, a number may fit with either sign.
struct SelectionDAG {
  Made getTargetConstant(const APInt &number, SDLoc, EVT type) { return Made(number, type); }
  Made getTargetConstant(uint64_t number, SDLoc, EVT type) {
    const unsigned width = type.getSizeInBits();
    assert(isIntN(width, number) || isUIntN(width, number));
    return Made(APInt(64, number).zextOrTrunc(width), type);
  }
  Made getSignedTargetConstant(int64_t number, SDLoc at, EVT type) {
    return getTargetConstant(number, at, type);
  }
  Made getSignedConstant(int64_t number, SDLoc at, EVT type) {
    return getTargetConstant(number, at, type);
  }
  Made getTargetFrameIndex(const SDNode *index, EVT) {
    assert(index == trial->subject.node);
    return TrialResult{true, true};
  }
  int getDataLayout() { return 0; }
} dag, *const CurDAG = &dag;

struct TargetLowering {
  MVT getPointerTy(int) { return MVT::i64; }
} lowering, *const TLI = &lowering;

// Most selectors take an unsigned here, and M68k's an int64_t.
Made getI8Imm(int number, SDLoc at) { return dag.getTargetConstant(number, at, MVT::i8); }
Made getI16Imm(int number, SDLoc at) { return dag.getTargetConstant(number, at, MVT::i16); }
Made getI32Imm(unsigned number, SDLoc at) { return dag.getTargetConstant(number, at, MVT::i32); }
Made getI64Imm(uint64_t number, SDLoc at) { return dag.getTargetConstant(number, at, MVT::i64); }
Made getImm(const SDNode *like, uint64_t number) {
  return dag.getTargetConstant(number, like, like->getValueType(0));
}
Made getSignedImm(const SDNode *like, int64_t number) { return getImm(like, number); }

struct Widths {
  static unsigned getXLen() { return getter_says(trial, "is64Bit", 7) ? 64 : 32; }
  static unsigned getGRLen() { return getXLen(); }
  static MVT getXLenVT() { return MVT::getIntegerVT(getXLen()); }
  static MVT getGRLenVT() { return getXLenVT(); }
};

struct Arguments {
  SDValue operator[](unsigned index) const { return trial->arguments[index]; }
} Operands;

SDNode *subject() { return static_cast<SDNode *>(trial->subject.node); }

} // namespace llvm::stand_in

#define COMMON_OPCODE(space, name, number) AT_START(stand_in::opcodes[number] = space::name)
#define OWN_OPCODE(space, name, number)                                                            \
  namespace space {                                                                                \
  enum { name = 100000 + number };                                                                 \
  }
#define SUBREGISTER(name) AT_START(stand_in::subregisters[stand_in::subregister_count++] = #name)
#define SUBREGISTER_IN(space, name)                                                                \
  namespace space {                                                                                \
  const int name = stand_in::subregister_number(#name);                                            \
  }
#define BEGIN_GETTERS struct : Widths {
#define GETTER(name)                                                                               \
  bool name() { return getter_says(trial, #name, sizeof #name - 1); }
#define END_GETTERS                                                                                \
  }                                                                                                \
  subtarget, *const Subtarget = &subtarget;

#define TEST(number, parameters, ...)                                                              \
  BODY(number, bool, parameters, (TrialResult{true, false, body##number(__VA_ARGS__)}))
#define NODE_TEST(number) TEST(number, (SDNode * N, SDValue Op), subject(), trial->subject)
#define IMMEDIATE_TEST(number) TEST(number, (int64_t Imm), subject()->getSExtValue())
#define AP_INT_TEST(number) TEST(number, (const APInt &Imm), subject()->getAPIntValue())
#define AP_FLOAT_TEST(number) TEST(number, (const APFloat &Imm), subject()->getValueAPF())
