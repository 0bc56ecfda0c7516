#include "records/values/convert.h"

#include "records/values/errors/failure.h"
#include "records/values/operation.h"

// The same few numbers and variables are expanded to bits again and again.
__attribute__((noinline)) static Init expand_bits(Records *records, Init value, uint32_t width) {
  const Init known = int_map_get(&records->expanded_bits, key_pair(width, value));
  if (known)
    return known;
  const uint32_t base = stack_height(records);
  for (uint32_t i = 0; i < width; i++)
    stack_push(records, init_bit(records, value, i));
  const Init bits = pop_bits(records, base);
  int_map_put(&records->expanded_bits, key_pair(width, value), bits);
  return bits;
}

// Both the signed and the unsigned range fit.
static bool fits(int64_t number, uint32_t width) {
  return width >= 64 || number >> width == 0 || (width && number >> (width - 1) == -1);
}

static Init convert_int(Records *records, Init value, int64_t number, InitType type) {
  const InitTypeInfo *const target = type_info(records, type);
  if (type == TYPE_BIT)
    return number == 0 || number == 1 ? make_bit(number) : NO_INIT;
  if (target->kind == TYPE_BITS && fits(number, target->width))
    return expand_bits(records, value, target->width);
  return NO_INIT;
}

// A list keeps its own type unless one of its items changes.
static Init convert_list(Records *records, Init value, const InitNode *list, InitType type) {
  const InitType element = type_element(records, type);
  if (!element)
    return NO_INIT;
  spend(records, list->size);
  const uint32_t base = stack_height(records);
  bool changed = false;
  for (uint32_t i = 0; i < list->size; i++) {
    const Init item = init_convert(records, list->words[i], element);
    if (!item) {
      stack_pop_to(records, base);
      return NO_INIT;
    }
    changed |= item != list->words[i];
    stack_push(records, item);
  }
  const Init *const items = stack_pop_to(records, base);
  return changed ? make_list(records, type, items, list->size) : value;
}

// Converts a value that does not have the type already.
__attribute__((noinline)) static Init change_type(Records *records, Init value, InitType from,
                                                  InitType type) {
  // A !cond whose arm is chosen need not go by way of the type that its arms had in common.
  const InitNode *const cond = node_as(records, value, INIT_OPERATION + OP_COND);
  if (cond && cond->words[0] == make_index(true))
    return init_convert(records, cond->words[1], type);
  int64_t number;
  if (type == TYPE_INT)
    return init_integer(records, value, &number) ? make_int(records, number) : NO_INIT;
  if (init_exact_int(records, value, &number))
    return convert_int(records, value, number, type);
  if (from == TYPE_BIT)
    return type == type_bits(records, 1) ? make_bits(records, &value, 1) : NO_INIT;
  const InitNode *const bits = node_as(records, value, INIT_BITS);
  if (bits)
    return type == TYPE_BIT && bits->size == 1 ? bits->words[0] : NO_INIT;
  const InitNode *const list = node_as(records, value, INIT_LIST);
  return list ? convert_list(records, value, list, type) : NO_INIT;
}

static inline bool has_type(Records *records, Init value, InitType type) {
  const InitType from = init_type(records, value);
  return from == type || !from || type_is_a(records, from, type);
}

Init init_convert(Records *records, Init value, InitType type) {
  return has_type(records, value, type)
             ? value
             : change_type(records, value, init_type(records, value), type);
}

__attribute__((noinline)) static Init cast(Records *records, Init value, InitType type) {
  const InitType from = init_type(records, value);
  const Init converted = change_type(records, value, from, type);
  if (converted || !type_converts(records, from, type))
    return converted;
  return operation_node(
      &(InitOperation){records, OP_CAST, type, &value, 1, .at = records->location}, NO_DELAY);
}

Init init_cast(Records *records, Init value, InitType type) {
  return has_type(records, value, type) ? value : cast(records, value, type);
}

Init init_for_field(Records *records, Init value, InitType type) {
  const Init typed = init_cast(records, value, type);
  const InitTypeInfo *const info = type_info(records, type);
  if (!typed || info->kind != TYPE_BITS || node_as(records, typed, INIT_BITS))
    return typed;
  return expand_bits(records, typed, info->width);
}
