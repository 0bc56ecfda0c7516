// Classes with the names and arguments of those in LLVM's Target.td, as far as grammars need them.
class ValueType<int size> {
  int Size = size;
  string LLVMName = NAME;
  bit isInteger = !ne(size, 0);
}
def i32 : ValueType<32>;
def i64 : ValueType<64>;
let LLVMName = "Other" in def OtherVT : ValueType<0>;
def iPTR : ValueType<0>;

foreach name = ["ops", "ins", "outs", "node", "srcvalue", "add", "zero_reg"] in
  def !strconcat(name, "");
class Predicate<string condition> { string CondString = condition; }
class Register<string name> { string AsmName = name; }
class RegisterClass<string space, list<ValueType> types, int alignment, dag members> {
  string Namespace = space;
  list<ValueType> RegTypes = types;
  int Alignment = alignment;
  dag MemberList = members;
}
class Operand<ValueType type> { ValueType Type = type; dag MIOperandInfo = (ops); }
def i32imm : Operand<i32>;
def i64imm : Operand<i64>;
class Instruction {
  dag OutOperandList;
  dag InOperandList;
  bit mayLoad;
  bit mayStore;
  bit hasSideEffects;
  int Cost; // LLVM's has none: a target declares it
}

class SDTypeConstraint<int operand> { int OperandNum = operand; }
class SDTCisInt<int a> : SDTypeConstraint<a>;
class SDTCisVT<int a, ValueType type> : SDTypeConstraint<a> { ValueType VT = type; }
class SDTCisSameAs<int a, int b> : SDTypeConstraint<a> { int OtherOperandNum = b; }
class SDTypeProfile<int results, int operands, list<SDTypeConstraint> constraints> {
  int NumResults = results;
  int NumOperands = operands;
  list<SDTypeConstraint> Constraints = constraints;
}
class SDNodeProperty;
foreach name = ["Commutative", "Associative", "HasChain", "MayLoad", "MemOperand"] in
  def SDNP#name : SDNodeProperty;
class SDNode<string opcode, SDTypeProfile profile, list<SDNodeProperty> properties = []> {
  string Opcode = opcode;
  SDTypeProfile TypeProfile = profile;
  list<SDNodeProperty> Properties = properties;
}
def imm : SDNode<"ISD::Constant", SDTypeProfile<1, 0, [SDTCisInt<0>]>>;

class PatFrags<dag operands, dag body, code test> {
  dag Operands = operands;
  list<dag> Fragments = [body];
  code PredicateCode = test;
  code ImmediateCode = "";
}
class PatFrag<dag operands, dag body, code test> : PatFrags<operands, body, test>;
class ImmLeaf<ValueType type, code test> : PatFrag<(ops), (type imm), ""> {
  let ImmediateCode = test;
}
class ComplexPattern<ValueType type, int operands, string function, list<SDNode> roots,
                     list<SDNodeProperty> properties, int complexity> {
  ValueType Ty = type;
  int NumOperands = operands;
  string SelectFunc = function;
  list<SDNode> RootNodes = roots;
  list<SDNodeProperty> Properties = properties;
  int Complexity = complexity;
}
class Pattern<dag source, list<dag> results> {
  dag PatternToMatch = source;
  list<dag> ResultInstrs = results;
  list<Predicate> Predicates = [];
  int AddedComplexity = 0;
}
class Pat<dag source, dag result> : Pattern<source, [result]>;
