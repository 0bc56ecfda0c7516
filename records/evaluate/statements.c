// Carries out statements, and goes on after one fails.
#include "records/evaluate/evaluator.h"

void emit_entry(Evaluator *evaluator, BodyEntry entry) {
  Records *const records = evaluator->records;
  Multiclass *const multiclass = evaluator->in.multiclass;
  records->location = NO_LOCATION;
  if (evaluator->in.loop) {
    entries_add(records, &evaluator->in.loop->body, entry);
    return;
  }
  EntryList expanded = {0};
  EntryList *const into = multiclass ? &expanded : NULL;
  if (entry.loop)
    expand_loop(records, entry.loop, into);
  else
    entries_add(records, into, entry);
  if (multiclass)
    entries_commit(records, &multiclass->body, expanded.first);
}

static void run_block(Evaluator *evaluator, const Stmt *first) {
  const ScopeMark mark = scope_enter(&evaluator->scopes);
  run_statements(evaluator, first);
  scope_leave(&evaluator->scopes, mark);
}

static void run_loop(Evaluator *evaluator, Loop header, const Stmt *body) {
  Loop *const outer = evaluator->in.loop;
  Loop *const loop = ARENA_COPY(&evaluator->records->scratch, &header, 1);
  evaluator->in.loop = loop;
  run_block(evaluator, body);
  evaluator->in.loop = outer;
  emit_entry(evaluator, (BodyEntry){.loop = loop});
}

static Init evaluate_loop_items(Evaluator *evaluator, const Expr *expr) {
  Records *const records = evaluator->records;
  if (expr->kind == EXPR_BRACES && !expr->parts)
    fail(records, expr->location, "expected at least one number or range between the braces");
  if (expr->kind == EXPR_BRACES || expr->kind == EXPR_RANGE)
    return evaluate_ranges(evaluator, expr->kind == EXPR_BRACES ? expr->parts : expr, false);
  const Init value = evaluate(evaluator, expr, NO_INIT_TYPE);
  int64_t number;
  if (init_exact_int(records, value, &number) && number >= 0)
    return make_list(records, type_list(records, TYPE_INT), &value, 1);
  if (!type_element(records, init_type(records, value)))
    fail_on(records, expr->range, "foreach needs a list or a range, but this is %s",
            init_text(records, value));
  return value;
}

static void push_loop_items(Evaluator *evaluator, const Stmt *stmt) {
  stack_push(evaluator->records, evaluate_loop_items(evaluator, stmt->value));
}

// Returns what `push` pushes, or BROKEN_INIT. A block is read even if its header fails, for the
// errors of its own and for the names that it defines.
static Init try_header(Evaluator *evaluator, void (*push)(Evaluator *, const Stmt *),
                       const Stmt *stmt) {
  return try_statement(evaluator, push, stmt) ? VEC_POP(&evaluator->records->stack) : BROKEN_INIT;
}

static Init make_loop_variable(Records *records, Symbol name, Init items) {
  if (items == BROKEN_INIT)
    return BROKEN_INIT;
  return make_variable(records, name, type_element(records, init_type(records, items)),
                       local_role(name));
}

static void run_foreach(Evaluator *evaluator, const Stmt *stmt) {
  const Init items = try_header(evaluator, push_loop_items, stmt);
  if (evaluator->records->journal)
    note_value(evaluator, stmt, items);
  const ScopeMark mark = scope_enter(&evaluator->scopes);
  scope_bind(&evaluator->scopes, stmt->name,
             make_loop_variable(evaluator->records, stmt->name, items));
  run_loop(evaluator, (Loop){.variable = stmt->name, .items = items, .location = stmt->location},
           stmt->body);
  scope_leave(&evaluator->scopes, mark);
}

// Both branches are evaluated, whatever the condition: it may not be known until an expansion.
static void run_branch(Evaluator *evaluator, const Stmt *stmt, Init condition, bool is_else) {
  Records *const records = evaluator->records;
  const InitType type = type_list(records, TYPE_BIT);
  const Init one = BIT_ONE;
  const Init operands[] = {condition, make_list(records, type, &one, !is_else),
                           make_list(records, type, &one, is_else)};
  const Init items = condition == BROKEN_INIT
                         ? BROKEN_INIT
                         : operation_apply(&(InitOperation){records, OP_IF, type, operands, 3,
                                                            .at = stmt->location});
  run_loop(evaluator, (Loop){.items = items, .location = stmt->location},
           is_else ? stmt->otherwise : stmt->body);
}

static void push_condition(Evaluator *evaluator, const Stmt *stmt) {
  stack_push(evaluator->records, evaluate(evaluator, stmt->value, NO_INIT_TYPE));
}

static void run_if(Evaluator *evaluator, const Stmt *stmt) {
  const Init condition = try_header(evaluator, push_condition, stmt);
  if (evaluator->records->journal)
    note_value(evaluator, stmt, condition);
  run_branch(evaluator, stmt, condition, false);
  if (stmt->otherwise)
    run_branch(evaluator, stmt, condition, true);
}

static void add_let(Evaluator *evaluator, const Stmt *let) {
  VEC_PUSH(&evaluator->lets, evaluate_assignment(evaluator, let, NO_INIT_TYPE));
}

