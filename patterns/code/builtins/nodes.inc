// LLVM's nodes, as far as a host can show them, and the making of constants. Opcodes, such as
// ISD::ADD, and the getters of the subtarget come from the description.

// `exists` is false for a null pointer. The classes of nodes differ only in their methods.
struct SDNode { GraphNode node; bool exists; };
struct SDValue { GraphNode node; unsigned result; };
typedef SDNode ConstantSDNode;
typedef SDNode ConstantFPSDNode;
typedef SDNode CondCodeSDNode;
typedef SDNode VTSDNode;
typedef SDNode FrameIndexSDNode;
typedef SDNode MemSDNode;
typedef SDNode MemIntrinsicSDNode;
typedef SDNode LoadSDNode;
typedef SDNode StoreSDNode;
typedef SDNode AtomicSDNode;
typedef SDNode MaskedLoadSDNode;
typedef SDNode MaskedStoreSDNode;
typedef SDNode MaskedGatherSDNode;
typedef SDNode MaskedScatterSDNode;
typedef SDNode MaskedGatherScatterSDNode;

GraphNode __node(SDNode pointer) { __require(pointer.exists); return pointer.node; }
GraphNode __node(SDValue value) { return value.node; }
SDNode __pointer(GraphNode node) { return __make<SDNode>(node, true); }
SDValue __value(GraphNode node) { return __make<SDValue>(node, __result_number(node)); }

bool bool(SDNode pointer) { return pointer.exists; }
bool operator==(SDNode pointer, Null null) { return !pointer.exists; }
SDValue SDValue(SDNode pointer, unsigned result) { return __make<SDValue>(__node(pointer), result); }
SDNode SDValue::getNode(SDValue self) { return __pointer(self.node); }
SDNode operator->(SDValue value) { return value.getNode(); }
unsigned SDValue::getResNo(SDValue self) { return self.result; }

// Kinds of node

NodeOpcode SDNode::getOpcode(SDNode self) { return __opcode(__node(self)); }
NodeOpcode SDValue::getOpcode(SDValue self) { return __opcode(self.node); }

bool __is_either(auto x, NodeOpcode one, NodeOpcode other) {
  return x.getOpcode() == one || x.getOpcode() == other;
}
template <ConstantSDNode> bool isa(auto x) { return __is_either(x, ISD::Constant, ISD::TargetConstant); }
template <ConstantFPSDNode> bool isa(auto x) {
  return __is_either(x, ISD::ConstantFP, ISD::TargetConstantFP);
}
template <FrameIndexSDNode> bool isa(auto x) {
  return __is_either(x, ISD::FrameIndex, ISD::TargetFrameIndex);
}
template <CondCodeSDNode> bool isa(auto x) { return x.getOpcode() == ISD::CONDCODE; }
template <VTSDNode> bool isa(auto x) { return x.getOpcode() == ISD::VALUETYPE; }
template <LoadSDNode> bool isa(auto x) { return x.getOpcode() == ISD::LOAD; }
template <StoreSDNode> bool isa(auto x) { return x.getOpcode() == ISD::STORE; }

SDNode __checked(auto x, bool is_one) { __require(is_one); return __pointer(__node(x)); }
template <ConstantSDNode> SDNode cast(auto x) { return __checked(x, isa<ConstantSDNode>(x)); }
template <ConstantFPSDNode> SDNode cast(auto x) { return __checked(x, isa<ConstantFPSDNode>(x)); }
template <CondCodeSDNode> SDNode cast(auto x) { return __checked(x, isa<CondCodeSDNode>(x)); }
template <VTSDNode> SDNode cast(auto x) { return __checked(x, isa<VTSDNode>(x)); }
// A pattern has checked what N is, but perhaps not what an operand is.
template <LoadSDNode> SDNode cast(SDValue x) { return __checked(x, isa<LoadSDNode>(x)); }
template <StoreSDNode> SDNode cast(SDValue x) { return __checked(x, isa<StoreSDNode>(x)); }
template <typename T> T cast(auto x) { return __pointer(__node(x)); }

SDNode __if_so(auto x, bool is_one) { return __make<SDNode>(__node(x), is_one); }
template <ConstantSDNode> SDNode dyn_cast(auto x) { return __if_so(x, isa<ConstantSDNode>(x)); }
template <ConstantFPSDNode> SDNode dyn_cast(auto x) { return __if_so(x, isa<ConstantFPSDNode>(x)); }
template <LoadSDNode> SDNode dyn_cast(auto x) { return __if_so(x, isa<LoadSDNode>(x)); }
template <StoreSDNode> SDNode dyn_cast(auto x) { return __if_so(x, isa<StoreSDNode>(x)); }

// Operands, types and uses

