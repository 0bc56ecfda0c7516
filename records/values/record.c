#include "records/values/record.h"

#include "records/values/errors/failure.h"
#include "records/values/init.h"

enum { SPARE_SLOTS = 4 };

uint32_t record_id(const Record *record) { return record->id; }

Symbol record_symbol(const Record *record) { return init_string(record->name); }

const char *record_name(const Records *records, const Record *record) {
  return text_of(records, record_symbol(record));
}

bool record_is_anonymous(const Record *record) {
  return record->kind == RECORD_UNNAMED_DEF || record->kind == RECORD_INSTANCE;
}

Location record_location(const Record *record) { return record->location; }

bool record_is_a(const Record *record, const Record *class) {
  return class && roster_find(record->ancestors, class->id) != NOT_LISTED;
}

bool class_is_a(const Records *records, uint32_t class_id, uint32_t ancestor_id) {
  return class_id == ancestor_id ||
         roster_find(records->classes.items[class_id]->ancestors, ancestor_id) != NOT_LISTED;
}

uint32_t record_ancestor_count(const Record *record) { return record->ancestors->count; }

const Record *record_ancestor(const Records *records, const Record *record, uint32_t index) {
  return records->classes.items[roster_entry(record->ancestors, index).key];
}

Init record_field(const Record *record, Symbol name) {
  const int32_t slot = roster_find(record->fields, name);
  return slot == NOT_LISTED ? NO_INIT : record->values[slot];
}

void record_push_parents(Records *records, const Record *record) {
  const uint32_t base = stack_height(records);
  for (uint32_t end = record->ancestors->count; end > 0;) {
    const RosterEntry parent = roster_entry(record->ancestors, end - 1);
    stack_push(records, parent.key);
    end -= parent.detail;
  }
  stack_reverse(records, base);
}

static Record *new_draft(Records *records, const Record *contents) {
  if (++records->draft_count > 2 * MAX_RECORDS)
    fail_for_good(records, "there are more records than the limit of 4000000");
  spend(records, field_count(contents) / WORDS_TO_A_STEP);
  return ARENA_COPY(&records->drafts, contents, 1);
}

Record *draft_create(Records *records, RecordKind kind, Init name, Location location) {
  return new_draft(records, &(Record){.fields = records->layouts.empty,
                                      .ancestors = records->lineages.empty,
                                      .name = name,
                                      .location = location,
                                      .kind = kind & 3});
}

static void move_values(const Records *records, Record *record, Arena *arena, uint32_t capacity) {
  const size_t rows = records->tracks_fields ? 2 : 1;
  Init *const values = arena_alloc(arena, rows * capacity * sizeof(Init));
  for (size_t row = 0; row < rows && field_count(record); row++)
    memcpy(values + row * capacity, record->values + row * record->capacity,
           field_count(record) * sizeof(Init));
  record->values = values;
  record->capacity = capacity & 0xffffff;
}

Record *draft_copy(Records *records, const Record *record) {
  Record *const draft = new_draft(records, record);
  draft->is_settled = false;
  move_values(records, draft, &records->drafts, field_count(record));
  return draft;
}

void draft_adopt_fields(Records *records, Record *draft, const Record *class) {
  draft->fields = class->fields;
  draft->values = class->values;
  draft->capacity = class->capacity;
  move_values(records, draft, &records->drafts, field_count(class) + SPARE_SLOTS);
}

Location field_location(const Records *records, const Record *record, uint32_t slot) {
  return records->tracks_fields ? record->values[record->capacity + slot] : NO_LOCATION;
}

void draft_locate_field(const Records *records, Record *draft, uint32_t slot, Location at) {
  if (records->tracks_fields)
    draft->values[draft->capacity + slot] = at;
}

uint32_t draft_add_field(Records *records, Record *draft, Field field, Location at) {
  const uint32_t slot = field_count(draft);
  if (slot == MAX_ROSTER)
    fail_evaluation(records, NO_LOCATION, "a record has more fields than the limit of %d",
                    MAX_ROSTER);
  if (slot == draft->capacity)
    move_values(records, draft, &records->drafts, slot + slot / 2 + SPARE_SLOTS);
  const RosterEntry entry = {field.name, field.type << 1 | field.may_stay_open};
  draft->fields = roster_append(&records->layouts, draft->fields, entry);
  draft->values[slot] = UNSET;
  draft_locate_field(records, draft, slot, at);
  return slot;
}

// The class's ancestors and then itself. A class may be used before it has all its parents.
static const Roster *lineage_of(Records *records, const Class *class) {
  const Roster *const ancestors = class->record.ancestors;
  if (!class->lineage || class->lineage->shorter_id != ancestors->id)
    ((Class *)class)->lineage = roster_append(
        &records->lineages, ancestors, (RosterEntry){class->record.id, ancestors->count + 1});
  return class->lineage;
}

// Ancestors are listed again for each parent that brings them, as llvm-tblgen lists them.
void draft_add_parent(Records *records, Record *draft, const Class *class) {
  if (draft->ancestors->count + class->record.ancestors->count >= MAX_ROSTER)
    fail_evaluation(records, NO_LOCATION, "a record has more ancestors than the limit of %d",
                    MAX_ROSTER);
  draft->ancestors = roster_join(&records->lineages, draft->ancestors, lineage_of(records, class));
}

Type draft_type(Records *records, const Record *draft) {
  if (!record_type(draft)) {
    const uint32_t base = stack_height(records);
    record_push_parents(records, draft);
    const uint32_t count = stack_height(records) - base;
    roster_with_id(&records->lineages, draft->ancestors->id)->summary =
        type_record(records, stack_pop_to(records, base), count);
  }
  return record_type(draft);
}

void draft_settle_values(const Records *records, Record *draft, Arena *arena) {
  move_values(records, draft, arena, field_count(draft));
}

Record *draft_settle(const Records *records, const Record *draft, Arena *arena) {
  Record *const record = ARENA_COPY(arena, draft, 1);
  draft_settle_values(records, record, arena);
  record->is_settled = true;
  return record;
}
