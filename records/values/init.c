#include "records/values/init.h"

#include "records/values/errors/failure.h"
#include "records/values/operation.h"

enum { SMALL_INT_LIMIT = 1 << (31 - TAG_BITS) };

static Init make_node(Records *records, InitKind kind, InitType type, const Init *words,
                      uint32_t size) {
  return node_intern(records, &(NodeKey){.form = kind, .type = type, .words = words, .size = size});
}

Init make_int(Records *records, int64_t number) {
  if (number >= -SMALL_INT_LIMIT && number < SMALL_INT_LIMIT)
    return tagged(TAG_INT, (uint32_t)number);
  const uint32_t halves[] = {(uint32_t)number, (uint32_t)((uint64_t)number >> 32)};
  return make_node(records, INIT_INT, TYPE_INT, halves, COUNT_OF(halves));
}

Init make_built_string(Records *records, bool is_code) {
  const size_t length = records->text.length;
  records->text.length = 0;
  if (length > MAX_STRING)
    fail_evaluation(records, NO_LOCATION, "a string is longer than the limit of 16 MiB");
  spend(records, length / BYTES_TO_A_STEP);
  const uint32_t known = records->symbols->texts.count;
  const Symbol text = symbol_intern(records->symbols, records->text.data, length);
  if (text > known && (records->text_made += length) > MAX_TEXT)
    fail_fatally(records, "the strings take more than the limit of 512 MiB in all");
  return is_code ? make_code(text) : make_string(text);
}

void check_item_count(Records *records, uint64_t count) {
  if (count > MAX_ITEMS)
    fail_evaluation(records, NO_LOCATION, "a list or a dag has more items than the limit of %d",
                    MAX_ITEMS);
}

Init make_bits(Records *records, const Init *bits, uint32_t count) {
  spend(records, count / WORDS_TO_A_STEP);
  return make_node(records, INIT_BITS, type_bits(records, count), bits, count);
}

Init make_list(Records *records, InitType type, const Init *items, uint32_t count) {
  assert(!type || type_kind(records, type) == TYPE_LIST);
  check_item_count(records, count);
  spend(records, count / WORDS_TO_A_STEP);
  return make_node(records, INIT_LIST, type, items, count);
}

Init pop_bits(Records *records, uint32_t base) {
  const uint32_t count = stack_height(records) - base;
  return make_bits(records, stack_pop_to(records, base), count);
}

Init pop_list(Records *records, InitType type, uint32_t base) {
  const uint32_t count = stack_height(records) - base;
  return make_list(records, type, stack_pop_to(records, base), count);
}

Init pop_dag(Records *records, uint32_t base) {
  const uint32_t size = stack_height(records) - base;
  assert(size >= 2 && size % 2 == 0);
  check_item_count(records, size / 2 - 1);
  spend(records, size / WORDS_TO_A_STEP);
  return make_node(records, INIT_DAG, TYPE_DAG, stack_pop_to(records, base), size);
}

Init make_variable(Records *records, Symbol name, InitType type, uint32_t role) {
  assert(name && role < 1 << ROLE_BITS);
  const Init words[] = {make_string(name), make_index(role)};
  return node_intern(records,
                     &(NodeKey){INIT_VARIABLE, type, words, COUNT_OF(words), NO_DELAY, 1U << role});
}

// A parameter is declared only once, so there is no equal node to look for.
Init make_parameter(Records *records, RecordField field, uint32_t role, uint32_t position) {
  assert(field.name && role < 1 << ROLE_BITS);
  const Init words[] = {make_string(field.name), make_index((position + 1) << ROLE_BITS | role)};
  return node_create(
      records, &(NodeKey){INIT_VARIABLE, field.type, words, COUNT_OF(words), NO_DELAY, 1U << role});
}

uint32_t local_role(Symbol name) { return FIRST_LOCAL_BIT + name % LOCAL_BITS; }

Init make_field_reference(Records *records, RecordField field) {
  VEC_SET(&records->is_referenced_field, field.name, true);
  return make_variable(records, field.name, field.type, 0);
}

Init next_anonymous_text(Records *records) {
  buffer_text(&records->text, ANONYMOUS_PREFIX);
  buffer_int(&records->text, records->anonymous_count++);
  return make_built_string(records, false);
}

// Its number is new, so there is no equal node to look for.
Init make_anonymous_name(Records *records) {
  assert(!records->speculation.is_active);
  const Init text = next_anonymous_text(records);
  return node_create(records,
                     &(NodeKey){INIT_ANONYMOUS_NAME, TYPE_STRING, &text, 1, NO_DELAY, FREE_FIELD});
}

Symbol name_text(const Records *records, Init name) {
  return is_string(name) ? init_string(name) : init_anonymous_name(records, name);
}

Init init_bit(Records *records, Init value, uint32_t position) {
  const InitNode *const node = is_node(value) ? node_of(records, value) : NULL;
  if (node && node->form == INIT_BITS)
    return bits_item(node, position);
  int64_t number;
  if (init_exact_int(records, value, &number))
    return make_bit(position < 64 && ((uint64_t)number >> position & 1));
  if (node ? node->type == TYPE_BIT && !is_selected_from(node) : tag_of(value) == TAG_CONSTANT)
    return value;
  const Init words[] = {value, make_index(position)};
  return make_node(records, INIT_BIT_OF, TYPE_BIT, words, COUNT_OF(words));
}

bool init_is_complete(Records *records, Init value) {
  const InitList items = init_items(records, value);
  spend(records, items.count);
  for (uint32_t i = 0; i < items.count; i++)
    if (!init_is_complete(records, items.items[i]))
      return false;
  return value != UNSET;
}

// Variables go by name, so a loop's variable also replaces a reference to a field of its name.
FreeVars free_vars_for_name(const Records *records, Symbol name) {
  return 1U << local_role(name) | (VEC_GET(&records->is_referenced_field, name) ? FREE_FIELD : 0);
}
