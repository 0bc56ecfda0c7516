// Parts of values: value{bits}, list[items] and record.field.
#include "records/evaluate/evaluator.h"

#include <inttypes.h>

static int64_t evaluate_bound(Evaluator *evaluator, const Expr *expr) {
  Records *const records = evaluator->records;
  Init value = evaluate(evaluator, expr, NO_INIT_TYPE);
  if (!evaluator->in.record && !evaluator->in.loop && !evaluator->in.multiclass)
    value = resolve_look_ups(records, value, NULL);
  int64_t bound;
  if (!init_exact_int(records, value, &bound))
    fail_on(records, expr->range, "a range needs an int that is known here, but this is %s",
            init_text(records, value));
  return bound;
}

static void push_range(Evaluator *evaluator, const Expr *piece, uint32_t base) {
  Records *const records = evaluator->records;
  const bool is_range = piece->kind == EXPR_RANGE;
  const int64_t first = evaluate_bound(evaluator, is_range ? piece->parts : piece);
  const int64_t last = is_range ? evaluate_bound(evaluator, piece->parts->next) : first;
  if (first < 0 || last < 0)
    fail_on(records, piece->range, "a range cannot hold the negative number %" PRId64,
            first < 0 ? first : last);
  const int64_t step = first <= last ? 1 : -1;
  check_item_count(records, (uint64_t)((last - first) * step) + 1 + stack_height(records) - base);
  for (int64_t number = first; number != last; number += step)
    stack_push(records, make_int(records, number));
  stack_push(records, make_int(records, last));
}

Init evaluate_ranges(Evaluator *evaluator, const Expr *first, bool reversed) {
  Records *const records = evaluator->records;
  const uint32_t base = stack_height(records);
  for (const Expr *piece = first; piece; piece = piece->next)
    push_range(evaluator, piece, base);
  if (reversed)
    stack_reverse(records, base);
  return pop_list(records, type_list(records, TYPE_INT), base);
}

uint32_t checked_bit_position(Records *records, Init position, uint32_t width, Location at) {
  if (tag_of(position) != TAG_INT || payload_of(position) >= width)
    fail(records, at, "there is no bit %s in a value of %u bits", init_text(records, position),
         width);
  return payload_of(position);
}

Init select_bits(Evaluator *evaluator, const Expr *expr, Init whole) {
  Records *const records = evaluator->records;
  const InitList positions =
      init_items(records, evaluate_ranges(evaluator, expr->parts->next, true));
  const InitTypeInfo type = *type_info(records, init_type(records, whole));
  const bool is_number = init_kind(records, whole) == INIT_INT;
  if (!is_number && type.kind != TYPE_BITS)
    fail(records, expr->location, "only bits and known ints have bits to select, but %s is %s",
         init_text(records, whole), type_text(records, init_type(records, whole)));
  const uint32_t width = is_number ? 64 : type.width;
  const uint32_t base = stack_height(records);
  for (uint32_t i = 0; i < positions.count; i++)
    stack_push(records,
               init_bit(records, whole,
                        checked_bit_position(records, positions.items[i], width, expr->location)));
  return pop_bits(records, base);
}

// An int, or where allowed a list of ints.
static Init evaluate_index(Evaluator *evaluator, const Expr *expr, bool may_be_list) {
  Records *const records = evaluator->records;
  const InitType ints = type_list(records, TYPE_INT);
  if (expr->kind == EXPR_RANGE) {
    const Init first = evaluate_index(evaluator, expr->parts, false);
    const Init last = evaluate_index(evaluator, expr->parts->next, false);
    int64_t number = 0;
    if (init_exact_int(records, last, &number) && number < 0)
      fail(records, expr->location, "a range cannot hold the negative number %" PRId64, number);
    return apply_binary(records, OP_SPAN, ints, first, last);
  }
  const Init index = evaluate(evaluator, expr, NO_INIT_TYPE);
  const InitType type = init_type(records, index);
  if (type != TYPE_INT && (type != ints || !may_be_list))
    fail_on(records, expr->range, "an index must be %s, but %s is %s",
            may_be_list ? "an int or a list of ints" : "an int", init_text(records, index),
            type_text(records, type));
  return index;
}

static Init join_indexes(Records *records, Init earlier, Init later) {
  return earlier
             ? apply_binary(records, OP_LISTCONCAT, type_list(records, TYPE_INT), earlier, later)
             : later;
}

// Appends the single indexes that were pushed since `base`.
static Init flush_indexes(Records *records, Init indexes, uint32_t base) {
  if (stack_height(records) == base)
    return indexes;
  return join_indexes(records, indexes, pop_list(records, type_list(records, TYPE_INT), base));
}

Init select_items(Evaluator *evaluator, const Expr *expr, Init list) {
  Records *const records = evaluator->records;
  const InitType type = init_type(records, list);
  if (!type_element(records, type))
    fail(records, expr->location, "only a list can be indexed, but %s is %s",
         init_text(records, list), type_text(records, type));
  const uint32_t base = stack_height(records);
  Init indexes = NO_INIT;
  for (const Expr *piece = expr->parts->next; piece; piece = piece->next) {
    const Init index = evaluate_index(evaluator, piece, true);
    if (init_type(records, index) != TYPE_INT)
      indexes = join_indexes(records, flush_indexes(records, indexes, base), index);
    else if (expr->kind == EXPR_INDEX)
      return apply_binary(records, OP_ITEM, type_element(records, type), list, index);
    else
      stack_push(records, index);
  }
  return apply_binary(records, OP_SLICE, type, list, flush_indexes(records, indexes, base));
}

static _Noreturn void refuse_field(Records *records, const Expr *expr, Init owner) {
  const InitType type = init_type(records, owner);
  const InitTypeInfo *const info = type_info(records, type);
  SpellChecker checker = spell_checker_for(store_text(records, expr->name));
  for (uint32_t i = 0; info->kind == TYPE_RECORD && i < info->class_count; i++)
    consider_fields(records, records->classes.items[info->classes[i]], &checker);
  if (init_record(records, owner))
    consider_fields(records, init_record(records, owner), &checker);
  fail(records, expr->location, "%s, of type %s, has no field '%s'%s", init_text(records, owner),
       type_text(records, type), checker.typed, hint_of(records, &checker));
}

Init select_field(Evaluator *evaluator, const Expr *expr, Init owner) {
  Records *const records = evaluator->records;
  const Record *const def = init_record(records, owner);
  const int32_t slot = def ? record_find_field(def, expr->name) : NOT_FOUND;
  const InitType type = slot != NOT_FOUND
                            ? record_field_at(def, (uint32_t)slot).type
                            : type_of_field(records, init_type(records, owner), expr->name);
  if (!type)
    refuse_field(records, expr, owner);
  if (records->journal)
    note_field(evaluator, expr, owner);
  return field_of(records, owner, expr->name, type, NULL);
}
