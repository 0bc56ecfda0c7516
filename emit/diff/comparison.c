// The steps of a comparison, and the list of changes that they fill.
#include "emit/diff/comparison.h"

#include "support/text/glob.h"

Comparison comparison_start(Snapshot *older, Snapshot *newer) {
  Comparison comparison = {.trees = {older, newer}};
  pair_records(&comparison);
  return comparison;
}

void comparison_free(Comparison *comparison) {
  free(comparison->neighbours.better);
  free(comparison->neighbours.worse);
  VEC_FREE(&comparison->changes);
  VEC_FREE(&comparison->groups);
  VEC_FREE(&comparison->origins);
  VEC_FREE(&comparison->statements);
  int_map_free(&comparison->statement_slots);
  symbols_free(&comparison->words);
  int_map_free(&comparison->summaries);
  buffer_free(&comparison->text);
  arena_free(&comparison->arena);
}

const Origins *origins_of(Comparison *comparison, TreeSide side, const Record *record) {
  comparison->origins.count = 0;
  record_origins(comparison->trees[side]->records, record, &comparison->origins);
  return &comparison->origins;
}

bool is_narrowed(const DiffOptions *options) {
  return options->classes.count || options->globs.count || options->fields.count;
}

static bool picks_record(const DiffOptions *options, const Records *records, const Record *record,
                         bool needs_field) {
  bool has_class = !options->classes.count;
  bool has_name = !options->globs.count;
  bool has_field = !needs_field;
  VEC_EACH (name, &options->classes) {
    const Record *const class = records_class(records, *name);
    has_class |= record == class || record_is_a(record, class);
  }
  VEC_EACH (glob, &options->globs)
    has_name |= glob_matches(*glob, record_name(records, record));
  VEC_EACH (name, &options->fields) {
    const Symbol field = symbol_find(&records_session(records)->symbols, *name, strlen(*name));
    has_field |= field && record_field(record, field);
  }
  return has_class && has_name && has_field;
}

// With --field, a record that comes or goes counts if it has such a field.
static bool is_wanted(const Comparison *comparison, const DiffChange *change, const char *topic) {
  const DiffOptions *const options = comparison->options;
  const bool needs_field = options->fields.count && change->kind <= CHANGE_NAME;
  bool has_topic = !options->fields.count || needs_field;
  VEC_EACH (name, &options->fields)
    has_topic |= change->kind == CHANGE_FIELD && !strcmp(*name, topic);
  for (TreeSide side = OLDER; has_topic && side < SIDE_COUNT; side++)
    if (change->records[side] &&
        picks_record(options, comparison->trees[side]->records, change->records[side], needs_field))
      return true;
  return false;
}

Symbol take_summary(Comparison *comparison) {
  const Symbol summary =
      symbol_intern(&comparison->words, buffer_string(&comparison->text), comparison->text.length);
  comparison->text.length = 0;
  return summary;
}

void add_change(Comparison *comparison, DiffChange change, const char *topic) {
  change.topic = symbol_of(&comparison->words, topic);
  change.summary = change.summary ? change.summary : take_summary(comparison);
  if (is_wanted(comparison, &change, topic))
    VEC_PUSH(&comparison->changes, change);
}

uint32_t record_key(const Comparison *comparison, const DiffChange *change) {
  const TreeSide side = side_of(change);
  return snapshot_index(comparison->trees[side], change->records[side]) * SIDE_COUNT + side;
}

// Whether the key is new to the set, which has it from then on.
static bool is_first(IntMap *seen, uint64_t key) {
  const bool is_new = !int_map_get(seen, key);
  int_map_put(seen, key, true);
  return is_new;
}

Tally tally_changes(const Comparison *comparison) {
  Tally tally = {0};
  IntMap seen = {0};
  VEC_EACH (change, &comparison->changes) {
    const bool is_pattern = change->kind >= CHANGE_PATTERN_ADDED;
    Totals *const totals = is_pattern                           ? &tally.patterns
                           : record_is_class(record_of(change)) ? &tally.classes
                                                                : &tally.defs;
    if (change->kind == CHANGE_ADDED || change->kind == CHANGE_PATTERN_ADDED) {
      totals->added++;
    } else if (change->kind == CHANGE_REMOVED || change->kind == CHANGE_PATTERN_REMOVED) {
      totals->removed++;
    } else if (is_pattern) {
      const uint32_t rank = rank_in(comparison->trees[NEWER], change->patterns[NEWER]);
      *(change->kind == CHANGE_ORDER ? &tally.reordered : &totals->changed) +=
          is_first(&seen, key_pair(change->kind, rank));
    } else {
      totals->changed += is_first(&seen, record_key(comparison, change));
    }
  }
  int_map_free(&seen);
  return tally;
}

bool write_diff(Snapshot *older, Snapshot *newer, const DiffOptions *options, Buffer *out) {
  Comparison comparison = comparison_start(older, newer);
  comparison.options = options;
  compare_records(&comparison);
  if (options->compares_patterns) {
    compare_patterns(&comparison);
    compare_order(&comparison);
  }
  group_changes(&comparison);
  (options->is_json ? write_diff_json : write_diff_text)(&comparison, out);
  const bool has_changes = comparison.changes.count;
  comparison_free(&comparison);
  return has_changes;
}
