// class, def, multiclass and defm.
#include "records/evaluate/evaluator.h"
#include "records/operators/operators.h"
#include "records/resolve/inherit.h"

static void refuse_if_nested(Loader *loader, const Stmt *stmt, const char *what) {
  if (loader->in.multiclass || loader->in.loop)
    fail(loader->records, stmt->location, "a %s cannot be defined inside a %s", what,
         loader->in.multiclass ? "multiclass" : "foreach or an if");
}

static Class *add_class(Records *records, const Stmt *stmt) {
  Class *const class = ARENA_NEW(&records->arena, Class);
  class->record = *draft_create(records, RECORD_CLASS, make_string(stmt->name), stmt->location);
  uint32_t id = class->record.id = records->classes.count;
  VEC_PUSH(&records->classes, &class->record);
  int_map_put(&records->class_by_name, stmt->name, id + 1);
  class->type = type_record(records, &id, 1);
  return class;
}

// `class Name;` declares a class, which can be defined later as long as it is still empty.
static Class *class_to_define(Records *records, const Stmt *stmt) {
  Class *const class = class_named(records, stmt->name);
  if (int_map_get(&records->type_aliases, stmt->name))
    fail(records, stmt->location, "there is already a type named '%s'",
         text_of(records, stmt->name));
  if (!class)
    return add_class(records, stmt);
  if (field_count(&class->record) || record_ancestor_count(&class->record) ||
      class->signature.count)
    fail_with_note(records, class->record.location, "the first is here", stmt->location,
                   "there is already a class named '%s'", text_of(records, stmt->name));
  class->record.location = stmt->location;
  return class;
}

static void fill_class(Loader *loader, const Stmt *stmt) {
  Class *const class = class_named(loader->records, stmt->name);
  const ScopeMark mark = scope_enter(&loader->scopes);
  declare_parameters(loader, &class->signature, stmt, class->record.id);
  fill_record(loader, &class->record, stmt);
  warn_of_unused_parameters(loader, &class->signature);
  scope_leave(&loader->scopes, mark);
}

void define_class(Loader *loader, const Stmt *stmt) {
  refuse_if_nested(loader, stmt, "class");
  Class *const class = class_to_define(loader->records, stmt);
  if (!survives_in(loader, fill_class, stmt))
    class->record.is_broken = true;
  draft_settle_values(loader->records, &class->record, &loader->records->arena);
}

static Init prefix_with_name(Loader *loader, Init name) {
  const Multiclass *const multiclass = loader->in.multiclass;
  if (!multiclass || has_free_variable(loader->records, name, multiclass->signature.name_parameter))
    return name;
  return apply_binary(loader->records, OP_STRCONCAT, TYPE_STRING,
                      multiclass->signature.name_variable, name);
}

// NO_INIT if the statement has no name.
static Init evaluate_record_name(Loader *loader, const Stmt *stmt) {
  Records *const records = loader->records;
  const Init name = stmt->value ? evaluate_as_name(loader, stmt->value) : UNSET;
  if (name == UNSET)
    return NO_INIT;
  const Init whole = prefix_with_name(loader, name);
  if (init_type(records, whole) != TYPE_STRING)
    fail(records, stmt->location, "a name must be a string, but %s is %s", init_text(records, name),
         type_text(records, init_type(records, name)));
  return whole;
}

static void fill_def(Loader *loader, const Stmt *stmt) {
  fill_record(loader, loader->in.record, stmt);
}

void define_def(Loader *loader, const Stmt *stmt) {
  Records *const records = loader->records;
  const Init name = evaluate_record_name(loader, stmt);
  Record *const draft = name ? draft_create(records, RECORD_DEF, name, stmt->location)
                             : draft_create(records, RECORD_UNNAMED_DEF,
                                            make_anonymous_name(records), stmt->location);
  loader->in.record = draft;
  if (!survives_in(loader, fill_def, stmt))
    draft->is_broken = true;
  loader->in.record = NULL;
  emit_entry(loader, (Entry){.record = draft});
}

