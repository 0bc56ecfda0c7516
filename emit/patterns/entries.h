// What the formats of --dump share: patterns grouped as they were written, and the words for them.
#ifndef DAGFOLD_EMIT_PATTERNS_ENTRIES_H
#define DAGFOLD_EMIT_PATTERNS_ENTRIES_H

#include "patterns/rivals.h"

// One alternative of one definition: as written in each of its modes, then its variants.
typedef struct Entry {
  const Pattern *const *items;
  uint32_t count, mode_count;
} Entry;

typedef SLICE(Entry) Entries;

// Entries come in the order of their best patterns.
void write_text(const PatternSet *set, Entries entries, bool in_colour, Buffer *out);
void write_json(const PatternSet *set, Entries entries, Buffer *out);
void write_dot(const PatternSet *set, Entries entries, Buffer *out);

// From 1.
static inline uint32_t rank_of(const PatternSet *set, const Pattern *pattern) {
  return (uint32_t)(pattern - set->patterns.items) + 1;
}

// The operator or leaf with its name: add, GPR:$a, 5.
void write_label(const PatternSet *set, const Tree *tree, Buffer *out);
// file:line.
void write_location(const PatternSet *set, Location location, Buffer *out);
// The record's name, or for a nameless one what it builds.
void write_title(const PatternSet *set, const Pattern *pattern, Buffer *out);
// The names of the Predicates, with commas between.
void write_features(FeatureList features, Buffer *out);
// Why the first of two patterns of equal complexity ranks above the second.
const char *tie_break(const Pattern *better, const Pattern *worse);

#endif
