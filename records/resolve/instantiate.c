#include "records/resolve/instantiate.h"

#include "records/resolve/finish.h"
#include "records/resolve/inherit.h"

static Init instantiate(Records *records, const InitNode *instance, Location at) {
  const RecordClass *const class = instance_class(records, instance);
  Record *const record = record_create(records, RECORD_INSTANCE, next_anonymous_text(records), at);
  if (++records->recursion > MAX_RECURSION)
    fail_too_deep(records);
  evaluation_descend(records);
  const VarBinding *const bindings =
      bind_arguments(records, &class->signature, instance->words + 1, instance->size - 1U);
  if (records->journal)
    journal_inherit(records, record, class, bindings, at);
  inherit(records, record, class, bindings);
  const Init def = finish_instance(records, record);
  evaluation_ascend(records);
  records->recursion--;
  return def;
}

Init pop_instance(Records *records, uint32_t base, Location at, Delay delay) {
  const uint32_t size = stack_height(records) - base;
  const Init *const words = stack_pop_to(records, base);
  const InitType type = as_class(records->classes.items[payload_of(words[0])])->type;
  const Init instance =
      node_intern(records, &(NodeKey){INIT_INSTANCE, type, words, size, delay, 0});
  // Equal instances are one def, wherever their arguments were written.
  const Init shared = without_trace(records, instance);
  Unresolved *const unresolved = unresolved_of(records, shared);
  if (unresolved->stamp == INSTANTIATED)
    return unresolved->result;
  if (!unresolved->location || records->trace)
    unresolved->location = at;
  if (delay || has_free_variable(records, instance, NO_SYMBOL) || records->replayed)
    return with_location(records, instance, at);
  unresolved->result = instantiate(records, node_of(records, instance), unresolved->location);
  unresolved->stamp = INSTANTIATED;
  if (records->speculation.is_active)
    VEC_PUSH(&records->speculation.instances, shared);
  return unresolved->result;
}

Init field_of(Records *records, Init owner, Symbol name, InitType type, const Record *reader) {
  const Record *const def = init_record(records, owner);
  if (def && def == reader)
    fail_evaluation(records, NO_LOCATION,
                    "a def cannot read its field '%s' through its own name; write just '%s'",
                    store_text(records, name), store_text(records, name));
  const Init value = def ? record_field(def, name) : NO_INIT;
  if (value && !is_unresolved(value))
    return value;
  const Init words[] = {owner, make_string(name)};
  return node_intern(records, &(NodeKey){.form = INIT_FIELD_OF, type, words, COUNT_OF(words)});
}
