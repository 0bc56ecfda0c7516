#include "records/resolve/inherit.h"

#include "records/operators/operators.h"

VarBinding *bind_arguments(Records *records, const TemplateSignature *signature, const Init *words,
                           uint32_t size) {
  assert(size % 2 == 0);
  VarBinding *const bindings =
      arena_alloc(&records->scratch, binding_count(signature) * sizeof *bindings);
  for (uint32_t i = 0; i < signature->count; i++)
    bindings[i] =
        (VarBinding){signature->parameters[i].field.name, signature->parameters[i].default_value};
  for (uint32_t i = 0; i < size; i += 2)
    bindings[argument_position(words[i])].value = words[i + 1];
  bindings[signature->count] = (VarBinding){signature->name_parameter, signature->name_variable};
  return bindings;
}

// Either list may be NO_INIT.
static Init join_checks(Records *records, Init first, Init second) {
  return first && second ? apply_binary(records, OP_LISTCONCAT, NO_INIT_TYPE, first, second)
                         : first | second;
}

// Pushes the slot if the record had it already and its new value is unresolved.
static void merge_field(Records *records, Record *record, const Record *class,
                        uint32_t class_slot) {
  const RecordField field = record_field_at(class, class_slot);
  const int32_t found = record_find_field(record, field.name);
  const uint32_t slot = found == NOT_FOUND
                            ? record_add_field(records, record, field,
                                               record_field_location(records, class, class_slot))
                            : (uint32_t)found;
  const InitType type = record_field_at(record, slot).type;
  const Init value = class->values[class_slot];
  record->values[slot] = type == field.type ? value : init_for_field(records, value, type);
  record->free_vars |= type == field.type ? 0 : free_vars_of(records, record->values[slot]);
  if (!record->values[slot])
    fail(records, NO_LOCATION, "the field '%s' is %s in '%s', but %s in an earlier parent",
         store_text(records, field.name), type_text(records, field.type),
         record_name(records, class), type_text(records, type));
  if (found != NOT_FOUND && is_unresolved(record->values[slot]))
    stack_push(records, slot);
}

// The fields that a resolver visits: those whose slots lie on the stack from `base` on, in order,
// and then all from `first` on.
typedef struct Slots {
  uint32_t base, first;
} Slots;

static void substitute_slots(Resolver *resolver, Record *record, Slots slots);

static int compare_slots(const void *left, const void *right) {
  const uint32_t a = *(const uint32_t *)left;
  const uint32_t b = *(const uint32_t *)right;
  return (a > b) - (a < b);
}

// Returns the fields that the parent's resolver can change: its own, unless others await a visit.
static Slots take_fields(Records *records, Record *record, const Record *parent) {
  const Slots slots = {stack_height(records), record_field_count(record)};
  const bool needs_visit = record->free_vars & NEEDS_VISIT;
  if (record_field_count(record) == 0)
    record_adopt_fields(records, record, parent);
  else
    for (uint32_t slot = 0; slot < record_field_count(parent); slot++)
      merge_field(records, record, parent, slot);
  record->free_vars |= parent->free_vars;
  if (needs_visit) {
    stack_pop_to(records, slots.base);
    return (Slots){slots.base, 0};
  }
  if (stack_height(records) > slots.base)
    qsort(records->stack.items + slots.base, stack_height(records) - slots.base, sizeof(uint32_t),
          compare_slots);
  return slots;
}

void inherit(Records *records, Record *record, const RecordClass *class,
             const VarBinding *bindings) {
  const Record *const parent = &class->record;
  if (record_is_a(record, parent) || record == parent)
    fail(records, NO_LOCATION,
         record == parent ? "'%s' cannot derive from itself"
                          : "'%s' is already among this record's ancestors",
         record_name(records, parent));
  const Slots slots = take_fields(records, record, parent);
  record->assertions = join_checks(records, record->assertions, parent->assertions);
  record->dumps = join_checks(records, record->dumps, parent->dumps);
  record_add_parent(records, record, class);
  Resolver resolver;
  // An instance gives NAME no value.
  const uint32_t count = binding_count(&class->signature) - (record->kind == RECORD_INSTANCE);
  resolver_start(&resolver, records, bindings, count, 1U << class->signature.role);
  substitute_slots(&resolver, record, slots);
}

__attribute__((always_inline)) static inline void
substitute_field(Resolver *resolver, Record *record, uint32_t slot, EvalFrame *frame) {
  Records *const records = resolver->records;
  const RecordField field = record_field_at(record, slot);
  frame->field = field.name;
  const Init value = substitute(resolver, record->values[slot]);
  if (value == record->values[slot])
    return;
  const Init stored = init_for_field(records, value, field.type);
  if (!stored)
    fail_evaluation(records, NO_LOCATION, "the field '%s' is %s, but its value %s is %s",
                    store_text(records, field.name), type_text(records, field.type),
                    init_text(records, value), type_text(records, init_type(records, value)));
  record->values[slot] = stored;
}

static void substitute_fields(Resolver *resolver, Record *record, Slots slots, EvalFrame *frame) {
  const Records *const records = resolver->records;
  const Init *const values = record->values;
  const FreeVars wanted = resolver->free_vars;
  FreeVars left = slots.first ? record->free_vars : 0;
  for (uint32_t at = slots.base; at < stack_height(records); at++) {
    substitute_field(resolver, record, records->stack.items[at], frame);
    left |= free_vars_of(records, values[records->stack.items[at]]);
  }
  for (uint32_t slot = slots.first, count = record_field_count(record); slot < count; slot++) {
    if (!is_unresolved(values[slot]))
      continue;
    if (free_vars_of(records, values[slot]) & wanted)
      substitute_field(resolver, record, slot, frame);
    left |= free_vars_of(records, values[slot]);
  }
  record->free_vars = left;
}

static void substitute_slots(Resolver *resolver, Record *record, Slots slots) {
  assert(!record->is_committed);
  EvalFrame frame;
  frame_push(resolver->records, &frame, record);
  resolver->record = record;
  record->name = substitute(resolver, record->name);
  if (record->free_vars & resolver->free_vars)
    substitute_fields(resolver, record, slots, &frame);
  stack_pop_to(resolver->records, slots.base);
  frame.field = NO_SYMBOL;
  record->assertions = substitute(resolver, record->assertions);
  record->dumps = substitute(resolver, record->dumps);
  frame_pop(resolver->records, &frame);
}

void substitute_record(Resolver *resolver, Record *record) {
  substitute_slots(resolver, record, (Slots){stack_height(resolver->records), 0});
}
