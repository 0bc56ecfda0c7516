// What fills a class or a def: its parents, the enclosing lets, and its body.
#include "records/evaluate/evaluator.h"

Assignment evaluate_assignment(Evaluator *evaluator, const Stmt *let, InitType hint) {
  const Init bits = let->bits ? evaluate_ranges(evaluator, let->bits, true) : NO_INIT;
  Assignment assignment = {let->name, let->mode, bits, evaluate(evaluator, let->value, hint),
                           let->location};
  if (evaluator->records->journal)
    assignment.setter = note_setter(evaluator, let, &assignment);
  return assignment;
}

// The lets are written elsewhere, so an error in one has to name the record.
void apply_lets(Evaluator *evaluator, Record *record) {
  Records *const records = evaluator->records;
  const Location location = records->location;
  records->location = NO_LOCATION;
  assign_all(records, record, evaluator->lets.items, evaluator->lets.count);
  records->location = location;
}

static void declare_field(Evaluator *evaluator, Record *record, const Stmt *stmt) {
  Records *const records = evaluator->records;
  const RecordField field = {stmt->name, evaluate_type(evaluator, stmt->type), stmt->is_field};
  if (stmt->name == evaluator->name_word ||
      scope_find(&evaluator->scopes, stmt->name, evaluator->scopes.first))
    fail(records, stmt->location,
         stmt->name == evaluator->name_word ? "'%s' is reserved"
                                            : "there is already a variable named '%s'",
         store_text(records, stmt->name));
  // To declare a field again resets it, and it keeps its first type.
  if (!record_field(record, stmt->name))
    record_add_field(records, record, field, stmt->location);
  Assignment assignment = {.name = stmt->name,
                           .value = init_for_field(records, UNSET, field.type),
                           .location = stmt->location};
  assign(records, record, &assignment);
  if (stmt->value) {
    assignment.value = evaluate(evaluator, stmt->value, field.type);
    assignment.location = records->location = stmt->value->range.begin;
    assign(records, record, &assignment);
  }
  if (records->journal)
    journal_set(records, record, note_setter(evaluator, stmt, &assignment));
}

void apply_waiting_lets(Evaluator *evaluator) {
  const uint32_t count = evaluator->in.waiting_lets;
  if (!count)
    return;
  evaluator->in.waiting_lets = 0;
  evaluator->lets.count -= count;
  assign_all(evaluator->records, evaluator->in.record,
             evaluator->lets.items + evaluator->lets.count, count);
}

// A let that changes a part of a field waits for any more that follow it.
static void set_field(Evaluator *evaluator, Record *record, const Stmt *let) {
  const uint32_t slot = slot_to_assign(evaluator->records, record, let->name, let->location);
  VEC_PUSH(&evaluator->lets,
           evaluate_assignment(evaluator, let, record_field_at(record, slot).type));
  evaluator->in.waiting_lets++;
  const Stmt *const next = let->next;
  if (!next || next->kind != STMT_ASSIGN || next->name != let->name ||
      (!let->bits && let->mode == LET_REPLACE))
    apply_waiting_lets(evaluator);
}

Init evaluate_check(Evaluator *evaluator, const Stmt *stmt) {
  Records *const records = evaluator->records;
  Init words[ASSERTION_WORDS] = {make_int(records, stmt->location)};
  words[1] = evaluate(evaluator, stmt->value, NO_INIT_TYPE);
  if (stmt->kind == STMT_ASSERT)
    words[2] = evaluate(evaluator, stmt->value->next, NO_INIT_TYPE);
  else if (!evaluator->in.record) // as in llvm-tblgen, even in a loop or a multiclass
    words[1] = resolve_look_ups(records, words[1], NULL);
  return make_list(records, NO_INIT_TYPE, words,
                   stmt->kind == STMT_ASSERT ? ASSERTION_WORDS : DUMP_WORDS);
}

