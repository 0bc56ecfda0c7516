// The operations that match programs and emit programs are made of. Each is one function of the
// engine, which is called either from the tables, by interpreter.h, or from generated code.
#ifndef DAGFOLD_ENGINE_OPERATIONS_H
#define DAGFOLD_ENGINE_OPERATIONS_H

// Each word of a program is the offset of an operation << 1, and the last has this bit too.
enum { DF_LAST_OP = 1 };
#define DF_OP(offset) ((offset) << 1)
#define DF_LAST(offset) (DF_OP(offset) | DF_LAST_OP)

// In the tables an operation is its kind and then its arguments. Each line has a kind, the function
// that does it, and the number and the names of its arguments.
#define DF_MATCH_OPS(OP)                                                                           \
  /* match.h */                                                                                    \
  OP(DF_OPERAND, df_operand, 2, "type slot")                                                       \
  OP(DF_CONSTANT, df_constant, 3, "opcode type slot")                                              \
  OP(DF_LEAF_VALUE, df_leaf_value, 4, "opcode type slot content")                                  \
  OP(DF_ROOT, df_root, 3, "type count may_have_more")                                              \
  OP(DF_NODE, df_node, 4, "opcode type count may_have_more")                                       \
  OP(DF_SWAP, df_swap, 2, "left constant")                                                         \
  OP(DF_BIND, df_bind, 2, "slot kind")                                                             \
  OP(DF_REPEAT, df_repeat, 2, "slot shared")                                                       \
  /* keys.h */                                                                                     \
  OP(DF_SAME_AT, df_same_at, 2, "path other_path")                                                 \
  /* checks.h */                                                                                   \
  OP(DF_LITERAL, df_literal, 1, "number")                                                          \
  OP(DF_INTRINSIC, df_intrinsic, 1, "intrinsic")                                                   \
  OP(DF_SPLAT, df_splat, 1, "constant")                                                            \
  OP(DF_RESULT_TYPE, df_result_type, 2, "result type")                                             \
  OP(DF_USE_COUNT, df_use_count, 1, "count")                                                       \
  OP(DF_ACCESS_IS_NOT, df_access_is_not, 1, "forbidden")                                           \
  OP(DF_MEMORY_TYPE, df_memory_type, 1, "type")                                                    \
  OP(DF_SCALAR_TYPE, df_scalar_type, 1, "type")                                                    \
  OP(DF_ALIGNMENT, df_alignment, 1, "number")                                                      \
  OP(DF_ADDRESS_SPACE, df_address_space, 2, "first count")                                         \
  OP(DF_FIXED, df_fixed, 1, "physical")                                                            \
  /* hooks.h */                                                                                    \
  OP(DF_NEED_HOOK, df_need_hook, 1, "hook")                                                        \
  OP(DF_SCOPED, df_scoped, 1, "place")                                                             \
  OP(DF_PREDICATE, df_predicate, 3, "hook slot first_scoped")                                      \
  OP(DF_COMPLEX_INPUT, df_complex_input, 2, "type slot")                                           \
  OP(DF_COMPLEX, df_complex, 3, "hook slot count")                                                 \
  OP(DF_PART, df_part, 2, "part slot")                                                             \
  OP(DF_PART_IS_NODE, df_part_is_node, 1, "opcode")                                                \
  OP(DF_PART_IS_CONSTANT, df_part_is_constant, 3, "opcode type slot")                              \
  OP(DF_PART_IS_LITERAL, df_part_is_literal, 3, "number type slot")                                \
  /* effects.h */                                                                                  \
  OP(DF_ABSORB, df_absorb, 2, "result_count asks_host")                                            \
  OP(DF_EFFECT, df_effect, 1, "effects")                                                           \
  OP(DF_ONLY_EFFECT, df_only_effect, 1, "effects")                                                 \
  OP(DF_EFFECT_ORDER, df_effect_order, 3, "first last below")                                      \
  OP(DF_ALIKE, df_alike, 2, "one other")                                                           \
  OP(DF_SAME_SPACE, df_same_space, 2, "one other")                                                 \
  OP(DF_BEFORE_GLUE, df_before_glue, 1, "slot")                                                    \
  OP(DF_CHAIN_BEFORE_GLUE, df_chain_before_glue, 0, "")                                            \
  OP(DF_ORDER_EFFECTS, df_order_effects, 0, "")

#define DF_EMIT_OPS(OP)                                                                            \
  /* emit.h */                                                                                     \
  OP(DF_PUSH_SLOTS, df_push_slots, 2, "first count")                                               \
  OP(DF_PUSH_NUMBER, df_push_number, 2, "type number")                                             \
  OP(DF_PUSH_CLASS, df_push_index, 1, "class")                                                     \
  OP(DF_PUSH_SUBREGISTER, df_push_index, 1, "subregister")                                         \
  OP(DF_PUSH_CONDITION, df_push_index, 1, "condition")                                             \
  OP(DF_PUSH_REGISTER, df_push_register, 2, "type physical")                                       \
  OP(DF_PUSH_BUILT, df_push_built, 1, "which")                                                     \
  OP(DF_TRANSFORM, df_transform, 3, "type hook is_settled")                                        \
  OP(DF_FORWARD, df_forward, 0, "")                                                                \
  OP(DF_MORE_RESULTS, df_more_results, 1, "type")                                                  \
  OP(DF_MOVE_RESULT, df_move_result, 2, "result place")                                            \
  OP(DF_OWN_ACCESS, df_own_access, 1, "access")                                                    \
  OP(DF_OWN_FIXED, df_own_fixed, 1, "which")                                                       \
  OP(DF_DEFER, df_defer, 4, "instruction count type access")                                       \
  OP(DF_BUILD_DEFERRED, df_build_deferred, 0, "")                                                  \
  OP(DF_BUILD, df_build, 5, "instruction slot count type flags")                                   \
  OP(DF_FINISH, df_finish, 6, "instruction slot count type flags results")