static void expand_parent(Loader *loader, const Expr *reference, Init name, bool is_defm,
                          Entries *into) {
  Records *const records = loader->records;
  const Multiclass *const multiclass =
      look_up_multiclass(loader, reference->name, reference->location);
  if (multiclass == loader->in.multiclass && !is_defm)
    fail(records, reference->location, "'%s' cannot derive from itself",
         text_of(records, reference->name));
  Binding *const bindings = evaluate_bindings(loader, &multiclass->signature, reference);
  bindings[multiclass->signature.count].value = name;
  records->location = NO_LOCATION;
  expand_multiclass(records, multiclass, bindings,
                    (Origin){ORIGIN_DEFM, reference->location, reference->name, NO_INIT, is_defm},
                    !loader->in.multiclass && !loader->in.loop, into);
}

static void fill_multiclass(Loader *loader, const Stmt *stmt) {
  Records *const records = loader->records;
  Multiclass *const multiclass = VEC_LAST(&records->multiclasses);
  const ScopeMark mark = scope_enter(&loader->scopes);
  loader->in.multiclass = multiclass;
  records->multiclass = stmt->name;
  declare_parameters(loader, &multiclass->signature, stmt, records->multiclasses.count);
  loader->in.reads_parent_multiclass = true;
  for (const Expr *parent = stmt->parents; parent; parent = parent->next) {
    Entries inherited = {0};
    expand_parent(loader, parent, multiclass->signature.name_variable, false, &inherited);
    entries_settle(records, &multiclass->body, inherited.first);
  }
  loader->in.reads_parent_multiclass = false;
  const ScopeMark parameters = scope_enter(&loader->scopes);
  run_statements(loader, stmt->body);
  scope_leave(&loader->scopes, parameters);
  // After an error, the statement that would have used a parameter may be what is missing.
  if (!records->session->error_count)
    warn_of_unused_parameters(loader, &multiclass->signature);
  loader->in.multiclass = NULL;
  records->multiclass = NO_SYMBOL;
  scope_leave(&loader->scopes, mark);
}

void define_multiclass(Loader *loader, const Stmt *stmt) {
  Records *const records = loader->records;
  refuse_if_nested(loader, stmt, "multiclass");
  const Multiclass *const earlier = multiclass_named(records, stmt->name);
  if (earlier)
    fail_with_note(records, earlier->signature.location, "the first is here", stmt->location,
                   "there is already a multiclass named '%s'", text_of(records, stmt->name));
  Multiclass *const multiclass = ARENA_NEW(&records->prototypes, Multiclass);
  VEC_PUSH(&records->multiclasses, multiclass);
  int_map_put(&records->multiclass_by_name, stmt->name, records->multiclasses.count);
  if (!survives_in(loader, fill_multiclass, stmt))
    multiclass->is_broken = true;
}

// A class that follows the multiclasses of a defm or, with no class, the enclosing lets.
typedef struct Amendment {
  const Class *class;
  Binding *bindings;
} Amendment;

static void amend_records(Loader *loader, const Entry *entry, const Entry *end,
                          Amendment amendment) {
  for (; entry != end; entry = entry->next) {
    if (entry->loop)
      amend_records(loader, entry->loop->body.first, NULL, amendment);
    if (!entry->record || entry->record->is_broken)
      continue;
    Activity activity;
    activity_begin(loader->records, &activity, entry->record);
    if (amendment.class)
      add_parent(loader->records, entry->record, amendment.class, amendment.bindings);
    else
      apply_lets(loader, entry->record);
    activity_end(loader->records, &activity);
  }
}

void define_defm(Loader *loader, const Stmt *stmt) {
  Records *const records = loader->records;
  Init name = evaluate_record_name(loader, stmt);
  if (!name)
    name = prefix_with_name(loader, make_anonymous_name(records));
  Entries entries = {0};
  const Expr *parent = stmt->parents;
  do
    expand_parent(loader, parent, name, true, &entries);
  while ((parent = parent->next) && !class_named(records, parent->name));
  for (; parent; parent = parent->next) {
    const Class *const class = look_up_class(loader, parent->name, parent->location);
    amend_records(loader, entries.first, NULL,
                  (Amendment){class, evaluate_bindings(loader, &class->signature, parent)});
  }
  for (const Entry *entry = entries.first; entry && !records->is_abandoned; entry = entry->next) {
    amend_records(loader, entry, entry->next, (Amendment){0});
    emit_entry(loader, *entry);
  }
}
