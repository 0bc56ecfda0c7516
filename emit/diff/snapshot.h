// Digests: 64-bit hashes of meaning, which can be compared between sessions. A *numbered* def has
// anonymous_N in its name. It is known by what it holds, and any other record by its name.
#ifndef DAGFOLD_EMIT_DIFF_SNAPSHOT_H
#define DAGFOLD_EMIT_DIFF_SNAPSHOT_H

#include "emit/diff/diff.h"
#include "patterns/rules/costs.h"

typedef uint64_t Digest;

Digest digest_mix(Digest first, Digest second);
Digest digest_bytes(const char *text, size_t length);

typedef struct RecordDigest {
  Digest name;    // without anonymous numbers
  Digest content; // ancestors, parameters and fields; 0 until it is known
  uint32_t depth; // from 1 while the content is being worked out
  bool is_numbered;
  bool is_referenced; // by another record, which then changes whenever this one does
} RecordDigest;

// The last record of a layout, from which the next mostly differs in a few fields.
typedef struct LayoutDigests {
  const Digest *labels; // by slot
  const Record *last;
  Digest sum;
} LayoutDigests;

struct Snapshot {
  const Records *records;
  const PatternSet *patterns;
  Symbols *symbols;
  Sources *sources;
  // Records have an index here: classes first, and then defs.
  uint32_t class_count, count;
  RecordDigest *digests;

  IntMap value_slots, layout_slots; // indexes plus one into the next two
  VEC(Digest) values;
  VEC(LayoutDigests) layouts;
  VEC(Digest) ancestries, types; // by id

  IntMap written_numbers; // each N of an anonymous_N that the source spells out
  bool builds_names;      // whether the source pastes numbers of its own to that prefix
  uint32_t horizon;       // a text cannot name a def from this id on

  // What leads back to a def in progress has a provisional digest, until the outermost is done.
  uint32_t depth, back_references;
  VEC(uint32_t) provisional_values, provisional_defs;
  IntMap is_provisional; // by slot plus one

  VEC(Digest) trees, requirements; // by index
  Digest *of_patterns;             // by rank
  Arena arena;
};

uint32_t snapshot_index(const Snapshot *snapshot, const Record *record);
const Record *snapshot_record(const Snapshot *snapshot, uint32_t index);

static inline RecordDigest *digests_of(const Snapshot *snapshot, const Record *record) {
  return &snapshot->digests[snapshot_index(snapshot, record)];
}

static inline uint32_t rank_in(const Snapshot *snapshot, const Pattern *pattern) {
  return (uint32_t)(pattern - snapshot->patterns->patterns.items);
}

// Of a use of the record, which may be null.
Digest digest_reference(Snapshot *snapshot, const Record *record);
Digest digest_value(Snapshot *snapshot, Init value);
Digest digest_symbol(const Snapshot *snapshot, Symbol symbol);
// Of a field's name and type.
Digest digest_label(Snapshot *snapshot, RecordField field);
Digest digest_ancestry(Snapshot *snapshot, const Record *record);
Digest digest_parameters(Snapshot *snapshot, const Record *record);

// pattern_digests.c

Digest digest_tree(Snapshot *snapshot, const Tree *tree);
Digest digest_result(Snapshot *snapshot, const Pattern *pattern);
Digest digest_mode(Snapshot *snapshot, const Requirements *requirements);
Digest digest_requirements(Snapshot *snapshot, const Requirements *requirements);
void digest_patterns(Snapshot *snapshot);

// numbers.c

typedef struct NumberMention {
  const char *begin, *end; // of anonymous_N; null if there is none
} NumberMention;

void find_written_numbers(Snapshot *snapshot);
// The first name in the text whose number comes from the counter of anonymous names.
NumberMention next_mention(const Snapshot *snapshot, const char *text);
// The anonymous def of that name, or null.
const Record *mentioned_def(const Snapshot *snapshot, NumberMention mention);

#endif
