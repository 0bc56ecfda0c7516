// The words for patterns that --dump, --check and --trace-types share.
#ifndef DAGFOLD_EMIT_PATTERNS_LABELS_H
#define DAGFOLD_EMIT_PATTERNS_LABELS_H

#include "patterns/patterns.h"

// The operator or leaf with its name: add, GPR:$a, 5.
void write_label(const PatternSet *set, const Tree *tree, Buffer *out);
// The record's name, or for a nameless one what it builds.
void write_title(const PatternSet *set, const Pattern *pattern, Buffer *out);
// file:line.
void write_location(const Records *records, Location location, Buffer *out);
// A defm or a turn of a loop, with its location.
void write_origin(const Records *records, const Origin *origin, Buffer *out);
// The kind of an expansion.
const char *expansion_text(const Pattern *pattern);
// Why the first of two patterns of equal complexity ranks above the second.
const char *tie_break(const Pattern *better, const Pattern *worse);

#endif
