// Operators that ask about types, or look records up by name.
#include "records/operators/folds.h"
#include "support/containers/sort.h"

static InitType tested_type(const InitOperation *operation) {
  return payload_of(operation->operands[operation->count - 1]);
}

// A record can name itself, but only once it is complete and so has its type.
static Init look_up(const InitOperation *operation, Symbol name) {
  Records *const records = operation->records;
  const Init def = def_named(records, name);
  if (is_broken_def(records, def))
    fail_quietly(records);
  if (def)
    return def;
  records->absences++;
  const Record *const self = operation->is_final ? operation->record : NULL;
  if (self && name_text(records, self->name) == name)
    return make_def(self);
  if (operation->is_final)
    fail_if_poisoned(records, NAME_OF_DEF, name);
  return NO_INIT;
}

static Init cast_name(const InitOperation *operation, Symbol name) {
  Records *const records = operation->records;
  const Init def = look_up(operation, name);
  if (!def && !operation->is_final)
    return NO_INIT;
  if (!def) {
    SpellChecker checker = spell_checker_for(store_text(records, name));
    // A search of all defs is too slow for an error that will not be shown.
    if (!records->speculation.is_active && !int_map_get(&records->reported, operation->at))
      consider_defs(records, &checker);
    fail_evaluation(records, operation->at, "!cast finds no def named '%s'%s", checker.typed,
                    hint_of(records, &checker));
  }
  if (!type_is_a(records, init_type(records, def), operation->type))
    fail_evaluation(records, operation->at, "!cast wants a record of type %s, but '%s' is %s",
                    type_text(records, operation->type), store_text(records, name),
                    type_text(records, init_type(records, def)));
  return def;
}

Init fold_cast(const InitOperation *operation) {
  Records *const records = operation->records;
  const Init value = operation->operands[0];
  int64_t number;
  if (operation->type == TYPE_STRING && tag_of(value) == TAG_DEF)
    return make_string(name_text(records, init_record(records, value)->name));
  if (operation->type == TYPE_STRING && init_integer(records, value, &number)) {
    buffer_int(&records->text, number);
    return make_built_string(records, false);
  }
  if (is_string(value) && type_kind(records, operation->type) == TYPE_RECORD)
    return cast_name(operation, init_string(value));
  return init_convert(records, value, operation->type);
}

Init fold_isa(const InitOperation *operation) {
  Records *const records = operation->records;
  const Init value = operation->operands[0];
  const InitType tested = tested_type(operation);
  if (value == UNSET)
    return NO_INIT;
  if (type_converts(records, init_type(records, value), tested))
    return make_index(true);
  // An unresolved value may yet turn out to be a record of any class.
  return is_unresolved(value) && type_kind(records, tested) == TYPE_RECORD ? NO_INIT
                                                                           : make_index(false);
}

// A replay must not see what was made after its def.
static bool is_later(const Records *records, Init def) {
  return records->replayed && payload_of(def) > records->replayed->id;
}

Init fold_exists(const InitOperation *operation) {
  const Symbol name = init_string(operation->operands[0]);
  Records *const records = operation->records;
  const Init def = name ? look_up(operation, name) : NO_INIT;
  if (def && !is_later(records, def))
    return make_index(type_is_a(records, init_type(records, def), tested_type(operation)));
  return name && operation->is_final ? make_index(false) : NO_INIT;
}

Init fold_initialized(const InitOperation *operation) {
  const Init value = operation->operands[0];
  return is_unresolved(value) ? NO_INIT : make_index(value != UNSET);
}

void complete_instances(Records *records, Init *operands, uint32_t count) {
  operands[count] = make_string(symbol_of(records->symbols, ".*"));
}

static int compare_def_names(const void *context, Init left, Init right) {
  const Records *const records = context;
  return symbol_compare_numeric(records->symbols, record_symbol(init_record(records, left)),
                                record_symbol(init_record(records, right)));
}

// Queries come in runs for one class, so each looks only at the defs made since the last.
static const InstancesCache *collect_instances(Records *records, InitType type) {
  InstancesCache *const instances = &records->fold_cache->instances;
  if (instances->type != type)
    instances->defs.count = instances->seen = 0;
  instances->type = type;
  spend(records, records->defs.count - instances->seen);
  InitType refused = NO_INIT_TYPE; // defs come in runs of one type
  for (; instances->seen < records->defs.count; instances->seen++) {
    const Init def = tagged(TAG_DEF, instances->seen);
    const InitType own = init_type(records, def);
    if (own != refused && type_is_a(records, own, type))
      VEC_PUSH(&instances->defs, def);
    else
      refused = own;
  }
  spend(records, instances->defs.count);
  return instances;
}

Init fold_instances(const InitOperation *operation) {
  Records *const records = operation->records;
  records->absences++;
  if (!is_string(operation->operands[0]) || (operation->record && !operation->is_final))
    return NO_INIT;
  const InstancesCache *const instances = collect_instances(records, tested_type(operation));
  use_regex(operation, init_string(operation->operands[0]));
  const uint32_t base = stack_height(records);
  VEC_EACH (def, &instances->defs) {
    const Record *const record = init_record(records, *def);
    const Symbol name = record_symbol(record);
    if (regex_finds(records, name) && def_named(records, name) == *def &&
        record != records->replayed && !is_later(records, *def))
      stack_push(records, *def);
  }
  sort_ids(records->stack.items + base, stack_height(records) - base, compare_def_names, records);
  return pop_list(records, operation->type, base);
}
