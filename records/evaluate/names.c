// What an identifier stands for.
#include "records/evaluate/evaluator.h"

static Init unless_broken(Records *records, Init value) {
  if (value == BROKEN_INIT || is_broken_def(records, value))
    fail_quietly(records);
  return value;
}

static void consider_keys(const Records *records, const IntMap *map, SpellChecker *checker) {
  for (uint32_t i = 0; map->slots && i <= map->mask; i++)
    if (map->slots[i].value)
      spell_checker_consider(checker, store_text(records, map->slots[i].low));
}

static _Noreturn void refuse_value(Evaluator *evaluator, const Expr *identifier) {
  Records *const records = evaluator->records;
  SpellChecker checker = spell_checker_for(store_text(records, identifier->name));
  fail_if_poisoned(records, NAME_OF_DEF, identifier->name);
  if (class_named(records, identifier->name))
    fail(records, identifier->location,
         "'%s' is a class, not a value; '%s<...>' makes an instance of it", checker.typed,
         checker.typed);
  VEC_EACH (local, &evaluator->scopes.locals) {
    spell_checker_consider(&checker, store_text(records, local->name));
  }
  if (evaluator->in.record)
    consider_fields(records, evaluator->in.record, &checker);
  consider_keys(records, &records->globals, &checker);
  consider_defs(records, &checker);
  fail(records, identifier->location, "'%s' is not defined%s", checker.typed,
       hint_of(records, &checker));
}

static Init look_up_in_scope(Evaluator *evaluator, const Expr *identifier) {
  const Symbol name = identifier->name;
  const Record *const record = evaluator->in.record;
  Local *const local = scope_find(&evaluator->scopes, name, 0);
  const bool is_in_body =
      local && local >= evaluator->scopes.locals.items + evaluator->in.record_locals;
  const int32_t slot = record && !is_in_body ? record_find_field(record, name) : NOT_FOUND;
  if (slot != NOT_FOUND) {
    if (evaluator->records->journal)
      note_name(evaluator, identifier, NULL, NO_INIT);
    return make_field_reference(evaluator->records, record_field_at(record, (uint32_t)slot));
  }
  if (!local)
    return NO_INIT;
  local->is_used = true;
  if (evaluator->records->journal)
    note_name(evaluator, identifier, local, local->value);
  return local->value;
}

// A def's own name is looked up last of all, when the def is complete.
static Init refer_to_self(Evaluator *evaluator, const Expr *identifier) {
  const Record *const record = evaluator->in.record;
  const Init name = make_string(identifier->name);
  if (!record || record->kind == RECORD_CLASS || evaluator->in.multiclass || record->name != name)
    refuse_value(evaluator, identifier);
  return operation_node(&(InitOperation){evaluator->records, OP_CAST,
                                         record_compute_type(evaluator->records, record), &name, 1,
                                         .at = identifier->location},
                        NO_DELAY);
}

Init look_up_value(Evaluator *evaluator, const Expr *identifier, bool as_name) {
  Records *const records = evaluator->records;
  Init value = look_up_in_scope(evaluator, identifier);
  if (!value && as_name)
    return make_string(identifier->name);
  if (!value)
    value = def_named(records, identifier->name);
  if (!value) {
    value = int_map_get(&records->globals, identifier->name);
    if (records->journal)
      note_global(evaluator, identifier, value);
  }
  return value ? unless_broken(records, value) : refer_to_self(evaluator, identifier);
}

Multiclass *multiclass_named(const Records *records, Symbol name) {
  const uint32_t found = int_map_get(&records->multiclass_by_name, name);
  return found ? records->multiclasses.items[found - 1] : NULL;
}

static _Noreturn void refuse_parent(Records *records, Symbol name, Location at, bool wants_class) {
  const char *const wanted = wants_class ? "class" : "multiclass";
  const char *const actual = class_named(records, name)        ? "class"
                             : multiclass_named(records, name) ? "multiclass"
                             : def_named(records, name)        ? "def"
                                                               : NULL;
  SpellChecker checker = spell_checker_for(store_text(records, name));
  fail_if_poisoned(records, NAME_OF_TYPE, name);
  if (actual)
    fail(records, at, "'%s' is a %s, but a %s is needed here", checker.typed, actual, wanted);
  consider_keys(records, &records->multiclass_by_name, &checker);
  fail(records, at, "there is no %s named '%s'%s", wanted, checker.typed,
       wants_class ? records_class_hint(records, checker.typed) : hint_of(records, &checker));
}

const RecordClass *look_up_class(Evaluator *evaluator, Symbol name, Location at) {
  const RecordClass *const class = class_named(evaluator->records, name);
  if (!class)
    refuse_parent(evaluator->records, name, at, true);
  if (class->record.is_broken)
    fail_quietly(evaluator->records);
  return class;
}

const Multiclass *look_up_multiclass(Evaluator *evaluator, Symbol name, Location at) {
  const Multiclass *const multiclass = multiclass_named(evaluator->records, name);
  if (!multiclass)
    refuse_parent(evaluator->records, name, at, false);
  if (multiclass->is_broken)
    fail_quietly(evaluator->records);
  return multiclass;
}

// What already has the name, or null.
static const char *conflict_with(const Evaluator *evaluator, Symbol name, bool is_global) {
  const Records *const records = evaluator->records;
  if (is_global)
    return def_named(records, name)               ? "def"
           : int_map_get(&records->globals, name) ? "global variable"
                                                  : NULL;
  if (scope_find(&evaluator->scopes, name, evaluator->scopes.first))
    return "variable";
  return evaluator->in.record && record_field(evaluator->in.record, name) ? "field" : NULL;
}

void define_variable(Evaluator *evaluator, const Stmt *stmt, Init value, bool is_global) {
  Records *const records = evaluator->records;
  is_global |= evaluator->scopes.depth == 0;
  const char *const conflict = conflict_with(evaluator, stmt->name, is_global);
  if (conflict && value != BROKEN_INIT)
    fail(records, stmt->location, "there is already a %s named '%s'", conflict,
         store_text(records, stmt->name));
  if (conflict)
    return;
  if (records->journal)
    note_value(evaluator, stmt, value);
  if (!is_global) {
    scope_bind(&evaluator->scopes, stmt->name, value);
    VEC_LAST(&evaluator->scopes.locals).defined_at = stmt->location;
    return;
  }
  int_map_put(&records->globals, stmt->name, value);
  if (records->journal)
    int_map_put(&records->journal->globals, stmt->name, stmt->location);
}
