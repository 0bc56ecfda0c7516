// What --check=uncovered writes.
#ifndef DAGFOLD_EMIT_PATTERNS_CHECK_GAPS_H
#define DAGFOLD_EMIT_PATTERNS_CHECK_GAPS_H

#include "patterns/expand/uncovered.h"

// Under a heading for each condition, the operations that have the same types share a line. A
// long list of types is cut short unless all are asked for.
void write_gaps(const Target *target, const Gaps *gaps, bool shows_all, Buffer *out);
// As the items of an array.
void write_json_gaps(const Target *target, const Gaps *gaps, Buffer *out);

#endif
