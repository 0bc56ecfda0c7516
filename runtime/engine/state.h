// The state of one selection, and the small questions that every part of the engine asks.
//
// Whoever compiles the engine first defines the host functions and
//   DfWord            the type of the tables' words
//   DF_CAPACITY       the most nodes, slots or operands that any pattern needs
//   DF_FEATURE_LIMIT  for the search, one more than the greatest number of a feature
//   DF_NEEDS_...      1 for each optional host function that exists, else 0
// and afterwards df_tables and df_hook. Names start with df to keep clear of the host's.
#ifndef DAGFOLD_ENGINE_STATE_H
#define DAGFOLD_ENGINE_STATE_H

#include "format.h"
#include "miss.h"

#ifdef __GNUC__
#define DF_INLINE static inline __attribute__((always_inline))
#define DF_APART static __attribute__((noinline)) // leaves the registers to the loop that calls it
#else
#define DF_INLINE static inline
#define DF_APART static
#endif

typedef struct DfTables {
  const DfWord *roots; // by opcode: its choice
  const DfWord *graph, *forms, *requirements, *shapes, *tests, *checks, *recipes, *type_lists;
  const int64_t *numbers;
  const DagfoldType *types;
  unsigned opcode_limit, type_limit;
  unsigned choice_shift;               // a choice starts at its number shifted by this
  unsigned any_pointer, usual_pointer; // iPTR, and what it stands for by default
} DfTables;

// Code from the description. It runs only when all else about a pattern has matched.
typedef struct DfDeferred {
  const DfWord *step; // a DF_PREDICATE, or a DF_COMPLEX shape
  DagfoldOperand operand;
  DagfoldNode parent;
} DfDeferred;

typedef struct DfEffect {
  DagfoldNode node;
  unsigned kinds;    // DF_CHAINED and its kin
  bool leads_inward; // whether its chain has a use that goes with the matched nodes
} DfEffect;

// What starts from zero with each attempt at a pattern.
typedef struct DfAttempt {
  unsigned predicates, complexes, effects, absorbed, fixed;
  unsigned ambiguities; // nodes met so far that could be read either way round
  unsigned missing_hook;
  uint32_t bound[DF_CAPACITY / 32 + 1]; // a bit for each repeated slot that has its value
} DfAttempt;

// Token factors wider than this are not taken apart, so nothing is folded through them.
enum { DF_MAX_CHAINS = DF_CAPACITY + 64 };

typedef struct DfMatch {
  const DagfoldSelector *selector;
  void *host;
  DagfoldNode root;
  const bool *features;      // never null
  const DfWord *row, *types; // of the pattern under trial
  uint32_t swaps;            // a bit for each ambiguous node that is read the other way round
  DfAttempt attempt;

  DagfoldNode glue;
  unsigned chain_count;
  DagfoldOperand slots[DF_CAPACITY];
  DfDeferred predicates[DF_CAPACITY], complexes[DF_CAPACITY];
  DagfoldValue scoped[DF_CAPACITY];
  DfEffect effects[DF_CAPACITY];
  DagfoldNode absorbed[DF_CAPACITY]; // the nodes from the root down to each folded effect
  DagfoldOperand fixed[DF_CAPACITY];
  DagfoldNode chains[DF_MAX_CHAINS];
#ifdef DAGFOLD_TRACE
  DfMiss miss;
  unsigned pattern;
#endif
} DfMatch;

static const DfTables *df_tables(const DfMatch *match);
// Null if it is missing.
static DagfoldHook *df_hook(const DfMatch *match, unsigned hook);

// Gives false, and when tracing remembers why.
DF_INLINE bool df_miss(DfMatch *match, DfReason reason, DagfoldNode node, int64_t wanted) {
  const DfMiss miss = {reason, node, wanted};
#ifdef DAGFOLD_TRACE
  match->miss = miss;
#else
  (void)match, (void)miss;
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

// The type at this place in the pattern's list.
DF_INLINE unsigned df_type(const DfMatch *match, unsigned place) {
  const DfTables *const tables = df_tables(match);
  const unsigned type = match->types[place];
  if (type != tables->any_pointer)
    return type;
  return match->selector->pointer_type ? match->selector->pointer_type : tables->usual_pointer;
}

// The number as a value of the type holds it: cut to its width, and sign-extended.
DF_INLINE int64_t df_at_width(const DfMatch *match, int64_t number, unsigned type) {
  const DfTables *const tables = df_tables(match);
  const unsigned bits = type < tables->type_limit ? tables->types[type].bits : 0;
  if (bits == 0 || bits >= 64)
    return number;
  const uint64_t sign = (uint64_t)1 << (bits - 1);
  return (int64_t)(((uint64_t)number & (2 * sign - 1)) ^ sign) - (int64_t)sign;
}

DF_INLINE int64_t df_constant(const DfMatch *match, DagfoldNode node, unsigned type) {
  return df_at_width(match, host_constant(match->host, node), type);
}

DF_INLINE bool df_is_integer(const DfMatch *match, DagfoldNode node) {
  const unsigned opcode = host_opcode(match->host, node);
  return opcode == DF_IMM || opcode == DF_TIMM;
}

// What a piece of code is told about the operand that it is called for.
DF_INLINE DagfoldCall df_call(const DfMatch *match, unsigned hook, const DagfoldOperand *operand) {
  DagfoldCall call = {match->host, hook,        operand->value, operand->type, 0,
                      NULL,        match->root, NULL,           NULL};
  if (operand->kind == DAGFOLD_IMMEDIATE) { // NOLINT(clang-analyzer-core.*): recipes push first
    call.immediate = operand->number;
  } else if (call.value.node) {
    const unsigned opcode = host_opcode(match->host, call.value.node);
    call.type = host_type(match->host, call.value);
    if (opcode == DF_IMM || opcode == DF_TIMM || opcode == DF_FPIMM)
      call.immediate = df_constant(match, call.value.node, call.type);
    else if (opcode == DF_COND || opcode == DF_VT)
      call.immediate = host_constant(match->host, call.value.node);
  }
  return call;
}

#endif
