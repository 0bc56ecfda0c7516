// What can be told about final patterns by comparing them: which are dead, which only a tie-break
// separates, and the findings of --check that follow from that.
#ifndef DAGFOLD_PATTERNS_CHECK_CHECK_H
#define DAGFOLD_PATTERNS_CHECK_CHECK_H

#include "patterns/infer/pattern_set.h"

// shadows.c: patterns that can never be chosen.

// For each pattern, by rank: a better pattern that applies whenever it does, or null. The caller
// frees the array. The literal holds whatever the features are and whatever the hooks answer.
const Pattern **find_shadows(const PatternSet *set);

// Why no graph can match the pattern, or null if one may.
const char *why_unmatchable(const Pattern *pattern, Arena *arena);

// Whether two patterns match the same graphs under the same requirements, whatever their names.
bool have_same_source(const PatternSet *set, const Pattern *first, const Pattern *second);
// Whether they also build the same from them.
bool are_duplicates(const PatternSet *set, const Pattern *first, const Pattern *second);

// rivals.c: patterns of one complexity that some graph, under some features, may match both of.
// Code is assumed to let it.

// For each pattern, by rank: its nearest rival from another definition, or null.
typedef struct Rivals {
  const Pattern **better;
  const Pattern **worse; // never of the better one's definition, which has won already
} Rivals;

// `is_wanted` says by rank which to look for, and null means all. The caller frees the arrays.
const Pattern **find_better_rivals(const PatternSet *set, const bool *is_wanted);
Rivals find_rivals(const PatternSet *set, const bool *is_wanted);

// findings.c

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