// LLVM counts the chain as the first operand.
SDValue SDNode::getOperand(SDNode self, unsigned index) {
  unsigned position = index - __has_chain(__node(self));
  __require(position < __operand_count(self.node));
  return __value(__operand(self.node, position));
}
SDValue SDValue::getOperand(SDValue self, unsigned index) { return self.getNode().getOperand(index); }

struct FragmentOperands {};
FragmentOperands Operands;
SDValue __index(FragmentOperands all, unsigned index) { return __value(__argument(index)); }

// LLVM numbers chain and glue among the results, and a host says nothing of those.
GraphNode __with_result(GraphNode node, unsigned result) {
  __require(__type(node, result) != __make<EVT>(0));
  return node;
}
EVT SDNode::getValueType(SDNode self, unsigned result) {
  return __type(__with_result(__node(self), result), result);
}
EVT SDNode::getSimpleValueType(SDNode self, unsigned result) { return self.getValueType(result); }
EVT SDValue::getValueType(SDValue self) { return self.getNode().getValueType(self.result); }
EVT SDValue::getSimpleValueType(SDValue self) { return self.getValueType(); }
uint64_t SDValue::getValueSizeInBits(SDValue self) { return self.getValueType().getSizeInBits(); }
uint64_t SDValue::getScalarValueSizeInBits(SDValue self) {
  return self.getValueType().getScalarSizeInBits();
}

// A node's uses are those of its chain too, which a host need not count.
uint64_t __node_uses(GraphNode node) { __require(__has_one_value(node)); return __uses(node, 0); }
bool SDNode::hasOneUse(SDNode self) { return __node_uses(__node(self)) == 1; }
bool SDNode::use_empty(SDNode self) { return __node_uses(__node(self)) == 0; }
bool SDValue::hasOneUse(SDValue self) { return __uses(self.node, self.result) == 1; }
bool SDValue::use_empty(SDValue self) { return __uses(self.node, self.result) == 0; }
bool SDNode::hasNUsesOfValue(SDNode self, unsigned count, unsigned result) {
  __require(count < 2);
  return __uses(__with_result(__node(self), result), result) == count;
}
bool SDNode::hasAnyUseOfValue(SDNode self, unsigned result) { return !self.hasNUsesOfValue(0, result); }

// Constants

int64_t SDNode::getSExtValue(SDNode self) { return __number(__node(self)); }
// A number that other code has made may have no type, and so a width of 0.
uint64_t SDNode::getZExtValue(SDNode self) {
  unsigned width = __type_bits(__type(__node(self), 0));
  __require(self.getSExtValue() >= 0 || width - 1 < 64);
  return self.getSExtValue() & (width - 1 < 64 ? __shift_right(-1, 64 - width) : -1);
}
uint64_t SDNode::getAsZExtVal(SDNode self) { return cast<ConstantSDNode>(self).getZExtValue(); }
APInt SDNode::getAPIntValue(SDNode self) {
  return __ap_int(__type_bits(__type(__node(self), 0)), self.getSExtValue());
}
APFloat SDNode::getValueAPF(SDNode self) {
  EVT type = self.getValueType(0);
  return __make<APFloat>(__number(self.node) & __low_bits(__type_bits(type)), type);
}
uint64_t SDNode::getConstantOperandVal(SDNode self, unsigned index) {
  return cast<ConstantSDNode>(self.getOperand(index)).getZExtValue();
}
uint64_t SDValue::getConstantOperandVal(SDValue self, unsigned index) {
  return self.getNode().getConstantOperandVal(index);
}
APInt SDNode::getConstantOperandAPInt(SDNode self, unsigned index) {
  return cast<ConstantSDNode>(self.getOperand(index)).getAPIntValue();
}
bool SDNode::isZero(SDNode self) {
  return __type(__node(self), 0).isFloatingPoint() ? self.getValueAPF().isZero() : !self.getSExtValue();
}
bool SDNode::isOne(SDNode self) { return self.getZExtValue() == 1; }
bool SDNode::isAllOnes(SDNode self) { return self.getSExtValue() == -1; }
bool SDNode::isExactlyValue(SDNode self, auto x) { return self.getValueAPF().isExactlyValue(x); }
bool isNullConstant(SDValue x) { return isa<ConstantSDNode>(x) && x.getNode().getSExtValue() == 0; }
bool isOneConstant(SDValue x) { return isa<ConstantSDNode>(x) && x.getNode().isOne(); }
bool isAllOnesConstant(SDValue x) { return isa<ConstantSDNode>(x) && x.getNode().isAllOnes(); }
EVT SDNode::getVT(SDNode self) { return __held_type(__node(self)); }

// Conditions. Targets compute with LLVM's numbers, so a host's are turned into those.

