// The machine as plain structs: its features, types, registers, operands, instructions and nodes.
// The model knows no pattern, loads even where the patterns are wrong, and never changes.
//
// An `index` is a thing's position in the Target's list of its kind.
#ifndef DAGFOLD_PATTERNS_TARGET_TARGET_H
#define DAGFOLD_PATTERNS_TARGET_TARGET_H

#include "patterns/target/description/dialect.h"
#include "runtime/engine/target.h"
#include "support/containers/int_map.h"

// Features and hardware modes

// A def of class Predicate with a condition that is not empty.
typedef struct Feature {
  const Record *record;
  const char *name;
  Symbol condition; // two features may have the same one
  uint32_t index;
} Feature;

typedef SLICE(const Feature *) FeatureList;

typedef enum Truth { TRUTH_OPEN, TRUTH_ON, TRUTH_OFF } Truth;

// A mode holds when all its features do. Mode 0 is the default, which has no features.
typedef struct Mode {
  const Record *record; // may be null for the default
  const char *name;
  FeatureList features;
  uint32_t index;
} Mode;

typedef SLICE(const Mode *) ModeList;

// Types

// An index into Target.types.
typedef uint16_t TypeId;
enum { NO_TYPE = 0 };

// An interned set of types for each mode; see type_sets.h.
typedef uint32_t TypeSet;

typedef struct ValueType {
  const Record *record; // the first def with this type's Value
  const char *name;     // as listings spell it: "Other" for OtherVT
  uint32_t bits;        // of the whole value; the least size if scalable; 0 for iPTR
  uint32_t lanes;       // 1 for a scalar
  TypeId element;       // of a vector; a scalar's is itself
  bool is_integer, is_float, is_vector, is_scalable;
  bool is_capability, is_tuple; // a CHERI pointer; a RISC-V tuple of scalable vectors
  bool is_overloaded;           // iAny and its kin, which no final pattern has
} ValueType;

typedef SLICE(TypeId) TypeList;

// As hosts and code see it.
DagfoldType describe_type(const ValueType *type);

// A def of class SubRegIndex.
typedef struct SubregisterIndex {
  const Record *record;
  const char *name;
  int32_t size, offset; // in bits; negative where they are unknown
  uint32_t index;
} SubregisterIndex;

typedef struct Register Register;
typedef SLICE(const Register *) RegisterList;

struct Register {
  const Record *record; // for a member of RegisterTuples, that def
  const char *name, *assembly_name;
  SLICE(Symbol) alt_names;
  RegisterList parts;                           // SubRegs
  SLICE(const SubregisterIndex *) part_indices; // where they lie, if the description says
  RegisterList aliases;
  uint32_t encoding;
  uint32_t index;
};

typedef struct RegisterClass {
  const Record *record;
  const char *name;
  RegisterList members; // in allocation order
  TypeList type_list;   // RegTypes; one that depends on the mode gives its type in each
  TypeSet types;
  uint32_t spill_bits;
  int32_t copy_cost; // negative if its registers cannot be copied
  uint32_t index;
  bool is_allocatable;
} RegisterClass;

bool is_listed(RegisterList list, const Register *physical);

// Instructions

// What an operand takes, or a value of a result is. Labels and symbols count as immediates.
typedef enum OperandKind { KIND_EITHER, KIND_REGISTER, KIND_IMMEDIATE } OperandKind;

// What a def means in an instruction's `outs` or `ins`, or in a MIOperandInfo.
typedef struct OperandClass {
  const Record *record;
  const char *name;
  const RegisterClass *register_class;      // null unless it takes a register of a known class
  SLICE(const struct OperandClass *) parts; // MIOperandInfo
  const Symbol *part_names;                 // one for each part, which may be NO_SYMBOL
  TypeSet types;
  TypeId type; // the one that a plain Operand declares, or NO_TYPE
  Symbol print_method;
  OperandKind kind;
  uint32_t index;
  bool has_defaults;
  bool can_be_operand; // false for a def that can only be a part
} OperandClass;

enum { NOT_TIED = -1 };