// Only a selector with nonterminals or costs has these.
#define DF_CONTEST_MATCH_OPS(OP)                                                                   \
  /* contests/rules.h */                                                                           \
  OP(DF_DERIVE, df_derive, 5, "nonterminal slot count use bit")                                    \
  OP(DF_MAY_ABSORB, df_may_absorb, 2, "result_count uses")                                         \
  OP(DF_MAY_HAVE_EFFECTS, df_may_have_effects, 0, "")                                              \
  OP(DF_ONE_SPACE, df_one_space, 0, "")                                                            \
  OP(DF_CONSUMES_ROOT, df_consumes_root, 1, "inputs")                                              \
  OP(DF_HAS_ROOM, df_has_room, 1, "plan_size")                                                     \
  /* contests/contest.h */                                                                         \
  OP(DF_UNOPPOSED, df_unopposed, 0, "")                                                            \
  OP(DF_ENTER, df_enter, 1, "bit")                                                                 \
  OP(DF_SCORE, df_score, 3, "cost number inputs")                                                  \
  OP(DF_CONTEND, df_contend, 3, "bit rivals priced")

#define DF_CONTEST_EMIT_OPS(OP)                                                                    \
  /* contests/rules.h */                                                                           \
  OP(DF_OPEN_YIELD, df_open_yield, 0, "")                                                          \
  OP(DF_PLAN, df_plan, 3, "instruction count type")                                                \
  OP(DF_YIELD, df_yield, 1, "use")                                                                 \
  OP(DF_BUILD_PLANNED, df_build_planned, 1, "inputs")

// Only a selector with expansions has these.
#define DF_EXPANSION_OPS(OP)                                                                       \
  /* expand.h */                                                                                   \
  OP(DF_ADD_LEAF, df_add_leaf, 3, "opcode type content")                                           \
  OP(DF_COMPUTE, df_compute, 2, "arithmetic type")                                                 \
  OP(DF_ADD_NODE, df_add_node, 3, "opcode count type")                                             \
  OP(DF_FINISH_EXPANSION, df_finish_expansion, 0, "")

#define DF_ALL_OPS(OP)                                                                             \
  DF_MATCH_OPS(OP)                                                                                 \
  DF_EMIT_OPS(OP) DF_CONTEST_MATCH_OPS(OP) DF_CONTEST_EMIT_OPS(OP) DF_EXPANSION_OPS(OP)

#define DF_OPERATION_NAME(name, function, count, parameters) name,
typedef enum DfOperation {
  // These two are followed by a program, so that match programs can share their parts.
  DF_GROUP,     // the operations for one operand and those under it, or any that visit no operand
  DF_WITH_HOOK, // a hook, and operations that are passed over if it is missing
  DF_ALL_OPS(DF_OPERATION_NAME) DF_OPERATIONS
} DfOperation;

// Before these, the walk goes on to the next operand of the node that it has entered last. At the
// root and at a part of a complex pattern there is none, and it stays.
#define DF_VISITS(kind)                                                                            \
  ((kind) == DF_OPERAND || (kind) == DF_CONSTANT || (kind) == DF_LEAF_VALUE ||                     \
   (kind) == DF_NODE || (kind) == DF_COMPLEX_INPUT)
// A program without these has only one permutation.
#define DF_MAY_BE_AMBIGUOUS(kind) ((kind) == DF_SWAP || (kind) == DF_DERIVE)

// As the instruction that an operation builds, the one that the row names.
enum { DF_OF_ROW };

// The constants that may be on either side of a commutative node.
enum { DF_AN_INTEGER, DF_ALL_ZEROS, DF_ALL_ONES };

// What an expansion works out where both operands are constants.
typedef enum DfArithmetic {
  DF_SUM,
  DF_DIFFERENCE,
  DF_PRODUCT,
  DF_BITS_OF_BOTH,
  DF_BITS_OF_EITHER,
  DF_BITS_OF_ONE,
  DF_NO_ARITHMETIC
} DfArithmetic;

// What a matched node does besides giving values, and what an instruction takes over of that.
enum { DF_CHAINED = 1, DF_TAKES_GLUE = 2, DF_GIVES_GLUE = 4, DF_ACCESSES = 8 };
// More flags of DF_FINISH. Those of a variadic one hold its first extra operand too.
enum { DF_MOVES_RESULTS = 16, DF_VARIADIC = 32, DF_ALL_FIXED = 64, DF_FIRST_EXTRA_SHIFT = 7 };

// How a nonterminal is used: its rules may fold an effect, or could but for standing under a node
// that stays; and they lead back to the rule at hand.
enum { DF_MAY_FOLD = 1, DF_KEPT = 2, DF_RECURSIVE = 4 };

// A row in a contest has one of these bits. Those that are nobody's rival have the lowest.
enum { DF_ALL_ENTRANTS = 0xffff };

// An access is a bit in each of four groups, which start here. Its member's value picks the bit.
enum {
  DF_EXTENSION_ACCESS = 0,
  DF_ORDERING_ACCESS = 4,
  DF_TRUNCATING_ACCESS = 11,
  DF_INDEXED_ACCESS = 13,
  DF_ANY_ACCESS = 0x7fff
};
#define DF_EXTENSION(extension) (1U << DF_EXTENSION_ACCESS << (extension))
#define DF_ORDERING(ordering) (1U << DF_ORDERING_ACCESS << (ordering))
#define DF_TRUNCATING(truth) (1U << DF_TRUNCATING_ACCESS << (truth))
#define DF_INDEXED(truth) (1U << DF_INDEXED_ACCESS << (truth))

#endif
