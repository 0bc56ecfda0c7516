// Operators on lists, and indexing.
#include "records/operators/folds.h"

#include <inttypes.h>

static const InitNode *list_operand(const InitOperation *operation, uint32_t index) {
  return node_as(operation->records, operation->operands[index], INIT_LIST);
}

Init fold_listconcat(const InitOperation *operation) {
  Records *const records = operation->records;
  uint64_t size = 0;
  for (uint32_t i = 0; i < operation->count; i++) {
    if (!list_operand(operation, i))
      return NO_INIT;
    size += list_operand(operation, i)->size;
  }
  if (size == list_operand(operation, 0)->size)
    return operation->operands[0];
  check_item_count(records, size);
  const uint32_t base = stack_height(records);
  for (uint32_t i = 0; i < operation->count; i++)
    stack_push_all(records, list_operand(operation, i)->words, list_operand(operation, i)->size);
  return pop_list(records, list_operand(operation, 0)->type, base);
}

Init fold_listsplat(const InitOperation *operation) {
  Records *const records = operation->records;
  const Init item = operation->operands[0];
  int64_t count;
  if (item == UNSET || !init_exact_int(records, operation->operands[1], &count))
    return NO_INIT;
  if (count < 0)
    fail_evaluation(records, operation->at, "!listsplat has the negative count %" PRId64, count);
  check_item_count(records, (uint64_t)count);
  const uint32_t base = stack_height(records);
  for (int64_t i = 0; i < count; i++)
    stack_push(records, item);
  return pop_list(records, type_list(records, init_type(records, item)), base);
}

// One handle for all the values that !eq finds equal, or NO_INIT for what it cannot compare.
static Init equality_key(Records *records, Init value) {
  int64_t number;
  if (init_integer(records, value, &number))
    return make_int(records, number);
  return is_string(value)           ? make_string(payload_of(value))
         : tag_of(value) == TAG_DEF ? value
                                    : NO_INIT;
}

static int compare_handles(const void *left, const void *right) {
  const Init a = *(const Init *)left;
  const Init b = *(const Init *)right;
  return (a > b) - (a < b);
}

Init fold_listremove(const InitOperation *operation) {
  Records *const records = operation->records;
  const InitNode *const list = list_operand(operation, 0);
  const InitNode *const unwanted = list_operand(operation, 1);
  if (!list || !unwanted)
    return NO_INIT;
  spend(records, (size_t)list->size + unwanted->size);
  const uint32_t keys = stack_height(records);
  for (uint32_t i = 0; i < unwanted->size; i++)
    stack_push(records, equality_key(records, unwanted->words[i]));
  qsort(records->stack.items + keys, unwanted->size, sizeof(Init), compare_handles);
  const uint32_t base = stack_height(records);
  for (uint32_t i = 0; i < list->size; i++) {
    const Init key = equality_key(records, list->words[i]);
    if (!key ||
        !bsearch(&key, records->stack.items + keys, unwanted->size, sizeof key, compare_handles))
      stack_push(records, list->words[i]);
  }
  const Init kept = pop_list(records, list->type, base);
  stack_pop_to(records, keys);
  return kept;
}

Init fold_listflatten(const InitOperation *operation) {
  Records *const records = operation->records;
  const InitNode *const list = list_operand(operation, 0);
  if (!list)
    return NO_INIT;
  const InitType inner_type = type_element(records, list->type);
  if (!type_element(records, inner_type))
    return operation->operands[0];
  const uint32_t base = stack_height(records);
  for (uint32_t i = 0; i < list->size; i++) {
    const InitNode *const inner = node_as(records, list->words[i], INIT_LIST);
    if (!inner) {
      stack_pop_to(records, base);
      return NO_INIT;
    }
    stack_push_all(records, inner->words, inner->size);
    check_item_count(records, stack_height(records) - base);
  }
  return pop_list(records, inner_type, base);
}

static const InitNode *nonempty_operand(const InitOperation *operation) {
  const InitNode *const list = list_operand(operation, 0);
  if (list && list->size == 0)
    fail_evaluation(operation->records, operation->at, "!%s has an empty list",
                    operators[operation->code].name);
  return list;
}