typedef int ISD::CondCode;
int ISD::SETOEQ = 1, ISD::SETOGT = 2, ISD::SETOGE = 3, ISD::SETOLT = 4, ISD::SETOLE = 5,
    ISD::SETONE = 6, ISD::SETO = 7, ISD::SETUO = 8, ISD::SETUEQ = 9, ISD::SETUGT = 10,
    ISD::SETUGE = 11, ISD::SETULT = 12, ISD::SETULE = 13, ISD::SETUNE = 14, ISD::SETEQ = 17,
    ISD::SETGT = 18, ISD::SETGE = 19, ISD::SETLT = 20, ISD::SETLE = 21, ISD::SETNE = 22;

int SDNode::get(SDNode self) {
  NodeCondition c = __condition(__node(self));
  int code = c == CondCode::SETOEQ ? ISD::SETOEQ : c == CondCode::SETOGT ? ISD::SETOGT
       : c == CondCode::SETOGE ? ISD::SETOGE : c == CondCode::SETOLT ? ISD::SETOLT
       : c == CondCode::SETOLE ? ISD::SETOLE : c == CondCode::SETONE ? ISD::SETONE
       : c == CondCode::SETO   ? ISD::SETO   : c == CondCode::SETUO  ? ISD::SETUO
       : c == CondCode::SETUEQ ? ISD::SETUEQ : c == CondCode::SETUGT ? ISD::SETUGT
       : c == CondCode::SETUGE ? ISD::SETUGE : c == CondCode::SETULT ? ISD::SETULT
       : c == CondCode::SETULE ? ISD::SETULE : c == CondCode::SETUNE ? ISD::SETUNE
       : c == CondCode::SETEQ  ? ISD::SETEQ  : c == CondCode::SETGT  ? ISD::SETGT
       : c == CondCode::SETGE  ? ISD::SETGE  : c == CondCode::SETLT  ? ISD::SETLT
       : c == CondCode::SETLE  ? ISD::SETLE  : c == CondCode::SETNE  ? ISD::SETNE : 0;
  __require(code != 0);
  return code;
}
bool ISD::isUnsignedIntSetCC(int code) { return code >= ISD::SETUGT && code <= ISD::SETULE; }
bool ISD::isSignedIntSetCC(int code) { return code >= ISD::SETGT && code <= ISD::SETLE; }
bool ISD::isIntEqualitySetCC(int code) { return code == ISD::SETEQ || code == ISD::SETNE; }
bool isUnsignedIntSetCC(int code) { return ISD::isUnsignedIntSetCC(code); }
bool isSignedIntSetCC(int code) { return ISD::isSignedIntSetCC(code); }

// Memory. These numbers are a DagfoldExtension's, and LLVM's too.

typedef int ISD::LoadExtType;
int ISD::NON_EXTLOAD = 0, ISD::EXTLOAD = 1, ISD::SEXTLOAD = 2, ISD::ZEXTLOAD = 3;

int SDNode::getExtensionType(SDNode self) { return __extension(__node(self)); }
bool SDNode::isTruncatingStore(SDNode self) { return __is_truncating(__node(self)); }
bool SDNode::isIndexed(SDNode self) { return __is_indexed(__node(self)); }
bool SDNode::isUnindexed(SDNode self) { return !self.isIndexed(); }
// Some leaves, such as a global's address, have these two methods too. A host does not say for them.
GraphNode __access(SDNode self) { __require(__operand_count(__node(self)) != 0); return self.node; }
unsigned SDNode::getAddressSpace(SDNode self) { return __address_space(__access(self)); }
// Every address is aligned to 1, whatever the host leaves unsaid.
Align SDNode::getAlign(SDNode self) { return __alignment(__access(self)) ? __alignment(self.node) : 1; }
EVT SDNode::getMemoryVT(SDNode self) {
  __require(__type_bits(__memory_type(__node(self))) != 0);
  return __memory_type(self.node);
}

// The numbers are a DagfoldOrdering's, which code can only compare.
struct AtomicOrdering { uint64_t number; };
AtomicOrdering __ordered(uint64_t number) { return __make<AtomicOrdering>(number); }
AtomicOrdering AtomicOrdering::NotAtomic = __ordered(0), AtomicOrdering::Unordered = __ordered(1),
    AtomicOrdering::Monotonic = __ordered(2), AtomicOrdering::Acquire = __ordered(3),
    AtomicOrdering::Release = __ordered(4), AtomicOrdering::AcquireRelease = __ordered(5),
    AtomicOrdering::SequentiallyConsistent = __ordered(6);
bool operator==(AtomicOrdering a, AtomicOrdering b) { return a.number == b.number; }
bool isAcquireOrStronger(AtomicOrdering x) { return x == AtomicOrdering::Acquire || x.number >= 5; }
bool isReleaseOrStronger(AtomicOrdering x) { return x.number >= 4; }

