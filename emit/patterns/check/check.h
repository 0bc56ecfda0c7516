// --check: findings about patterns that are legal, but probably not what their author meant.
#ifndef DAGFOLD_EMIT_PATTERNS_CHECK_CHECK_H
#define DAGFOLD_EMIT_PATTERNS_CHECK_CHECK_H

#include "patterns/check/check.h"

typedef struct CheckOptions {
  bool is_on[FINDING_KIND_COUNT];
  bool lists_uncovered; // which is no finding about a definition, so `all` leaves it alone
  bool are_errors;
  bool is_json;                  // the findings go to the output, and not among the messages
  const char *filter;            // null for all patterns
  const SubtargetChoice *choice; // null for all machines
  // If set, it removes the findings that are known already.
  void (*keep_new)(void *context, Findings *findings);
  void *context;
} CheckOptions;

// Reads a list such as "order,-duplicate", "all" or "none,shadowed" on top of the defaults. The
// list may be null. Returns false after reporting an error.
bool read_check_options(Session *session, const char *list, CheckOptions *options);
// Reports the findings, and writes their counts.
void check_patterns(const PatternSet *set, const CheckOptions *options, Buffer *out);

// The same, but only about instructions' bits.
void check_bits(const PatternSet *set, const CheckOptions *options, Buffer *out);
// Whether that reports the findings of this name.
bool names_bit_finding(const char *name);

// As check_patterns, for any description, target or not, but only about its lets.
void check_lets(const Records *records, const CheckOptions *options, Buffer *out);

#endif
