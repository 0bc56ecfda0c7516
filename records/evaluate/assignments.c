// Setting fields. Values are immutable, so a run of lets that each change a part of one field is
// carried out together, and makes one new value.
#include "records/evaluate/evaluator.h"

uint32_t slot_to_assign(Records *records, const Record *record, Symbol name, Location at) {
  const int32_t slot = record_find_field(record, name);
  if (slot != NOT_FOUND)
    return (uint32_t)slot;
  SpellChecker checker = spell_checker_for(store_text(records, name));
  consider_fields(records, record, &checker);
  fail(records, at, "there is no field '%s' to set%s", checker.typed, hint_of(records, &checker));
}

static _Noreturn void refuse_value(Records *records, const Assignment *assignment, const char *part,
                                   InitType type) {
  fail(records, assignment->location, "%s '%s' is %s, but %s is %s", part,
       store_text(records, assignment->name), type_text(records, type),
       init_text(records, assignment->value),
       type_text(records, init_type(records, assignment->value)));
}

typedef struct Run {
  Records *records;
  const Assignment *first, *end;
  InitType type; // of the field
} Run;

// What is made on the way, such as a cast, is located at a let in a body, but not at an outer one.
static void begin_assignment(Records *records, const Assignment *assignment) {
  if (records->location)
    records->location = assignment->location;
}

// `setters` holds the assignment that last set each bit.
static void set_bits(Records *records, const Assignment *assignment, Init *bits,
                     const Assignment **setters, uint32_t width) {
  const InitList positions = init_items(records, assignment->bits);
  begin_assignment(records, assignment);
  const Init value = init_cast(records, assignment->value, type_bits(records, positions.count));
  if (!value)
    refuse_value(records, assignment, "this part of the field",
                 type_bits(records, positions.count));
  for (uint32_t i = 0; i < positions.count; i++) {
    const uint32_t position =
        checked_bit_position(records, positions.items[i], width, assignment->location);
    if (setters[position] == assignment)
      fail(records, assignment->location, "bit %u is set twice", position);
    setters[position] = assignment;
    bits[position] = init_bit(records, value, i);
  }
}

static Init replace_bits(const Run *run, Init old) {
  Records *const records = run->records;
  const InitNode *const bits = node_as(records, old, INIT_BITS);
  if (!bits || run->first->mode != LET_REPLACE)
    fail(records, run->first->location,
         bits ? "bits of '%s' can be set, but not appended or prepended to"
              : "the field '%s' is not of a bits type, so it has no bits to set",
         store_text(records, run->first->name));
  Init *const merged = ARENA_COPY(&records->scratch, bits->words, bits->size);
  const Assignment **const setters = ARENA_ARRAY(&records->scratch, const Assignment *, bits->size);
  for (const Assignment *assignment = run->first; assignment != run->end; assignment++)
    set_bits(records, assignment, merged, setters, bits->size);
  return make_bits(records, merged, bits->size);
}

static Init whole_value(Records *records, const Assignment *assignment, InitType type) {
  if (init_variable(records, assignment->value) == assignment->name)
    fail(records, assignment->location, "the field '%s' is set to itself",
         store_text(records, assignment->name));
  begin_assignment(records, assignment);
  const Init value = init_for_field(records, assignment->value, type);
  if (!value)
    refuse_value(records, assignment, "the field", type);
  return value;
}

static Opcode joining_operator(const Run *run) {
  if (type_element(run->records, run->type))
    return OP_LISTCONCAT;
  if (run->type != TYPE_STRING && run->type != TYPE_DAG)
    fail(run->records, run->first->location,
         "only a list, a string or a dag can be added to, but '%s' is %s",
         store_text(run->records, run->first->name), type_text(run->records, run->type));
  return run->type == TYPE_DAG ? OP_CON : OP_STRCONCAT;
}

static Init concatenate(const Run *run, Init old) {
  Records *const records = run->records;
  const uint32_t base = stack_height(records);
  if (old != UNSET)
    stack_push(records, old);
  for (const Assignment *assignment = run->first; assignment != run->end; assignment++) {
    const Init added = whole_value(records, assignment, run->type);
    if (added != UNSET)
      stack_push(records, added);
  }
  const Opcode code = joining_operator(run);
  const bool appends = run->first->mode == LET_APPEND;
  if (!appends)
    stack_reverse(records, base);
  const uint32_t count = stack_height(records) - base;
  const Init *const parts = ARENA_COPY(&records->scratch, stack_pop_to(records, base), count);
  if (count < 2)
    return count ? parts[0] : UNSET;
  const Init joined = operation_chain(
      &(InitOperation){records, code, run->type, parts, count, .at = records->location}, appends);
  // A joined list takes the type of its first part, which may be too narrow for the rest.
  const InitNode *const list = node_as(records, joined, INIT_LIST);
  return list ? make_list(records, run->type, list->words, list->size) : joined;
}

static uint32_t assign_run(Records *records, Record *record, const Assignment *first,
                           const Assignment *end) {
  const uint32_t slot = slot_to_assign(records, record, first->name, first->location);
  const Run run = {records, first, end, record_field_at(record, slot).type};
  const Init value = first->bits                  ? replace_bits(&run, record->values[slot])
                     : first->mode != LET_REPLACE ? concatenate(&run, record->values[slot])
                                                  : whole_value(records, first, run.type);
  record->values[slot] = value;
  record->free_vars |= free_vars_of(records, value);
  return slot;
}

void assign(Records *records, Record *record, const Assignment *assignment) {
  assign_run(records, record, assignment, assignment + 1);
}

static bool continues_run(const Assignment *first, const Assignment *next) {
  return (first->bits || first->mode != LET_REPLACE) && next->name == first->name &&
         next->mode == first->mode && !next->bits == !first->bits;
}

void assign_all(Records *records, Record *record, const Assignment *lets, uint32_t count) {
  for (uint32_t i = 0; records->journal && i < count; i++)
    journal_set(records, record, lets[i].setter);
  for (uint32_t first = 0, end = 1; first < count; first = end++) {
    while (end < count && continues_run(&lets[first], &lets[end]))
      end++;
    if (lets[first].value == BROKEN_INIT)
      record->is_broken = true;
    else
      record_locate_field(records, record, assign_run(records, record, lets + first, lets + end),
                          lets[end - 1].location);
  }
}
