#include "records/values/record.h"

#include "records/values/errors/failure.h"
#include "records/values/init.h"

enum { SPARE_SLOTS = 4 };

uint32_t record_id(const Record *record) { return record->id; }

Symbol record_symbol(const Record *record) { return init_string(record->name); }

const char *record_name(const Records *records, const Record *record) {
  return store_text(records, record_symbol(record));
}

bool record_is_class(const Record *record) { return record->kind == RECORD_CLASS; }

bool record_is_anonymous(const Record *record) {
  return record->kind == RECORD_UNNAMED_DEF || record->kind == RECORD_INSTANCE;
}

bool record_is_instance(const Record *record) { return record->kind == RECORD_INSTANCE; }

Location record_location(const Record *record) { return record->location; }

bool record_is_a(const Record *record, const Record *class) {
  return class && indexed_list_find(record->ancestors, class->id) != NOT_FOUND;
}

bool class_is_a(const Records *records, uint32_t class_id, uint32_t ancestor_id) {
  return class_id == ancestor_id ||
         indexed_list_find(records->classes.items[class_id]->ancestors, ancestor_id) != NOT_FOUND;
}

uint32_t record_ancestor_count(const Record *record) { return record->ancestors->count; }

const Record *record_ancestor(const Records *records, const Record *record, uint32_t index) {
  return records->classes.items[indexed_list_entry(record->ancestors, index).key];
}

uint32_t record_ancestry_id(const Record *record) { return record->ancestors->id; }

// Each parent stands last among the ancestors that it brings, and its detail counts them.
uint32_t record_parents(const Record *record, uint32_t *class_ids) {
  const IndexedList *const ancestors = record->ancestors;
  uint32_t count = 0;
  for (uint32_t end = ancestors->count; end; end -= indexed_list_entry(ancestors, end - 1).detail)
    count++;
  for (uint32_t end = ancestors->count, i = count; end;
       end -= indexed_list_entry(ancestors, end - 1).detail)
    class_ids[--i] = indexed_list_entry(ancestors, end - 1).key;
  return count;
}

void record_push_parents(Records *records, const Record *record) {
  VEC_RESERVE(&records->stack, record_ancestor_count(record));
  records->stack.count += record_parents(record, records->stack.items + records->stack.count);
}

uint32_t record_field_count(const Record *record) { return record->fields->count; }

RecordField record_field_at(const Record *record, uint32_t slot) {
  const IndexedEntry entry = indexed_list_entry(record->fields, slot);
  return (RecordField){entry.key, entry.detail >> 1, entry.detail & 1};
}

int32_t record_find_field(const Record *record, Symbol name) {
  return indexed_list_find(record->fields, name);
}

InitList record_values(const Record *record) {
  return (InitList){record->values, record_field_count(record)};
}

Init record_field(const Record *record, Symbol name) {
  const int32_t slot = record_find_field(record, name);
  return slot == NOT_FOUND ? NO_INIT : record->values[slot];
}

uint32_t record_layout_id(const Record *record) { return record->fields->id; }

ParameterList record_parameters(const Record *record) {
  if (!record_is_class(record))
    return (ParameterList){0};
  return (ParameterList){as_class(record)->signature.parameters, as_class(record)->signature.count};
}

static Record *new_record(Records *records, const Record *contents) {
  if (++records->record_count > 2 * MAX_RECORDS)
    fail_fatally(records, "there are more records than the limit of 4000000");
  spend(records, record_field_count(contents) / WORDS_TO_A_STEP);
  return ARENA_COPY(&records->scratch, contents, 1);
}

Record *record_create(Records *records, RecordKind kind, Init name, Location location) {
  return new_record(records, &(Record){.fields = records->layouts.empty,
                                       .ancestors = records->superclass_lists.empty,
                                       .name = name,
                                       .location = location,
                                       .kind = kind & 3});
}

