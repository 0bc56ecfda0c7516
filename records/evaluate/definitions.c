// class, def, multiclass and defm.
#include "records/evaluate/evaluator.h"

static void refuse_if_nested(Evaluator *evaluator, const Stmt *stmt, const char *what) {
  if (evaluator->in.multiclass || evaluator->in.loop)
    fail(evaluator->records, stmt->location, "a %s cannot be defined inside a %s", what,
         evaluator->in.multiclass ? "multiclass" : "foreach or an if");
}

static RecordClass *add_class(Records *records, const Stmt *stmt) {
  RecordClass *const class = ARENA_NEW(&records->arena, RecordClass);
  class->record = *record_create(records, RECORD_CLASS, make_string(stmt->name), stmt->location);
  uint32_t id = class->record.id = records->classes.count;
  VEC_PUSH(&records->classes, &class->record);
  int_map_put(&records->class_by_name, stmt->name, id + 1);
  class->type = type_record(records, &id, 1);
  return class;
}

// `class Name;` declares a class, which can be defined later as long as it is still empty.
static RecordClass *class_to_define(Records *records, const Stmt *stmt) {
  RecordClass *const class = class_named(records, stmt->name);
  if (int_map_get(&records->type_aliases, stmt->name))
    fail(records, stmt->location, "there is already a type named '%s'",
         store_text(records, stmt->name));
  if (!class)
    return add_class(records, stmt);
  if (record_field_count(&class->record) || record_ancestor_count(&class->record) ||
      class->signature.count)
    fail_with_note(records, class->record.location, "the first is here", range_at(stmt->location),
                   "there is already a class named '%s'", store_text(records, stmt->name));
  class->record.location = stmt->location;
  return class;
}

static void fill_class(Evaluator *evaluator, const Stmt *stmt) {
  RecordClass *const class = class_named(evaluator->records, stmt->name);
  const ScopeMark mark = scope_enter(&evaluator->scopes);
  declare_parameters(evaluator, &class->signature, stmt, class->record.id);
  fill_record(evaluator, &class->record, stmt);
  warn_of_unused_parameters(evaluator, &class->signature);
  scope_leave(&evaluator->scopes, mark);
}

void define_class(Evaluator *evaluator, const Stmt *stmt) {
  refuse_if_nested(evaluator, stmt, "class");
  RecordClass *const class = class_to_define(evaluator->records, stmt);
  extents_add(&evaluator->records->extents, stmt->location, stmt->range);
  if (!try_statement(evaluator, fill_class, stmt))
    class->record.is_broken = true;
  record_commit_values(evaluator->records, &class->record, &evaluator->records->arena);
}

static Init prefix_with_name(Evaluator *evaluator, Init name) {
  const Multiclass *const multiclass = evaluator->in.multiclass;
  if (!multiclass ||
      has_free_variable(evaluator->records, name, multiclass->signature.name_parameter))
    return name;
  return apply_binary(evaluator->records, OP_STRCONCAT, TYPE_STRING,
                      multiclass->signature.name_variable, name);
}

// NO_INIT if the statement has no name.
static Init evaluate_record_name(Evaluator *evaluator, const Stmt *stmt) {
  Records *const records = evaluator->records;
  const Init name = stmt->value ? evaluate_as_name(evaluator, stmt->value) : UNSET;
  if (name == UNSET)
    return NO_INIT;
  const Init whole = prefix_with_name(evaluator, name);
  if (init_type(records, whole) != TYPE_STRING)
    fail(records, stmt->location, "a name must be a string, but %s is %s", init_text(records, name),
         type_text(records, init_type(records, name)));
  return whole;
}

static void fill_def(Evaluator *evaluator, const Stmt *stmt) {
  fill_record(evaluator, evaluator->in.record, stmt);
}

void define_def(Evaluator *evaluator, const Stmt *stmt) {
  Records *const records = evaluator->records;
  const Init name = evaluate_record_name(evaluator, stmt);
  Record *const record = name ? record_create(records, RECORD_DEF, name, stmt->location)
                              : record_create(records, RECORD_UNNAMED_DEF,
                                              make_anonymous_name(records), stmt->location);
  extents_add(&records->extents, stmt->location, stmt->range);
  evaluator->in.record = record;
  if (!try_statement(evaluator, fill_def, stmt))
    record->is_broken = true;
  evaluator->in.record = NULL;
  emit_entry(evaluator, (BodyEntry){.record = record});
}

