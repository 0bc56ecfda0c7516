// The operations and legal types that a selector may fail on, for --check=uncovered.
#ifndef DAGFOLD_PATTERNS_EXPAND_UNCOVERED_H
#define DAGFOLD_PATTERNS_EXPAND_UNCOVERED_H

#include "patterns/infer/pattern_set.h"
#include "patterns/subtarget/subtarget.h"

typedef struct Gap {
  const Record *node;
  TypeId type, other_type; // either may be NO_TYPE; the second is what a conversion starts from
  const char *detail;      // a condition, or a kind of access; null for a plain one, or for any
  bool has_any_detail;     // whether the gap is the same for all of them
  bool has_any_type;       // whether it is the same for all the types that the node can have
  const char *when;        // such as "unless HasMul"; empty if it always fails
} Gap;

typedef VEC(Gap) Gaps;

typedef bool NodeFilter(void *context, const Record *node);

// In the order of the nodes. The choice may be null. Texts live in the arena.
Gaps find_gaps(const PatternSet *set, const SubtargetChoice *choice, NodeFilter *is_wanted,
               void *context, Arena *arena);

#endif
