// The changes to classes and defs.
#include "emit/diff/comparison.h"

// How the fields of two layouts correspond, and the last pair of records that had them.
typedef struct Alignment {
  int32_t *slots[SIDE_COUNT]; // by slot: the one in the other layout, or NOT_FOUND
  bool *is_retyped;           // by newer slot, as is the next
  bool *differs;              // in the last pair
  const Record *last[SIDE_COUNT];
} Alignment;

typedef struct Walk {
  Comparison *comparison;
  IntMap alignment_slots;
  VEC(Alignment) alignments;
  IntMap contents[SIDE_COUNT]; // of the anonymous defs; made on first need
} Walk;

static Alignment align(Comparison *comparison, const Record *const records[SIDE_COUNT]) {
  Snapshot *const *const trees = comparison->trees;
  Arena *const arena = &comparison->arena;
  const uint32_t count = record_field_count(records[NEWER]);
  Alignment alignment = {.is_retyped = ARENA_ARRAY(arena, bool, count),
                         .differs = ARENA_ARRAY(arena, bool, count)};
  for (TreeSide side = OLDER; side < SIDE_COUNT; side++) {
    alignment.slots[side] = ARENA_ARRAY(arena, int32_t, record_field_count(records[side]));
    for (uint32_t i = 0; i < record_field_count(records[side]); i++) {
      const SymbolText *const name =
          symbol_entry(trees[side]->symbols, record_field_at(records[side], i).name);
      const Symbol other = symbol_find(trees[other_side(side)]->symbols, name->text, name->length);
      alignment.slots[side][i] =
          other ? record_find_field(records[other_side(side)], other) : NOT_FOUND;
    }
  }
  for (uint32_t i = 0; i < count; i++) {
    const int32_t slot = alignment.slots[NEWER][i];
    alignment.is_retyped[i] =
        slot != NOT_FOUND &&
        digest_label(trees[OLDER], record_field_at(records[OLDER], (uint32_t)slot)) !=
            digest_label(trees[NEWER], record_field_at(records[NEWER], i));
  }
  return alignment;
}

static Alignment *alignment_of(Walk *walk, const Record *const records[SIDE_COUNT]) {
  const uint64_t key = key_pair(record_layout_id(records[OLDER]), record_layout_id(records[NEWER]));
  if (!int_map_get(&walk->alignment_slots, key)) {
    VEC_PUSH(&walk->alignments, align(walk->comparison, records));
    int_map_put(&walk->alignment_slots, key, walk->alignments.count);
  }
  return &walk->alignments.items[int_map_get(&walk->alignment_slots, key) - 1];
}

static void write_declaration(const Snapshot *tree, RecordField field, Init value, Buffer *out) {
  buffer_text(out, field.may_stay_unresolved ? "field " : "");
  type_print(tree->records, field.type, out);
  buffer_text(out, " = ");
  write_value(tree, value, out);
}

static void summarise_declarations(Comparison *comparison, const DiffChange *change,
                                   const int32_t slots[SIDE_COUNT]) {
  Buffer texts[SIDE_COUNT] = {{0}};
  for (TreeSide side = OLDER; side < SIDE_COUNT; side++)
    if (slots[side] != NOT_FOUND)
      write_declaration(comparison->trees[side],
                        record_field_at(change->records[side], (uint32_t)slots[side]),
                        change->values[side], &texts[side]);
  if (slots[OLDER] != NOT_FOUND && slots[NEWER] != NOT_FOUND) {
    buffer_text(&comparison->text, ": ");
    write_contrast(texts, &comparison->text);
    return;
  }
  const TreeSide side = slots[NEWER] != NOT_FOUND ? NEWER : OLDER;
  buffer_text(&comparison->text, side == NEWER ? ": new field, " : ": field removed, was ");
  write_excerpt(&texts[side], &comparison->text);
  buffer_free(&texts[side]);
}

// Such a field of an anonymous def differs whenever another does.
static bool holds_itself(const Comparison *comparison, const DiffChange *change, TreeSide side) {
  return init_record(comparison->trees[side]->records, change->values[side]) ==
         change->records[side];
}

