// Looking into values, as records.h offers it.
#include "records/values/init.h"

InitType init_type(const Records *records, Init value) {
  if (is_node(value))
    return node_of(records, value)->type;
  if (tag_of(value) == TAG_DEF)
    return records->def_types.items[payload_of(value)];
  if (tag_of(value) == TAG_CONSTANT)
    return value > UNSET ? TYPE_BIT : NO_INIT_TYPE;
  return tag_of(value) == TAG_INT ? TYPE_INT : TYPE_STRING;
}

bool init_is_resolved(Init value) { return !is_unresolved(value); }

bool init_is_code(Init value) { return tag_of(value) == TAG_CODE; }

InitKind init_kind(const Records *records, Init value) {
  static const InitKind by_tag[] = {[TAG_INT] = INIT_INT,
                                    [TAG_STRING] = INIT_STRING,
                                    [TAG_CODE] = INIT_STRING,
                                    [TAG_DEF] = INIT_DEF,
                                    [TAG_MARK] = INIT_UNSET};
  if (!is_node(value))
    return value == BIT_ZERO || value == BIT_ONE ? INIT_BIT : by_tag[tag_of(value)];
  const uint32_t form = node_of(records, value)->form;
  return form < INIT_OPERATION ? form : INIT_OPERATION;
}

static bool bits_to_integer(const InitNode *bits, int64_t *integer) {
  uint64_t sum = 0;
  for (uint32_t i = 0; i < bits->size; i++) {
    if (bits->words[i] != BIT_ZERO && bits->words[i] != BIT_ONE)
      return false;
    sum |= (uint64_t)(bits->words[i] == BIT_ONE && i < 64) << i % 64;
  }
  *integer = (int64_t)sum;
  return true;
}

bool init_integer(const Records *records, Init value, int64_t *integer) {
  if (value == BIT_ZERO || value == BIT_ONE) {
    *integer = value == BIT_ONE;
    return true;
  }
  if (tag_of(value) == TAG_RESOLVED && node_of(records, value)->form == INIT_BITS)
    return bits_to_integer(node_of(records, value), integer);
  return init_exact_int(records, value, integer);
}

Symbol init_string(Init value) { return is_string(value) ? payload_of(value) : NO_SYMBOL; }

const Record *init_record(const Records *records, Init value) {
  return tag_of(value) == TAG_DEF ? records->defs.items[payload_of(value)] : NULL;
}

InitList init_items(const Records *records, Init value) {
  const InitNode *const node = is_node(value) ? node_of(records, value) : NULL;
  const bool has_items = node && (node->form == INIT_LIST || node->form == INIT_BITS);
  return has_items ? (InitList){node->words, node->size} : (InitList){0};
}

bool init_dag(const Records *records, Init value, Dag *dag) {
  const InitNode *const node = node_as(records, value, INIT_DAG);
  if (!node)
    return false;
  const Symbol *const names = node->words + node->size / 2;
  *dag = (Dag){node->words[0], names[0], node->size / 2 - 1U, node->words + 1, names + 1};
  return true;
}

Symbol init_variable(const Records *records, Init value) {
  const InitNode *const node = node_as(records, value, INIT_VARIABLE);
  return node ? init_string(node->words[0]) : NO_SYMBOL;
}

Symbol init_anonymous_name(const Records *records, Init value) {
  const InitNode *const node = node_as(records, value, INIT_ANONYMOUS_NAME);
  return node ? init_string(node->words[0]) : NO_SYMBOL;
}

bool init_bit_of(const Records *records, Init value, BitReference *bit) {
  const InitNode *const node = node_as(records, value, INIT_BIT_OF);
  if (node)
    *bit = (BitReference){node->words[0], payload_of(node->words[1])};
  return node;
}

bool init_field_of(const Records *records, Init value, FieldAccess *access) {
  const InitNode *const node = node_as(records, value, INIT_FIELD_OF);
  if (node)
    *access = (FieldAccess){node->words[0], init_string(node->words[1])};
  return node;
}

bool init_instance(const Records *records, Init value, ClassInstance *instance) {
  const InitNode *const node = node_as(records, value, INIT_INSTANCE);
  if (node)
    *instance = (ClassInstance){&instance_class(records, node)->record, node->size / 2U};
  return node;
}

InstanceArgument init_argument(const Records *records, Init instance, uint32_t index) {
  const InitNode *const node = node_as(records, instance, INIT_INSTANCE);
  assert(node && index < node->size / 2U);
  const Init key = node->words[1 + 2 * index];
  return (InstanceArgument){argument_position(key), argument_is_named(key),
                            node->words[2 + 2 * index]};
}
