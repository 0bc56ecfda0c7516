// What the formats of --dump share: patterns grouped as they were written.
#ifndef DAGFOLD_EMIT_PATTERNS_ENTRIES_H
#define DAGFOLD_EMIT_PATTERNS_ENTRIES_H

#include "patterns/encoding/encodings.h"
#include "patterns/patterns.h"

// One alternative of one definition: as written in each of its modes, then its variants.
typedef struct Entry {
  const Pattern *const *items;
  uint32_t count, mode_count;
} Entry;

typedef SLICE(Entry) Entries;

typedef SLICE(const Encoding *) EncodingList;

// Entries come in the order of their best patterns.
void write_text(const PatternSet *set, Entries entries, bool in_colour, Buffer *out);
// The encodings may be null. The extra ones are of instructions that have no entry.
void write_json(const PatternSet *set, Entries entries, const Encodings *encodings,
                EncodingList extra, Buffer *out);
void write_dot(const PatternSet *set, Entries entries, Buffer *out);

// dump_bits.c: the forms of an instruction, drawn under a heading, or as the member "forms".
void draw_forms(const Encodings *encodings, const Encoding *encoding, bool in_colour, Buffer *out);
void write_json_forms(const Target *target, const Encoding *encoding, Buffer *out);

// From 1.
static inline uint32_t rank_of(const PatternSet *set, const Pattern *pattern) {
  return (uint32_t)(pattern - set->patterns.items) + 1;
}

#endif