// Assertions and dumps wait on the stack, in pairs, to be joined once. Either may be NO_INIT.
static void push_checks(Records *records, Init assertions, Init dumps) {
  stack_push(records, assertions);
  stack_push(records, dumps);
}

static void set_checks_aside(Records *records, Record *record) {
  if (record->assertions || record->dumps)
    push_checks(records, record->assertions, record->dumps);
  record->assertions = record->dumps = NO_INIT;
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
  return stack_height(records) == to ? NO_INIT : pop_list(records, NO_INIT_TYPE, to);
}

static void add_member(Evaluator *evaluator, Record *record, const Stmt *member) {
  if (member->kind == STMT_DECLARE)
    declare_field(evaluator, record, member);
  else if (member->kind == STMT_ASSIGN)
    set_field(evaluator, record, member);
  else if (member->kind == STMT_DEFVAR)
    define_variable(evaluator, member, evaluate(evaluator, member->value, NO_INIT_TYPE), false);
  else if (member->kind == STMT_ASSERT)
    push_checks(evaluator->records, evaluate_check(evaluator, member), NO_INIT);
  else
    push_checks(evaluator->records, NO_INIT, evaluate_check(evaluator, member));
}

static void add_members(Evaluator *evaluator, Record *record, const Stmt *first) {
  for (const Stmt *member = first; member; member = member->next) {
    evaluator->records->location = member->location;
    add_member(evaluator, record, member);
  }
}

void add_parent(Records *records, Record *record, const RecordClass *class, VarBinding *bindings,
                Location at) {
  bindings[class->signature.count].value =
      record->kind == RECORD_CLASS ? as_class(record)->signature.name_variable : record->name;
  if (records->journal)
    journal_inherit(records, record, class, bindings, at);
  inherit(records, record, class, bindings);
}

// A parent's resolver visits a class's defaults too, and folds what any visit would.
static void visit_defaults(Records *records, const TemplateSignature *signature) {
  Resolver resolver;
  resolver_start(&resolver, records, NULL, 0, 0);
  for (uint32_t i = 0; i < signature->count; i++) {
    TemplateParameter *const parameter = &signature->parameters[i];
    const Init visited = init_for_field(records, substitute(&resolver, parameter->default_value),
                                        parameter->field.type);
    parameter->default_value = visited ? visited : parameter->default_value;
  }
}

// Each parent's resolver must also visit the earlier checks, but only if they await a visit.
static void add_parents(Evaluator *evaluator, Record *record, const Expr *first) {
  Records *const records = evaluator->records;
  for (const Expr *parent = first; parent; parent = parent->next) {
    const RecordClass *const class = look_up_class(evaluator, parent->name, parent->location);
    add_parent(records, record, class, evaluate_bindings(evaluator, &class->signature, parent),
               parent->location);
    const FreeVars free_vars =
        free_vars_of(records, record->assertions) | free_vars_of(records, record->dumps);
    if (!parent->next || !(free_vars & NEEDS_VISIT))
      set_checks_aside(records, record);
  }
}

void fill_record(Evaluator *evaluator, Record *record, const Stmt *stmt) {
  Records *const records = evaluator->records;
  const ScopeMark mark = scope_enter(&evaluator->scopes);
  EvalFrame frame;
  frame_push(records, &frame, record);
  evaluator->in.record = record;
  evaluator->in.record_locals = evaluator->scopes.first;
  const uint32_t checks = stack_height(records);
  set_checks_aside(records, record);
  add_parents(evaluator, record, stmt->parents);
  if (stmt->parents && record->kind == RECORD_CLASS)
    visit_defaults(records, &as_class(record)->signature);
  apply_lets(evaluator, record);
  add_members(evaluator, record, stmt->body);
  record->assertions = join_waiting(records, checks);
  record->dumps = join_waiting(records, checks + 1);
  stack_pop_to(records, checks);
  evaluator->in.record = NULL;
  frame_pop(records, &frame);
  scope_leave(&evaluator->scopes, mark);
}
