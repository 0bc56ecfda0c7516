// Operators that bind a variable to each item in turn.
#include "records/operators/accumulate.h"
#include "records/operators/folds.h"
#include "support/containers/hash.h"
#include "support/containers/sort.h"

// For the operators of the form (name, items, body).
// The same bodies meet the same items again and again, so recent results are kept, unless they
// rest on the moment: on a failed look-up, or on a speculation that may be undone.
static Init apply_to_item(const InitOperation *operation, Init item) {
  Records *const records = operation->records;
  const Init key[] = {operation->operands[0], item, operation->operands[2]};
  Application *const recent =
      &records->fold_cache->applications[hash_words(key, COUNT_OF(key)) % RECENT_APPLICATIONS];
  spend(records, 1);
  if (memcmp(recent->key, key, sizeof key) == 0)
    return recent->result;
  const uint32_t absences = records->absences;
  const VarBinding binding = {init_string(key[0]), item};
  const Init result =
      resolve_body(operation, key[2],
                   &(Environment){&binding, 1, free_vars_for_name(records, binding.name), true});
  if (!is_unresolved(result) && records->absences == absences && !records->speculation.is_active)
    *recent = (Application){{key[0], key[1], key[2]}, result};
  return result;
}

// For a body whose result is not kept, so that no later resolution could finish it.
static Init evaluate_key(const InitOperation *operation, Init item) {
  const Init result = apply_to_item(operation, item);
  return operation->is_final ? resolve_look_ups(operation->records, result, operation->record)
                             : result;
}

static Init map_dag(const InitOperation *operation, const InitNode *dag) {
  Records *const records = operation->records;
  const uint32_t base = stack_height(records);
  const uint32_t count = dag->size / 2;
  evaluation_descend(records);
  for (uint32_t i = 0; i < count; i++) {
    const InitNode *const inner = i ? node_as(records, dag->words[i], INIT_DAG) : NULL;
    stack_push(records,
               inner ? map_dag(operation, inner) : apply_to_item(operation, dag->words[i]));
  }
  evaluation_ascend(records);
  stack_push_all(records, dag->words + count, count);
  return pop_dag(records, base);
}

Init fold_foreach(const InitOperation *operation) {
  Records *const records = operation->records;
  const InitNode *const dag = node_as(records, operation->operands[1], INIT_DAG);
  const InitNode *const list = node_as(records, operation->operands[1], INIT_LIST);
  if (!list)
    return dag ? map_dag(operation, dag) : NO_INIT;
  const uint32_t base = stack_height(records);
  for (uint32_t i = 0; i < list->size; i++)
    stack_push(records, apply_to_item(operation, list->words[i]));
  // The operand of a !foreach over a dag can turn out to be a list.
  return pop_list(records, operation->type == TYPE_DAG ? list->type : operation->type, base);
}

Init fold_filter(const InitOperation *operation) {
  Records *const records = operation->records;
  const InitNode *const list = node_as(records, operation->operands[1], INIT_LIST);
  if (!list)
    return NO_INIT;
  const uint32_t base = stack_height(records);
  for (uint32_t i = 0; i < list->size; i++) {
    int64_t keep;
    if (!init_integer(records, evaluate_key(operation, list->words[i]), &keep)) {
      stack_pop_to(records, base);
      return NO_INIT;
    }
    if (keep)
      stack_push(records, list->words[i]);
  }
  return pop_list(records, operation->type, base);
}

// An unresolved total is an expression that grows with every step, and doubles if the step reads
// it twice. If it nears the limit on depth, or grows too large to print, the !foldl waits for its
// variables instead. A small height spares the measuring.
enum { MAX_TOTAL_HEIGHT = MAX_HEIGHT - 2000, SMALL_HEIGHT = 12 };

static bool is_overgrown(Records *records, Init total) {
  const uint32_t height = is_unresolved(total) ? height_of(records, total) : 0;
  return height > MAX_TOTAL_HEIGHT ||
         (height > SMALL_HEIGHT && unresolved_tree_size(records, total) > MAX_PRINTED_ITEMS);
}

// Whether the start or the items hold an outer variable with the name of one of the !foldl's own.
// llvm-tblgen replaces that too.
static bool captures(const InitOperation *foldl, FreeVars free_vars) {
  for (uint32_t value = 0; value < 2; value++)
    for (uint32_t name = 2; name < 4; name++)
      if ((free_vars_of(foldl->records, foldl->operands[value]) & free_vars) &&
          has_free_variable(foldl->records, foldl->operands[value],
                            init_string(foldl->operands[name])))
        return true;
  return false;
}

Init fold_foldl(const InitOperation *operation) {
  Records *const records = operation->records;
  const InitNode *const list = node_as(records, operation->operands[1], INIT_LIST);
  if (!list)
    return NO_INIT;
  VarBinding bindings[] = {{init_string(operation->operands[2]), operation->operands[0]},
                           {init_string(operation->operands[3]), NO_INIT}};
  Init *const total = &bindings[0].value;
  const FreeVars free_vars =
      free_vars_for_name(records, bindings[0].name) | free_vars_for_name(records, bindings[1].name);
  const Environment step = {bindings, COUNT_OF(bindings), free_vars,
                            !captures(operation, free_vars)};
  for (uint32_t i = accumulate_steps(operation, total); i < list->size; i++) {
    bindings[1].value = list->words[i];
    *total = resolve_body(operation, operation->operands[4], &step);
    if (operation->is_final && is_overgrown(records, *total))
      *total = resolve_look_ups(records, *total, operation->record);
    if (is_overgrown(records, *total))
      return NO_INIT;
  }
  return operation->is_final ? resolve_look_ups(records, *total, operation->record) : *total;
}

typedef struct SortKeys {
  const Records *records;
  const Init *keys;
} SortKeys;

static int compare_keys(const void *context, uint32_t left, uint32_t right) {
  const SortKeys *const sort = context;
  int order = 0;
  compare_values(sort->records, sort->keys[left], sort->keys[right], &order);
  return order;
}

Init fold_sort(const InitOperation *operation) {
  Records *const records = operation->records;
  const InitNode *const list = node_as(records, operation->operands[1], INIT_LIST);
  if (!list)
    return NO_INIT;
  Init *const keys = ARENA_ARRAY(&records->scratch, Init, list->size);
  uint32_t *const positions = ARENA_ARRAY(&records->scratch, uint32_t, list->size);
  for (uint32_t i = 0; i < list->size; i++) {
    int order;
    positions[i] = i;
    keys[i] = evaluate_key(operation, list->words[i]);
    if (!compare_values(records, keys[0], keys[i], &order))
      return NO_INIT;
  }
  sort_ids(positions, list->size, compare_keys, &(SortKeys){records, keys});
  const uint32_t base = stack_height(records);
  for (uint32_t i = 0; i < list->size; i++)
    stack_push(records, list->words[positions[i]]);
  return pop_list(records, operation->type, base);
}
