// Arithmetic, comparisons and choices. Sums and products wrap at 64 bits.
#include "records/operators/folds.h"

#include <inttypes.h>

static uint64_t divide(const InitOperation *operation, int64_t left, int64_t right) {
  if (right == 0)
    fail_evaluation(operation->records, operation->at, "!div divides %" PRId64 " by zero", left);
  if (left == INT64_MIN && right == -1)
    fail_evaluation(operation->records, operation->at,
                    "the result of !div does not fit in 64 bits");
  return (uint64_t)(left / right);
}

static uint64_t shift(const InitOperation *operation, int64_t left, int64_t right) {
  if (right < 0 || right >= 64)
    fail_evaluation(operation->records, operation->at,
                    "!%s shifts by %" PRId64 ", which is not between 0 and 63",
                    operators[operation->code].name, right);
  if (operation->code == OP_SRA)
    return (uint64_t)(left >> right);
  return operation->code == OP_SHL ? (uint64_t)left << right : (uint64_t)left >> right;
}

static uint64_t calculate(const InitOperation *operation, uint64_t left, uint64_t right) {
  switch (operation->code) {
  case OP_ADD:
    return left + right;
  case OP_SUB:
    return left - right;
  case OP_MUL:
    return left * right;
  case OP_AND:
    return left & right;
  case OP_OR:
    return left | right;
  case OP_XOR:
    return left ^ right;
  case OP_DIV:
    return divide(operation, (int64_t)left, (int64_t)right);
  default:
    assert(operation->code == OP_SHL || operation->code == OP_SRA || operation->code == OP_SRL);
    return shift(operation, (int64_t)left, (int64_t)right);
  }
}

Init fold_arithmetic(const InitOperation *operation) {
  Records *const records = operation->records;
  int64_t left;
  int64_t right;
  if (!init_integer(records, operation->operands[0], &left) ||
      !init_integer(records, operation->operands[1], &right))
    return NO_INIT;
  return make_int(records, (int64_t)calculate(operation, (uint64_t)left, (uint64_t)right));
}

Init fold_not(const InitOperation *operation) {
  int64_t number;
  const bool is_known = init_integer(operation->records, operation->operands[0], &number);
  return is_known ? make_index(number == 0) : NO_INIT;
}

Init fold_logtwo(const InitOperation *operation) {
  int64_t number;
  if (!init_integer(operation->records, operation->operands[0], &number))
    return NO_INIT;
  if (number <= 0)
    fail_evaluation(operation->records, operation->at,
                    "!logtwo needs a number above zero, but has %" PRId64, number);
  return make_int(operation->records, 63 - __builtin_clzll((uint64_t)number));
}

bool compare_values(const Records *records, Init left, Init right, int *order) {
  int64_t a;
  int64_t b;
  if (init_integer(records, left, &a) && init_integer(records, right, &b))
    *order = (a > b) - (a < b);
  else if (is_string(left) && is_string(right))
    *order = payload_of(left) == payload_of(right)
                 ? 0
                 : symbol_compare(records->symbols, payload_of(left), payload_of(right));
  else if (tag_of(left) == TAG_DEF && tag_of(right) == TAG_DEF)
    *order = left != right;
  else
    return false;
  return true;
}

Init fold_comparison(const InitOperation *operation) {
  // Whether each operator holds when the left is less, equal and greater.
  static const bool holds[OPCODE_COUNT][3] = {
      [OP_EQ] = {0, 1, 0}, [OP_NE] = {1, 0, 1}, [OP_LT] = {1, 0, 0},
      [OP_LE] = {1, 1, 0}, [OP_GT] = {0, 0, 1}, [OP_GE] = {0, 1, 1},
  };
  int order;
  if (!compare_values(operation->records, operation->operands[0], operation->operands[1], &order))
    return NO_INIT;
  return make_bit(holds[operation->code][1 + (order > 0) - (order < 0)]);
}

Init fold_if(const InitOperation *operation) {
  int64_t condition;
  if (!init_integer(operation->records, operation->operands[0], &condition))
    return NO_INIT;
  return operation->operands[condition ? 1 : 2];
}

// An arm that does not convert to the common type waits for that in a !cond of its own, if it is
// unresolved. Otherwise it keeps its type, as under !if: bits with a `?` cannot become an int.
static Init take_arm(const InitOperation *operation, Init arm) {
  Records *const records = operation->records;
  const Init value = init_convert(records, arm, operation->type);
  if (value)
    return value;
  if (!type_converts(records, init_type(records, arm), operation->type))
    fail_evaluation(records, operation->at, "this !cond has the type %s, but its result %s is %s",
                    type_text(records, operation->type), init_text(records, arm),
                    type_text(records, init_type(records, arm)));
  const Init only[] = {make_index(true), arm};
  const InitOperation decided = {records, OP_COND, operation->type, only, 2, .at = operation->at};
  return is_unresolved(arm) ? operation_node(&decided, NO_DELAY) : arm;
}

Init fold_cond(const InitOperation *operation) {
  assert(operation->count % 2 == 0);
  for (uint32_t i = 0; i < operation->count; i += 2) {
    int64_t condition;
    if (!init_integer(operation->records, operation->operands[i], &condition))
      return NO_INIT;
    if (condition)
      return take_arm(operation, operation->operands[i + 1]);
  }
  fail_evaluation(operation->records, operation->at,
                  "no condition of this !cond is true; end it with 'true: value' for a default");
}