static void expand_parent(Evaluator *evaluator, const Expr *reference, Init name, bool is_defm,
                          EntryList *into) {
  Records *const records = evaluator->records;
  const Multiclass *const multiclass =
      look_up_multiclass(evaluator, reference->name, reference->location);
  if (multiclass == evaluator->in.multiclass && !is_defm)
    fail(records, reference->location, "'%s' cannot derive from itself",
         store_text(records, reference->name));
  VarBinding *const bindings = evaluate_bindings(evaluator, &multiclass->signature, reference);
  bindings[multiclass->signature.count].value = name;
  records->location = NO_LOCATION;
  expand_multiclass(records, multiclass, bindings,
                    (Origin){ORIGIN_DEFM, reference->location, reference->name, NO_INIT, is_defm},
                    !evaluator->in.multiclass && !evaluator->in.loop, into);
}

static void fill_multiclass(Evaluator *evaluator, const Stmt *stmt) {
  Records *const records = evaluator->records;
  Multiclass *const multiclass = VEC_LAST(&records->multiclasses);
  const ScopeMark mark = scope_enter(&evaluator->scopes);
  evaluator->in.multiclass = multiclass;
  records->multiclass = stmt->name;
  declare_parameters(evaluator, &multiclass->signature, stmt, records->multiclasses.count);
  evaluator->in.reads_parent_multiclass = true;
  for (const Expr *parent = stmt->parents; parent; parent = parent->next) {
    EntryList inherited = {0};
    extents_add(&records->extents, parent->location, parent->range);
    expand_parent(evaluator, parent, multiclass->signature.name_variable, false, &inherited);
    entries_commit(records, &multiclass->body, inherited.first);
  }
  evaluator->in.reads_parent_multiclass = false;
  const ScopeMark parameters = scope_enter(&evaluator->scopes);
  run_statements(evaluator, stmt->body);
  scope_leave(&evaluator->scopes, parameters);
  // After an error, the statement that would have used a parameter may be what is missing.
  if (!records->session->error_count)
    warn_of_unused_parameters(evaluator, &multiclass->signature);
  evaluator->in.multiclass = NULL;
  records->multiclass = NO_SYMBOL;
  scope_leave(&evaluator->scopes, mark);
}

void define_multiclass(Evaluator *evaluator, const Stmt *stmt) {
  Records *const records = evaluator->records;
  refuse_if_nested(evaluator, stmt, "multiclass");
  const Multiclass *const earlier = multiclass_named(records, stmt->name);
  if (earlier)
    fail_with_note(records, earlier->signature.location, "the first is here",
                   range_at(stmt->location), "there is already a multiclass named '%s'",
                   store_text(records, stmt->name));
  Multiclass *const multiclass = ARENA_NEW(&records->prototypes, Multiclass);
  VEC_PUSH(&records->multiclasses, multiclass);
  int_map_put(&records->multiclass_by_name, stmt->name, records->multiclasses.count);
  if (!try_statement(evaluator, fill_multiclass, stmt))
    multiclass->is_broken = true;
}

// A class that follows the multiclasses of a defm or, with no class, the enclosing lets.
typedef struct Amendment {
  const RecordClass *class;
  VarBinding *bindings;
  Location at;
} Amendment;

static void amend_records(Evaluator *evaluator, const BodyEntry *entry, const BodyEntry *end,
                          Amendment amendment) {
  for (; entry != end; entry = entry->next) {
    if (entry->loop)
      amend_records(evaluator, entry->loop->body.first, NULL, amendment);
    if (!entry->record || entry->record->is_broken)
      continue;
    EvalFrame frame;
    frame_push(evaluator->records, &frame, entry->record);
    if (amendment.class)
      add_parent(evaluator->records, entry->record, amendment.class, amendment.bindings,
                 amendment.at);
    else
      apply_lets(evaluator, entry->record);
    frame_pop(evaluator->records, &frame);
  }
}

void define_defm(Evaluator *evaluator, const Stmt *stmt) {
  Records *const records = evaluator->records;
  Init name = evaluate_record_name(evaluator, stmt);
  if (!name)
    name = prefix_with_name(evaluator, make_anonymous_name(records));
  EntryList entries = {0};
  const Expr *parent = stmt->parents;
  do {
    extents_add(&records->extents, parent->location, stmt->range);
    expand_parent(evaluator, parent, name, true, &entries);
  } while ((parent = parent->next) && !class_named(records, parent->name));
  for (; parent; parent = parent->next) {
    const RecordClass *const class = look_up_class(evaluator, parent->name, parent->location);
    amend_records(evaluator, entries.first, NULL,
                  (Amendment){class, evaluate_bindings(evaluator, &class->signature, parent),
                              parent->location});
  }
  for (const BodyEntry *entry = entries.first; entry && !records->is_abandoned;
       entry = entry->next) {
    amend_records(evaluator, entry, entry->next, (Amendment){0});
    emit_entry(evaluator, *entry);
  }
}