static void move_values(const Records *records, Record *record, Arena *arena, uint32_t capacity) {
  assert(capacity >= record_field_count(record));
  const size_t rows = records->tracks_fields ? 2 : 1;
  Init *const values = arena_alloc(arena, rows * capacity * sizeof(Init));
  for (size_t row = 0; row < rows && record_field_count(record); row++)
    memcpy(values + row * capacity, record->values + row * record->capacity,
           record_field_count(record) * sizeof(Init));
  record->values = values;
  record->capacity = capacity & 0xffffff;
}

Record *record_copy(Records *records, const Record *record) {
  Record *const copy = new_record(records, record);
  copy->is_committed = false;
  move_values(records, copy, &records->scratch, record_field_count(record));
  return copy;
}

void record_adopt_fields(Records *records, Record *record, const Record *class) {
  assert(record_field_count(record) == 0 && record_is_class(class));
  record->fields = class->fields;
  record->values = class->values;
  record->capacity = class->capacity;
  move_values(records, record, &records->scratch, record_field_count(class) + SPARE_SLOTS);
}

Location record_field_location(const Records *records, const Record *record, uint32_t slot) {
  assert(slot < record_field_count(record));
  return records->tracks_fields ? record->values[record->capacity + slot] : NO_LOCATION;
}

void record_locate_field(const Records *records, Record *record, uint32_t slot, Location at) {
  assert(slot < record_field_count(record));
  if (records->tracks_fields)
    record->values[record->capacity + slot] = at;
}

uint32_t record_add_field(Records *records, Record *record, RecordField field, Location at) {
  assert(!record->is_committed && record_find_field(record, field.name) == NOT_FOUND);
  const uint32_t slot = record_field_count(record);
  if (slot == MAX_MEMBERS)
    fail_evaluation(records, NO_LOCATION, "a record has more fields than the limit of %d",
                    MAX_MEMBERS);
  if (slot == record->capacity)
    move_values(records, record, &records->scratch, slot + slot / 2 + SPARE_SLOTS);
  const IndexedEntry entry = {field.name, field.type << 1 | field.may_stay_unresolved};
  record->fields = indexed_list_append(&records->layouts, record->fields, entry);
  record->values[slot] = UNSET;
  record_locate_field(records, record, slot, at);
  return slot;
}

// The class's ancestors and then itself. A class may be used before it has all its parents.
static const IndexedList *superclasses_through(Records *records, const RecordClass *class) {
  const IndexedList *const ancestors = class->record.ancestors;
  if (!class->superclasses || class->superclasses->shorter_id != ancestors->id)
    ((RecordClass *)class)->superclasses =
        indexed_list_append(&records->superclass_lists, ancestors,
                            (IndexedEntry){class->record.id, ancestors->count + 1});
  return class->superclasses;
}

// Ancestors are listed again for each parent that brings them, as llvm-tblgen lists them.
void record_add_parent(Records *records, Record *record, const RecordClass *class) {
  assert(!record->is_committed);
  if (record->ancestors->count + class->record.ancestors->count >= MAX_MEMBERS)
    fail_evaluation(records, NO_LOCATION, "a record has more ancestors than the limit of %d",
                    MAX_MEMBERS);
  record->ancestors = indexed_list_join(&records->superclass_lists, record->ancestors,
                                        superclasses_through(records, class));
}

InitType record_compute_type(Records *records, const Record *record) {
  if (!record_type(record)) {
    const uint32_t base = stack_height(records);
    record_push_parents(records, record);
    const uint32_t count = stack_height(records) - base;
    indexed_list_with_id(&records->superclass_lists, record->ancestors->id)->summary =
        type_record(records, stack_pop_to(records, base), count);
  }
  return record_type(record);
}

void record_commit_values(const Records *records, Record *record, Arena *arena) {
  move_values(records, record, arena, record_field_count(record));
}

Record *record_commit(const Records *records, const Record *record, Arena *arena) {
  Record *const copy = ARENA_COPY(arena, record, 1);
  record_commit_values(records, copy, arena);
  copy->is_committed = true;
  return copy;
}
