#include "records/values/types.h"

#include "records/values/errors/failure.h"
#include "records/values/init.h"
#include "support/containers/hash.h"
#include "support/containers/sort.h"

static InitType add_type(Records *records, InitTypeInfo info) {
  if (records->types.infos.count == MAX_INIT_TYPES)
    fail_fatally(records, "there are more types than the limit of 1048576");
  VEC_PUSH(&records->types.infos, info);
  return records->types.infos.count - 1;
}

void types_start(Records *records) {
  for (InitTypeKind kind = NO_INIT_TYPE; kind < TYPE_BITS; kind++)
    add_type(records, (InitTypeInfo){.kind = kind});
}

void types_free(InitTypes *types) {
  VEC_FREE(&types->infos);
  VEC_FREE(&types->bits);
  hash_index_free(&types->records);
}

InitType type_bits(Records *records, uint32_t width) {
  InitTypes *const types = &records->types;
  if (width > MAX_BITS)
    fail_evaluation(records, NO_LOCATION, "a value has more bits than the limit of %d", MAX_BITS);
  if (!VEC_GET(&types->bits, width))
    VEC_SET(&types->bits, width,
            add_type(records, (InitTypeInfo){.kind = TYPE_BITS, .width = width}));
  return types->bits.items[width];
}

InitType type_list(Records *records, InitType element) {
  const InitTypeInfo info = *type_info(records, element);
  if (info.list)
    return info.list;
  if (info.height >= MAX_HEIGHT)
    fail_evaluation(records, NO_LOCATION, "a type nests deeper than the limit of %d", MAX_HEIGHT);
  const InitType list = add_type(
      records, (InitTypeInfo){.kind = TYPE_LIST, .element = element, .height = info.height + 1});
  records->types.infos.items[element].list = list;
  return list;
}

static int compare_class_names(const void *context, uint32_t left, uint32_t right) {
  const Records *const records = context;
  return symbol_compare(records->symbols, record_symbol(records->classes.items[left]),
                        record_symbol(records->classes.items[right]));
}

InitType type_record(Records *records, uint32_t *classes, uint32_t count) {
  sort_ids(classes, count, compare_class_names, records);
  HashIndex *const index = &records->types.records;
  const size_t size = count * sizeof *classes;
  HashProbe probe = hash_index_probe(index, hash_bytes(classes, size));
  for (InitType known; (known = hash_index_next(index, &probe));) {
    const InitTypeInfo *const info = type_info(records, known);
    if (info->class_count == count && (!count || memcmp(info->classes, classes, size) == 0))
      return known;
  }
  const InitType type =
      add_type(records, (InitTypeInfo){.kind = TYPE_RECORD,
                                       .class_count = count,
                                       .classes = arena_copy(&records->arena, classes, size)});
  hash_index_insert(index, &probe, type);
  return type;
}

static bool derives_from(const Records *records, const InitTypeInfo *type, uint32_t class_id) {
  for (uint32_t i = 0; i < type->class_count; i++)
    if (class_is_a(records, type->classes[i], class_id))
      return true;
  return false;
}

bool type_is_a(Records *records, InitType from, InitType to) {
  InitTypeInfo *const source = &records->types.infos.items[from];
  if (from == to || (to && source->supertype == to))
    return true;
  const InitTypeInfo *const target = type_info(records, to);
  if (source->kind != target->kind || source->kind < TYPE_LIST)
    return false;
  if (source->kind == TYPE_LIST)
    return type_is_a(records, source->element, target->element);
  for (uint32_t i = 0; i < target->class_count; i++)
    if (!derives_from(records, source, target->classes[i]))
      return false;
  source->supertype = to;
  return true;
}

