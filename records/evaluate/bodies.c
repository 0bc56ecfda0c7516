// What fills a class or a def: its parents, the enclosing lets, and its body.
#include "records/evaluate/evaluator.h"
#include "records/operators/operators.h"
#include "records/resolve/inherit.h"
#include "records/values/convert.h"

Assignment evaluate_assignment(Loader *loader, const Stmt *let, Type hint) {
  const Init bits = let->bits ? evaluate_ranges(loader, let->bits, true) : NO_INIT;
  return (Assignment){let->name, let->mode, bits, evaluate(loader, let->value, hint),
                      let->location};
}

// The lets are written elsewhere, so an error in one has to name the record.
void apply_lets(Loader *loader, Record *draft) {
  Records *const records = loader->records;
  const Location location = records->location;
  records->location = NO_LOCATION;
  assign_all(records, draft, loader->lets.items, loader->lets.count);
  records->location = location;
}

static void declare_field(Loader *loader, Record *draft, const Stmt *stmt) {
  Records *const records = loader->records;
  const Field field = {stmt->name, evaluate_type(loader, stmt->type), stmt->is_field};
  if (stmt->name == loader->name_word ||
      scope_find(&loader->scopes, stmt->name, loader->scopes.first))
    fail(records, stmt->location,
         stmt->name == loader->name_word ? "'%s' is reserved"
                                         : "there is already a variable named '%s'",
         text_of(records, stmt->name));
  // To declare a field again resets it, and it keeps its first type.
  if (!record_field(draft, stmt->name))
    draft_add_field(records, draft, field, stmt->location);
  Assignment assignment = {.name = stmt->name,
                           .value = init_for_field(records, UNSET, field.type),
                           .location = stmt->location};
  assign(records, draft, &assignment);
  if (!stmt->value)
    return;
  assignment.value = evaluate(loader, stmt->value, field.type);
  assignment.location = records->location = expr_start(stmt->value);
  assign(records, draft, &assignment);
}

void apply_waiting_lets(Loader *loader) {
  const uint32_t count = loader->in.waiting_lets;
  if (!count)
    return;
  loader->in.waiting_lets = 0;
  loader->lets.count -= count;
  assign_all(loader->records, loader->in.record, loader->lets.items + loader->lets.count, count);
}

// A let that changes a part of a field waits for any more that follow it.
static void set_field(Loader *loader, Record *draft, const Stmt *let) {
  const uint32_t slot = slot_to_assign(loader->records, draft, let->name, let->location);
  VEC_PUSH(&loader->lets, evaluate_assignment(loader, let, field_at(draft, slot).type));
  loader->in.waiting_lets++;
  const Stmt *const next = let->next;
  if (!next || next->kind != STMT_ASSIGN || next->name != let->name ||
      (!let->bits && let->mode == LET_REPLACE))
    apply_waiting_lets(loader);
}

Init evaluate_check(Loader *loader, const Stmt *stmt) {
  Records *const records = loader->records;
  Init words[ASSERTION_WORDS] = {make_int(records, stmt->location)};
  words[1] = evaluate(loader, stmt->value, NO_TYPE);
  if (stmt->kind == STMT_ASSERT)
    words[2] = evaluate(loader, stmt->value->next, NO_TYPE);
  else if (!loader->in.record) // as in llvm-tblgen, even in a loop or a multiclass
    words[1] = resolve_look_ups(records, words[1], NULL);
  return make_list(records, NO_TYPE, words,
                   stmt->kind == STMT_ASSERT ? ASSERTION_WORDS : DUMP_WORDS);
}

// Assertions and dumps wait on the stack, in pairs, to be joined once. Either may be NO_INIT.
static void push_checks(Records *records, Init assertions, Init dumps) {
  stack_push(records, assertions);
  stack_push(records, dumps);
}

