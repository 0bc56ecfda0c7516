// Finds the exact repeats that llvm-tblgen's table has no entry for, and the listing leaves out.
#ifndef DAGFOLD_EMIT_PATTERNS_REPEATS_H
#define DAGFOLD_EMIT_PATTERNS_REPEATS_H

#include "patterns/patterns.h"

// By rank. The caller frees the array.
bool *find_merged_repeats(const PatternSet *set);

#endif
