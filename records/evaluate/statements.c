// Carries out statements, and goes on after one fails.
#include "records/evaluate/evaluator.h"
#include "records/operators/operators.h"

void emit_entry(Loader *loader, Entry entry) {
  Records *const records = loader->records;
  Multiclass *const multiclass = loader->in.multiclass;
  records->location = NO_LOCATION;
  if (loader->in.loop) {
    entries_add(records, &loader->in.loop->body, entry);
    return;
  }
  Entries expanded = {0};
  Entries *const into = multiclass ? &expanded : NULL;
  if (entry.loop)
    expand_loop(records, entry.loop, into);
  else
    entries_add(records, into, entry);
  if (multiclass)
    entries_settle(records, &multiclass->body, expanded.first);
}

static void run_block(Loader *loader, const Stmt *first) {
  const ScopeMark mark = scope_enter(&loader->scopes);
  run_statements(loader, first);
  scope_leave(&loader->scopes, mark);
}

static void run_loop(Loader *loader, Loop header, const Stmt *body) {
  Loop *const outer = loader->in.loop;
  Loop *const loop = ARENA_COPY(&loader->records->drafts, &header, 1);
  loader->in.loop = loop;
  run_block(loader, body);
  loader->in.loop = outer;
  emit_entry(loader, (Entry){.loop = loop});
}

static Init evaluate_loop_items(Loader *loader, const Expr *expr) {
  Records *const records = loader->records;
  if (expr->kind == EXPR_BRACES && !expr->parts)
    fail(records, expr->location, "expected at least one number or range between the braces");
  if (expr->kind == EXPR_BRACES || expr->kind == EXPR_RANGE)
    return evaluate_ranges(loader, expr->kind == EXPR_BRACES ? expr->parts : expr, false);
  const Init value = evaluate(loader, expr, NO_TYPE);
  int64_t number;
  if (init_exact_int(records, value, &number) && number >= 0)
    return make_list(records, type_list(records, TYPE_INT), &value, 1);
  if (!type_element(records, init_type(records, value)))
    fail(records, expr_start(expr), "foreach needs a list or a range, but this is %s",
         init_text(records, value));
  return value;
}

static void push_loop_items(Loader *loader, const Stmt *stmt) {
  stack_push(loader->records, evaluate_loop_items(loader, stmt->value));
}

// Returns what `push` pushes, or BROKEN. A block is read even if its header fails, for the errors
// of its own and for the names that it defines.
static Init try_header(Loader *loader, void (*push)(Loader *, const Stmt *), const Stmt *stmt) {
  return survives_in(loader, push, stmt) ? VEC_POP(&loader->records->stack) : BROKEN;
}

static Init make_loop_variable(Records *records, Symbol name, Init items) {
  if (items == BROKEN)
    return BROKEN;
  return make_variable(records, name, type_element(records, init_type(records, items)),
                       local_role(name));
}

static void run_foreach(Loader *loader, const Stmt *stmt) {
  const Init items = try_header(loader, push_loop_items, stmt);
  const ScopeMark mark = scope_enter(&loader->scopes);
  scope_bind(&loader->scopes, stmt->name, make_loop_variable(loader->records, stmt->name, items));
  run_loop(loader, (Loop){.variable = stmt->name, .items = items, .location = stmt->location},
           stmt->body);
  scope_leave(&loader->scopes, mark);
}

// Both branches are evaluated, whatever the condition: it may not be known until an expansion.
static void run_branch(Loader *loader, const Stmt *stmt, Init condition, bool is_else) {
  Records *const records = loader->records;
  const Type type = type_list(records, TYPE_BIT);
  const Init one = BIT_ONE;
  const Init operands[] = {condition, make_list(records, type, &one, !is_else),
                           make_list(records, type, &one, is_else)};
  const Init items =
      condition == BROKEN
          ? BROKEN
          : operation_apply(&(Operation){records, OP_IF, type, operands, 3, .at = stmt->location});
  run_loop(loader, (Loop){.items = items, .location = stmt->location},
           is_else ? stmt->otherwise : stmt->body);
}

static void push_condition(Loader *loader, const Stmt *stmt) {
  stack_push(loader->records, evaluate(loader, stmt->value, NO_TYPE));
}

static void run_if(Loader *loader, const Stmt *stmt) {
  const Init condition = try_header(loader, push_condition, stmt);
  run_branch(loader, stmt, condition, false);
  if (stmt->otherwise)
    run_branch(loader, stmt, condition, true);
}

static void add_let(Loader *loader, const Stmt *let) {
  VEC_PUSH(&loader->lets, evaluate_assignment(loader, let, NO_TYPE));
}

