#include "records/unresolved.h"

#include "records/failure.h"
#include "records/operators.h"

// An encoding may keep references to the bits of the def's own fields.
static bool is_bit_of_field(const Records *records, const Record *def, Init bit) {
  const Node *const part = node_as(records, bit, INIT_BIT_OF);
  const Node *const whole = node_as(records, part ? part->words[0] : bit, INIT_VARIABLE);
  return whole && (!part || record_field(def, init_string(whole->words[0])));
}

// The part of a field's value that should not be open, or NO_INIT.
static Init offending_part(const Records *records, const Record *def, Init value) {
  const Node *const bits = node_as(records, value, INIT_BITS);
  if (!bits)
    return value;
  for (uint32_t i = 0; i < bits->size; i++)
    if (is_open(bits->words[i]) && !is_bit_of_field(records, def, bits->words[i]))
      return bits->words[i];
  return NO_INIT;
}

// The first open part with no open operand: the one that holds up the rest.
static Init first_cause(const Records *records, Init value) {
  const Node *const node = node_of(records, value);
  const bool is_call = node->form >= INIT_OPERATION && node->size <= MAX_OPERANDS;
  for (uint32_t i = 0; i < operand_count(node->form, node->size); i++) {
    const bool is_body = is_call && operators[opcode_of(node)].takes[i] >= TAKES_BODY;
    if (is_open(node->words[i]) && !is_body)
      return first_cause(records, node->words[i]);
  }
  return value;
}

static const char *explain_variable(Records *records, const Record *def, Symbol name) {
  const Init value = record_field(def, name);
  return arena_format(&records->session->arena, "it needs '%s', which %s", text_of(records, name),
                      !value           ? "has no value here"
                      : value == UNSET ? "is unset (?)"
                                       : "depends on itself");
}

static const char *explain(Records *records, const Record *def, Init cause) {
  Arena *const arena = &records->session->arena;
  const Node *const node = node_of(records, cause);
  const char *const first = init_text(records, node->words[0]);
  if (node->form == INIT_VARIABLE)
    return explain_variable(records, def, init_string(node->words[0]));
  if (node->form == INIT_FIELD_OF)
    return arena_format(arena, "the field '%s' of %s has no value either",
                        text_of(records, init_string(node->words[1])), first);
  if (node->form == INIT_OPERATION + OP_CAST)
    return arena_format(arena, "%s does not fit the type %s", first,
                        type_text(records, node->type));
  if (node->form == INIT_OPERATION + OP_ITEM || node->form == INIT_OPERATION + OP_SLICE)
    return arena_format(arena, "%s is out of range for a list of %u",
                        init_text(records, node->words[1]),
                        init_items(records, node->words[0]).count);
  return arena_format(arena, "%s cannot be evaluated", init_text(records, cause));
}

static _Noreturn void refuse(Records *records, const Record *def, Field field, Init part) {
  const Init cause = first_cause(records, part);
  const Location written = openness_of(records, cause)->location;
  const char *const message = arena_format(
      &records->session->arena, "the field '%s' of '%s' has no value: %s",
      text_of(records, field.name), record_name(records, def), explain(records, def, cause));
  if (written)
    fail_with_note(records, written, "that comes from here", def->location, "%s", message);
  fail(records, def->location, "%s", message);
}

void refuse_unresolved_fields(Records *records, const Record *def) {
  for (uint32_t slot = 0, count = def->mentions ? field_count(def) : 0; slot < count; slot++) {
    if (!is_open(def->values[slot]) || field_at(def, slot).may_stay_open)
      continue;
    const Init part = offending_part(records, def, def->values[slot]);
    if (part)
      refuse(records, def, field_at(def, slot), part);
  }
}
