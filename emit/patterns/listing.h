// The listings that llvm-tblgen has too: of final patterns, and of sets.
#ifndef DAGFOLD_EMIT_PATTERNS_LISTING_H
#define DAGFOLD_EMIT_PATTERNS_LISTING_H

#include "patterns/patterns.h"

// Every pattern, best first, in the notation of the comments in llvm-tblgen's matcher.
void print_patterns(const PatternSet *set, Buffer *out);
// The members of each def of class Set. Reports errors.
void print_sets(const Records *records, Buffer *out);

#endif
