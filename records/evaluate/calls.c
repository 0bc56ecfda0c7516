// Checks a call of a bang operator against its entry in the table, and gives it a type.
#include "records/evaluate/evaluator.h"

typedef struct Call {
  Evaluator *evaluator;
  Records *records;
  const Expr *expr;
  Opcode code;
  const Operator *operator_;
  InitType hint, type_argument;
  InitType common;   // of the operands that must agree
  InitType iterated; // of the last list or dag
  uint32_t base;     // of the operands, on the stack
} Call;

void index_operators(Evaluator *evaluator) {
  for (uint32_t code = 0; code < OPCODE_COUNT; code++)
    int_map_put(&evaluator->opcodes, symbol_of(evaluator->records->symbols, operators[code].name),
                code + 1);
}

static Opcode find_operator(Evaluator *evaluator, const Expr *call) {
  const uint32_t found = int_map_get(&evaluator->opcodes, call->name);
  if (found)
    return found - 1;
  SpellChecker checker = spell_checker_for(store_text(evaluator->records, call->name));
  for (uint32_t code = 0; code < OPCODE_COUNT; code++)
    if (operators[code].notation < NOTATION_INDEX)
      spell_checker_consider(&checker, operators[code].name);
  fail(evaluator->records, call->location, "there is no operator named '%s'%s", checker.typed,
       hint_of(evaluator->records, &checker));
}

static Init operand(const Call *call, uint32_t index) {
  return call->records->stack.items[call->base + index];
}

static InitType operand_type(const Call *call, uint32_t index) {
  return init_type(call->records, operand(call, index));
}

// Sets of kinds of type. The integral kinds go together.
enum {
  UNSETS = 1 << NO_INIT_TYPE,
  INTEGERS = 1 << TYPE_BIT | 1 << TYPE_INT | 1 << TYPE_BITS,
  STRINGS = 1 << TYPE_STRING,
  DAGS = 1 << TYPE_DAG,
  LISTS = 1 << TYPE_LIST,
  RECORDS = 1 << TYPE_RECORD,
  TYPED = INTEGERS | STRINGS | DAGS | LISTS | RECORDS,
};

static const struct {
  const char *description;
  unsigned kinds;
  unsigned item_kinds; // of a list, if they matter
} operand_rules[] = {
    [TAKES_ANYTHING] = {"a value", TYPED | UNSETS, 0},
    [TAKES_TYPED] = {"a value other than '?'", TYPED, 0},
    [TAKES_INTEGER] = {"an integer", INTEGERS, 0},
    [TAKES_STRING] = {"a string", STRINGS, 0},
    [TAKES_STRING_OR_UNSET] = {"a string", STRINGS | UNSETS, 0},
    [TAKES_DAG] = {"a dag", DAGS, 0},
    [TAKES_RECORD] = {"a record", RECORDS, 0},
    [TAKES_LIST] = {"a list", LISTS, 0},
    [TAKES_LIST_OR_UNSET] = {"a list or '?'", LISTS | UNSETS, 0},
    [TAKES_NAMES] = {"a list of strings or '?'", LISTS | UNSETS, STRINGS},
    [TAKES_JOINABLE] = {"a list of strings or of integers", LISTS, STRINGS | INTEGERS},
    [TAKES_SIZED] = {"a list, a string or a dag", LISTS | STRINGS | DAGS, 0},
    [TAKES_ITERABLE] = {"a list or a dag", LISTS | DAGS, 0},
    [TAKES_BOUND] = {"an int, or a list alone", LISTS | 1 << TYPE_INT, 0},
    [TAKES_ARM] = {"a value", TYPED | UNSETS, 0},
    [TAKES_SAME_LIST] = {"a list", LISTS, 0},
    [TAKES_EQUATABLE] = {"an integer, a string or a record", INTEGERS | STRINGS | RECORDS, 0},
    [TAKES_ORDERED] = {"an integer or a string", INTEGERS | STRINGS, 0},
    [TAKES_BODY] = {"a value", TYPED | UNSETS, 0},
    [TAKES_TEST_BODY] = {"a value", TYPED | UNSETS, 0},
    [TAKES_KEY_BODY] = {"an integer or a string for a key", INTEGERS | STRINGS, 0},
    [TAKES_TOTAL_BODY] = {"a value other than '?'", TYPED, 0},
};

static bool meets(const Call *call, OperandRule takes, InitType type) {
  const InitType element = type_element(call->records, type);
  if (takes == TAKES_BOUND && element)
    return !call->expr->parts->next;
  return (operand_rules[takes].kinds >> type_kind(call->records, type) & 1) &&
         (!element || !operand_rules[takes].item_kinds ||
          (operand_rules[takes].item_kinds >> type_kind(call->records, element) & 1));
}

