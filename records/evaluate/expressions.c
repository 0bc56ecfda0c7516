// From the syntax of values and types to Inits and Types.
#include "records/evaluate/evaluator.h"

#include <inttypes.h>

static Init evaluate_in(Evaluator *evaluator, const Expr *expr, InitType hint, bool as_name);

Init evaluate(Evaluator *evaluator, const Expr *expr, InitType hint) {
  return evaluate_in(evaluator, expr, hint, false);
}

Init evaluate_as_name(Evaluator *evaluator, const Expr *expr) {
  return evaluate_in(evaluator, expr, NO_INIT_TYPE, true);
}

InitType evaluate_type(Evaluator *evaluator, const TypeExpr *type) {
  static const InitType plain[] = {[TYPE_EXPR_BIT] = TYPE_BIT,
                                   [TYPE_EXPR_INT] = TYPE_INT,
                                   [TYPE_EXPR_STRING] = TYPE_STRING,
                                   [TYPE_EXPR_CODE] = TYPE_STRING,
                                   [TYPE_EXPR_DAG] = TYPE_DAG};
  Records *const records = evaluator->records;
  if (type->kind < COUNT_OF(plain))
    return plain[type->kind];
  if (type->kind == TYPE_EXPR_LIST)
    return type_list(records, evaluate_type(evaluator, type->element));
  if (type->kind == TYPE_EXPR_NAMED) {
    const InitType alias = int_map_get(&records->type_aliases, type->name);
    return alias ? alias : look_up_class(evaluator, type->name, type->range.begin)->type;
  }
  if (type->width < 0 || type->width > MAX_BITS)
    fail_on(records, type->range, "bits<%" PRId64 "> is not within the limits of 0 and %d bits",
            type->width, MAX_BITS);
  return type_bits(records, (uint32_t)type->width);
}

// A number from 2^63 on wraps round, which matters where a pattern gives it a wider type.
static Init evaluate_int(Records *records, const Expr *literal) {
  Session *const session = records_session(records);
  if (literal->number < 0 && !int_map_get(&session->unsigned_literals, (uint64_t)literal->number)) {
    const Source *const source = sources_at(&session->sources, literal->location);
    if (source->text[literal->location - source->start] != '-')
      int_map_put(&session->unsigned_literals, (uint64_t)literal->number, literal->location);
  }
  return make_int(records, literal->number);
}

static Init evaluate_binary(Records *records, const Expr *literal) {
  const uint32_t base = stack_height(records);
  for (uint32_t i = symbol_length(records->symbols, literal->name); i-- > 0;)
    stack_push(records, make_bit(store_text(records, literal->name)[i] == '1'));
  return pop_bits(records, base);
}

static Init evaluate_text(Records *records, const Expr *literal) {
  const bool is_code = literal->kind == EXPR_CODE;
  const Location past_opener = literal->location + (is_code ? 2 : 1);
  literals_add(&records->literals, literal->name, past_opener);
  return is_code ? make_code(literal->name) : make_string(literal->name);
}

// Pushes the bits of one item of { }, the highest first.
static void push_bits(Evaluator *evaluator, const Expr *item) {
  Records *const records = evaluator->records;
  const Init value = evaluate(evaluator, item, NO_INIT_TYPE);
  const InitTypeInfo type = *type_info(records, init_type(records, value));
  const InitKind kind = init_kind(records, value);
  if (kind == INIT_BITS || (kind == INIT_VARIABLE && type.kind == TYPE_BITS)) {
    for (uint32_t i = type.width; i-- > 0;)
      stack_push(records, init_bit(records, value, i));
    return;
  }
  const Init bit = init_cast(records, value, TYPE_BIT);
  if (!bit)
    fail_on(records, item->range, "%s is %s, and cannot stand for one bit%s",
            init_text(records, value), type_text(records, init_type(records, value)),
            type.kind == TYPE_BITS ? "; select its bits with {high...low}" : "");
  stack_push(records, bit);
}

static Init evaluate_braces(Evaluator *evaluator, const Expr *braces) {
  const uint32_t base = stack_height(evaluator->records);
  for (const Expr *item = braces->parts; item; item = item->next)
    push_bits(evaluator, item);
  stack_reverse(evaluator->records, base);
  return pop_bits(evaluator->records, base);
}

static void check_items(Records *records, const Expr *list, InitType found, InitType wanted) {
  if (found && wanted && !type_converts(records, found, wanted))
    fail_on(records, list->range, "this list has items of type %s, but %s is needed",
            type_text(records, found), type_text(records, wanted));
}

static Init evaluate_list(Evaluator *evaluator, const Expr *list, InitType hint) {
  Records *const records = evaluator->records;
  const InitType wanted = type_element(records, hint);
  const uint32_t base = stack_height(records);
  InitType element = NO_INIT_TYPE;
  for (const Expr *item = list->parts; item; item = item->next) {
    const Init value = evaluate(evaluator, item, wanted);
    element = join_type(evaluator, element, value, item);
    stack_push(records, value);
  }
  if (list->type) {
    const InitType stated = evaluate_type(evaluator, list->type);
    check_items(records, list, element, stated);
    element = stated;
  }
  check_items(records, list, element, wanted);
  if (!element && hint && !wanted)
    fail_on(records, list->range, "this is a list, but %s is needed", type_text(records, hint));
  if (!element && !wanted)
    fail_on(records, list->range, "this list has no type; state one after it, as in []<int>");
  return pop_list(records, type_list(records, element ? element : wanted), base);
}

