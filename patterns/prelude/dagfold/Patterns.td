// The classes that nodes, fragments and patterns are made from.

//--- Type constraints. A node's values are numbered from 0: its results, then its operands.
//--- Chains and glue are not counted.

class SDTypeConstraint<int value> {
  int OperandNum = value;
}

class SDTCisInt<int value> : SDTypeConstraint<value>;
class SDTCisFP<int value> : SDTypeConstraint<value>;
class SDTCisVec<int value> : SDTypeConstraint<value>;
class SDTCisPtrTy<int value> : SDTypeConstraint<value>;

class SDTCisVT<int value, ValueType type> : SDTypeConstraint<value> {
  ValueType VT = type;
}
class SDTCVecEltisVT<int vector, ValueType lane> : SDTypeConstraint<vector> {
  ValueType VT = lane;
}
class SDTCisSameAs<int value, int other> : SDTypeConstraint<value> {
  int OtherOperandNum = other;
}
class SDTCisSameSizeAs<int value, int other> : SDTypeConstraint<value> {
  int OtherOperandNum = other;
}
class SDTCisSameNumEltsAs<int value, int other> : SDTypeConstraint<value> {
  int OtherOperandNum = other;
}
class SDTCisOpSmallerThanOp<int narrow, int wide> : SDTypeConstraint<narrow> {
  int BigOperandNum = wide;
}
// `named` is an operand that names a type, as the second of sext_inreg does.
class SDTCisVTSmallerThanOp<int named, int wide> : SDTypeConstraint<named> {
  int OtherOperandNum = wide;
}
class SDTCisEltOfVec<int lane, int vector> : SDTypeConstraint<lane> {
  int OtherOpNum = vector;
}
class SDTCisSubVecOfVec<int part, int whole> : SDTypeConstraint<part> {
  int OtherOpNum = whole;
}

// An operand count of -1 allows any number.
class SDTypeProfile<int results, int operands, list<SDTypeConstraint> rules> {
  int NumResults = results;
  int NumOperands = operands;
  list<SDTypeConstraint> Constraints = rules;
}

//--- Nodes

class SDNodeProperty;
def SDNPCommutative : SDNodeProperty; // the first two operands may change places
def SDNPAssociative : SDNodeProperty;
def SDNPHasChain : SDNodeProperty;    // takes a chain first, and gives one after its results
def SDNPInGlue : SDNodeProperty;      // takes glue last
def SDNPOptInGlue : SDNodeProperty;   // may take glue last
def SDNPOutGlue : SDNodeProperty;     // gives glue last
def SDNPMayLoad : SDNodeProperty;
def SDNPMayStore : SDNodeProperty;
def SDNPSideEffect : SDNodeProperty;
def SDNPMayTrap : SDNodeProperty;     // keeps its place among effects, though it has no chain
def SDNPMemOperand : SDNodeProperty;  // the host knows facts about its memory access
def SDNPVariadic : SDNodeProperty;    // operands past the profile's go to the instruction

// Anything that can head a dag in a source pattern.
class SDPatternOperator {
  list<SDNodeProperty> Properties = [];
}

// An operation of the host's IR. Nodes with the same opcode are one operation. `nodeClass` names
// a C++ class in LLVM, and has no effect here.
class SDNode<string opcode, SDTypeProfile profile, list<SDNodeProperty> properties = [],
             string nodeClass = "SDNode"> : SDPatternOperator {
  string Opcode = opcode;
  SDTypeProfile TypeProfile = profile;
  let Properties = properties;
  string SDClass = nodeClass;
}

def set;      // (set RC:$result, expression), in an instruction's pattern
def implicit; // (implicit REGISTER), beside it: the instruction writes this too, as if in Defs
def node;     // node:$name stands for any value
def srcvalue; // an operand that is neither checked nor kept
def ops;      // heads the parameters of a fragment and the parts of an operand

// A pattern that mentions it is dropped: the default for a multiclass's optional operator.
def null_frag : SDPatternOperator;

def SDTIntLeaf : SDTypeProfile<1, 0, [SDTCisInt<0>]>;
def SDTFPLeaf : SDTypeProfile<1, 0, [SDTCisFP<0>]>;

