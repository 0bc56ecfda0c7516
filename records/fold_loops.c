// Operators that bind a variable to each item in turn.
#include "records/extending.h"
#include "records/folds.h"
#include "records/substitute.h"
#include "support/hash.h"

static Init apply_body(const Operation *operation, const Binding *bindings, uint32_t count,
                       Mentions mentions) {
  Pass pass;
  pass_start(&pass, operation->records, bindings, count, mentions);
  pass.record = operation->record;
  return substitute(&pass, operation->operands[operation->count - 1]);
}

// For the operators of the form (name, items, body).
// The same bodies meet the same items again and again, so recent results are kept, unless they
// rest on the moment: on a failed look-up, or on a trial that may be undone.
static Init apply_to_item(const Operation *operation, Init item) {
  Records *const records = operation->records;
  const Init key[] = {operation->operands[0], item, operation->operands[2]};
  Application *const recent =
      &records->applications[hash_bytes(key, sizeof key) % RECENT_APPLICATIONS];
  spend(records, 1);
  if (memcmp(recent->key, key, sizeof key) == 0)
    return recent->result;
  const uint32_t absences = records->absences;
  const Binding binding = {init_string(key[0]), item};
  const Init result = apply_body(operation, &binding, 1, mentions_of_name(records, binding.name));
  if (!is_open(result) && records->absences == absences && !records->speculation.is_active)
    *recent = (Application){{key[0], key[1], key[2]}, result};
  return result;
}

// For a body whose result is not kept, so that no later pass could finish it.
static Init judge_item(const Operation *operation, Init item) {
  const Init result = apply_to_item(operation, item);
  return operation->is_final ? resolve_look_ups(operation->records, result, operation->record)
                             : result;
}

static Init map_dag(const Operation *operation, const Node *dag) {
  Records *const records = operation->records;
  const uint32_t base = stack_height(records);
  const uint32_t count = dag->size / 2;
  descend(records);
  for (uint32_t i = 0; i < count; i++) {
    const Node *const inner = i ? node_as(records, dag->words[i], INIT_DAG) : NULL;
    stack_push(records,
               inner ? map_dag(operation, inner) : apply_to_item(operation, dag->words[i]));
  }
  ascend(records);
  stack_push_all(records, dag->words + count, count);
  return pop_dag(records, base);
}

Init fold_foreach(const Operation *operation) {
  Records *const records = operation->records;
  const Node *const dag = node_as(records, operation->operands[1], INIT_DAG);
  const Node *const list = node_as(records, operation->operands[1], INIT_LIST);
  if (!list)
    return dag ? map_dag(operation, dag) : NO_INIT;
  const uint32_t base = stack_height(records);
  for (uint32_t i = 0; i < list->size; i++)
    stack_push(records, apply_to_item(operation, list->words[i]));
  // The operand of a !foreach over a dag can turn out to be a list.
  return pop_list(records, operation->type == TYPE_DAG ? list->type : operation->type, base);
}

Init fold_filter(const Operation *operation) {
  Records *const records = operation->records;
  const Node *const list = node_as(records, operation->operands[1], INIT_LIST);
  if (!list)
    return NO_INIT;
  const uint32_t base = stack_height(records);
  for (uint32_t i = 0; i < list->size; i++) {
    int64_t keep;
    if (!init_integer(records, judge_item(operation, list->words[i]), &keep)) {
      stack_pop_to(records, base);
      return NO_INIT;
    }
    if (keep)
      stack_push(records, list->words[i]);
  }
  return pop_list(records, operation->type, base);
}

Init fold_foldl(const Operation *operation) {
  Records *const records = operation->records;
  const Node *const list = node_as(records, operation->operands[1], INIT_LIST);
  if (!list)
    return NO_INIT;
  Binding bindings[] = {{init_string(operation->operands[2]), operation->operands[0]},
                        {init_string(operation->operands[3]), NO_INIT}};
  const Mentions mentions =
      mentions_of_name(records, bindings[0].name) | mentions_of_name(records, bindings[1].name);
  for (uint32_t i = take_extending_steps(operation, &bindings[0].value); i < list->size; i++) {
    bindings[1].value = list->words[i];
    bindings[0].value = apply_body(operation, bindings, COUNT_OF(bindings), mentions);
  }
  return bindings[0].value;
}

typedef struct SortKey {
  Init key;
  uint32_t position;
} SortKey;

static int compare_keys(const void *left, const void *right, void *records) {
  const SortKey *const a = left;
  const SortKey *const b = right;
  int order = 0;
  compare_values(records, a->key, b->key, &order);
  return order ? order : (a->position > b->position) - (a->position < b->position);
}

Init fold_sort(const Operation *operation) {
  Records *const records = operation->records;
  const Node *const list = node_as(records, operation->operands[1], INIT_LIST);
  if (!list)
    return NO_INIT;
  SortKey *const keys = ARENA_ARRAY(&records->drafts, SortKey, list->size);
  for (uint32_t i = 0; i < list->size; i++) {
    int order;
    keys[i] = (SortKey){judge_item(operation, list->words[i]), i};
    if (!compare_values(records, keys[0].key, keys[i].key, &order))
      return NO_INIT;
  }
  qsort_r(keys, list->size, sizeof *keys, compare_keys, records);
  const uint32_t base = stack_height(records);
  for (uint32_t i = 0; i < list->size; i++)
    stack_push(records, list->words[keys[i].position]);
  return pop_list(records, operation->type, base);
}
