// What the operators and leaves of patterns stand for. Each is read when a pattern first uses it,
// and an `index` counts those of its kind in that order.
#ifndef DAGFOLD_PATTERNS_READ_TERMS_H
#define DAGFOLD_PATTERNS_READ_TERMS_H

#include "patterns/target/type_constraints.h"

// An SDTypeConstraint. Positions count a node's results, then its operands.
typedef struct TypeConstraint {
  TypeRule rule;
  int32_t positions[2]; // of the rule's first and second; FIXED_TYPES stands for `types`
  TypeSet types;
} TypeConstraint;

enum { FIXED_TYPES = -1 };

// A def of class SDNode.
typedef struct NodeKind {
  const Record *record;
  const char *name;
  Symbol opcode;         // such as ISD::ADD; several kinds may share one
  uint32_t properties;   // NodeProperty bits
  uint32_t result_count; // without chain and glue
  int32_t operand_count; // without chain and glue; negative for any number
  SLICE(TypeConstraint) constraints;
} NodeKind;

typedef struct Intrinsic {
  const Record *record;
  const char *name;
  const NodeKind *node; // intrinsic_void, intrinsic_w_chain or intrinsic_wo_chain
  uint32_t properties;  // NodeProperty bits, with what IntrProperties imply
  uint32_t result_count;
  TypeList types;               // results, then parameters
  uint64_t immediate_arguments; // a bit for each ImmArg parameter
} Intrinsic;

typedef struct ComplexPattern {
  const Record *record;
  const char *name;
  Symbol function;               // SelectFunc
  SLICE(const NodeKind *) roots; // what it can match as a pattern's root
  uint32_t operand_count;
  uint32_t properties; // NodeProperty bits
  int32_t complexity;
  struct Nonterminal *nonterminal; // null if code matches it
} ComplexPattern;

// A ComplexPattern that Rules match. It has its properties and its roots from them.
typedef struct Nonterminal {
  ComplexPattern *complex;
  const struct Term *head; // of the results of its rules
  uint32_t index;
  uint32_t component; // the same for those whose rules lead to each other
  bool is_recursive;
  bool builds; // whether an operand can be an instruction that is yet to be built
} Nonterminal;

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

// Fills in the code and its kind, for any fragment.
void read_predicate_code(const struct Schema *schema, const Record *def, NodePredicate *predicate);

// Terms

typedef enum TermKind {
  TERM_NODE,      // always an operator: `imm` is (imm)
  TERM_INTRINSIC, // the leaf that is the first child of an intrinsic_* node
  TERM_COMPLEX,   // a leaf, or an operator whose children name its operands
  TERM_GOAL,      // heads the result of a rule; it has the `complex` of the nonterminal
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

// An instruction as its patterns leave it.
typedef struct InferredInstruction {
  const RegisterList *defs; // the declared ones, and any that (implicit ...) adds
  uint32_t flags;           // 1 << InstructionFlag: those declared, and those left `?` that hold
  uint16_t result_count; // the operands that are results: the outs, or those its own pattern sets
  bool has_chain;        // whether its own pattern has a node with a chain
} InferredInstruction;

static inline bool instruction_is(const InferredInstruction *instruction, InstructionFlag flag) {
  return instruction->flags >> flag & 1;
}

static inline bool touches_memory(const InferredInstruction *instruction) {
  return instruction_is(instruction, INSTRUCTION_MAY_LOAD) ||
         instruction_is(instruction, INSTRUCTION_MAY_STORE);
}

// Whether it does more than touch memory and compute.
static inline bool has_other_effect(const InferredInstruction *instruction) {
  return instruction_is(instruction, INSTRUCTION_HAS_SIDE_EFFECTS) ||
         instruction_is(instruction, INSTRUCTION_IS_CALL) ||
         instruction_is(instruction, INSTRUCTION_HAS_CONTROL_DEPENDENCE);
}

static inline bool has_effect(const InferredInstruction *instruction) {
  return touches_memory(instruction) || has_other_effect(instruction) || instruction->has_chain;
}

// What an operator or a leaf stands for. There is one for each def and for each integer.
typedef struct Term {
  TermKind kind;
  uint32_t index;
  const Record *record; // null for a literal and for `?`
  const char *name;     // null for a literal
  TermRole role;
  TypeSet types, unnamed_types; // what it allows as a leaf with a name, and without
  uint16_t part_count;          // of its MIOperandInfo
  uint8_t operand_kind;         // the OperandKind that it would have as an operand
  union {
    const NodeKind *node;
    const Intrinsic *intrinsic;
    const ComplexPattern *complex;
    struct {
      const Instruction *instruction;
      const InferredInstruction *inferred;
    };
    const Transform *transform;
    int64_t literal;
    const RegisterClass *register_class;
    const Register *physical;
    TypeId value_type; // in the default mode; a leaf's own type is that of the pattern's mode
    struct Fragment *fragment;
  };
} Term;

// Null unless the term is a use of one.
static inline const Nonterminal *term_nonterminal(const Term *term) {
  return term->kind == TERM_COMPLEX ? term->complex->nonterminal : NULL;
}

// Those that have been read.
typedef struct Vocabulary {
  VEC(const Term *) terms;
  VEC(const ComplexPattern *) complex_patterns;
  VEC(Nonterminal *) nonterminals;
  VEC(const NodePredicate *) predicates;
  uint32_t transform_count;
} Vocabulary;

// The NodeProperty bits of an operator. The first child, or null, names the intrinsic of a call.
uint32_t term_properties(const Term *term, const Term *first_child);

#endif
