// What fills a class or a def: its parents, the enclosing lets, and its body.
#include "records/convert.h"
#include "records/inherit.h"
#include "records/loader.h"
#include "records/operators.h"

static uint32_t slot_to_assign(Records *records, const Record *draft, Symbol name, Location at) {
  const int32_t slot = roster_find(draft->fields, name);
  if (slot != NOT_LISTED)
    return (uint32_t)slot;
  Speller speller = speller_for(text_of(records, name));
  consider_fields(records, draft, &speller);
  fail(records, at, "there is no field '%s' to set%s", speller.typed, hint_of(records, &speller));
}

static _Noreturn void refuse_value(Records *records, const Assignment *assignment, const char *part,
                                   Type type) {
  fail(records, assignment->location, "%s '%s' is %s, but %s is %s", part,
       text_of(records, assignment->name), type_text(records, type),
       init_text(records, assignment->value),
       type_text(records, init_type(records, assignment->value)));
}

static Init replace_bits(Records *records, const Assignment *assignment, Init old) {
  const Node *const bits = node_as(records, old, INIT_BITS);
  if (!bits || assignment->mode != LET_REPLACE)
    fail(records, assignment->location,
         bits ? "bits of '%s' can be set, but not appended or prepended to"
              : "the field '%s' is not of a bits type, so it has no bits to set",
         text_of(records, assignment->name));
  const InitList positions = init_items(records, assignment->bits);
  const Init value = init_cast(records, assignment->value, type_bits(records, positions.count));
  if (!value)
    refuse_value(records, assignment, "this part of the field",
                 type_bits(records, positions.count));
  Init *const merged = ARENA_ARRAY(&records->drafts, Init, bits->size);
  for (uint32_t i = 0; i < positions.count; i++) {
    const uint32_t position =
        checked_bit_position(records, positions.items[i], bits->size, assignment->location);
    if (merged[position])
      fail(records, assignment->location, "bit %u is set twice", position);
    merged[position] = init_bit(records, value, i);
  }
  for (uint32_t i = 0; i < bits->size; i++)
    if (!merged[i])
      merged[i] = bits->words[i];
  return make_bits(records, merged, bits->size);
}

static Init concatenate(Records *records, const Assignment *assignment, Init old, Init added,
                        Type type) {
  const bool is_list = type_element(records, type);
  if (!is_list && type != TYPE_STRING && type != TYPE_DAG)
    fail(records, assignment->location,
         "only a list, a string or a dag can be added to, but '%s' is %s",
         text_of(records, assignment->name), type_text(records, type));
  if (old == UNSET || added == UNSET)
    return old == UNSET ? added : old;
  const bool appends = assignment->mode == LET_APPEND;
  const Init joined = apply_binary(records,
                                   is_list            ? OP_LISTCONCAT
                                   : type == TYPE_DAG ? OP_CON
                                                      : OP_STRCONCAT,
                                   type, appends ? old : added, appends ? added : old);
  // A joined list takes the type of its first part, which may be too narrow for the rest.
  const Node *const list = node_as(records, joined, INIT_LIST);
  return list ? make_list(records, type, list->words, list->size) : joined;
}

static Init assigned_value(Records *records, const Assignment *assignment, Init old, Type type) {
  if (assignment->bits)
    return replace_bits(records, assignment, old);
  const Node *const variable = node_as(records, assignment->value, INIT_VARIABLE);
  if (variable && init_string(variable->words[0]) == assignment->name)
    fail(records, assignment->location, "the field '%s' is set to itself",
         text_of(records, assignment->name));
  const Init value = init_for_field(records, assignment->value, type);
  if (!value)
    refuse_value(records, assignment, "the field", type);
  return assignment->mode == LET_REPLACE ? value
                                         : concatenate(records, assignment, old, value, type);
}

// Gives the field's slot.
static uint32_t assign(Records *records, Record *draft, const Assignment *assignment) {
  const uint32_t slot = slot_to_assign(records, draft, assignment->name, assignment->location);
  const Init value =
      assigned_value(records, assignment, draft->values[slot], field_at(draft, slot).type);
  draft->values[slot] = value;
  draft->mentions |= mentions_of(records, value);
  return slot;
}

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
  VEC_EACH (let, &loader->lets) {
    draft_locate_field(records, draft, assign(records, draft, let), let->location);
  }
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

static void set_field(Loader *loader, Record *draft, const Stmt *let) {
  const uint32_t slot = slot_to_assign(loader->records, draft, let->name, let->location);
  const Assignment assignment = evaluate_assignment(loader, let, field_at(draft, slot).type);
  draft_locate_field(loader->records, draft, assign(loader->records, draft, &assignment),
                     let->location);
}

Init evaluate_check(Loader *loader, const Stmt *stmt) {
  Records *const records = loader->records;
  Init words[ASSERTION_WORDS] = {make_int(records, stmt->location)};
  words[1] = evaluate(loader, stmt->value, NO_TYPE);
  if (stmt->kind == STMT_ASSERT)
    words[2] = evaluate(loader, stmt->value->next, NO_TYPE);
  return make_list(records, NO_TYPE, words,
                   stmt->kind == STMT_ASSERT ? ASSERTION_WORDS : DUMP_WORDS);
}

static void add_member(Loader *loader, Record *draft, const Stmt *member) {
  loader->records->location = member->location;
  if (member->kind == STMT_DECLARE)
    declare_field(loader, draft, member);
  else if (member->kind == STMT_ASSIGN)
    set_field(loader, draft, member);
  else if (member->kind == STMT_DEFVAR)
    define_variable(loader, member, evaluate(loader, member->value, NO_TYPE), false);
  else
    stack_push(loader->records, evaluate_check(loader, member));
}

// Appends those of the checks on the stack, from that height on, that have so many words.
static Init add_checks(Records *records, Init earlier, uint32_t from, uint32_t size) {
  const uint32_t to = stack_height(records);
  for (uint32_t at = from; at < to; at++) {
    const InitList check = init_items(records, records->stack.items[at]);
    if (check.count == size)
      stack_push_all(records, check.items, size);
  }
  return stack_height(records) == to
             ? earlier
             : join_checks(records, earlier, pop_list(records, NO_TYPE, to));
}

// Assertions and dumps wait on the stack, to be joined once.
static void add_members(Loader *loader, Record *draft, const Stmt *first) {
  Records *const records = loader->records;
  const uint32_t base = stack_height(records);
  for (const Stmt *member = first; member; member = member->next)
    add_member(loader, draft, member);
  draft->assertions = add_checks(records, draft->assertions, base, ASSERTION_WORDS);
  draft->dumps = add_checks(records, draft->dumps, base, DUMP_WORDS);
  stack_pop_to(records, base);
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

void fill_record(Loader *loader, Record *draft, const Stmt *stmt) {
  Records *const records = loader->records;
  const ScopeMark mark = scope_enter(&loader->scopes);
  Activity activity;
  activity_begin(records, &activity, draft);
  loader->in.record = draft;
  loader->in.record_locals = loader->scopes.first;
  for (const Expr *parent = stmt->parents; parent; parent = parent->next) {
    const Class *const class = look_up_class(loader, parent->name, parent->location);
    add_parent(records, draft, class, evaluate_bindings(loader, &class->signature, parent));
  }
  if (stmt->parents && draft->kind == RECORD_CLASS)
    visit_defaults(records, &as_class(draft)->signature);
  apply_lets(loader, draft);
  add_members(loader, draft, stmt->body);
  loader->in.record = NULL;
  activity_end(records, &activity);
  scope_leave(&loader->scopes, mark);
}