Init fold_head(const InitOperation *operation) {
  const InitNode *const list = nonempty_operand(operation);
  return list ? list->words[0] : NO_INIT;
}

Init fold_tail(const InitOperation *operation) {
  const InitNode *const list = nonempty_operand(operation);
  return list ? make_list(operation->records, list->type, list->words + 1, list->size - 1U)
              : NO_INIT;
}

Init fold_size(const InitOperation *operation) {
  const Records *const records = operation->records;
  const Init value = operation->operands[0];
  const InitNode *const list = list_operand(operation, 0);
  Dag dag;
  uint32_t size;
  if (list)
    size = list->size;
  else if (is_string(value))
    size = symbol_length(records->symbols, payload_of(value));
  else if (init_dag(records, value, &dag))
    size = dag.count;
  else
    return NO_INIT;
  return make_int(operation->records, operation->code == OP_EMPTY ? size == 0 : size);
}

// `steps` further numbers follow the first.
static Init make_progression(Records *records, int64_t first, int64_t step, uint64_t steps) {
  check_item_count(records, steps < UINT64_MAX ? steps + 1 : steps);
  const uint32_t base = stack_height(records);
  for (uint64_t i = 0; i <= steps; i++)
    stack_push(records, make_int(records, (int64_t)((uint64_t)first + i * (uint64_t)step)));
  return pop_list(records, type_list(records, TYPE_INT), base);
}

static uint64_t distance(int64_t from, int64_t to) {
  return from < to ? (uint64_t)to - (uint64_t)from : (uint64_t)from - (uint64_t)to;
}

void complete_range(Records *records, Init *operands, uint32_t count) {
  if (count == 1) {
    const bool is_list = type_element(records, init_type(records, operands[0]));
    operands[1] = is_list ? apply_unary(records, OP_SIZE, TYPE_INT, operands[0]) : operands[0];
    operands[0] = make_int(records, 0);
  }
  operands[2] = make_int(records, 1);
}

Init fold_range(const InitOperation *operation) {
  Records *const records = operation->records;
  int64_t start;
  int64_t end;
  int64_t step;
  if (!init_exact_int(records, operation->operands[0], &start) ||
      !init_exact_int(records, operation->operands[1], &end) ||
      !init_exact_int(records, operation->operands[2], &step))
    return NO_INIT;
  if (step == 0)
    fail_evaluation(records, operation->at, "!range has a step of zero");
  if (start == end || (start < end) != (step > 0))
    return make_list(records, operation->type, NULL, 0);
  return make_progression(records, start, step, (distance(start, end) - 1) / distance(step, 0));
}

Init fold_span(const InitOperation *operation) {
  int64_t first;
  int64_t last;
  if (!init_exact_int(operation->records, operation->operands[0], &first) ||
      !init_exact_int(operation->records, operation->operands[1], &last))
    return NO_INIT;
  return make_progression(operation->records, first, first <= last ? 1 : -1, distance(first, last));
}

// An index out of range is a fault only if it is still there when its record is complete.
static Init item_at(const InitOperation *operation, const InitNode *list, Init index) {
  int64_t position = 0;
  if (!init_exact_int(operation->records, index, &position))
    return NO_INIT;
  return position >= 0 && position < list->size ? list->words[position] : NO_INIT;
}

Init fold_item(const InitOperation *operation) {
  const InitNode *const list = list_operand(operation, 0);
  return list ? item_at(operation, list, operation->operands[1]) : NO_INIT;
}

Init fold_slice(const InitOperation *operation) {
  Records *const records = operation->records;
  const InitNode *const list = list_operand(operation, 0);
  const InitNode *const indexes = list_operand(operation, 1);
  if (!list || !indexes)
    return NO_INIT;
  const uint32_t base = stack_height(records);
  for (uint32_t i = 0; i < indexes->size; i++) {
    const Init item = item_at(operation, list, indexes->words[i]);
    if (!item) {
      stack_pop_to(records, base);
      return NO_INIT;
    }
    stack_push(records, item);
  }
  return pop_list(records, list->type, base);
}