// An operand of the machine instruction.
typedef struct MachineOperand {
  const OperandClass *class;
  Symbol name;     // of the sub-operand, or else of the operand
  int32_t tied_to; // the other's position, on both operands; or NOT_TIED
  bool is_early_clobber;
} MachineOperand;

// An entry of `outs` or `ins`. MIOperandInfo can make it several machine operands.
typedef struct Operand {
  Symbol name;
  const OperandClass *class;
  uint32_t first, count;    // its machine operands
  const Symbol *part_names; // null unless the entry names them: (address $base, $offset):$to
} Operand;

// Instructions with equal operand lists and constraints share one signature.
typedef struct Signature {
  SLICE(Operand) operands; // outs, then ins
  SLICE(MachineOperand) machine_operands;
  uint32_t out_count;     // of `operands`
  uint32_t optional_from; // all operands from this one on have defaults
  uint32_t index;
  bool is_variadic;
} Signature;

// Each flag and the field that it is read from.
#define INSTRUCTION_FLAGS(X)                                                                       \
  X(MAY_LOAD, mayLoad)                                                                             \
  X(MAY_STORE, mayStore)                                                                           \
  X(HAS_SIDE_EFFECTS, hasSideEffects)                                                              \
  X(MAY_RAISE_FP_EXCEPTION, mayRaiseFPException)                                                   \
  X(MAY_TRAP, mayTrap)                                                                             \
  X(IS_RETURN, isReturn)                                                                           \
  X(IS_BRANCH, isBranch)                                                                           \
  X(IS_INDIRECT_BRANCH, isIndirectBranch)                                                          \
  X(IS_CALL, isCall)                                                                               \
  X(IS_BARRIER, isBarrier)                                                                         \
  X(IS_TERMINATOR, isTerminator)                                                                   \
  X(IS_COMPARE, isCompare)                                                                         \
  X(IS_MOVE_IMMEDIATE, isMoveImm)                                                                  \
  X(IS_MOVE_REGISTER, isMoveReg)                                                                   \
  X(IS_COMMUTABLE, isCommutable)                                                                   \
  X(IS_REMATERIALIZABLE, isReMaterializable)                                                       \
  X(IS_PSEUDO, isPseudo)                                                                           \
  X(HAS_DELAY_SLOT, hasDelaySlot)                                                                  \
  X(HAS_CONTROL_DEPENDENCE, hasCtrlDep)                                                            \
  X(USES_CUSTOM_INSERTER, usesCustomInserter)

typedef enum InstructionFlag {
#define X(flag, field) INSTRUCTION_##flag,
  INSTRUCTION_FLAGS(X)
#undef X
      INSTRUCTION_FLAG_COUNT
} InstructionFlag;

// As it is declared. Its patterns may add to that: see InferredInstruction.
typedef struct Instruction {
  const Record *record;
  const char *name;
  const Signature *signature;
  RegisterList uses, defs; // implicit; equal lists have the same `items`
  Symbol assembly;         // AsmString as written, or NO_SYMBOL
  uint32_t set_flags;      // 1 << InstructionFlag
  uint32_t unset_flags;    // those left `?`
  int32_t code_size;
  uint32_t size; // in bytes, or 0
  uint32_t index;
} Instruction;

static inline bool instruction_declares(const Instruction *instruction, InstructionFlag flag) {
  return instruction->set_flags >> flag & 1;
}

// Nodes

typedef enum NodeProperty {
  NODE_COMMUTATIVE = 1 << 0,
  NODE_ASSOCIATIVE = 1 << 1,
  NODE_HAS_CHAIN = 1 << 2,
  NODE_OUT_GLUE = 1 << 3,
  NODE_IN_GLUE = 1 << 4,
  NODE_OPTIONAL_IN_GLUE = 1 << 5,
  NODE_MAY_STORE = 1 << 6,
  NODE_MAY_LOAD = 1 << 7,
  NODE_SIDE_EFFECT = 1 << 8,
  NODE_MEMORY_OPERAND = 1 << 9,
  NODE_VARIADIC = 1 << 10,
  NODE_MAY_TRAP = 1 << 11,
} NodeProperty;

