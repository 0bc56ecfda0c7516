// Operators on dags. Here the names of a Dag are DagLabels.
#include "records/operators/folds.h"

static bool dag_operand(const InitOperation *operation, uint32_t index, Dag *dag) {
  return init_dag(operation->records, operation->operands[index], dag);
}

static Init name_value(const Records *records, DagLabel label) {
  const Symbol name = label_name(records, label);
  return name ? make_string(name) : UNSET;
}

// For a part that the operation itself puts into a dag.
static DagLabel new_label(const InitOperation *operation, Symbol name) {
  Records *const records = operation->records;
  return records->trace ? make_label(records, name, records_extent(records, operation->at)) : name;
}

static DagLabel renamed(Records *records, DagLabel label, Symbol name) {
  return make_label(records, name, label_range(records, label));
}

static bool is_def_or_unset(Init value) { return value == UNSET || tag_of(value) == TAG_DEF; }

// The first operand with an operator other than `?`, or else the last. NO_INIT until all are known.
static Init leading_dag(const InitOperation *operation) {
  Init leader = NO_INIT;
  Dag first = {.head = UNSET};
  for (uint32_t i = 0; i < operation->count; i++) {
    Dag dag;
    if (!dag_operand(operation, i, &dag) || !is_def_or_unset(dag.head))
      return NO_INIT;
    if (first.head == UNSET) {
      leader = operation->operands[i];
      first = dag;
    } else if (dag.head != UNSET && dag.head != first.head) {
      fail_evaluation(operation->records, operation->at,
                      "!con joins dags with different operators: %s and %s",
                      init_text(operation->records, leader),
                      init_text(operation->records, operation->operands[i]));
    }
  }
  return leader;
}

Init fold_con(const InitOperation *operation) {
  Records *const records = operation->records;
  Dag dag;
  if (!init_dag(records, leading_dag(operation), &dag))
    return NO_INIT;
  const uint32_t base = stack_height(records);
  stack_push(records, dag.head);
  const DagLabel head_label = dag.head_name;
  Symbol head_name = NO_SYMBOL;
  for (uint32_t i = 0; i < operation->count && dag_operand(operation, i, &dag); i++) {
    check_item_count(records, stack_height(records) - base - 1 + dag.count);
    stack_push_all(records, dag.arguments, dag.count);
    head_name = head_name ? head_name : label_name(records, dag.head_name);
  }
  stack_push(records, renamed(records, head_label, head_name));
  for (uint32_t i = 0; i < operation->count && dag_operand(operation, i, &dag); i++)
    stack_push_all(records, dag.names, dag.count);
  return pop_dag(records, base);
}

Init fold_dag(const InitOperation *operation) {
  Records *const records = operation->records;
  const InitNode *const arguments = node_as(records, operation->operands[1], INIT_LIST);
  const InitNode *const names = node_as(records, operation->operands[2], INIT_LIST);
  if ((!arguments && (!names || operation->operands[1] != UNSET)) ||
      (!names && operation->operands[2] != UNSET) ||
      (arguments && names && arguments->size != names->size) ||
      is_unresolved(operation->operands[2]))
    return NO_INIT;
  const uint32_t count = arguments ? arguments->size : names->size;
  const uint32_t base = stack_height(records);
  stack_push(records, operation->operands[0]);
  for (uint32_t i = 0; i < count; i++)
    stack_push(records, arguments ? arguments->words[i] : UNSET);
  stack_push(records, new_label(operation, NO_SYMBOL));
  for (uint32_t i = 0; i < count; i++)
    stack_push(records, new_label(operation, names ? init_string(names->words[i]) : NO_SYMBOL));
  return pop_dag(records, base);
}

Init fold_getdagop(const InitOperation *operation) {
  Records *const records = operation->records;
  Dag dag;
  if (!dag_operand(operation, 0, &dag))
    return NO_INIT;
  if (!type_is_a(records, init_type(records, dag.head), operation->type))
    fail_evaluation(records, operation->at, "!getdagop wants an operator of type %s, but %s is %s",
                    type_text(records, operation->type), init_text(records, dag.head),
                    type_text(records, init_type(records, dag.head)));
  return dag.head;
}

Init fold_getdagopname(const InitOperation *operation) {
  Dag dag;
  return dag_operand(operation, 0, &dag) ? name_value(operation->records, dag.head_name) : NO_INIT;
}

// Finds the argument that the second operand picks, by position or by name.
static bool find_argument(const InitOperation *operation, Dag *dag, uint32_t *position) {
  Records *const records = operation->records;
  const Init key = operation->operands[1];
  int64_t index = 0;
  if (!dag_operand(operation, 0, dag) || (!is_string(key) && !init_exact_int(records, key, &index)))
    return false;
  while (is_string(key) && index < dag->count &&
         label_name(records, dag->names[index]) != init_string(key))
    index++;
  if (index < 0 || index >= dag->count)
    fail_evaluation(records, operation->at, "!%s finds no argument %s in %s",
                    operators[operation->code].name, init_text(records, key),
                    init_text(records, operation->operands[0]));
  *position = (uint32_t)index;
  return true;
}

Init fold_getdagarg(const InitOperation *operation) {
  Dag dag;
  uint32_t position;
  if (!find_argument(operation, &dag, &position))
    return NO_INIT;
  const InitType type = init_type(operation->records, dag.arguments[position]);
  return type_converts(operation->records, type, operation->type) ? dag.arguments[position] : UNSET;
}

Init fold_getdagname(const InitOperation *operation) {
  Dag dag;
  uint32_t position;
  return find_argument(operation, &dag, &position)
             ? name_value(operation->records, dag.names[position])
             : NO_INIT;
}

// The first operand with one part replaced. Its operator is part 0.
static Init with_part(const InitOperation *operation, uint32_t part, Init value, DagLabel label) {
  Records *const records = operation->records;
  const InitNode *const dag = node_of(records, operation->operands[0]);
  const uint32_t base = stack_height(records);
  stack_push_all(records, dag->words, dag->size);
  records->stack.items[base + part] = value;
  records->stack.items[base + dag->size / 2 + part] = label;
  return pop_dag(records, base);
}

// The new operator has no name.
Init fold_setdagop(const InitOperation *operation) {
  Dag dag;
  return dag_operand(operation, 0, &dag) && tag_of(operation->operands[1]) == TAG_DEF
             ? with_part(operation, 0, operation->operands[1], new_label(operation, NO_SYMBOL))
             : NO_INIT;
}

Init fold_setdagopname(const InitOperation *operation) {
  Dag dag;
  const Symbol name = init_string(operation->operands[1]);
  return dag_operand(operation, 0, &dag) && name
             ? with_part(operation, 0, dag.head, renamed(operation->records, dag.head_name, name))
             : NO_INIT;
}

Init fold_setdagarg(const InitOperation *operation) {
  Dag dag;
  uint32_t position;
  if (!find_argument(operation, &dag, &position))
    return NO_INIT;
  return with_part(operation, 1 + position, operation->operands[2],
                   new_label(operation, label_name(operation->records, dag.names[position])));
}

Init fold_setdagname(const InitOperation *operation) {
  Dag dag;
  uint32_t position;
  if (!find_argument(operation, &dag, &position))
    return NO_INIT;
  return with_part(
      operation, 1 + position, dag.arguments[position],
      renamed(operation->records, dag.names[position], init_string(operation->operands[2])));
}
