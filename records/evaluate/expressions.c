// From the syntax of values and types to Inits and Types.
#include "records/evaluate/evaluator.h"
#include "records/operators/operators.h"
#include "records/resolve/instantiate.h"
#include "records/values/convert.h"

#include <inttypes.h>

static Init evaluate_in(Loader *loader, const Expr *expr, Type hint, bool as_name);

Init evaluate(Loader *loader, const Expr *expr, Type hint) {
  return evaluate_in(loader, expr, hint, false);
}

Init evaluate_as_name(Loader *loader, const Expr *expr) {
  return evaluate_in(loader, expr, NO_TYPE, true);
}

Type evaluate_type(Loader *loader, const TypeExpr *type) {
  static const Type plain[] = {[TYPE_EXPR_BIT] = TYPE_BIT,
                               [TYPE_EXPR_INT] = TYPE_INT,
                               [TYPE_EXPR_STRING] = TYPE_STRING,
                               [TYPE_EXPR_CODE] = TYPE_STRING,
                               [TYPE_EXPR_DAG] = TYPE_DAG};
  Records *const records = loader->records;
  if (type->kind < COUNT_OF(plain))
    return plain[type->kind];
  if (type->kind == TYPE_EXPR_LIST)
    return type_list(records, evaluate_type(loader, type->element));
  if (type->kind == TYPE_EXPR_NAMED) {
    const Type alias = int_map_get(&records->type_aliases, type->name);
    return alias ? alias : look_up_class(loader, type->name, type->location)->type;
  }
  if (type->width < 0 || type->width > MAX_BITS)
    fail(records, type->location, "bits<%" PRId64 "> is not within the limits of 0 and %d bits",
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
    stack_push(records, make_bit(text_of(records, literal->name)[i] == '1'));
  return pop_bits(records, base);
}

// Pushes the bits of one item of { }, the highest first.
static void push_bits(Loader *loader, const Expr *item) {
  Records *const records = loader->records;
  const Init value = evaluate(loader, item, NO_TYPE);
  const TypeInfo type = *type_info(records, init_type(records, value));
  const InitKind kind = init_kind(records, value);
  if (kind == INIT_BITS || (kind == INIT_VARIABLE && type.kind == TYPE_BITS)) {
    for (uint32_t i = type.width; i-- > 0;)
      stack_push(records, init_bit(records, value, i));
    return;
  }
  const Init bit = init_cast(records, value, TYPE_BIT);
  if (!bit)
    fail(records, expr_start(item), "%s is %s, and cannot stand for one bit%s",
         init_text(records, value), type_text(records, init_type(records, value)),
         type.kind == TYPE_BITS ? "; select its bits with {high...low}" : "");
  stack_push(records, bit);
}

static Init evaluate_braces(Loader *loader, const Expr *braces) {
  const uint32_t base = stack_height(loader->records);
  for (const Expr *item = braces->parts; item; item = item->next)
    push_bits(loader, item);
  stack_reverse(loader->records, base);
  return pop_bits(loader->records, base);
}

static void check_items(Records *records, const Expr *list, Type found, Type wanted) {
  if (found && wanted && !type_converts(records, found, wanted))
    fail(records, list->location, "this list has items of type %s, but %s is needed",
         type_text(records, found), type_text(records, wanted));
}

static Init evaluate_list(Loader *loader, const Expr *list, Type hint) {
  Records *const records = loader->records;
  const Type wanted = type_element(records, hint);
  const uint32_t base = stack_height(records);
  Type element = NO_TYPE;
  for (const Expr *item = list->parts; item; item = item->next) {
    const Init value = evaluate(loader, item, wanted);
    element = join_type(loader, element, value, item);
    stack_push(records, value);
  }
  if (list->type) {
    const Type stated = evaluate_type(loader, list->type);
    check_items(records, list, element, stated);
    element = stated;
  }
  check_items(records, list, element, wanted);
  if (!element && hint && !wanted)
    fail(records, list->location, "this is a list, but %s is needed", type_text(records, hint));
  if (!element && !wanted)
    fail(records, list->location, "this list has no type; state one after it, as in []<int>");
  return pop_list(records, type_list(records, element ? element : wanted), base);
}

static bool can_be_dag_operator(const Expr *head) {
  while (head->kind == EXPR_NAMED || head->kind >= EXPR_PAIR)
    head = head->parts;
  return head->kind == EXPR_IDENTIFIER || head->kind == EXPR_CLASS || head->kind == EXPR_CALL ||
         head->kind == EXPR_UNSET || head->kind == EXPR_LIST;
}

static Init evaluate_dag(Loader *loader, const Expr *dag) {
  Records *const records = loader->records;
  if (!can_be_dag_operator(dag->parts))
    fail(records, expr_start(dag->parts), "a dag begins with its operator, which is usually a def");
  const uint32_t base = stack_height(records);
  for (const Expr *part = dag->parts; part; part = part->next)
    stack_push(records, evaluate(loader, part->kind == EXPR_NAMED ? part->parts : part, NO_TYPE));
  for (const Expr *part = dag->parts; part; part = part->next)
    stack_push(records, part->kind == EXPR_NAMED ? part->name : NO_SYMBOL);
  return pop_dag(records, base);
}

static Init evaluate_instance(Loader *loader, const Expr *reference) {
  const Class *const class = look_up_class(loader, reference->name, reference->location);
  const uint32_t base = stack_height(loader->records);
  stack_push(loader->records, make_index(class->record.id));
  push_arguments(loader, &class->signature, reference);
  // A class may make an instance of itself, as far as it has come.
  if (loader->in.record == &class->record)
    apply_waiting_lets(loader);
  return pop_instance(loader->records, base, reference->location, NO_DELAY);
}

static Init pasted_text(Records *records, Init value, const Expr *paste) {
  if (value == UNSET)
    fail(records, paste->location, "'?' cannot be pasted");
  return init_type(records, value) == TYPE_STRING
             ? value
             : apply_unary(records, OP_CAST, TYPE_STRING, value);
}

static Init evaluate_paste(Loader *loader, const Expr *paste, Type hint, bool as_name) {
  Records *const records = loader->records;
  const Expr *const right = paste->parts->next;
  const Init left = evaluate_in(loader, paste->parts, hint, as_name);
  const Type type = init_type(records, left);
  if (type_element(records, type))
    return right ? apply_binary(records, OP_LISTCONCAT, type, left, evaluate(loader, right, hint))
                 : left;
  const Init start = pasted_text(records, left, paste);
  const Init end = right ? pasted_text(records, evaluate_as_name(loader, right), paste)
                         : make_string(symbol_of(records->symbols, ""));
  return apply_binary(records, OP_STRCONCAT, TYPE_STRING, start, end);
}

static Init dispatch(Loader *loader, const Expr *expr, Type hint, bool as_name) {
  switch (expr->kind) {
  case EXPR_UNSET:
    return UNSET;
  case EXPR_INT:
    return evaluate_int(loader->records, expr);
  case EXPR_BINARY:
    return evaluate_binary(loader->records, expr);
  case EXPR_STRING:
    return make_string(expr->name);
  case EXPR_CODE:
    return make_code(expr->name);
  case EXPR_IDENTIFIER:
    return look_up_value(loader, expr, as_name);
  case EXPR_BRACES:
    return evaluate_braces(loader, expr);
  case EXPR_LIST:
    return evaluate_list(loader, expr, hint);
  case EXPR_DAG:
    return evaluate_dag(loader, expr);
  case EXPR_CLASS:
    return evaluate_instance(loader, expr);
  case EXPR_CALL:
    return evaluate_call(loader, expr, hint);
  case EXPR_PASTE:
    return evaluate_paste(loader, expr, hint, as_name);
  case EXPR_FIELD:
    return select_field(loader, expr, evaluate_in(loader, expr->parts, NO_TYPE, as_name));
  case EXPR_BITS_OF:
    return select_bits(loader, expr, evaluate_in(loader, expr->parts, NO_TYPE, as_name));
  case EXPR_INDEX:
  case EXPR_SLICE:
    return select_items(loader, expr, evaluate_in(loader, expr->parts, NO_TYPE, as_name));
  default:
    fail(loader->records, expr->location, "expected one value here, not a %s",
         expr->kind == EXPR_RANGE ? "range" : "pair");
  }
}

static Init evaluate_in(Loader *loader, const Expr *expr, Type hint, bool as_name) {
  Records *const records = loader->records;
  const Location outer = records->location;
  records->location = expr->location;
  descend(records);
  const Init value = dispatch(loader, expr, hint, as_name);
  ascend(records);
  records->location = outer;
  return value;
}