static bool can_be_dag_operator(const Expr *head) {
  while (head->kind == EXPR_NAMED || head->kind >= EXPR_PAIR)
    head = head->parts;
  return head->kind == EXPR_IDENTIFIER || head->kind == EXPR_CLASS || head->kind == EXPR_CALL ||
         head->kind == EXPR_UNSET || head->kind == EXPR_LIST;
}

static Init evaluate_dag(Evaluator *evaluator, const Expr *dag) {
  Records *const records = evaluator->records;
  if (!can_be_dag_operator(dag->parts))
    fail_on(records, dag->parts->range, "a dag begins with its operator, which is usually a def");
  const uint32_t base = stack_height(records);
  for (const Expr *part = dag->parts; part; part = part->next)
    stack_push(records,
               evaluate(evaluator, part->kind == EXPR_NAMED ? part->parts : part, NO_INIT_TYPE));
  for (const Expr *part = dag->parts; part; part = part->next)
    stack_push(records,
               make_label(records, part->kind == EXPR_NAMED ? part->name : NO_SYMBOL, part->range));
  return pop_dag(records, base);
}

static Init evaluate_instance(Evaluator *evaluator, const Expr *reference) {
  const RecordClass *const class = look_up_class(evaluator, reference->name, reference->location);
  const uint32_t base = stack_height(evaluator->records);
  stack_push(evaluator->records, make_index(class->record.id));
  extents_add(&evaluator->records->extents, reference->location, reference->range);
  push_arguments(evaluator, &class->signature, reference);
  // A class may make an instance of itself, as far as it has come.
  if (evaluator->in.record == &class->record)
    apply_waiting_lets(evaluator);
  return pop_instance(evaluator->records, base, reference->location, NO_DELAY);
}

static Init pasted_text(Records *records, Init value, const Expr *paste) {
  if (value == UNSET)
    fail(records, paste->location, "'?' cannot be pasted");
  return init_type(records, value) == TYPE_STRING
             ? value
             : apply_unary(records, OP_CAST, TYPE_STRING, value);
}

static Init evaluate_paste(Evaluator *evaluator, const Expr *paste, InitType hint, bool as_name) {
  Records *const records = evaluator->records;
  const Expr *const right = paste->parts->next;
  const Init left = evaluate_in(evaluator, paste->parts, hint, as_name);
  const InitType type = init_type(records, left);
  if (type_element(records, type))
    return right
               ? apply_binary(records, OP_LISTCONCAT, type, left, evaluate(evaluator, right, hint))
               : left;
  const Init start = pasted_text(records, left, paste);
  const Init end = right ? pasted_text(records, evaluate_as_name(evaluator, right), paste)
                         : make_string(symbol_of(records->symbols, ""));
  return apply_binary(records, OP_STRCONCAT, TYPE_STRING, start, end);
}

static Init dispatch(Evaluator *evaluator, const Expr *expr, InitType hint, bool as_name) {
  switch (expr->kind) {
  case EXPR_UNSET:
    return UNSET;
  case EXPR_INT:
    return evaluate_int(evaluator->records, expr);
  case EXPR_BINARY:
    return evaluate_binary(evaluator->records, expr);
  case EXPR_STRING:
  case EXPR_CODE:
    return evaluate_text(evaluator->records, expr);
  case EXPR_IDENTIFIER:
    return look_up_value(evaluator, expr, as_name);
  case EXPR_BRACES:
    return evaluate_braces(evaluator, expr);
  case EXPR_LIST:
    return evaluate_list(evaluator, expr, hint);
  case EXPR_DAG:
    return evaluate_dag(evaluator, expr);
  case EXPR_CLASS:
    return evaluate_instance(evaluator, expr);
  case EXPR_CALL:
    if (evaluator->records->trace)
      extents_add(&evaluator->records->extents, expr->location, expr->range);
    return evaluate_call(evaluator, expr, hint);
  case EXPR_PASTE:
    return evaluate_paste(evaluator, expr, hint, as_name);
  case EXPR_FIELD:
    return select_field(evaluator, expr,
                        evaluate_in(evaluator, expr->parts, NO_INIT_TYPE, as_name));
  case EXPR_BITS_OF:
    return select_bits(evaluator, expr, evaluate_in(evaluator, expr->parts, NO_INIT_TYPE, as_name));
  case EXPR_INDEX:
  case EXPR_SLICE:
    return select_items(evaluator, expr,
                        evaluate_in(evaluator, expr->parts, NO_INIT_TYPE, as_name));
  default:
    fail(evaluator->records, expr->location, "expected one value here, not a %s",
         expr->kind == EXPR_RANGE ? "range" : "pair");
  }
}

static Init evaluate_in(Evaluator *evaluator, const Expr *expr, InitType hint, bool as_name) {
  Records *const records = evaluator->records;
  const Location outer = records->location;
  records->location = expr->location;
  evaluation_descend(records);
  const Init value = dispatch(evaluator, expr, hint, as_name);
  evaluation_ascend(records);
  records->location = outer;
  return value;
}
