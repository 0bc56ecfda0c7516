// Just enough of the classes of LLVM's Target.td for these tests, which so depend neither on LLVM
// nor on the lines of the prelude.
class ValueType<int size> {
  int Size = size;
  string LLVMName = NAME;
  bit isInteger = false;
  bit isFP = false;
  bit isVector = false;
  bit isScalable = false;
  bit isOverloaded = false;
}
let isInteger = true in foreach size = [1, 8, 16, 32, 64] in def i#size : ValueType<size>;
let isFP = true in foreach size = [32, 64] in def f#size : ValueType<size>;
class Vector<int lanes, ValueType element> : ValueType<!mul(lanes, element.Size)> {
  int nElem = lanes;
  ValueType ElementType = element;
  let isVector = true;
  let isInteger = element.isInteger;
  let isFP = element.isFP;
}
def v2i32 : Vector<2, i32>;
def v4i32 : Vector<4, i32>;
def v2i64 : Vector<2, i64>;
def v4f32 : Vector<4, f32>;
let isScalable = true in def nxv4i32 : Vector<4, i32>;
let LLVMName = "Other" in def OtherVT : ValueType<0>;
def iPTR : ValueType<0>;
def untyped : ValueType<8>;
let isOverloaded = true in foreach name = ["iAny", "fAny", "vAny"] in def !strconcat(name, "") : ValueType<0>;

class Predicate<string condition> { string CondString = condition; }
class Requires<list<Predicate> all> { list<Predicate> Predicates = all; }
class HwMode<list<Predicate> all> : Requires<all>;
def DefaultMode : HwMode<[]>;
class HwModeSelect<list<HwMode> modes> { list<HwMode> Modes = modes; }
class ValueTypeByHwMode<list<HwMode> modes, list<ValueType> types>
    : HwModeSelect<modes>, ValueType<0> { list<ValueType> Objects = types; }

class Register { string AsmName = NAME; }
class RegisterTuples<list<dag> lists> { list<dag> SubRegs = lists; }
class SubRegIndex;
class RegisterClass<list<ValueType> types, dag members> {
  list<ValueType> RegTypes = types;
  dag MemberList = members;
}
class RegClassByHwMode<list<HwMode> modes, list<RegisterClass> classes> : HwModeSelect<modes> {
  list<RegisterClass> Objects = classes;
}
foreach name = ["ops", "ins", "outs", "set", "implicit", "node", "srcvalue", "variable_ops", "sequence"] in
  def !strconcat(name, "");
class unknown_class;
def unknown : unknown_class;
class Operand<ValueType type, dag parts = (ops)> { ValueType Type = type; dag MIOperandInfo = parts; }
class OperandWithDefaultOps<ValueType type, dag values> : Operand<type> { dag DefaultOps = values; }
def i32imm : Operand<i32>;
class Instruction<dag results, dag operands, list<dag> pattern = []> {
  dag OutOperandList = results;
  dag InOperandList = operands;
  list<dag> Pattern = pattern;
  list<Predicate> Predicates = [];
  list<Register> Defs = [];
  string Constraints = "";
  int CodeSize = 0;
  int AddedComplexity = 0;
  bit usesCustomInserter = false;
  bit mayLoad = ?;
  bit mayStore = ?;
}
def IMPLICIT_DEF : Instruction<(outs unknown:$dst), (ins)>;
def INSERT_SUBREG : Instruction<(outs unknown:$dst), (ins unknown:$whole, unknown:$part, i32imm:$at)>;
def REG_SEQUENCE : Instruction<(outs unknown:$dst), (ins unknown:$class, variable_ops)>;

class Rule<int operand> { int OperandNum = operand; }
class SDTCisInt<int a> : Rule<a>;
class SDTCisFP<int a> : Rule<a>;
class SDTCisVec<int a> : Rule<a>;
class SDTCisPtrTy<int a> : Rule<a>;
class SDTCisVT<int a, ValueType type> : Rule<a> { ValueType VT = type; }
class SDTCVecEltisVT<int a, ValueType type> : Rule<a> { ValueType VT = type; }
class SDTCisSameAs<int a, int b> : Rule<a> { int OtherOperandNum = b; }
class SDTCisSameNumEltsAs<int a, int b> : Rule<a> { int OtherOperandNum = b; }
class SDTCisSameSizeAs<int a, int b> : Rule<a> { int OtherOperandNum = b; }
class SDTCisVTSmallerThanOp<int a, int b> : Rule<a> { int OtherOperandNum = b; }
class SDTCisOpSmallerThanOp<int a, int b> : Rule<a> { int BigOperandNum = b; }
class SDTCisEltOfVec<int a, int b> : Rule<a> { int OtherOpNum = b; }
class SDTCisSubVecOfVec<int a, int b> : Rule<a> { int OtherOpNum = b; }
class Profile<int results, int operands, list<Rule> rules> {
  int NumResults = results;
  int NumOperands = operands;
  list<Rule> Constraints = rules;
}
class Property;
foreach name = ["Commutative", "Associative", "HasChain", "MayLoad", "MayStore"] in
  def SDNP#name : Property;
