// The target as plain structs: types, registers, instructions, and all else that a pattern can
// name. Everything is read from the records once and lives as long as its PatternSet.
//
// An `index` is a thing's position in the Target's list of its kind. The lists of registers,
// classes and instructions are complete; the others hold what has been asked for, in the order of
// first use.
#ifndef DAGFOLD_PATTERNS_TARGET_TARGET_H
#define DAGFOLD_PATTERNS_TARGET_TARGET_H

#include "records/records.h"

// NOLINTBEGIN(bugprone-macro-parentheses): types cannot stand in parentheses
#define SLICE(Type)                                                                                \
  struct {                                                                                         \
    Type const *items;                                                                             \
    uint32_t count;                                                                                \
  }
// NOLINTEND(bugprone-macro-parentheses)

// Features and hardware modes

// A def of class Predicate with a condition that is not empty.
typedef struct Feature {
  const Record *record;
  const char *name;
  Symbol condition; // two features may have the same one
  uint32_t index;
} Feature;

typedef SLICE(const Feature *) FeatureList;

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

// Registers

typedef struct Register {
  const Record *record; // for a member of RegisterTuples, that def
  const char *name, *assembly_name;
  uint32_t encoding;
  uint32_t index;
  SLICE(const struct Register *) parts; // SubRegs
} Register;

typedef SLICE(const Register *) RegisterList;

typedef struct RegisterClass {
  const Record *record;
  const char *name;
  RegisterList members; // in allocation order
  TypeList type_list;   // RegTypes; one that depends on the mode gives its type in each
  TypeSet types;
  uint32_t spill_bits;
  uint32_t index;
  bool is_allocatable;
} RegisterClass;

// Instructions

typedef struct Term Term;

enum { NOT_TIED = -1 };

// An operand of the machine instruction.
typedef struct MachineOperand {
  Symbol name;                         // of the sub-operand, or else of the operand
  const Term *term;                    // its class or Operand def
  const RegisterClass *register_class; // null unless it takes a register of a known class
  int32_t tied_to;                     // the other's position, on both operands; or NOT_TIED
  bool is_early_clobber;
} MachineOperand;

