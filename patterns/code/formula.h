// What understood code computes: a pure expression over 64-bit words, with no variables, no
// statements and no undefined behaviour. Formulas are immutable and hash-consed, and each is
// simplified as it is made, so to evaluate one is to substitute constants for its inputs.
#ifndef DAGFOLD_PATTERNS_CODE_FORMULA_H
#define DAGFOLD_PATTERNS_CODE_FORMULA_H

#include "support/containers/symbols.h"

#include <stdbool.h>

typedef enum Sort {
  SORT_TRUTH, // 0 or 1, and a word too
  SORT_WORD,
  // These can only be compared for equality, and asked about.
  SORT_NODE,      // as a constant, whatever number an Oracle has given it
  SORT_TYPE,      // a TypeId
  SORT_OPCODE,    // the Symbol of an SDNode's Opcode, or 0 for a node that has none
  SORT_CONDITION, // the id of a CondCode's record
} Sort;

// Each row: the operation, its name in the library of built-ins, its sort, its number of operands.
// runtime/engine/code/arithmetic.h has the exact meaning of those on words.
#define FORMULA_OPERATIONS(X)                                                                      \
  X(CONSTANT, NULL, WORD, 0) /* `value`, of any sort */                                            \
  X(NOT, NULL, TRUTH, 1)                                                                           \
  X(BOTH, NULL, TRUTH, 2)                                                                          \
  X(EITHER, NULL, TRUTH, 2)                                                                        \
  X(CHOICE, NULL, WORD, 3) /* of the sort of its last two operands */                              \
  X(EQUAL, NULL, TRUTH, 2)                                                                         \
  X(LESS, NULL, TRUTH, 2)                                                                          \
  X(BELOW, NULL, TRUTH, 2) /* less, without signs */                                               \
  X(AND, NULL, WORD, 2)                                                                            \
  X(OR, NULL, WORD, 2)                                                                             \
  X(XOR, NULL, WORD, 2)                                                                            \
  X(ADD, NULL, WORD, 2)                                                                            \
  X(MULTIPLY, NULL, WORD, 2)                                                                       \
  X(SUBTRACT, NULL, WORD, 2)                                                                       \
  X(DIVIDE, NULL, WORD, 2)                                                                         \
  X(DIVIDE_UNSIGNED, NULL, WORD, 2)                                                                \
  X(REMAINDER, NULL, WORD, 2)                                                                      \
  X(REMAINDER_UNSIGNED, NULL, WORD, 2)                                                             \
  X(SHIFT_LEFT, "__shift_left", WORD, 2)                                                           \
  X(SHIFT_RIGHT, "__shift_right", WORD, 2)                                                         \
  X(SHIFT_ARITHMETIC, NULL, WORD, 2)                                                               \
  X(EXTEND, "__extend", WORD, 2) /* the sign, from so many bits */                                 \
  X(POPCOUNT, "__popcount", WORD, 1)                                                               \
  X(LEADING_ZEROS, "__leading_zeros", WORD, 1)                                                     \
  X(TRAILING_ZEROS, "__trailing_zeros", WORD, 1)                                                   \
  /* From here on they are inputs, which only an Oracle can answer. */                             \
  X(FEATURE, NULL, TRUTH, 0)       /* `value` is a number that the CodeScope has chosen */         \
  X(OPAQUE, NULL, TRUTH, 0)        /* a part of a condition; `value` is the Symbol of its text */  \
  X(SUBJECT, "__subject", NODE, 0) /* N: what is tested or transformed */                          \
  X(ARGUMENT, "__argument", NODE, 1) /* Operands[i] */                                             \
  X(OPERAND, "__operand", NODE, 2)   /* without chain and glue; any node if there is none */       \
  X(OPERAND_COUNT, "__operand_count", WORD, 1) /* 0 for a node without an opcode */                \
  X(RESULT_NUMBER, "__result_number", WORD, 1) /* by which the node was reached */                 \
  X(OPCODE, "__opcode", OPCODE, 1)                                                                 \
  X(HAS_CHAIN, "__has_chain", TRUTH, 1)                                                            \
  X(HAS_ONE_VALUE, "__has_one_value", TRUTH, 1) /* one result, and neither chain nor glue */       \
  X(TYPE, "__type", TYPE, 2)                    /* of the result with this number */               \
  X(USES, "__uses", WORD, 2)                    /* likewise; 2 stands for any more */              \
  X(NUMBER, "__number", WORD, 1)                /* of an imm or an fpimm, sign-extended */         \
  X(CONDITION, "__condition", CONDITION, 1)     /* of a cond */                                    \
  X(HELD_TYPE, "__held_type", TYPE, 1)          /* of a vt */                                      \
  /* The members of a node's DagfoldMemory. */                                                     \
  X(MEMORY_TYPE, "__memory_type", TYPE, 1)                                                         \
  X(EXTENSION, "__extension", WORD, 1)                                                             \
  X(IS_TRUNCATING, "__is_truncating", TRUTH, 1)                                                    \
  X(IS_INDEXED, "__is_indexed", TRUTH, 1)                                                          \
  X(ORDERING, "__ordering", WORD, 1)                                                               \
  X(ADDRESS_SPACE, "__address_space", WORD, 1)                                                     \
  X(ALIGNMENT, "__alignment", WORD, 1)                                                             \
  /* The members of a type's DagfoldType. */                                                       \
  X(TYPE_BITS, "__type_bits", WORD, 1)                                                             \
  X(TYPE_ELEMENT, "__type_element", TYPE, 1)                                                       \
  X(TYPE_FLAGS, "__type_flags", WORD, 1)

