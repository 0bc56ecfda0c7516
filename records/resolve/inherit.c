#include "records/resolve/inherit.h"

#include "records/operators/operators.h"
#include "records/values/convert.h"
#include "records/values/errors/failure.h"

Binding *bind_arguments(Records *records, const Signature *signature, const Init *words,
                        uint32_t size) {
  Binding *const bindings =
      arena_alloc(&records->drafts, binding_count(signature) * sizeof *bindings);
  for (uint32_t i = 0; i < signature->count; i++)
    bindings[i] = (Binding){signature->parameters[i].field.name, signature->parameters[i].fallback};
  for (uint32_t i = 0; i < size; i += 2)
    bindings[argument_position(words[i])].value = words[i + 1];
  bindings[signature->count] = (Binding){signature->name_parameter, signature->name_variable};
  return bindings;
}

// Either list may be NO_INIT.
static Init join_checks(Records *records, Init first, Init second) {
  return first && second ? apply_binary(records, OP_LISTCONCAT, NO_TYPE, first, second)
                         : first | second;
}

// Pushes the slot if the draft had it already and its new value is unresolved.
static void merge_field(Records *records, Record *draft, const Record *class, uint32_t class_slot) {
  const Field field = field_at(class, class_slot);
  const int32_t found = roster_find(draft->fields, field.name);
  const uint32_t slot =
      found == NOT_LISTED
          ? draft_add_field(records, draft, field, field_location(records, class, class_slot))
          : (uint32_t)found;
  const Type type = field_at(draft, slot).type;
  const Init value = class->values[class_slot];
  draft->values[slot] = type == field.type ? value : init_for_field(records, value, type);
  draft->mentions |= type == field.type ? 0 : mentions_of(records, draft->values[slot]);
  if (!draft->values[slot])
    fail(records, NO_LOCATION, "the field '%s' is %s in '%s', but %s in an earlier parent",
         text_of(records, field.name), type_text(records, field.type), record_name(records, class),
         type_text(records, type));
  if (found != NOT_LISTED && is_open(draft->values[slot]))
    stack_push(records, slot);
}

// The fields that a pass visits: those whose slots lie on the stack from `base` on, in order, and
// then all from `first` on.
typedef struct Slots {
  uint32_t base, first;
} Slots;

static void substitute_slots(Pass *pass, Record *draft, Slots slots);

static int compare_slots(const void *left, const void *right) {
  const uint32_t a = *(const uint32_t *)left;
  const uint32_t b = *(const uint32_t *)right;
  return (a > b) - (a < b);
}

// Returns the fields that the parent's pass can change: its own, unless others await any pass.
static Slots take_fields(Records *records, Record *draft, const Record *parent) {
  const Slots slots = {stack_height(records), field_count(draft)};
  const bool awaits_pass = draft->mentions & MENTIONS_ANY_PASS;
  if (field_count(draft) == 0)
    draft_adopt_fields(records, draft, parent);
  else
    for (uint32_t slot = 0; slot < field_count(parent); slot++)
      merge_field(records, draft, parent, slot);
  draft->mentions |= parent->mentions;
  if (awaits_pass) {
    stack_pop_to(records, slots.base);
    return (Slots){slots.base, 0};
  }
  if (stack_height(records) > slots.base)
    qsort(records->stack.items + slots.base, stack_height(records) - slots.base, sizeof(uint32_t),
          compare_slots);
  return slots;
}

void inherit(Records *records, Record *draft, const Class *class, const Binding *bindings) {
  const Record *const parent = &class->record;
  if (record_is_a(draft, parent) || draft == parent)
    fail(records, NO_LOCATION,
         draft == parent ? "'%s' cannot derive from itself"
                         : "'%s' is already among this record's ancestors",
         record_name(records, parent));
  const Slots slots = take_fields(records, draft, parent);
  draft->assertions = join_checks(records, draft->assertions, parent->assertions);
  draft->dumps = join_checks(records, draft->dumps, parent->dumps);
  draft_add_parent(records, draft, class);
  Pass pass;
  // An instance gives NAME no value.
  const uint32_t count = binding_count(&class->signature) - (draft->kind == RECORD_INSTANCE);
  pass_start(&pass, records, bindings, count, 1U << class->signature.role);
  substitute_slots(&pass, draft, slots);
}

__attribute__((always_inline)) static inline void
substitute_field(Pass *pass, Record *draft, uint32_t slot, Activity *activity) {
  Records *const records = pass->records;
  const Field field = field_at(draft, slot);
  activity->field = field.name;
  const Init value = substitute(pass, draft->values[slot]);
  if (value == draft->values[slot])
    return;
  const Init stored = init_for_field(records, value, field.type);
  if (!stored)
    fail_evaluation(records, NO_LOCATION, "the field '%s' is %s, but its value %s is %s",
                    text_of(records, field.name), type_text(records, field.type),
                    init_text(records, value), type_text(records, init_type(records, value)));
  draft->values[slot] = stored;
}

static void substitute_fields(Pass *pass, Record *draft, Slots slots, Activity *activity) {
  const Records *const records = pass->records;
  const Init *const values = draft->values;
  const Mentions wanted = pass->mentions;
  Mentions left = slots.first ? draft->mentions : 0;
  for (uint32_t at = slots.base; at < stack_height(records); at++) {
    substitute_field(pass, draft, records->stack.items[at], activity);
    left |= mentions_of(records, values[records->stack.items[at]]);
  }
  for (uint32_t slot = slots.first, count = field_count(draft); slot < count; slot++) {
    if (!is_open(values[slot]))
      continue;
    if (mentions_of(records, values[slot]) & wanted)
      substitute_field(pass, draft, slot, activity);
    left |= mentions_of(records, values[slot]);
  }
  draft->mentions = left;
}

static void substitute_slots(Pass *pass, Record *draft, Slots slots) {
  Activity activity;
  activity_begin(pass->records, &activity, draft);
  pass->record = draft;
  draft->name = substitute(pass, draft->name);
  if (draft->mentions & pass->mentions)
    substitute_fields(pass, draft, slots, &activity);
  stack_pop_to(pass->records, slots.base);
  activity.field = NO_SYMBOL;
  draft->assertions = substitute(pass, draft->assertions);
  draft->dumps = substitute(pass, draft->dumps);
  activity_end(pass->records, &activity);
}

void substitute_record(Pass *pass, Record *draft) {
  substitute_slots(pass, draft, (Slots){stack_height(pass->records), 0});
}