// An entry of `outs` or `ins`. MIOperandInfo can make it several machine operands.
typedef struct Operand {
  Symbol name;
  const Term *term;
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

typedef struct Instruction {
  const Record *record;
  const char *name;
  const Signature *signature;
  RegisterList uses, defs; // implicit; equal lists have the same `items`
  Symbol assembly;         // AsmString as written, or NO_SYMBOL
  uint32_t flags;          // 1 << InstructionFlag; those left `?` are inferred from the patterns
  uint32_t unset_flags;    // which were left `?`
  int32_t code_size;
  uint32_t index;
  uint32_t result_count; // the operands that are results: the outs, or those its own pattern sets
  bool has_chain;        // whether its own pattern has a node with a chain
} Instruction;

static inline bool instruction_is(const Instruction *instruction, InstructionFlag flag) {
  return instruction->flags >> flag & 1;
}

// What source patterns are made of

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

// A def of class SDNode.
typedef struct NodeKind {
  const Record *record;
  const char *name;
  Symbol opcode;         // such as ISD::ADD; several kinds may share one
  uint32_t properties;   // NodeProperty bits
  uint32_t result_count; // without chain and glue
  int32_t operand_count; // without chain and glue; negative for any number
  uint32_t index;
  SLICE(struct TypeConstraint) constraints;
} NodeKind;

typedef struct Intrinsic {
  const Record *record;
  const char *name;
  const NodeKind *node; // intrinsic_void, intrinsic_w_chain or intrinsic_wo_chain
  uint32_t properties;  // NodeProperty bits, with what IntrProperties imply
  uint32_t result_count;
  TypeList types;               // results, then parameters
  uint64_t immediate_arguments; // a bit for each ImmArg parameter
  uint32_t index;
} Intrinsic;

typedef struct ComplexPattern {
  const Record *record;
  const char *name;
  Symbol function;               // SelectFunc
  SLICE(const NodeKind *) roots; // what it can match as a pattern's root
  uint32_t operand_count;
  uint32_t properties; // NodeProperty bits
  int32_t complexity;
  uint32_t index;
} ComplexPattern;

// A def of class SDNodeXForm.
typedef struct Transform {
  const Record *record;
  const char *name;
  const NodeKind *input; // Opcode
  Symbol code;
  uint32_t index;
} Transform;

// What a fragment declares about its node. Each holds only where its bit is set.
typedef enum Fact {
  FACT_LOAD = 1 << 0, // these three say what kind of node the other facts are about
  FACT_STORE = 1 << 1,
  FACT_ATOMIC = 1 << 2,
  FACT_UNINDEXED = 1 << 3,
  FACT_NOT_EXTENDING = 1 << 4,
  FACT_ANY_EXTENDING = 1 << 5,
  FACT_SIGN_EXTENDING = 1 << 6,
  FACT_ZERO_EXTENDING = 1 << 7,
  FACT_TRUNCATING = 1 << 8,
  FACT_NOT_TRUNCATING = 1 << 9,
  FACT_MONOTONIC = 1 << 10,
  FACT_ACQUIRE = 1 << 11,
  FACT_RELEASE = 1 << 12,
  FACT_ACQUIRE_RELEASE = 1 << 13,
  FACT_SEQUENTIALLY_CONSISTENT = 1 << 14,
  FACT_ACQUIRE_OR_STRONGER = 1 << 15,
  FACT_WEAKER_THAN_ACQUIRE = 1 << 16,
  FACT_RELEASE_OR_STRONGER = 1 << 17,
  FACT_WEAKER_THAN_RELEASE = 1 << 18,
  FACT_NO_USE = 1 << 19, // of result 0, as is the next
  FACT_ONE_USE = 1 << 20,
} Fact;

typedef enum CodeKind {
  CODE_NONE,
  CODE_NODE,      // PredicateCode, about the node N
  CODE_IMMEDIATE, // ImmediateCode, about Imm: an int64_t,
  CODE_AP_INT,    // an APInt,
  CODE_AP_FLOAT,  // or an APFloat
} CodeKind;

// The test that a PatFrag puts on its root: all the facts, and then the code.
typedef struct NodePredicate {
  const Record *record; // the fragment
  const char *name;
  uint32_t facts;                         // Fact bits
  TypeId memory_type, scalar_memory_type; // or NO_TYPE
  uint32_t min_alignment;                 // in bytes, or 0
  SLICE(uint32_t) address_spaces;         // any of these; empty for any at all
  CodeKind code_kind;
  Symbol code;
  bool uses_operands;          // whether the code reads Operands[i]
  bool is_unlisted;            // llvm-tblgen overlooks it, so it has no part in listings or ranks
  SLICE(Symbol) operand_names; // the fragment's; see ScopedName
  uint32_t index;
} NodePredicate;

// Terms

typedef enum TermKind {
  TERM_NODE,      // always an operator: `imm` is (imm)
  TERM_INTRINSIC, // the leaf that is the first child of an intrinsic_* node
  TERM_COMPLEX,   // a leaf, or an operator whose children name its operands
  TERM_INSTRUCTION,
  TERM_TRANSFORM,
  TERM_LITERAL,
  TERM_ANY,            // `?`, `node` or `srcvalue`
  TERM_REGISTER_CLASS, // a RegisterOperand too
  TERM_POINTER_CLASS,  // PointerLikeRegClass or RegClassByHwMode
  TERM_REGISTER,
  TERM_VALUE_TYPE, // with a name, any value of the type; without, the node that holds the type
  TERM_CONDITION,  // a CondCode
  TERM_SUBREGISTER_INDEX,
  TERM_OPERAND,  // a def of class Operand
  TERM_ALL_ONES, // immAllOnesV
  TERM_ALL_ZEROS,
  TERM_ZERO_REGISTER,   // zero_reg
  TERM_UNDEFINED_TIED,  // undef_tied_input
  TERM_UNKNOWN_OPERAND, // `unknown`
  TERM_FRAGMENT,        // no final pattern has this or the following
  TERM_SET,             // or `implicit`
  TERM_OTHER,
} TermKind;

// The defs that have rules of their own, and are known by name.
typedef enum TermRole {
  ROLE_NONE,
  ROLE_IMMEDIATE,   // imm
  ROLE_RESULT_LEAF, // timm, bb and the other nodes that a result may hold
  ROLE_BITCONVERT,
  ROLE_INTRINSIC_CALL,
  ROLE_INSERT_SUBREG,
  ROLE_REG_SEQUENCE,
  ROLE_SOURCE_VALUE,
  ROLE_IMPLICIT,
} TermRole;

// What an operand takes, or a value of a result is. Labels and symbols count as immediates.
typedef enum OperandKind { KIND_EITHER, KIND_REGISTER, KIND_IMMEDIATE } OperandKind;

// What a def means in an instruction's `outs` or `ins`, whatever else it means in a pattern.
typedef struct OperandClass {
  TypeSet types;
  const RegisterClass *register_class; // or null
  SLICE(const Term *) parts;           // MIOperandInfo, which may name any def
  SLICE(const struct Tree *) defaults; // DefaultOps
  bool has_defaults;
  OperandKind kind;
} OperandClass;

// What an operator or a leaf stands for. There is one for each def and for each integer.
struct Term {
  TermKind kind;
  uint32_t index;
  const Record *record; // null for a literal and for `?`
  const char *name;     // null for a literal
  TermRole role;
  TypeSet types, unnamed_types; // what it allows as a leaf with a name, and without
  OperandClass *operand;        // null unless it can be an instruction's operand
  union {
    const NodeKind *node;
    const Intrinsic *intrinsic;
    const ComplexPattern *complex;
    Instruction *instruction;
    const Transform *transform;
    int64_t literal;
    const RegisterClass *register_class;
    const Register *physical;
    TypeId value_type; // in the default mode; a leaf's own type is that of the pattern's mode
    struct Fragment *fragment;
  };
};

typedef struct Target {
  const Records *records;
  const Symbols *symbols;
  const char *name;                              // of the def of class Target
  bool is_on_prelude;                            // so its code is C
  VEC(ValueType) types;                          // entry 0 is NO_TYPE
  TypeId pointer_type, other_type, untyped_type; // iPTR, OtherVT, untyped
  VEC(const Mode *) modes;
  VEC(Register *) registers; // as defined, then tuples
  VEC(RegisterClass *) register_classes;
  VEC(Instruction *) instructions; // as defined
  VEC(const Signature *) signatures;
  VEC(const Feature *) features;
  VEC(const NodeKind *) node_kinds;
  VEC(const Intrinsic *) intrinsics;
  VEC(const ComplexPattern *) complex_patterns;
  VEC(const Transform *) transforms;
  VEC(const NodePredicate *) predicates;
  VEC(Term *) terms;
} Target;

#endif