// Constants. A timm is already an instruction's operand, and is never put in a register.
def imm : SDNode<"ISD::Constant", SDTIntLeaf, [], "ConstantSDNode">;
def timm : SDNode<"ISD::TargetConstant", SDTIntLeaf, [], "ConstantSDNode">;
def fpimm : SDNode<"ISD::ConstantFP", SDTFPLeaf, [], "ConstantFPSDNode">;

//--- Fragments

// C that makes an instruction's operand from a matched node.
class SDNodeXForm<SDNode from, code body> {
  SDNode Opcode = from;
  code XFormFunction = body;
}
def NOOP_SDNodeXForm : SDNodeXForm<imm, [{}]>;

// A name for any of several shapes, with an optional C test of the matched node.
class PatFrags<dag parameters, list<dag> shapes, code test = [{}],
               SDNodeXForm transform = NOOP_SDNodeXForm> : SDPatternOperator {
  dag Operands = parameters;
  list<dag> Fragments = shapes;
  code PredicateCode = test;
  code ImmediateCode = [{}];
  SDNodeXForm OperandTransform = transform;

  // The tests below need no code. Each is made only if its field is set.
  bit HasOneUse = ?;
  bit HasNoUse = ?;

  // One of these three says what kind of access the rest describe.
  bit IsLoad = ?;
  bit IsStore = ?;
  bit IsAtomic = ?;

  ValueType MemoryVT = ?;
  ValueType ScalarMemoryVT = ?;
  int MinAlignment = ?; // in bytes
  list<int> AddressSpaces = ?;
  bit IsUnindexed = ?;
  bit IsNonExtLoad = ?;
  bit IsAnyExtLoad = ?;
  bit IsSignExtLoad = ?;
  bit IsZeroExtLoad = ?;
  bit IsTruncStore = ?;
  bit IsAtomicOrderingMonotonic = ?;
  bit IsAtomicOrderingAcquire = ?;
  bit IsAtomicOrderingRelease = ?;
  bit IsAtomicOrderingAcquireRelease = ?;
  bit IsAtomicOrderingSequentiallyConsistent = ?;
  bit IsAtomicOrderingAcquireOrStronger = ?;
  bit IsAtomicOrderingReleaseOrStronger = ?;
}

class PatFrag<dag parameters, dag shape, code test = [{}],
              SDNodeXForm transform = NOOP_SDNodeXForm>
    : PatFrags<parameters, [shape], test, transform>;

class PatLeaf<dag shape, code test = [{}], SDNodeXForm transform = NOOP_SDNodeXForm>
    : PatFrag<(ops), shape, test, transform>;

// A name for a tree of instructions, for use in results.
class OutPatFrag<dag parameters, dag shape> : PatFrag<parameters, shape>;

// A constant that passes a test. The test sees its value as `int64_t Imm`.
class ImmLeaf<ValueType type, code test, SDNodeXForm transform = NOOP_SDNodeXForm,
              SDNode constant = imm> : PatLeaf<(type constant), [{}], transform> {
  let ImmediateCode = test;
}

class TImmLeaf<ValueType type, code test, SDNodeXForm transform = NOOP_SDNodeXForm>
    : ImmLeaf<type, test, transform, timm>;

// A value that a C function takes apart into several operands, as for an addressing mode.
// `roots` lists the nodes at which it may be a whole pattern.
class ComplexPattern<ValueType type, int operands, string function, list<SDNode> roots = [],
                     list<SDNodeProperty> properties = [], int complexity = -1> {
  ValueType Ty = type;
  int NumOperands = operands;
  string SelectFunc = function;
  list<SDNode> RootNodes = roots;
  list<SDNodeProperty> Properties = properties;
  int Complexity = complexity; // -1 counts 3 for each operand
  bit WantsRoot = false;
  bit WantsParent = false;
}

//--- Patterns

class Pattern<dag source, list<dag> results> {
  dag PatternToMatch = source;
  list<dag> ResultInstrs = results;
  list<Predicate> Predicates = [];
  int AddedComplexity = 0; // raises the pattern's rank
}

class Pat<dag source, dag result> : Pattern<source, [result]>;
