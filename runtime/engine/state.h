// The state of one selection, and the small tests that every part of the engine asks.
//
// Whoever compiles the engine first defines the host functions and
//   DfWord            the type of the tables' words
//   DF_CAPACITY       the most nodes, slots or operands that any pattern needs
//   DF_FEATURE_LIMIT  for the search, one more than the greatest number of a feature
//   DF_NEEDS_...      1 for each optional host function that exists, else 0
//   DF_FIXED_HOOKS    1 if the hooks are known when compiling, else 0
//   DF_CONTESTS       1 if there are nonterminals or costs, else 0; see contests/rules.h
// and afterwards df_tables and df_hook. Names start with df to keep clear of the host's.
#ifndef DAGFOLD_ENGINE_STATE_H
#define DAGFOLD_ENGINE_STATE_H

#include "format.h"
#include "mismatch.h"

// An operation is inline, so that where its arguments are constants only what they ask for is left
// of it. What is rare or long is not inlined, and leaves the registers to its caller.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define DF_INLINE DAGFOLD_INLINE __attribute__((always_inline))
#define DF_NOINLINE static __attribute__((noinline, unused))
#define DF_LIKELY(condition) __builtin_expect(condition, 1)
#else
#define DF_INLINE DAGFOLD_INLINE
#define DF_NOINLINE DAGFOLD_INLINE
#define DF_LIKELY(condition) (condition)
#endif

// A long function with one caller is inlined anyway, and late. If forced, it is optimised twice.
#define DF_ONE_CALLER DAGFOLD_INLINE

// Pragmas for GCC, which before version 12 would then forget the options of the command line.
// DF_END_OPTIONS ends either. The description's own code keeps the options that it is given.
#if defined(__GNUC__) && __GNUC__ >= 12 && !defined(__clang__) && defined(__OPTIMIZE__) &&         \
    !defined(__OPTIMIZE_SIZE__)
#define DF_PRAGMA(text) _Pragma(#text)
#else
#define DF_PRAGMA(text)
#endif

// The engine is loads, comparisons and calls. These passes find next to nothing in it, and take a
// third of the compiler's time.
#define DF_BEGIN_ENGINE                                                                            \
  DF_PRAGMA(GCC push_options)                                                                      \
  DF_PRAGMA(GCC optimize("no-tree-pre,no-code-hoisting,no-gcse,no-rerun-cse-after-loop"))          \
  DF_PRAGMA(GCC optimize("no-tree-vrp,no-tree-pta,no-expensive-optimizations,no-schedule-insns2")) \
  DF_PRAGMA(GCC optimize("no-tree-loop-vectorize,no-tree-slp-vectorize"))

// The counts of specialised code are constants, so the loops of host_build are worth peeling; and
// its switches are mispredicted less as comparisons. Together that saves a tenth.
#define DF_BEGIN_CODE DF_BEGIN_ENGINE DF_PRAGMA(GCC optimize("peel-loops,no-jump-tables"))
#define DF_END_OPTIONS DF_PRAGMA(GCC pop_options)

typedef struct DfTables {
  const DfWord *roots; // by opcode, and then by nonterminal: its decision node
  const DfWord *graph, *actions, *requirements, *match_programs, *emit_programs, *ops, *type_lists,
      *spaces;
  const int64_t *numbers;
  const DagfoldType *types;
  unsigned opcode_limit, goal_limit, type_limit;
  unsigned decision_shift; // a decision node starts at its number shifted by this
  unsigned any_pointer,
      usual_pointer; // iPTR if a pattern has it, and what it stands for by default
} DfTables;

// When the result performs an effect. Zeros put all effects in one instruction.
typedef struct DfEffectOrder {
  uint16_t first, last; // among the result's instructions
  uint16_t below;       // how many of the effects that are noted next lie under this one
} DfEffectOrder;

typedef struct DfEffect {
  DagfoldNode node;
  uint8_t kinds;     // DF_CHAINED and its kin
  bool leads_inward; // whether its chain has a use that goes with the matched nodes
  DfEffectOrder order;
} DfEffect;

