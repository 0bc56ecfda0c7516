// Two snapshots side by side, and the changes between them.
#ifndef DAGFOLD_EMIT_DIFF_COMPARISON_H
#define DAGFOLD_EMIT_DIFF_COMPARISON_H

#include "emit/diff/pairing.h"
#include "emit/diff/snapshot.h"

typedef enum ChangeKind {
  CHANGE_ADDED,
  CHANGE_REMOVED,
  CHANGE_NAME,
  CHANGE_SUPERCLASSES,
  CHANGE_PARAMETERS,
  CHANGE_FIELD,
  CHANGE_PATTERN_ADDED, // this and those below are about patterns
  CHANGE_PATTERN_REMOVED,
  CHANGE_PATTERN,
  CHANGE_ORDER,
  CHANGE_KIND_COUNT,
} ChangeKind;

typedef struct DiffChange {
  ChangeKind kind;
  // These two are in the comparison's `words`. Each line of the summary reads on from the topic.
  Symbol topic; // a field's name, "superclasses", "pattern" and so on
  Symbol summary;
  const Record *records[SIDE_COUNT]; // null in a tree that lacks it
  union {
    Init values[SIDE_COUNT]; // of a field; NO_INIT where there is no such field
    struct {
      const Pattern *patterns[SIDE_COUNT];
      const Pattern *rival; // of the newer tree, that the pattern has changed places with
    };
  };
} DiffChange;

// Changes that seem to come from one edit, by topic. They are a run of the comparison's.
typedef struct Group {
  const DiffChange *items;
  uint32_t count;
  TreeSide side; // of the location
  Location location;
} Group;

typedef struct Comparison {
  Snapshot *trees[SIDE_COUNT];
  const DiffOptions *options;
  Pairing records, patterns; // by a snapshot's index, and by rank
  VEC(DiffChange) changes;
  VEC(Group) groups;
  Symbols words;
  IntMap summaries;       // by pair of values
  Buffer text;            // a summary under construction
  IntMap statement_slots; // by side and location, into the next
  VEC(Digest) statements;
  Origins origins;   // for origins_of
  Rivals neighbours; // of the patterns that are new, if there are any
  Arena arena;
} Comparison;

// comparison.c

// Pairs the records.
Comparison comparison_start(Snapshot *older, Snapshot *newer);
void comparison_free(Comparison *comparison);
// Takes its summary from the comparison's text unless it has one. The options may leave it out.
void add_change(Comparison *comparison, DiffChange change, const char *topic);
// Interns the text, and empties it.
Symbol take_summary(Comparison *comparison);
bool is_narrowed(const DiffOptions *options);
// From the def outwards. The list lasts until the next call.
const Origins *origins_of(Comparison *comparison, TreeSide side, const Record *record);

// The newer tree, if it has the record.
static inline TreeSide side_of(const DiffChange *change) {
  return change->records[NEWER] ? NEWER : OLDER;
}
static inline const Record *record_of(const DiffChange *change) {
  return change->records[side_of(change)];
}
// The same for the two records of a pair, and for no other.
uint32_t record_key(const Comparison *comparison, const DiffChange *change);

typedef struct Totals {
  uint32_t added, removed, changed;
} Totals;

typedef struct Tally {
  Totals classes, defs, patterns;
  uint32_t reordered;
} Tally;

Tally tally_changes(const Comparison *comparison);

static inline bool holds_dags(const Records *records, RecordField field) {
  return field.type == TYPE_DAG || type_parts(records, field.type).element == TYPE_DAG;
}

// partners.c

void pair_records(Comparison *comparison);
// Of the text of the def or defm there.
Digest digest_statement(Comparison *comparison, TreeSide side, Location at);
// In the other tree, or null.
const Record *partner_of(const Comparison *comparison, TreeSide side, const Record *record);
// Equal for partners, and for numbered defs that cannot be told apart. The record may be null.
Digest identity_of(const Comparison *comparison, TreeSide side, const Record *record);

// records.c, patterns.c, order.c and groups.c, in the order of calling.

void compare_records(Comparison *comparison);
void compare_patterns(Comparison *comparison);
void compare_order(Comparison *comparison);
void group_changes(Comparison *comparison);

// summaries.c and words.c

// How two values differ, from the part of them that does.
Symbol summarise_values(Comparison *comparison, const Init values[SIDE_COUNT]);
// With anonymous defs spelt out, and at great length cut short.
void write_value(const Snapshot *snapshot, Init value, Buffer *out);
// On one line, and cut short if need be.
void write_excerpt(Buffer *text, Buffer *out);
// "old -> new"; of long texts, only the part that differs. It frees the two.
void write_contrast(Buffer texts[SIDE_COUNT], Buffer *out);
// The first argument of the def's first class that a field keeps as it is, or NO_INIT.
Init first_argument(const Snapshot *snapshot, const Record *def);
// Its name, or "an anonymous Class".
void write_record_title(const Snapshot *snapshot, const Record *record, Buffer *out);
// Likewise for a pattern, with the place of its definition.
void write_pattern_title(const Snapshot *snapshot, const Pattern *pattern, Buffer *out);

// text.c and json.c

void write_diff_text(Comparison *comparison, Buffer *out);
void write_diff_json(Comparison *comparison, Buffer *out);

#endif