AtomicOrdering SDNode::getMergedOrdering(SDNode self) { return __ordered(__ordering(__node(self))); }
// A host gives one ordering, where a compare-and-swap has two.
AtomicOrdering SDNode::getSuccessOrdering(SDNode self) {
  __require(self.getOpcode() != ISD::ATOMIC_CMP_SWAP);
  return self.getMergedOrdering();
}

// What a transform returns: a number, sign-extended at its type, or else N itself as a leaf.

struct MachineOperand { int64_t number; EVT type; bool is_leaf; };
struct SelectionDAG {};
struct SDLoc {};
struct TargetSubtargetInfo {};
SelectionDAG CurDAG;
TargetSubtargetInfo Subtarget;

SDLoc SDLoc(SDNode node) { return __make<SDLoc>(); }
SDLoc SDLoc(SDValue value) { return __make<SDLoc>(); }

// LLVM's versions differ on a number that fits only with the other sign, but none changes its bits.
MachineOperand __constant(uint64_t number, EVT type) {
  unsigned bits = __type_bits(type);
  __require(bits - 1 < 64 && (__extend(number, bits) == number || !__shift_right(number, bits)));
  return __make<MachineOperand>(__extend(number, bits), type, false);
}
MachineOperand __constant(APInt number, EVT type) {
  __require(number.width == __type_bits(type));
  return __constant(number.bits, type);
}
MachineOperand SelectionDAG::getTargetConstant(SelectionDAG self, auto x, SDLoc at, EVT type) {
  return __constant(x, type);
}
MachineOperand SelectionDAG::getSignedTargetConstant(SelectionDAG self, int64_t x, SDLoc at, EVT type) {
  return __constant(x, type);
}
MachineOperand SelectionDAG::getSignedConstant(SelectionDAG self, int64_t x, SDLoc at, EVT type) {
  return __constant(x, type);
}
MachineOperand MachineOperand(SDValue x) {
  return __constant(cast<ConstantSDNode>(x).getSExtValue(), x.getValueType());
}

// The shorthands that selectors define for themselves. Some take a signed number, and some not.
MachineOperand getI8Imm(int x, SDLoc at) { return __constant(x, MVT::i8); }
MachineOperand getI16Imm(int x, SDLoc at) { return __constant(x, MVT::i16); }
MachineOperand getI32Imm(unsigned x, SDLoc at) { return __constant(x, MVT::i32); }
MachineOperand getI64Imm(uint64_t x, SDLoc at) { return __constant(x, MVT::i64); }
MachineOperand getImm(SDNode like, uint64_t x) { return __constant(x, __type(__node(like), 0)); }
MachineOperand getSignedImm(SDNode like, int64_t x) { return getImm(like, x); }

// A sub-register index, with how many from it on are numbered in a row both here and in LLVM.
struct SubregisterIndex { uint64_t number; uint64_t run; EVT no_type; };
SubregisterIndex operator+(SubregisterIndex first, uint64_t offset) {
  __require(offset < first.run);
  return __make<SubregisterIndex>(first.number + offset, first.run - offset, first.no_type);
}
bool operator==(SubregisterIndex a, SubregisterIndex b) { return a.number == b.number; }
MachineOperand __constant(SubregisterIndex index, EVT type) {
  return __make<MachineOperand>(index.number, index.no_type, false);
}

// A frame index is a leaf, whose type does not matter.
struct FrameIndex { GraphNode node; };
struct TargetLowering {};
struct DataLayout {};
struct PointerType {};
TargetLowering TLI;
DataLayout SelectionDAG::getDataLayout(SelectionDAG self) { return __make<DataLayout>(); }
PointerType TargetLowering::getPointerTy(TargetLowering self, DataLayout layout) {
  return __make<PointerType>();
}
FrameIndex SDNode::getIndex(SDNode self) {
  return __make<FrameIndex>(__checked(self, isa<FrameIndexSDNode>(self)).node);
}
MachineOperand SelectionDAG::getTargetFrameIndex(SelectionDAG self, FrameIndex index, auto type) {
  __require(index.node == __subject());
  return __make<MachineOperand>(0, MVT::iPTR, true);
}

// What each kind of code sees, and what it returns.

bool __node_test() { SDNode N = __pointer(__subject()); SDValue Op = __value(__subject()); }
bool __immediate_test() { int64_t Imm = __number(__subject()); }
bool __ap_int_test() { APInt Imm = __pointer(__subject()).getAPIntValue(); }
bool __ap_float_test() { APFloat Imm = __pointer(__subject()).getValueAPF(); }
MachineOperand __transform() { SDNode N = __pointer(__subject()); }