// What starts from zero with each attempt at a pattern.
typedef struct DfAttempt {
  unsigned effects, accesses, absorbed, fixed, chains; // how many DfMatch has of each
  unsigned missing_hook;
  uint32_t bound[DF_CAPACITY / 32 + 1]; // a bit for each repeated slot that has its value
  unsigned pure_uses;                   // the bits of its nonterminals that may fold no effect
  bool lacks_parts;    // whether a missing hook has left a complex pattern's slots empty
  bool is_beaten;      // whether a rival has been emitted in its place
  uint8_t ambiguities; // nodes met so far that could be read either way round
  uint32_t swaps;      // a bit for each of those that is read the other way round
  DagfoldNode glue;
} DfAttempt;

// Of a pattern, with the rules that it uses.
typedef struct DfScore {
  int64_t cost, complexity;
} DfScore;

// A place among the operands of a node.
typedef struct DfPosition {
  DagfoldNode parent; // null above the root
  unsigned next;
  unsigned flips; // two bits for each operand to come, which turn its index into a swapped one
} DfPosition;

// Token factors wider than this are not taken apart, so nothing is folded through them.
enum { DF_MAX_CHAINS = DF_CAPACITY + 64 };

// How a trace names a row. The variants of a definition have the same heading.
typedef struct DfHeading {
  const char *place, *name;
} DfHeading;

typedef struct DfMatch {
  const DagfoldSelector *selector;
  void *host;
  DagfoldNode root;
  const bool *features; // never null
  unsigned pointer_type;
  DagfoldNode replacement; // what has taken the root's place, or null
  DagfoldStatus failure;   // why, if it is null; or DAGFOLD_EXPANDED

  // With DF_CONTESTS, one selection makes several searches, and each has a DfMatch.
  struct DfSelection *selection;
  DagfoldValue subject;            // what the rows must match: the root, or a nonterminal's input
  struct DfDerivation *derivation; // what a rule is to fill; null in a search for a pattern
  const struct DfMatch *incumbent; // what a row must beat, or null
  unsigned entrants;               // the bits of the rows that take part
  bool is_pure;                    // whether it is for a derivation without effects
  unsigned input_count, priced;    // these three are of the pattern being tried
  DfScore score;

  // Of the pattern being tried.
  const DfWord *types;
  DfAttempt attempt;
  DagfoldOperand slots[DF_CAPACITY]; // slot 0 takes what is not needed again
  DagfoldNode parents[DF_CAPACITY];  // of the slots that complex patterns are called for
  DagfoldValue scoped[DF_CAPACITY];
  DfEffect effects[DF_CAPACITY];
  DagfoldNode accesses[DF_CAPACITY];
  DagfoldNode absorbed[DF_CAPACITY]; // the nodes from the root down to each folded effect
  DagfoldOperand fixed[DF_CAPACITY];
  DagfoldNode chains[DF_MAX_CHAINS];
#ifdef DAGFOLD_TRACE
  DfMismatch mismatch;
  unsigned pattern;
  DfHeading heading, winner; // of the row being tried, and of the one that is emitted
#endif
} DfMatch;

// How far the operations of a match program have come. They visit each node before its operands. No
// function that is not inlined sees this, so it can live in registers.
typedef struct DfCursor {
  DfMatch *match;
  const DfWord *types;
  DagfoldValue value; // the one visited last
  DfPosition position;
} DfCursor;

DF_INLINE const DfTables *df_tables(const DfMatch *match);
// Null if it is missing.
DF_INLINE DagfoldHook *df_hook(const DfMatch *match, unsigned hook);

DF_INLINE DagfoldValue df_subject(const DfMatch *match) {
  return DF_CONTESTS ? dagfold_value(match->subject.node, match->subject.result)
                     : dagfold_value(match->root, 0);
}

