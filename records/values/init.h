// Making values and looking into them. Constructors take their words by pointer and push nothing,
// so the words may lie on the store's stack.
#ifndef DAGFOLD_RECORDS_VALUES_INIT_H
#define DAGFOLD_RECORDS_VALUES_INIT_H

#include "records/values/store.h"

static inline const InitTypeInfo *type_info(const Records *records, InitType type) {
  assert(type < records->types.infos.count);
  return &records->types.infos.items[type];
}

static inline InitTypeKind type_kind(const Records *records, InitType type) {
  return type_info(records, type)->kind;
}

static inline bool type_is_integral(const Records *records, InitType type) {
  return type == TYPE_BIT || type == TYPE_INT || type_kind(records, type) == TYPE_BITS;
}

// NO_INIT_TYPE if the type is no list.
static inline InitType type_element(const Records *records, InitType type) {
  return type_kind(records, type) == TYPE_LIST ? type_info(records, type)->element : NO_INIT_TYPE;
}

static inline uint32_t *address_of(const Records *records, Init value) {
  assert(is_node(value) && payload_of(value) < records->inits.end);
  const uint32_t offset = payload_of(value);
  return records->inits.chunks[offset >> CHUNK_BITS] + (offset & (CHUNK_WORDS - 1));
}

static inline const InitNode *node_of(const Records *records, Init value) {
  return (const InitNode *)address_of(records, value);
}

static inline Unresolved *unresolved_of(const Records *records, Init value) {
  assert(is_unresolved(value));
  return (Unresolved *)address_of(records, value) - 1;
}

static inline FreeVars free_vars_of(const Records *records, Init value) {
  return is_unresolved(value) ? unresolved_of(records, value)->free_vars : 0;
}

// The value's node if it has that form, or else null.
static inline const InitNode *node_as(const Records *records, Init value, uint32_t form) {
  return is_node(value) && node_of(records, value)->form == form ? node_of(records, value) : NULL;
}

static inline bool is_string(Init value) {
  return tag_of(value) == TAG_STRING || tag_of(value) == TAG_CODE;
}

static inline Init make_bit(bool bit) { return bit ? BIT_ONE : BIT_ZERO; }
static inline Init make_string(Symbol text) { return tagged(TAG_STRING, text); }
static inline Init make_code(Symbol text) { return tagged(TAG_CODE, text); }
static inline Init make_def(const Record *record) { return tagged(TAG_DEF, record->id); }
// For the small numbers inside nodes; payload_of reads them back.
static inline Init make_index(uint32_t index) { return tagged(TAG_INT, index); }

Init make_int(Records *records, int64_t number);
// Takes the string from the store's `text`, and empties that.
Init make_built_string(Records *records, bool is_code);
Init make_bits(Records *records, const Init *bits, uint32_t count);
Init make_list(Records *records, InitType type, const Init *items, uint32_t count);
// These take what was pushed since the stack had that height.
Init pop_bits(Records *records, uint32_t base);
Init pop_list(Records *records, InitType type, uint32_t base);
Init pop_dag(Records *records, uint32_t base);

// `role` is the number of the bit of FreeVars that the variable sets.
Init make_variable(Records *records, Symbol name, InitType type, uint32_t role);
// Its position among the parameters is also that of its binding.
Init make_parameter(Records *records, RecordField field, uint32_t role, uint32_t position);

enum { ROLE_BITS = 5 };

// NOT_FOUND for any other variable.
static inline int32_t parameter_position(const InitNode *variable) {
  assert(variable->form == INIT_VARIABLE);
  return (int32_t)(payload_of(variable->words[1]) >> ROLE_BITS) - 1;
}

uint32_t local_role(Symbol name);
Init make_field_reference(Records *records, RecordField field);

// Advances the one counter of anonymous names, and returns the name as a string.
Init next_anonymous_text(Records *records);
// The same, as a value that becomes a string in the final resolution, when the name is sure to be
// free.
Init make_anonymous_name(Records *records);
// The text of a string or of an anonymous name, or else NO_SYMBOL.
Symbol name_text(const Records *records, Init name);

// Refuses a list or a dag of that many items before it is built.
void check_item_count(Records *records, uint64_t count);

// Whether the value is an int as it stands, with no conversion.
static inline bool init_exact_int(const Records *records, Init value, int64_t *number) {
  if (tag_of(value) == TAG_INT) {
    *number = (int32_t)value >> TAG_BITS;
    return true;
  }
  const InitNode *const large =
      tag_of(value) == TAG_RESOLVED ? node_as(records, value, INIT_INT) : NULL;
  if (!large)
    return false;
  *number = (int64_t)key_pair(large->words[1], large->words[0]);
  return true;
}

// Past its width, a bits value is zero.
static inline Init bits_item(const InitNode *bits, uint32_t position) {
  assert(bits->form == INIT_BITS);
  return position < bits->size ? bits->words[position] : BIT_ZERO;
}

// One bit of a value of integral type. `?` returns `?`.
Init init_bit(Records *records, Init value, uint32_t position);
// Whether there is no `?` in it, at the top or in its bits or items.
bool init_is_complete(Records *records, Init value);

// An argument of an instance is a key, then a value. The key tells A<1> from A<x = 1>, as
// llvm-tblgen does.
static inline Init argument_key(uint32_t position, bool is_named) {
  return make_index(position << 1 | is_named);
}
static inline uint32_t argument_position(Init key) { return payload_of(key) >> 1; }
static inline bool argument_is_named(Init key) { return payload_of(key) & 1; }

static inline const RecordClass *instance_class(const Records *records, const InitNode *instance) {
  assert(instance->form == INIT_INSTANCE);
  return as_class(records->classes.items[payload_of(instance->words[0])]);
}

typedef struct VarBinding {
  Symbol name;
  Init value; // may hold other bound variables, and is worked out when first used
} VarBinding;

// The bits of FreeVars that may stand for a variable with this unqualified name.
FreeVars free_vars_for_name(const Records *records, Symbol name);

#endif
