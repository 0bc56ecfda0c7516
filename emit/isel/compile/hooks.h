// Numbers what only patterns mention: intrinsics, and the pieces of code that a selector calls.
#ifndef DAGFOLD_EMIT_ISEL_COMPILE_HOOKS_H
#define DAGFOLD_EMIT_ISEL_COMPILE_HOOKS_H

#include "emit/target/numbering.h"
#include "patterns/patterns.h"

typedef enum HookKind { HOOK_PREDICATE, HOOK_COMPLEX, HOOK_NUMBER, HOOK_OPERAND } HookKind;

// A distinct piece of code. HOOK_NUMBER and HOOK_OPERAND are transforms, by what they return.
typedef struct Hook {
  HookKind kind;
  Symbol code;
  const Record *record; // the first def that has it
  uint32_t result_count;
  const NodePredicate *predicate; // at most one of these two
  const Transform *transform;
} Hook;

struct Matcher;

uint32_t predicate_hook(struct Matcher *matcher, const NodePredicate *predicate);
uint32_t complex_hook(struct Matcher *matcher, const ComplexPattern *complex);
uint32_t transform_hook(struct Matcher *matcher, const Transform *transform);

// The code is read on the first call.
const Meaning *hook_meaning(const struct Matcher *matcher, const Hook *hook);
// For a pruned selector, which must have each hook that the whole one has, even if the patterns
// that needed the same host functions are gone.
void add_needs_of_hooks(struct Matcher *matcher);
// Why the selector cannot have the hook itself, or null. The tables must be finished.
const char *hook_obstacle(const struct Matcher *matcher, const Hook *hook);
// Those that are neither C nor understood.
uint32_t count_hooks_to_supply(const struct Matcher *matcher);

static inline uint32_t opcode_number(const Numbering *numbering, const NodeKind *node) {
  return def_number(numbering, DAGFOLD_OPCODES, node->record);
}

static inline uint32_t callee_number(Numbering *numbering, const Intrinsic *intrinsic) {
  return number_def(numbering, DAGFOLD_INTRINSICS, intrinsic->record);
}

#endif