// 0 for a name such as "SDNPNothing".
uint32_t node_property_named(const char *name);

// What a standard opcode means that its SDNode does not say, as DAGFOLD_NODE_ flags.
uint32_t flags_of_opcode(const char *opcode);

// A def of class SDNode.
typedef struct NodeDef {
  const Record *record;
  Symbol opcode; // such as ISD::ADD; several defs may share one
} NodeDef;

// What a profile says about one result or operand, as far as that needs no inference.
typedef struct ValueOutline {
  const Record *type; // or null
  uint8_t same_as;    // the first value that has the same type, which may be itself
  bool is_integer, is_float, is_vector;
} ValueOutline;

enum { OUTLINED_VALUES = 16 };

typedef struct NodeOutline {
  const char *opcode;
  uint32_t properties, result_count;
  int32_t operand_count;                // negative for any number
  ValueOutline values[OUTLINED_VALUES]; // results, then operands
} NodeOutline;

// The whole

// A def of class SelectorPreamble.
typedef struct Preamble {
  const Record *record;
  Symbol code;
} Preamble;

// The lists are in the order of definition, but where they say otherwise.
typedef struct Target {
  const Records *records;
  const Symbols *symbols;
  const Dialect *dialect;
  const char *name;       // of the def of class Target
  Symbol register_prefix; // in assembly, or NO_SYMBOL
  bool may_guess_flags;   // of instructions that leave them `?` and have no pattern

  VEC(const Feature *) features;
  VEC(const Mode *) modes;       // the default, then by name
  VEC(ValueType) types;          // entry 0 is NO_TYPE
  VEC(const Record *) type_defs; // every ValueType, be it an alias or one that goes by the mode
  VEC(const SubregisterIndex *) subregister_indices;
  VEC(const Register *) registers; // tuples come last
  VEC(const RegisterClass *) register_classes;
  VEC(const OperandClass *) operand_classes; // those of instructions, in the order of first use
  VEC(const Signature *) signatures;         // likewise
  VEC(const Instruction *) instructions;
  VEC(NodeDef) nodes;
  VEC(const Record *) condition_codes;
  VEC(Preamble) preambles;

  TypeId pointer_type, other_type, untyped_type; // iPTR, OtherVT, untyped
  TypeId index_type;                             // i32, that of a class or an index as an operand
  TypeSet legal_types;                           // those of all register classes
  TypeSet pointer_types;

  const struct Pruning *pruning; // null for the whole target; see prune/pruning.h

  // For the rest of patterns/.
  const struct Schema *schema;
  struct TypeSets *type_sets;
  IntMap indexes;                // see loader.h
  uint32_t *instruction_numbers; // by record id, from 1. Most defs are instructions.
  Arena arena;
} Target;

// Returns null after reporting errors. The records must outlive the target.
const Target *target_load(const Records *records);
void target_destroy(const Target *target);

// What a def is to the target. Each takes any def or null, and returns null or NO_TYPE for none.
const Feature *target_feature(const Target *target, const Record *def);
const Mode *target_mode(const Target *target, const Record *def);
TypeId target_type(const Target *target, const Record *def);
const SubregisterIndex *target_subregister_index(const Target *target, const Record *def);
const Register *target_register(const Target *target, const Record *def);
const RegisterClass *target_class(const Target *target, const Record *def);
const Instruction *target_instruction(const Target *target, const Record *def);

// The features of a list of Predicates: by name and without repeats, so that the order in which
// they were listed does not matter.
FeatureList target_features(const Target *target, Init predicates, Arena *arena);
FeatureList features_of_defs(const Target *target, RecordList listed, Arena *arena);

// Whether an encoder and a decoder test this Predicate. On LLVM's targets some are only for the
// selector.
bool is_assembler_predicate(const Target *target, const Record *def);

// Passes over what is malformed in the SDNode, which is only an error once a pattern uses it.
NodeOutline outline_node(const Target *target, const Record *def);

#endif
