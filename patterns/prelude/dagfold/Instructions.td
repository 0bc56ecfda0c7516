// Instructions and their operands.

def outs;
def ins;
def variable_ops; // last in (ins ...): any number of further operands
def zero_reg;     // in a result: no register

// An operand that is not a register. MIOperandInfo gives the parts of one that has several.
class Operand<ValueType type> : DAGOperand {
  ValueType Type = type;
  dag MIOperandInfo = (ops);
  string OperandType = "OPERAND_UNKNOWN";
  string PrintMethod = "printOperand";
  string EncoderMethod = ""; // for --gen-mc: C, or the name of a hook
  string DecoderMethod = "";
}

// An operand that results leave out.
class OperandWithDefaultOps<ValueType type, dag values> : Operand<type> {
  dag DefaultOps = values;
}

// A register class under another name, to be printed in its own way.
class RegisterOperand<RegisterClass registers, string printer = "printOperand"> : DAGOperand {
  RegisterClass RegClass = registers;
  string OperandType = "OPERAND_REGISTER";
  string PrintMethod = printer;
}

let OperandType = "OPERAND_IMMEDIATE" in
foreach type = [i1, i8, i16, i32, i64, f32, f64] in
  def type#"imm" : Operand<type>;

// An operand of any type.
class unknown_class;
def unknown : unknown_class;

class Instruction {
  string Namespace = "";
  dag OutOperandList = (outs);
  dag InOperandList = (ins);
  string AsmString = "";   // $name or ${name} stands for an operand
  string Constraints = ""; // "$a = $b" gives two operands one register; "@earlyclobber $a"
  list<Register> Uses = [];
  list<Register> Defs = [];
  int Size = 0; // in bytes

  // For --gen-mc, which reads a field named Inst too. See dagfold/Encodings.td.
  string DecoderNamespace = "";
  bit isCodeGenOnly = false; // it has the bits of another, so it is never decoded

  // What it is chosen for, and how it ranks.
  list<dag> Pattern = [];
  list<Predicate> Predicates = [];
  int AddedComplexity = 0;
  int CodeSize = 0;
  bit usesCustomInserter = false;
  int Cost = 1; // for --cover=cheapest

  // Left unset, these follow from its patterns.
  bit mayLoad = ?;
  bit mayStore = ?;
  bit hasSideEffects = ?;
  bit mayTrap = ?;

  // For the host's later passes.
  bit isTerminator = false;
  bit isBranch = false;
  bit isIndirectBranch = false;
  bit isBarrier = false; // control never falls through it
  bit isCall = false;
  bit isReturn = false;
  bit isCompare = false;
  bit isCommutable = false;
  bit isMoveImm = false;
  bit isMoveReg = false;
  bit isReMaterializable = false;
  bit isAsCheapAsAMove = false;
  bit isPseudo = false;
}

// Instructions of no machine, which results may use and the host must expand.
let Namespace = "TargetOpcode", isPseudo = true, isCodeGenOnly = true,
    OutOperandList = (outs unknown:$dst), mayLoad = false, mayStore = false,
    hasSideEffects = false, Cost = 0 in
class StandardPseudoInstruction<dag inputs> : Instruction {
  let InOperandList = inputs;
}

def IMPLICIT_DEF : StandardPseudoInstruction<(ins)>;
def COPY : StandardPseudoInstruction<(ins unknown:$src)>;
def COPY_TO_REGCLASS : StandardPseudoInstruction<(ins unknown:$src, i32imm:$regclass)>;
def EXTRACT_SUBREG : StandardPseudoInstruction<(ins unknown:$supersrc, i32imm:$subidx)>;
def REG_SEQUENCE : StandardPseudoInstruction<(ins unknown:$supersrc, variable_ops)>;
def SUBREG_TO_REG
    : StandardPseudoInstruction<(ins unknown:$implsrc, unknown:$subsrc, i32imm:$subidx)>;
let Constraints = "$supersrc = $dst" in
def INSERT_SUBREG
    : StandardPseudoInstruction<(ins unknown:$supersrc, unknown:$subsrc, i32imm:$subidx)>;
