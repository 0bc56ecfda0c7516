// The plain listings of a target: back ends that take no options.
#ifndef DAGFOLD_EMIT_PATTERNS_LISTING_H
#define DAGFOLD_EMIT_PATTERNS_LISTING_H

#include "patterns/patterns.h"

// A row declares the function and makes it an option. The columns: function, input, option, help.
// The input is Records, Target or PatternSet, and only that much is built, so a listing of the
// Target works where a pattern is wrong.
#define LISTINGS(X)                                                                                \
  X(print_patterns, PatternSet, "print-patterns", "list the final patterns, best first")           \
  X(print_sets, Records, "print-sets", "list the members of each def of class Set")

#define DECLARE_LISTING(print, Input, ...) void print(const Input *input, Buffer *out);
LISTINGS(DECLARE_LISTING)
#undef DECLARE_LISTING

#endif