static void run_let(Loader *loader, const Stmt *stmt) {
  const uint32_t outer = loader->lets.count;
  for (const Stmt *let = stmt->assignments; let; let = let->next)
    if (!survives_in(loader, add_let, let))
      VEC_PUSH(&loader->lets, (Assignment){.value = BROKEN});
  run_block(loader, stmt->body);
  loader->lets.count = outer;
}

static void push_empty_set(Loader *loader, const Stmt *stmt) {
  Records *const records = loader->records;
  const Type type = evaluate_type(loader, stmt->type);
  const Type element = type_element(records, type);
  if (loader->in.multiclass)
    fail(records, stmt->location, "a defset cannot be defined inside a multiclass");
  if (!element)
    fail(records, stmt->type->location, "a defset needs a list type, but has %s",
         type_text(records, type));
  stack_push(records, make_list(records, type, NULL, 0));
}

static void run_defset(Loader *loader, const Stmt *stmt) {
  Records *const records = loader->records;
  const Init empty = try_header(loader, push_empty_set, stmt);
  const uint32_t first = records->defs.count;
  run_statements(loader, stmt->body);
  if (empty == BROKEN)
    fail_quietly(records);
  const Type type = init_type(records, empty);
  const Type element = type_element(records, type);
  const uint32_t base = stack_height(records);
  for (uint32_t id = first; id < records->defs.count; id++) {
    const Record *const def = records->defs.items[id];
    if (def->kind == RECORD_INSTANCE || def->is_broken)
      continue;
    if (!type_is_a(records, record_type(def), element))
      fail_with_note(records, stmt->location, "the defset is here", def->location,
                     "'%s' is %s, but its defset holds %s", record_name(records, def),
                     type_text(records, record_type(def)), type_text(records, element));
    stack_push(records, make_def(def));
  }
  define_variable(loader, stmt, pop_list(records, type, base), true);
}

static void run_deftype(Loader *loader, const Stmt *stmt) {
  Records *const records = loader->records;
  if (class_named(records, stmt->name) || int_map_get(&records->type_aliases, stmt->name))
    fail(records, stmt->location, "there is already a type named '%s'",
         text_of(records, stmt->name));
  const Type type = evaluate_type(loader, stmt->type);
  if (type_kind(records, type) == TYPE_RECORD || loader->in.multiclass)
    fail(records, stmt->type->location, "deftype cannot %s",
         loader->in.multiclass ? "stand inside a multiclass" : "rename a class");
  int_map_put(&records->type_aliases, stmt->name, type);
}

static void run_defvar(Loader *loader, const Stmt *stmt) {
  define_variable(loader, stmt, evaluate(loader, stmt->value, NO_TYPE), false);
}

static void run_check(Loader *loader, const Stmt *stmt) {
  const Init check = evaluate_check(loader, stmt);
  emit_entry(loader,
             stmt->kind == STMT_ASSERT ? (Entry){.assertions = check} : (Entry){.dumps = check});
}

typedef struct Step {
  Loader *loader;
  void (*work)(Loader *, const Stmt *);
  const Stmt *stmt;
} Step;

static void take_step(void *context) {
  const Step *const step = context;
  descend(step->loader->records);
  step->work(step->loader, step->stmt);
  ascend(step->loader->records);
}

bool survives_in(Loader *loader, void (*work)(Loader *, const Stmt *), const Stmt *stmt) {
  const ScopeMark mark = scope_mark(&loader->scopes);
  const Context context = loader->in;
  const uint32_t lets = loader->lets.count;
  if (survives(loader->records, take_step, &(Step){loader, work, stmt}))
    return true;
  scope_leave(&loader->scopes, mark);
  loader->in = context;
  loader->lets.count = lets;
  return false;
}

void run_statements(Loader *loader, const Stmt *first) {
  static void (*const runners[])(Loader *, const Stmt *) = {
      [STMT_ASSERT] = run_check,   [STMT_DUMP] = run_check,
      [STMT_CLASS] = define_class, [STMT_MULTICLASS] = define_multiclass,
      [STMT_DEF] = define_def,     [STMT_DEFM] = define_defm,
      [STMT_DEFSET] = run_defset,  [STMT_DEFTYPE] = run_deftype,
      [STMT_DEFVAR] = run_defvar,  [STMT_FOREACH] = run_foreach,
      [STMT_IF] = run_if,          [STMT_LET_IN] = run_let,
  };
  Records *const records = loader->records;
  const Location outer = records->statement;
  for (const Stmt *stmt = first; stmt && !records->is_abandoned; stmt = stmt->next) {
    records->statement = records->location = stmt->location;
    if (!survives_in(loader, runners[stmt->kind], stmt))
      note_loss(loader, stmt);
    if (!loader->in.loop) {
      arena_reset(&records->drafts);
      records->speculation.runaways = 0;
    }
  }
  records->statement = outer;
}
