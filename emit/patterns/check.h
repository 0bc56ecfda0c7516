// --check: findings about patterns that are legal, but probably not what their author meant.
#ifndef DAGFOLD_EMIT_PATTERNS_CHECK_H
#define DAGFOLD_EMIT_PATTERNS_CHECK_H

#include "patterns/patterns.h"

typedef enum FindingKind {
  FINDING_SHADOWED,
  FINDING_DUPLICATE,
  FINDING_UNMATCHABLE,
  FINDING_MISSING_PREDICATE,
  FINDING_IMPLIED_PREDICATE, // this and the next are off by default
  FINDING_ORDER,
  FINDING_KIND_COUNT,
} FindingKind;

typedef struct CheckOptions {
  bool is_on[FINDING_KIND_COUNT];
  bool are_errors;
} CheckOptions;

// Reads a list such as "order,-duplicate", "all" or "none,shadowed" on top of the defaults. The
// list may be null. Gives false after reporting an error.
bool read_check_options(Session *session, const char *list, CheckOptions *options);
// Reports the findings as messages, and writes their counts.
void check_patterns(const PatternSet *set, const CheckOptions *options, Buffer *out);

#endif