static void set_checks_aside(Records *records, Record *draft) {
  if (draft->assertions || draft->dumps)
    push_checks(records, draft->assertions, draft->dumps);
  draft->assertions = draft->dumps = NO_INIT;
}

// Joins every other list on the stack, from that height on.
static Init join_waiting(Records *records, uint32_t from) {
  const uint32_t to = stack_height(records);
  if (from + 2 >= to)
    return from < to ? records->stack.items[from] : NO_INIT;
  for (uint32_t at = from; at < to; at += 2) {
    const InitList checks = init_items(records, records->stack.items[at]);
    stack_push_all(records, checks.items, checks.count);
  }
  return stack_height(records) == to ? NO_INIT : pop_list(records, NO_TYPE, to);
}

static void add_member(Loader *loader, Record *draft, const Stmt *member) {
  if (member->kind == STMT_DECLARE)
    declare_field(loader, draft, member);
  else if (member->kind == STMT_ASSIGN)
    set_field(loader, draft, member);
  else if (member->kind == STMT_DEFVAR)
    define_variable(loader, member, evaluate(loader, member->value, NO_TYPE), false);
  else if (member->kind == STMT_ASSERT)
    push_checks(loader->records, evaluate_check(loader, member), NO_INIT);
  else
    push_checks(loader->records, NO_INIT, evaluate_check(loader, member));
}

static void add_members(Loader *loader, Record *draft, const Stmt *first) {
  for (const Stmt *member = first; member; member = member->next) {
    loader->records->location = member->location;
    loader->records->activity->field_being_read = member->name;
    add_member(loader, draft, member);
  }
}

void add_parent(Records *records, Record *draft, const Class *class, Binding *bindings) {
  bindings[class->signature.count].value =
      draft->kind == RECORD_CLASS ? as_class(draft)->signature.name_variable : draft->name;
  inherit(records, draft, class, bindings);
}

// A parent's pass visits a class's defaults too, and folds what any visit would.
static void visit_defaults(Records *records, const Signature *signature) {
  Pass pass;
  pass_start(&pass, records, NULL, 0, 0);
  for (uint32_t i = 0; i < signature->count; i++) {
    Parameter *const parameter = &signature->parameters[i];
    const Init visited =
        init_for_field(records, substitute(&pass, parameter->fallback), parameter->field.type);
    parameter->fallback = visited ? visited : parameter->fallback;
  }
}

// Each parent's pass must also visit the earlier checks, but only if they await any pass.
static void add_parents(Loader *loader, Record *draft, const Expr *first) {
  Records *const records = loader->records;
  for (const Expr *parent = first; parent; parent = parent->next) {
    const Class *const class = look_up_class(loader, parent->name, parent->location);
    add_parent(records, draft, class, evaluate_bindings(loader, &class->signature, parent));
    const Mentions mentions =
        mentions_of(records, draft->assertions) | mentions_of(records, draft->dumps);
    if (!parent->next || !(mentions & MENTIONS_ANY_PASS))
      set_checks_aside(records, draft);
  }
}

void fill_record(Loader *loader, Record *draft, const Stmt *stmt) {
  Records *const records = loader->records;
  const ScopeMark mark = scope_enter(&loader->scopes);
  Activity activity;
  activity_begin(records, &activity, draft);
  loader->in.record = draft;
  loader->in.record_locals = loader->scopes.first;
  const uint32_t checks = stack_height(records);
  set_checks_aside(records, draft);
  add_parents(loader, draft, stmt->parents);
  if (stmt->parents && draft->kind == RECORD_CLASS)
    visit_defaults(records, &as_class(draft)->signature);
  apply_lets(loader, draft);
  add_members(loader, draft, stmt->body);
  draft->assertions = join_waiting(records, checks);
  draft->dumps = join_waiting(records, checks + 1);
  stack_pop_to(records, checks);
  loader->in.record = NULL;
  activity_end(records, &activity);
  scope_leave(&loader->scopes, mark);
}
