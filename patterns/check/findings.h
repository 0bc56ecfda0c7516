// What --check finds about a target's definitions.
#ifndef DAGFOLD_PATTERNS_CHECK_FINDINGS_H
#define DAGFOLD_PATTERNS_CHECK_FINDINGS_H

#include "patterns/infer/pattern_set.h"

typedef enum FindingKind {
  FINDING_SHADOWED,
  FINDING_DUPLICATE,
  FINDING_UNMATCHABLE,
  FINDING_MISSING_PREDICATE,
  FINDING_OPERAND_KIND,
  FINDING_IMPLIED_PREDICATE, // this and the next are off by default
  FINDING_ORDER,
  FINDING_KIND_COUNT,
} FindingKind;

typedef struct Finding {
  FindingKind kind;
  const Record *record;
  const Pattern *pattern, *other; // either may be null
  const Record *instruction, *predicate;
  const char *reason;
} Finding;

typedef VEC(Finding) Findings;

// Those of the kinds that are on, in the order of the text. Reasons live in the arena.
Findings gather_findings(const PatternSet *set, const bool is_on[FINDING_KIND_COUNT], Arena *arena);

#endif