static void check_operand(Call *call, OperandRule takes, const Expr *expr, Init value) {
  Records *const records = call->records;
  const InitType type = init_type(records, value);
  if (!meets(call, takes, type))
    fail_with_note(records, call->expr->location, "in this call", expr->range,
                   "!%s needs %s here, but %s is %s", call->operator_->name,
                   operand_rules[takes].description, type ? init_text(records, value) : "this",
                   type ? type_text(records, type) : "'?'");
  if (takes >= TAKES_ARM && takes <= TAKES_ORDERED)
    call->common = join_type(call->evaluator, call->common, value, expr);
  if (takes == TAKES_LIST || takes == TAKES_ITERABLE)
    call->iterated = type;
  if (takes == TAKES_TOTAL_BODY && type != operand_type(call, 0))
    fail_on(records, expr->range, "!foldl starts with %s, but this step gives %s",
            type_text(records, operand_type(call, 0)), type_text(records, type));
}

static Init read_variable_name(const Call *call, const Expr *expr) {
  const Record *const record = call->evaluator->in.record;
  if (expr->kind != EXPR_IDENTIFIER)
    fail_on(call->records, expr->range, "!%s needs the name of a variable here",
            call->operator_->name);
  if (record && record_field(record, expr->name))
    fail(call->records, expr->location, "the variable '%s' has the name of a field",
         store_text(call->records, expr->name));
  return make_string(expr->name);
}

static Init evaluate_body(const Call *call, const Expr *body, InitType hint) {
  Scopes *const scopes = &call->evaluator->scopes;
  const ScopeMark mark = scope_enter(scopes);
  const InitType item =
      call->iterated == TYPE_DAG ? TYPE_DAG : type_element(call->records, call->iterated);
  for (uint32_t i = 0; i < MAX_CALL_OPERANDS; i++) {
    const OperandRule takes = call->operator_->takes[i];
    if (!is_name_operand(takes))
      continue;
    const Symbol name = init_string(operand(call, i));
    if (scope_find(scopes, name, scopes->first))
      fail(call->records, call->expr->location, "both variables are named '%s'",
           store_text(call->records, name));
    const InitType type = takes == TAKES_ITEM_NAME ? item : operand_type(call, 0);
    scope_bind(scopes, name, make_variable(call->records, name, type, local_role(name)));
  }
  const Init value = evaluate(call->evaluator, body, hint);
  scope_leave(scopes, mark);
  return value;
}

static Init evaluate_operand(const Call *call, OperandRule takes, const Expr *expr,
                             uint32_t index) {
  int64_t condition;
  if (takes >= TAKES_BODY)
    return evaluate_body(
        call, expr, takes == TAKES_BODY ? type_element(call->records, call->hint) : NO_INIT_TYPE);
  if (takes == TAKES_ARM && call->records->journal)
    note_guard(call->evaluator, expr->range, operand(call, 0), index == 1);
  if (takes == TAKES_ARM)
    return evaluate_arm(call->evaluator, expr, call->hint,
                        init_integer(call->records, operand(call, 0), &condition) &&
                            (condition != 0) != (index == 1));
  return evaluate(call->evaluator, expr, takes == TAKES_SAME_LIST ? call->common : NO_INIT_TYPE);
}

static void push_operands(Call *call, uint32_t most) {
  uint32_t index = 0;
  for (const Expr *expr = call->expr->parts; expr; expr = expr->next, index++) {
    const OperandRule takes = call->operator_->takes[index < most ? index : most - 1];
    const bool is_name = is_name_operand(takes);
    const Init value =
        is_name ? read_variable_name(call, expr) : evaluate_operand(call, takes, expr, index);
    if (!is_name)
      check_operand(call, takes, expr, value);
    stack_push(call->records, value);
  }
}

// Returns the number of operands that the operation itself has.
static uint32_t check_arity(const Call *call) {
  const Operator *const operator_ = call->operator_;
  uint32_t most = 0;
  while (most < MAX_CALL_OPERANDS && operator_->takes[most])
    most++;
  const uint32_t least = most - operator_->optional;
  const uint32_t count = expr_count(call->expr->parts);
  const bool chains = operator_->notation == NOTATION_CHAIN;
  if (count >= least && (count <= most || chains))
    return most;
  const uint32_t bound = count < least ? least : most;
  fail(call->records, call->expr->location, "!%s takes %s%u operand%s, but has %u", operator_->name,
       least == most && !chains ? ""
       : count < least          ? "at least "
                                : "at most ",
       bound, bound == 1 ? "" : "s", count);
}