class Operator;
class SDNode<Profile profile, list<Property> properties = []> : Operator {
  string Opcode = "ISD::" # NAME;
  Profile TypeProfile = profile;
  list<Property> Properties = properties;
}
def Binary : Profile<1, 2, [SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>, SDTCisInt<0>]>;
def imm : SDNode<Profile<1, 0, [SDTCisInt<0>]>> { let Opcode = "ISD::Constant"; }
def add : SDNode<Binary, [SDNPCommutative, SDNPAssociative]>;
def xor : SDNode<Binary, [SDNPCommutative, SDNPAssociative]>;
def mul : SDNode<Binary, [SDNPCommutative]>;
def sub : SDNode<Binary>;
def shl : SDNode<Profile<1, 2, [SDTCisSameAs<0, 1>, SDTCisInt<0>, SDTCisInt<2>]>>;
def fadd : SDNode<Profile<1, 2, [SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>, SDTCisFP<0>]>>;
def sext : SDNode<Profile<1, 1, [SDTCisOpSmallerThanOp<1, 0>, SDTCisSameNumEltsAs<0, 1>]>>;
def sext_inreg : SDNode<Profile<1, 2, [SDTCisSameAs<0, 1>, SDTCisVTSmallerThanOp<2, 1>]>>;
def bitconvert : SDNode<Profile<1, 1, [SDTCisSameSizeAs<0, 1>]>>;
def extractelt : SDNode<Profile<1, 2, [SDTCisEltOfVec<0, 1>, SDTCisPtrTy<2>]>>;
def divrem : SDNode<Profile<2, 2, [SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>]>>;
def ld : SDNode<Profile<1, 1, [SDTCisPtrTy<1>]>, [SDNPHasChain, SDNPMayLoad]>;
def st : SDNode<Profile<0, 2, [SDTCisPtrTy<1>]>, [SDNPHasChain, SDNPMayStore]>;
def intrinsic_void : SDNode<Profile<0, -1, []>, [SDNPHasChain]>;
def intrinsic_w_chain : SDNode<Profile<1, -1, []>, [SDNPHasChain]>;
def intrinsic_wo_chain : SDNode<Profile<1, -1, []>>;
def null_frag : Operator;

class LLVMType<ValueType type> { ValueType VT = type; }
class TypeList<list<ValueType> all> { list<LLVMType> Types = !foreach(type, all, LLVMType<type>); }
def IntrNoMem : Property;
def Commutative : Property;
class Intrinsic<list<ValueType> results, list<ValueType> parameters, list<Property> properties> {
  list<ValueType> RetTypes = results;
  TypeList TypeInfo = TypeList<results # parameters>;
  list<Property> IntrProperties = properties;
}

class SDNodeXForm<code body> { SDNode Opcode = imm; code XFormFunction = body; }
class PatFrags<dag operands, list<dag> bodies, code test = ""> : Operator {
  dag Operands = operands;
  list<dag> Fragments = bodies;
  code PredicateCode = test;
  SDNodeXForm OperandTransform = ?;
  bit PredicateCodeUsesOperands = false;
  bit IsLoad = ?;
  bit IsSignExtLoad = ?;
  bit IsZeroExtLoad = ?;
  ValueType MemoryVT = ?;
}
class PatFrag<dag operands, dag body, code test = ""> : PatFrags<operands, [body], test>;
class OutPatFrag<dag operands, dag body> : PatFrag<operands, body>;
class ComplexPattern<ValueType type, int operands, list<SDNode> roots = []> {
  ValueType Ty = type;
  int NumOperands = operands;
  list<SDNode> RootNodes = roots;
}
class Pattern<dag source, list<dag> results> {
  dag PatternToMatch = source;
  list<dag> ResultInstrs = results;
  list<Predicate> Predicates = [];
  int AddedComplexity = 0;
}
class Pat<dag source, dag result> : Pattern<source, [result]>;