typedef enum FormulaOp {
#define X(op, name, sort, count) FORMULA_##op,
  FORMULA_OPERATIONS(X)
#undef X
      FORMULA_OP_COUNT,
  FIRST_FORMULA_INPUT = FORMULA_FEATURE
} FormulaOp;

typedef struct FormulaOpInfo {
  const char *name;
  Sort sort;
  unsigned operand_count;
} FormulaOpInfo;

extern const FormulaOpInfo formula_ops[FORMULA_OP_COUNT];

typedef struct Formula {
  FormulaOp op;
  Sort sort;
  uint32_t index;  // in its pool, and above those of its operands
  uint16_t depth;  // 0 for a leaf
  uint8_t width;   // it is below 2 to this power, as an unsigned number
  uint64_t inputs; // 1 << FormulaOp, for each input in it
  int64_t value;
  const struct Formula *operands[3]; // a constant comes last, where the order is free
} Formula;

// A zeroed pool is empty.
typedef struct FormulaPool {
  VEC(const Formula *) formulas;
  HashIndex index;
  Arena arena;
} FormulaPool;

void formula_pool_free(FormulaPool *pool);

// A constant, a feature or an opaque condition.
const Formula *formula_leaf(FormulaPool *pool, FormulaOp op, Sort sort, int64_t value);
// Any other. The operands that it does not take are null.
const Formula *formula_make(FormulaPool *pool, FormulaOp op, const Formula *first,
                            const Formula *second, const Formula *third);

static inline const Formula *formula_word(FormulaPool *pool, int64_t value) {
  return formula_leaf(pool, FORMULA_CONSTANT, SORT_WORD, value);
}

static inline const Formula *formula_truth(FormulaPool *pool, bool truth) {
  return formula_leaf(pool, FORMULA_CONSTANT, SORT_TRUTH, truth);
}

static inline const Formula *formula_not(FormulaPool *pool, const Formula *truth) {
  return formula_make(pool, FORMULA_NOT, truth, NULL, NULL);
}

static inline const Formula *formula_pair(FormulaPool *pool, FormulaOp op, const Formula *first,
                                          const Formula *second) {
  return formula_make(pool, op, first, second, NULL);
}

static inline bool formula_is_known(const Formula *formula) {
  return formula->op == FORMULA_CONSTANT;
}

static inline bool formula_is(const Formula *formula, int64_t value) {
  return formula_is_known(formula) && formula->value == value;
}

static inline bool formula_reads(const Formula *formula, FormulaOp input) {
  return formula->inputs >> input & 1;
}

// Returns what an input stands for, made in the pool; or null to leave it open. The input's
// operands have been substituted for already.
typedef const Formula *Oracle(void *context, FormulaPool *pool, const Formula *input);

// The result is in `pool`, which need not be the formula's own. The oracle is not asked about an
// operand that a known condition rules out.
const Formula *formula_substitute(FormulaPool *pool, const Formula *formula, Oracle *oracle,
                                  void *context);

#endif
