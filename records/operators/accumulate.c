#include "records/operators/accumulate.h"

#include "records/values/values.h"

typedef enum Move { KEEP, REPLACE, APPEND, PREPEND, CHOOSE } Move;

// What the body of the !foldl does to the total.
typedef struct Plan {
  Move move;
  Init value;                       // the part, or the condition
  const struct Plan *inner, *other; // what is added to, or the two arms
} Plan;

typedef struct Total {
  Records *records;
  Opcode join;
  Symbol name;
  Init size_variable;
  int64_t size;
  const InitOperation *foldl;
} Total;

static bool is_total(const Total *total, Init value) {
  return init_variable(total->records, value) == total->name;
}

static bool reads_total(const Total *total, Init value) {
  return has_free_variable(total->records, value, total->name);
}

// The operation on the total in terms of its size, or NO_INIT.
static Init by_size(const Total *total, const InitNode *node) {
  Records *const records = total->records;
  const Opcode code = opcode_of(node);
  if (code == OP_SIZE || code == OP_EMPTY)
    return code == OP_SIZE ? total->size_variable
                           : apply_unary(records, OP_NOT, TYPE_INT, total->size_variable);
  const bool tests_emptiness = (code == OP_EQ || code == OP_NE) && is_string(node->words[1]) &&
                               symbol_length(records->symbols, payload_of(node->words[1])) == 0;
  return tests_emptiness
             ? apply_binary(records, code, TYPE_BIT, total->size_variable, make_index(0))
             : NO_INIT;
}

// Makes lists and operations read the size from its variable. Loops may hide the total's name.
static Init with_size_variable(const Total *total, Init value) {
  Records *const records = total->records;
  if (!(free_vars_of(records, value) & free_vars_for_name(records, total->name)))
    return value;
  const InitNode *const node = node_of(records, value);
  const bool is_operation = node->form >= INIT_OPERATION;
  Symbol bound[2] = {0};
  find_bound_names(node, bound);
  if (bound[0] || node->delay || !(is_operation || node->form == INIT_LIST))
    return value;
  const Init measure =
      is_operation && is_total(total, node->words[0]) ? by_size(total, node) : NO_INIT;
  if (measure)
    return measure;
  spend(records, node->size);
  const uint32_t base = stack_height(records);
  for (uint32_t i = 0; i < node->size; i++)
    stack_push(records, with_size_variable(total, node->words[i]));
  if (!is_operation)
    return pop_list(records, node->type, base);
  return operation_node(&(InitOperation){records, opcode_of(node), node->type,
                                         stack_pop_to(records, base), node->size,
                                         unresolved_of(records, value)->location},
                        NO_DELAY);
}

// Null if the step needs the total itself.
static const Plan *plan_of(const Total *total, Init step) {
  Records *const records = total->records;
  const InitNode *const choice = node_as(records, step, INIT_OPERATION + OP_IF);
  const InitNode *const join = node_as(records, step, INIT_OPERATION + total->join);
  Plan plan = {is_total(total, step) ? KEEP : REPLACE, step};
  if (choice && reads_total(total, step)) {
    plan = (Plan){CHOOSE, choice->words[0], plan_of(total, choice->words[1]),
                  plan_of(total, choice->words[2])};
  } else if (join && reads_total(total, step)) {
    const bool appends = reads_total(total, join->words[0]);
    plan = (Plan){appends ? APPEND : PREPEND, join->words[appends],
                  plan_of(total, join->words[!appends])};
  }
  const bool is_whole = (plan.move < APPEND || plan.inner) && (plan.move < CHOOSE || plan.other);
  return is_whole && (plan.move == KEEP || !reads_total(total, plan.value))
             ? ARENA_COPY(&records->scratch, &plan, 1)
             : NULL;
}

// Pushes the move and the part. Returns false if the part is not known.
static bool add_part(Total *total, Move move, Init part) {
  Records *const records = total->records;
  const InitNode *const list = node_as(records, part, INIT_LIST);
  if (total->join == OP_STRCONCAT ? !is_string(part) : !list)
    return false;
  total->size = (move == REPLACE ? 0 : total->size) +
                (list ? list->size : symbol_length(records->symbols, payload_of(part)));
  stack_push(records, move);
  stack_push(records, part);
  return true;
}

// Visits in the order in which substitution would. Returns false if something is not known.
static bool follow(Total *total, const Plan *plan, const Environment *step) {
  if (plan->move == KEEP)
    return true;
  if (plan->move == APPEND && !follow(total, plan->inner, step))
    return false;
  const Init value = resolve_body(total->foldl, plan->value, step);
  int64_t condition;
  if (plan->move == CHOOSE)
    return init_integer(total->records, value, &condition) &&
           follow(total, condition ? plan->inner : plan->other, step);
  return (plan->move != PREPEND || follow(total, plan->inner, step)) &&
         add_part(total, plan->move, value);
}

// Joins the parts that were pushed since `base`. The first move is a REPLACE.
static Init pop_total(const Total *total, uint32_t base) {
  assert(stack_height(total->records) > base && total->records->stack.items[base] == REPLACE);
  const InitOperation *const foldl = total->foldl;
  Records *const records = total->records;
  const size_t count = (stack_height(records) - base) / 2;
  Init *const middle = (Init *)arena_alloc(&records->scratch, 2 * count * sizeof(Init)) + count;
  Init *first = middle;
  Init *end = middle;
  const Init *moves = stack_pop_to(records, base);
  for (size_t i = 0; i < count; i++, moves += 2) {
    if (moves[0] == REPLACE)
      first = end = middle;
    *(moves[0] == PREPEND ? --first : end++) = moves[1];
  }
  return operation_apply(&(InitOperation){records, total->join, foldl->type, first,
                                          (uint32_t)(end - first), .at = foldl->at});
}

uint32_t accumulate_steps(const InitOperation *foldl, Init *start) {
  Records *const records = foldl->records;
  const InitList items = init_items(records, foldl->operands[1]);
  const uint32_t base = stack_height(records);
  Total total = {records, foldl->type == TYPE_STRING ? OP_STRCONCAT : OP_LISTCONCAT,
                 init_string(foldl->operands[2]), .foldl = foldl};
  if (is_unresolved(*start) || is_unresolved(foldl->operands[1]) ||
      !add_part(&total, REPLACE, *start))
    return 0;
  VarBinding bindings[] = {{symbol_of(records->symbols, "!size")},
                           {init_string(foldl->operands[3])}};
  total.size_variable =
      make_variable(records, bindings[0].name, TYPE_INT, local_role(bindings[0].name));
  const Plan *const plan = plan_of(&total, with_size_variable(&total, foldl->operands[4]));
  const FreeVars free_vars =
      free_vars_for_name(records, bindings[0].name) | free_vars_for_name(records, bindings[1].name);
  uint32_t taken = 0;
  for (; plan && taken < items.count; taken++) {
    const uint32_t height = stack_height(records);
    bindings[0].value = make_int(records, total.size);
    bindings[1].value = items.items[taken];
    if (!follow(&total, plan, &(Environment){bindings, COUNT_OF(bindings), free_vars})) {
      stack_pop_to(records, height);
      break;
    }
  }
  *start = pop_total(&total, base);
  return taken;
}