static InitType read_type_argument(const Call *call) {
  const Notation notation = call->operator_->notation;
  const bool needs_one = notation == NOTATION_CAST || notation == NOTATION_TEST;
  if (call->expr->type && !needs_one && notation != NOTATION_MAY_CAST)
    fail(call->records, call->expr->location, "!%s takes no <type>", call->operator_->name);
  if (call->expr->type && call->expr->type->kind == TYPE_EXPR_CODE)
    fail(call->records, call->expr->type->range.begin,
         "an operator takes 'string' in place of 'code'");
  if (!call->expr->type && needs_one)
    fail(call->records, call->expr->location, "!%s needs a type, as in !%s<Class>(...)",
         call->operator_->name, call->operator_->name);
  const InitType type = call->expr->type ? evaluate_type(call->evaluator, call->expr->type)
                                         : call->records->superclass_lists.empty->summary;
  if ((call->code == OP_EXISTS || call->code == OP_INSTANCES) &&
      type_kind(call->records, type) != TYPE_RECORD)
    fail(call->records, call->expr->location, "!%s needs a class, but has the type %s",
         call->operator_->name, type_text(call->records, type));
  return type;
}

static InitType result_type(const Call *call, uint32_t count) {
  Records *const records = call->records;
  const InitType first = count ? operand_type(call, 0) : NO_INIT_TYPE;
  const InitType last = count ? operand_type(call, count - 1) : NO_INIT_TYPE;
  switch (call->operator_->result) {
  case RETURNS_INT_LIST:
    return type_list(records, TYPE_INT);
  case RETURNS_COMMON:
    return call->common;
  case RETURNS_FIRST:
    return first;
  case RETURNS_SECOND:
    return operand_type(call, 1);
  case RETURNS_LAST:
    return last;
  case RETURNS_ITEM_OF_FIRST:
    return type_element(records, first);
  case RETURNS_LIST_OF_FIRST:
    return type_list(records, first);
  case RETURNS_FLATTENED:
    return type_element(records, type_element(records, first)) ? type_element(records, first)
                                                               : first;
  case RETURNS_MAPPED:
    return call->iterated == TYPE_DAG ? TYPE_DAG : last ? type_list(records, last) : NO_INIT_TYPE;
  case RETURNS_TYPE_ARGUMENT:
    return call->type_argument;
  case RETURNS_LIST_OF_TYPE_ARGUMENT:
    return type_list(records, call->type_argument);
  default:
    return call->operator_->result;
  }
}

static InitOperation operation_of(const Call *call, InitType type, const Init *operands,
                                  uint32_t count) {
  return (InitOperation){call->records,
                         call->code,
                         type,
                         operands,
                         count,
                         call->expr->location,
                         call->evaluator->in.record,
                         false};
}

static Init apply_chain(const Call *call, InitType type, uint32_t count) {
  Records *const records = call->records;
  const InitOperation chain = operation_of(
      call, type, ARENA_COPY(&records->scratch, records->stack.items + call->base, count), count);
  return operation_chain(&chain, false);
}

static Init apply_once(const Call *call, InitType type, uint32_t count, uint32_t most) {
  Init operands[MAX_CALL_OPERANDS];
  for (uint32_t i = 0; i < count; i++)
    operands[i] = operand(call, i);
  if (count < most)
    call->operator_->complete(call->records, operands, count);
  if (call->operator_->notation == NOTATION_TEST)
    operands[most++] = make_index(call->type_argument);
  const InitOperation operation = operation_of(call, type, operands, most);
  return operation_apply(&operation);
}

Init evaluate_call(Evaluator *evaluator, const Expr *expr, InitType hint) {
  Records *const records = evaluator->records;
  const Opcode code = find_operator(evaluator, expr);
  Call call = {
      evaluator, records, expr, code, &operators[code], hint, .base = stack_height(records)};
  call.type_argument = read_type_argument(&call);
  if (call.operator_->notation == NOTATION_ARMS)
    return evaluate_cond(evaluator, expr, hint, code == OP_SWITCH);
  if (call.operator_->takes[0] == TAKES_SAME_LIST && type_element(records, hint))
    call.common = hint;
  const uint32_t most = check_arity(&call);
  push_operands(&call, most);
  const uint32_t count = stack_height(records) - call.base;
  const InitType type = result_type(&call, count);
  if (!type)
    fail(records, expr->location, "this !%s has no type, as all it can give is '?'",
         call.operator_->name);
  const Init value = call.operator_->notation == NOTATION_CHAIN
                         ? apply_chain(&call, type, count)
                         : apply_once(&call, type, count, most);
  stack_pop_to(records, call.base);
  return value;
}
