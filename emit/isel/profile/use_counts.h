// Reads the files that a selector's write_uses appends to.
#ifndef DAGFOLD_EMIT_ISEL_PROFILE_USE_COUNTS_H
#define DAGFOLD_EMIT_ISEL_PROFILE_USE_COUNTS_H

#include "emit/isel/compile/matcher.h"

typedef struct UseCount {
  uint32_t rank; // in the selector that counted
  uint32_t key;  // see keys.h
  uint64_t count;
} UseCount;

typedef struct UseCounts {
  VEC(UseCount) lines;
  Location foreign; // the first heading of a selector with other tables than these, or none
} UseCounts;

// Appends the file's counts. Returns false after reporting an error.
bool read_use_counts(const Matcher *matcher, const char *path, UseCounts *counts);

// By rank, the share that each pattern has of the uses in the file. The sum is less than 1 if some
// were of patterns that have gone. Returns null after reporting an error.
double *read_profile(const Matcher *matcher, const char *path);

#endif