static void add_field(Comparison *comparison, DiffChange change, const int32_t slots[SIDE_COUNT],
                      bool is_redeclared) {
  const char *name = NULL;
  change.kind = CHANGE_FIELD;
  for (TreeSide side = OLDER; side < SIDE_COUNT; side++)
    if (slots[side] != NOT_FOUND) {
      change.values[side] = record_values(change.records[side]).items[slots[side]];
      name = symbol_text(comparison->trees[side]->symbols,
                         record_field_at(change.records[side], (uint32_t)slots[side]).name);
    }
  if (!is_redeclared && holds_itself(comparison, &change, OLDER) &&
      holds_itself(comparison, &change, NEWER))
    return;
  if (is_redeclared)
    summarise_declarations(comparison, &change, slots);
  else
    change.summary = summarise_values(comparison, change.values);
  add_change(comparison, change, name);
}

static void compare_fields(Walk *walk, DiffChange change) {
  Comparison *const comparison = walk->comparison;
  Alignment *const alignment = alignment_of(walk, change.records);
  const InitList older = record_values(change.records[OLDER]);
  const InitList newer = record_values(change.records[NEWER]);
  const bool has_last = alignment->last[NEWER];
  const InitList last_older = has_last ? record_values(alignment->last[OLDER]) : older;
  const InitList last_newer = has_last ? record_values(alignment->last[NEWER]) : newer;
  for (uint32_t i = 0; i < newer.count; i++) {
    const int32_t slot = alignment->slots[NEWER][i];
    const bool is_redeclared = slot == NOT_FOUND || alignment->is_retyped[i];
    if (!is_redeclared && (!has_last || last_newer.items[i] != newer.items[i] ||
                           last_older.items[slot] != older.items[slot]))
      alignment->differs[i] = digest_value(comparison->trees[OLDER], older.items[slot]) !=
                              digest_value(comparison->trees[NEWER], newer.items[i]);
    if (is_redeclared || alignment->differs[i])
      add_field(comparison, change, (int32_t[]){slot, (int32_t)i}, is_redeclared);
  }
  for (uint32_t i = 0; i < older.count; i++)
    if (alignment->slots[OLDER][i] == NOT_FOUND)
      add_field(comparison, change, (int32_t[]){(int32_t)i, NOT_FOUND}, true);
  memcpy(alignment->last, change.records, sizeof alignment->last);
}

// Returns whether there is any that the other record lacks.
static bool write_own_ancestors(Comparison *comparison, const DiffChange *change, TreeSide side,
                                const char *lead) {
  const Record *const record = change->records[side];
  const Records *const records = comparison->trees[side]->records;
  bool has_any = false;
  for (uint32_t i = 0; i < record_ancestor_count(record); i++) {
    const Record *const class = record_ancestor(records, record, i);
    if (record_is_a(change->records[other_side(side)], partner_of(comparison, side, class)))
      continue;
    buffer_format(&comparison->text, "%s%s", has_any ? ", " : lead, record_name(records, class));
    has_any = true;
  }
  return has_any;
}

static void add_ancestry(Comparison *comparison, DiffChange change) {
  const bool loses = write_own_ancestors(comparison, &change, OLDER, ": loses ");
  if (!write_own_ancestors(comparison, &change, NEWER, loses ? "; gains " : ": gains ") && !loses)
    buffer_text(&comparison->text, ": in another order");
  change.kind = CHANGE_SUPERCLASSES;
  add_change(comparison, change, "superclasses");
}

static void write_parameters(const Snapshot *tree, const Record *class, Buffer *out) {
  const ParameterList parameters = record_parameters(class);
  buffer_char(out, '<');
  VEC_EACH (parameter, &parameters) {
    buffer_text(out, parameter == parameters.items ? "" : ", ");
    type_print(tree->records, parameter->field.type, out);
    buffer_format(out, " %s", symbol_text(tree->symbols, parameter->name));
    if (parameter->is_optional) {
      buffer_text(out, " = ");
      write_value(tree, parameter->default_value, out);
    }
  }
  buffer_char(out, '>');
}