static void run_let(Evaluator *evaluator, const Stmt *stmt) {
  Literals *const literals = &evaluator->records->literals;
  const uint32_t outer = evaluator->lets.count, first_literal = literals->all.count;
  for (const Stmt *let = stmt->assignments; let; let = let->next)
    if (!try_statement(evaluator, add_let, let))
      VEC_PUSH(&evaluator->lets, (Assignment){.value = BROKEN_INIT});
  literals_end_let(literals, first_literal, stmt->range.end);
  run_block(evaluator, stmt->body);
  evaluator->lets.count = outer;
}

static void push_empty_set(Evaluator *evaluator, const Stmt *stmt) {
  Records *const records = evaluator->records;
  const InitType type = evaluate_type(evaluator, stmt->type);
  const InitType element = type_element(records, type);
  if (evaluator->in.multiclass)
    fail(records, stmt->location, "a defset cannot be defined inside a multiclass");
  if (!element)
    fail(records, stmt->type->range.begin, "a defset needs a list type, but has %s",
         type_text(records, type));
  stack_push(records, make_list(records, type, NULL, 0));
}

static void run_defset(Evaluator *evaluator, const Stmt *stmt) {
  Records *const records = evaluator->records;
  const Init empty = try_header(evaluator, push_empty_set, stmt);
  const uint32_t first = records->defs.count;
  run_statements(evaluator, stmt->body);
  if (empty == BROKEN_INIT)
    fail_quietly(records);
  const InitType type = init_type(records, empty);
  const InitType element = type_element(records, type);
  const uint32_t base = stack_height(records);
  for (uint32_t id = first; id < records->defs.count; id++) {
    const Record *const def = records->defs.items[id];
    if (def->kind == RECORD_INSTANCE || def->is_broken)
      continue;
    if (!type_is_a(records, record_type(def), element))
      fail_with_note(records, stmt->location, "the defset is here", range_at(def->location),
                     "'%s' is %s, but its defset holds %s", record_name(records, def),
                     type_text(records, record_type(def)), type_text(records, element));
    stack_push(records, make_def(def));
  }
  define_variable(evaluator, stmt, pop_list(records, type, base), true);
}

static void run_deftype(Evaluator *evaluator, const Stmt *stmt) {
  Records *const records = evaluator->records;
  if (class_named(records, stmt->name) || int_map_get(&records->type_aliases, stmt->name))
    fail(records, stmt->location, "there is already a type named '%s'",
         store_text(records, stmt->name));
  const InitType type = evaluate_type(evaluator, stmt->type);
  if (type_kind(records, type) == TYPE_RECORD || evaluator->in.multiclass)
    fail(records, stmt->type->range.begin, "deftype cannot %s",
         evaluator->in.multiclass ? "stand inside a multiclass" : "rename a class");
  int_map_put(&records->type_aliases, stmt->name, type);
}

static void run_defvar(Evaluator *evaluator, const Stmt *stmt) {
  define_variable(evaluator, stmt, evaluate(evaluator, stmt->value, NO_INIT_TYPE), false);
}

static void run_check(Evaluator *evaluator, const Stmt *stmt) {
  const Init check = evaluate_check(evaluator, stmt);
  emit_entry(evaluator, stmt->kind == STMT_ASSERT ? (BodyEntry){.assertions = check}
                                                  : (BodyEntry){.dumps = check});
}

typedef struct Step {
  Evaluator *evaluator;
  void (*work)(Evaluator *, const Stmt *);
  const Stmt *stmt;
} Step;

static void take_step(void *context) {
  const Step *const step = context;
  evaluation_descend(step->evaluator->records);
  step->work(step->evaluator, step->stmt);
  evaluation_ascend(step->evaluator->records);
}

bool try_statement(Evaluator *evaluator, void (*work)(Evaluator *, const Stmt *),
                   const Stmt *stmt) {
  const ScopeMark mark = scope_mark(&evaluator->scopes);
  const Enclosing context = evaluator->in;
  const uint32_t lets = evaluator->lets.count;
  if (try_evaluating(evaluator->records, take_step, &(Step){evaluator, work, stmt}))
    return true;
  scope_leave(&evaluator->scopes, mark);
  evaluator->in = context;
  evaluator->lets.count = lets;
  return false;
}

void run_statements(Evaluator *evaluator, const Stmt *first) {
  static void (*const runners[])(Evaluator *, const Stmt *) = {
      [STMT_ASSERT] = run_check,   [STMT_DUMP] = run_check,
      [STMT_CLASS] = define_class, [STMT_MULTICLASS] = define_multiclass,
      [STMT_DEF] = define_def,     [STMT_DEFM] = define_defm,
      [STMT_DEFSET] = run_defset,  [STMT_DEFTYPE] = run_deftype,
      [STMT_DEFVAR] = run_defvar,  [STMT_FOREACH] = run_foreach,
      [STMT_IF] = run_if,          [STMT_LET_IN] = run_let,
  };
  Records *const records = evaluator->records;
  const Location outer = records->statement;
  for (const Stmt *stmt = first; stmt && !records->is_abandoned; stmt = stmt->next) {
    records->statement = records->location = stmt->location;
    if (!try_statement(evaluator, runners[stmt->kind], stmt))
      poison_statement(evaluator, stmt);
    if (!evaluator->in.loop) {
      arena_reset(&records->scratch);
      records->speculation.runaways = 0;
    }
  }
  records->statement = outer;
}