bool type_converts(Records *records, InitType from, InitType to) {
  const InitTypeInfo *const source = type_info(records, from);
  const InitTypeInfo *const target = type_info(records, to);
  if (source->kind == TYPE_LIST && target->kind == TYPE_LIST)
    return type_converts(records, source->element, target->element);
  if (from == TYPE_INT || to == TYPE_INT)
    return type_is_integral(records, from) && type_is_integral(records, to);
  if (from == TYPE_BIT && target->kind == TYPE_BITS)
    return target->width == 1;
  if (to == TYPE_BIT && source->kind == TYPE_BITS)
    return source->width == 1;
  return type_is_a(records, from, to);
}

// The nearest ancestors of the first type that the second has too.
static InitType common_ancestors(Records *records, InitTypeInfo first, InitTypeInfo second) {
  const uint32_t base = stack_height(records);
  uint32_t found = base; // the stack holds those found, then those still to try
  stack_push_all(records, first.classes, first.class_count);
  while (stack_height(records) > found) {
    const uint32_t class_id = VEC_LAST(&records->stack);
    if (derives_from(records, &second, class_id)) {
      VEC_LAST(&records->stack) = records->stack.items[found];
      records->stack.items[found++] = class_id;
    } else {
      records->stack.count--;
      record_push_parents(records, records->classes.items[class_id]);
    }
  }
  return type_record(records, stack_pop_to(records, base), found - base);
}

InitType type_common(Records *records, InitType first, InitType second) {
  if (first == second)
    return first;
  const InitTypeInfo a = *type_info(records, first);
  const InitTypeInfo b = *type_info(records, second);
  if (a.kind == TYPE_RECORD && b.kind == TYPE_RECORD)
    return common_ancestors(records, a, b);
  if (type_converts(records, first, second))
    return second;
  if (type_converts(records, second, first))
    return first;
  if (a.kind != TYPE_LIST || b.kind != TYPE_LIST)
    return NO_INIT_TYPE;
  const InitType element = type_common(records, a.element, b.element);
  return element ? type_list(records, element) : NO_INIT_TYPE;
}

InitType type_of_field(const Records *records, InitType type, Symbol field) {
  const InitTypeInfo *const info = type_info(records, type);
  for (uint32_t i = 0; info->kind == TYPE_RECORD && i < info->class_count; i++) {
    const Record *const class = records->classes.items[info->classes[i]];
    const int32_t slot = record_find_field(class, field);
    if (slot != NOT_FOUND)
      return record_field_at(class, (uint32_t)slot).type;
  }
  return NO_INIT_TYPE;
}

InitTypeParts type_parts(const Records *records, InitType type) {
  const InitTypeInfo *const info = type_info(records, type);
  return (InitTypeParts){info->kind, info->kind == TYPE_BITS ? info->width : 0,
                         type_element(records, type), info->classes,
                         info->kind == TYPE_RECORD ? info->class_count : 0};
}

static void print_classes(const Records *records, const InitTypeInfo *info, Buffer *out) {
  buffer_text(out, info->class_count == 1 ? "" : "{");
  for (uint32_t i = 0; i < info->class_count; i++) {
    buffer_text(out, i ? ", " : "");
    buffer_text(out, record_name(records, records->classes.items[info->classes[i]]));
  }
  buffer_text(out, info->class_count == 1 ? "" : "}");
}

void type_print(const Records *records, InitType type, Buffer *out) {
  static const char *const names[] = {"?", "bit", "int", "string", "dag", "bits<", "list<", ""};
  const InitTypeInfo *const info = type_info(records, type);
  buffer_text(out, names[info->kind]);
  if (info->kind == TYPE_RECORD)
    print_classes(records, info, out);
  else if (info->kind == TYPE_BITS)
    buffer_int(out, info->width);
  else if (info->kind == TYPE_LIST)
    type_print(records, info->element, out);
  if (info->kind == TYPE_BITS || info->kind == TYPE_LIST)
    buffer_char(out, '>');
}

const char *type_text(const Records *records, InitType type) {
  Buffer out = {0};
  type_print(records, type, &out);
  const char *const text = arena_text(&records->session->arena, out.data, out.length);
  buffer_free(&out);
  return text;
}
