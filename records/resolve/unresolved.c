#include "records/resolve/unresolved.h"

#include "records/operators/operators.h"
#include "records/resolve/resolver.h"

// An encoding may keep references to the bits of the def's own fields.
static bool is_bit_of_field(const Records *records, const Record *def, Init bit) {
  BitReference part;
  return init_bit_of(records, bit, &part) ? record_field(def, init_variable(records, part.whole))
                                          : init_variable(records, bit);
}

// The part of a field's value that should not be unresolved, or NO_INIT.
static Init offending_part(const Records *records, const Record *def, Init value) {
  const InitNode *const bits = node_as(records, value, INIT_BITS);
  if (!bits)
    return value;
  for (uint32_t i = 0; i < bits->size; i++)
    if (is_unresolved(bits->words[i]) && !is_bit_of_field(records, def, bits->words[i]))
      return bits->words[i];
  return NO_INIT;
}

// The first unresolved part with no unresolved operand: the one that holds up the rest.
static Init first_cause(const Records *records, Init value) {
  const InitNode *const node = node_of(records, value);
  if (node->form == INIT_BIT_OF && node_as(records, node->words[0], INIT_VARIABLE))
    return value;
  for (uint32_t i = 0; i < operand_count(node->form, node->size) - has_body(node); i++)
    if (is_unresolved(node->words[i]))
      return first_cause(records, node->words[i]);
  return value;
}

static const char *state_of_field(Records *records, Symbol name, Init value) {
  if (!value)
    return "has no value here";
  if (value == UNSET)
    return "is unset (?)";
  if (!init_is_complete(records, value))
    return "has unset bits (?)";
  return has_free_variable(records, value, name) ? "depends on itself" : "has no value either";
}

static const char *explain_variable(Records *records, const Record *def, Init variable) {
  const Symbol name = init_string(node_of(records, variable)->words[0]);
  return arena_format(&records->session->arena, "it needs '%s', which %s",
                      store_text(records, name),
                      state_of_field(records, name, record_field(def, name)));
}

// The bit that a reference to a bit of a field stands for, or NO_INIT for anything else.
static Init referent(const Records *records, const Record *def, Init bit) {
  BitReference part;
  if (!init_bit_of(records, bit, &part))
    return NO_INIT;
  const InitList bits = init_items(records, record_field(def, init_variable(records, part.whole)));
  return part.position < bits.count ? bits.items[part.position] : NO_INIT;
}

// A bit that ends up unset stays a reference, so the references are followed to their end.
static const char *explain_bit(Records *records, const Record *def, Init first) {
  Init bit = first;
  for (uint32_t hops = 0; hops < MAX_DEPTH && is_unresolved(referent(records, def, bit)); hops++)
    bit = referent(records, def, bit);
  const Init end = referent(records, def, bit);
  if (!end)
    return explain_variable(records, def, node_of(records, first)->words[0]);
  return arena_format(&records->session->arena, "it needs %s, which %s", init_text(records, bit),
                      end == UNSET ? "is unset (?)" : "depends on itself");
}

static bool has_unset_operand(Records *records, const InitNode *node) {
  for (uint32_t i = 0; i < node->size; i++)
    if (node_as(records, node->words[i], INIT_BITS) && !init_is_complete(records, node->words[i]))
      return true;
  return false;
}

static const char *explain(Records *records, const Record *def, Init cause) {
  Arena *const arena = &records->session->arena;
  const InitNode *const node = node_of(records, cause);
  const char *const first = init_text(records, node->words[0]);
  if (node->form == INIT_VARIABLE)
    return explain_variable(records, def, cause);
  if (node->form == INIT_BIT_OF)
    return explain_bit(records, def, cause);
  if (has_unset_operand(records, node))
    return arena_format(arena, "%s needs bits that are unset (?)", init_text(records, cause));
  if (node->form == INIT_FIELD_OF)
    return arena_format(arena, "the field '%s' of %s has no value either",
                        store_text(records, init_string(node->words[1])), first);
  if (node->form == INIT_OPERATION + OP_CAST)
    return arena_format(arena, "%s does not fit the type %s", first,
                        type_text(records, node->type));
  if (node->form == INIT_OPERATION + OP_ITEM || node->form == INIT_OPERATION + OP_SLICE)
    return arena_format(arena, "%s is out of range for a list of %u",
                        init_text(records, node->words[1]),
                        init_items(records, node->words[0]).count);
  return arena_format(arena, "%s cannot be evaluated", init_text(records, cause));
}

static _Noreturn void refuse(Records *records, const Record *def, RecordField field, Init part) {
  const Init cause = first_cause(records, part);
  const Location written = unresolved_of(records, cause)->location;
  need_trace(records);
  const char *const message = arena_format(
      &records->session->arena, "the field '%s' of '%s' has no value: %s",
      store_text(records, field.name), record_name(records, def), explain(records, def, cause));
  if (written)
    fail_with_note(records, written, "that comes from here", range_at(def->location), "%s",
                   message);
  fail(records, def->location, "%s", message);
}

void refuse_unresolved_fields(Records *records, const Record *def) {
  for (uint32_t slot = 0, count = def->free_vars ? record_field_count(def) : 0; slot < count;
       slot++) {
    if (!is_unresolved(def->values[slot]) || record_field_at(def, slot).may_stay_unresolved)
      continue;
    const Init part = offending_part(records, def, def->values[slot]);
    if (part)
      refuse(records, def, record_field_at(def, slot), part);
  }
}