static void add_parameters(Comparison *comparison, DiffChange change) {
  Buffer texts[SIDE_COUNT] = {{0}};
  for (TreeSide side = OLDER; side < SIDE_COUNT; side++)
    write_parameters(comparison->trees[side], change.records[side], &texts[side]);
  buffer_text(&comparison->text, ": ");
  write_contrast(texts, &comparison->text);
  change.kind = CHANGE_PARAMETERS;
  add_change(comparison, change, "parameters");
}

static void compare_pair(Walk *walk, const Record *older, const Record *newer) {
  Comparison *const comparison = walk->comparison;
  Snapshot *const *const trees = comparison->trees;
  const DiffChange change = {CHANGE_NAME, .records = {older, newer}};
  if (digests_of(trees[OLDER], older)->name != digests_of(trees[NEWER], newer)->name) {
    buffer_format(&comparison->text, ": %s -> %s", record_name(trees[OLDER]->records, older),
                  record_name(trees[NEWER]->records, newer));
    add_change(comparison, change, "name");
    return;
  }
  if (digest_ancestry(trees[OLDER], older) != digest_ancestry(trees[NEWER], newer))
    add_ancestry(comparison, change);
  if (digest_parameters(trees[OLDER], older) != digest_parameters(trees[NEWER], newer))
    add_parameters(comparison, change);
  compare_fields(walk, change);
}

static bool has_content(Walk *walk, TreeSide side, Digest content) {
  const Snapshot *const tree = walk->comparison->trees[side];
  if (!walk->contents[side].count) {
    int_map_put(&walk->contents[side], 0, true);
    for (uint32_t i = tree->class_count; i < tree->count; i++)
      if (tree->digests[i].is_numbered)
        int_map_put(&walk->contents[side], tree->digests[i].content, true);
  }
  return int_map_get(&walk->contents[side], content);
}

// An anonymous def is part of the records that refer to it. If the other tree has none like it,
// those have changed too, and the report speaks of them.
static bool shows_elsewhere(Walk *walk, TreeSide side, const Record *record) {
  const RecordDigest *const digests = digests_of(walk->comparison->trees[side], record);
  return record_is_anonymous(record) && digests->is_referenced &&
         !is_narrowed(walk->comparison->options) &&
         !has_content(walk, other_side(side), digests->content);
}

static void add_lone_record(Walk *walk, TreeSide side, const Record *record) {
  DiffChange change = {side == NEWER ? CHANGE_ADDED : CHANGE_REMOVED};
  change.records[side] = record;
  if (!shows_elsewhere(walk, side, record))
    add_change(walk->comparison, change, "");
}

static void compare_newer(Walk *walk, uint32_t index) {
  const Comparison *const comparison = walk->comparison;
  const Record *const newer = snapshot_record(comparison->trees[NEWER], index);
  const Record *const older = partner_of(comparison, NEWER, newer);
  if (!older) {
    add_lone_record(walk, NEWER, newer);
    return;
  }
  const RecordDigest *const before = digests_of(comparison->trees[OLDER], older);
  const RecordDigest *const after = &comparison->trees[NEWER]->digests[index];
  if ((before->name != after->name || before->content != after->content) &&
      !(shows_elsewhere(walk, OLDER, older) && shows_elsewhere(walk, NEWER, newer)))
    compare_pair(walk, older, newer);
}

void compare_records(Comparison *comparison) {
  Walk walk = {comparison};
  for (uint32_t i = 0; i < comparison->records.counts[NEWER]; i++)
    compare_newer(&walk, i);
  for (uint32_t i = 0; i < comparison->records.counts[OLDER]; i++)
    if (!comparison->records.partners[OLDER][i])
      add_lone_record(&walk, OLDER, snapshot_record(comparison->trees[OLDER], i));
  int_map_free(&walk.alignment_slots);
  VEC_FREE(&walk.alignments);
  int_map_free(&walk.contents[OLDER]);
  int_map_free(&walk.contents[NEWER]);
}