// Where there are two ways to go on, whether this permutation takes the second.
DF_INLINE bool df_takes_other_way(DfMatch *match) {
  return match->attempt.ambiguities < 32 &&
         (match->attempt.swaps >> match->attempt.ambiguities++ & 1);
}

// Returns false, and when tracing remembers why.
DF_INLINE bool df_mismatch(DfMatch *match, DfReason reason, DagfoldNode node, int64_t wanted) {
  const DfMismatch mismatch = {reason, node, wanted};
#ifdef DAGFOLD_TRACE
  match->mismatch = mismatch;
#else
  (void)match, (void)mismatch;
#endif
  return false;
}

// The optional host functions. No table calls for one that does not exist.

#if DF_NEEDS_USE_COUNT
#define DF_USES(match, node, result) host_use_count((match)->host, dagfold_value(node, result))
#else
#define DF_USES(match, node, result) ((void)(match), (void)(node), 0U)
#endif

#if DF_NEEDS_CHAIN
#define DF_CHAIN_OF(match, node) host_chain((match)->host, node)
#define DF_DEPENDS(match, user, node) host_depends((match)->host, user, node)
#else
#define DF_CHAIN_OF(match, node) ((void)(match), (void)(node), (DagfoldNode)NULL)
#define DF_DEPENDS(match, user, node) ((void)(match), (void)(user), (void)(node), true)
#endif

#if DF_NEEDS_GLUE
#define DF_GLUE_OF(match, node) host_glue((match)->host, node)
#else
#define DF_GLUE_OF(match, node) ((void)(match), (void)(node), (DagfoldNode)NULL)
#endif

#if DF_NEEDS_MEMORY
#define DF_MEMORY_OF(match, node) host_memory((match)->host, node)
#else
#define DF_MEMORY_OF(match, node) ((void)(match), (void)(node), (DagfoldMemory){0})
#endif

#if DF_NEEDS_LABEL
#define DF_LABEL_OF(match, node) host_label((match)->host, node)
#else
#define DF_LABEL_OF(match, node) ((void)(match), (void)(node), &(uint64_t){1})
#endif

// The type at this index in the pattern's list.
DF_INLINE unsigned df_type(const DfMatch *match, const DfWord *types, size_t index) {
  const unsigned type = types[index - 1];
  const unsigned any_pointer = df_tables(match)->any_pointer;
  return any_pointer && type == any_pointer ? match->pointer_type : type;
}

DF_INLINE unsigned df_element_type(const DfMatch *match, unsigned type) {
  const DfTables *const tables = df_tables(match);
  return type < tables->type_limit ? tables->types[type].element : 0;
}

// 0 if it is not known.
DF_INLINE unsigned df_width(const DfMatch *match, unsigned type) {
  const DfTables *const tables = df_tables(match);
  return type < tables->type_limit ? tables->types[type].bits : 0;
}

// The number as a value of the type holds it: cut to its width, and sign-extended.
DF_INLINE int64_t df_at_width(const DfMatch *match, int64_t number, unsigned type) {
  const unsigned bits = df_width(match, type);
  if (bits == 0 || bits >= 64)
    return number;
  const uint64_t sign = (uint64_t)1 << (bits - 1);
  return (int64_t)(((uint64_t)number & (2 * sign - 1)) ^ sign) - (int64_t)sign;
}

DF_INLINE int64_t df_number_of(const DfMatch *match, DagfoldNode node, unsigned type) {
  return df_at_width(match, host_constant(match->host, node), type);
}

DF_INLINE bool df_is_integer(const DfMatch *match, DagfoldNode node) {
  const unsigned opcode = host_opcode(match->host, node);
  return opcode == DF_IMM || opcode == DF_TIMM;
}

// By members, as it was written a moment ago: a wider load would have to wait for those stores.
DF_INLINE void df_copy_operand(DagfoldOperand *to, const DagfoldOperand *from) {
  *to = (DagfoldOperand){from->kind, from->type, from->number,
                         dagfold_value(from->value.node, from->value.result)};
}

#endif
