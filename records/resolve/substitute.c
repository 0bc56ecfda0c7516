// The walk of a pass through a value.
#include "records/operators/operators.h"
#include "records/resolve/blocked.h"
#include "records/resolve/instantiate.h"
#include "records/resolve/resolver.h"
#include "records/resolve/speculation.h"
#include "records/values/convert.h"
#include "records/values/errors/failure.h"

// Whether the node must be built again even if its operands are the same.
static bool is_due(const Pass *pass, const Node *node) {
  if (pass->is_inert || node->delay != STALLED)
    return !pass->is_inert && node->delay == DEFERRED;
  return pass->root->source == FROM_FIELDS && pass->record->kind != RECORD_INSTANCE &&
         !pass->records->speculation.is_active;
}

// Pushes the node's words, and gives where they start.
static uint32_t push_words(Records *records, const Node *node) {
  const uint32_t base = stack_height(records);
  stack_push_all(records, node->words, node->size);
  return base;
}

// Substitutes a range of the words that were pushed at `base`, and gives whether any changed.
static bool substitute_pushed(Pass *pass, const Node *node, uint32_t base, uint32_t from,
                              uint32_t to) {
  bool changed = false;
  for (uint32_t i = from; i < to; i++) {
    const Init word = substitute(pass, node->words[i]);
    changed |= word != node->words[i];
    pass->records->stack.items[base + i] = word;
  }
  return changed;
}

static Init unchanged(Records *records, uint32_t base, Init value) {
  stack_pop_to(records, base);
  return value;
}

static Init substitute_list(Pass *pass, Init value, const Node *list) {
  const uint32_t base = push_words(pass->records, list);
  if (!substitute_pushed(pass, list, base, 0, list->size))
    return unchanged(pass->records, base, value);
  return pop_list(pass->records, list->type, base);
}

static Init substitute_dag(Pass *pass, Init value, const Node *dag) {
  const uint32_t base = push_words(pass->records, dag);
  const bool changed = substitute_pushed(pass, dag, base, 1, dag->size / 2);
  if (!substitute_pushed(pass, dag, base, 0, 1) && !changed)
    return unchanged(pass->records, base, value);
  return pop_dag(pass->records, base);
}

// For what became of a value that bits are selected from. A !cond may come to an int that is too
// wide for its type, and selecting must not cut that short.
static Init keep_width(Records *records, Init before, Init after) {
  const Node *const cond = node_as(records, before, INIT_OPERATION + OP_COND);
  return cond && init_type(records, after) == TYPE_INT ? init_cast(records, after, cond->type)
                                                       : after;
}

static Init substitute_bit_of(Pass *pass, Init value, const Node *node) {
  const Init whole = keep_width(pass->records, node->words[0], substitute(pass, node->words[0]));
  return whole == node->words[0] ? value
                                 : init_bit(pass->records, whole, payload_of(node->words[1]));
}

// Neighbouring bits mostly come from one whole, so what became of the last is kept at hand.
typedef struct Whole {
  Init before, after;
  const Node *bits; // `after`, if that is bits
} Whole;

static inline Init substitute_bit(Pass *pass, Init bit, Whole *whole) {
  const Node *const node = node_of(pass->records, bit);
  const bool is_part = node->form == INIT_BIT_OF;
  const uint32_t position = is_part ? payload_of(node->words[1]) : 0;
  if (whole->before != (is_part ? node->words[0] : bit)) {
    whole->before = is_part ? node->words[0] : bit;
    whole->after = substitute(pass, whole->before);
    if (whole->after != whole->before && !node_as(pass->records, whole->after, INIT_BITS))
      whole->after = keep_width(pass->records, whole->before, whole->after);
    whole->bits = node_as(pass->records, whole->after, INIT_BITS);
  }
  if (whole->after == whole->before && is_part)
    return bit;
  return whole->bits && position < whole->bits->size
             ? whole->bits->words[position]
             : init_bit(pass->records, whole->after, position);
}

// A bit of a field that ends up unset stays a reference: that is how encodings name operands.
static Init substitute_bits(Pass *pass, Init value, const Node *bits) {
  Records *const records = pass->records;
  const Init refused = pass->is_final && pass->root->source == FROM_FIELDS ? UNSET : NO_INIT;
  const uint32_t base = push_words(records, bits);
  const uint32_t size = bits->size;
  bool changed = false;
  Whole whole = {0};
  for (uint32_t i = 0; i < size; i++) {
    const Init before = bits->words[i];
    const Init after = is_open(before) ? substitute_bit(pass, before, &whole) : before;
    if (after != before && after != refused) {
      records->stack.items[base + i] = after;
      changed = true;
    }
  }
  if (!changed)
    return unchanged(records, base, value);
  const bool is_the_whole =
      whole.bits && whole.bits->size == size &&
      memcmp(whole.bits->words, records->stack.items + base, size * sizeof(Init)) == 0;
  return is_the_whole ? unchanged(records, base, whole.after) : pop_bits(records, base);
}

static Init substitute_field_of(Pass *pass, Init value, const Node *node) {
  const Init owner = substitute(pass, node->words[0]);
  if (owner == node->words[0])
    return value;
  return field_of(pass->records, owner, init_string(node->words[1]), node->type, pass->record);
}

// An instance is completed on its own, so its arguments never get a final pass from outside.
static bool substitute_arguments(Pass *pass, const Node *instance, uint32_t base) {
  if (!pass->is_final)
    return substitute_pushed(pass, instance, base, 1, instance->size);
  Pass early = pass_variant(pass);
  early.is_final = false;
  return substitute_pushed(&early, instance, base, 1, instance->size);
}

static Init substitute_instance(Pass *pass, Init value, const Node *instance) {
  Records *const records = pass->records;
  const uint32_t base = push_words(records, instance);
  if (!substitute_arguments(pass, instance, base) && !is_due(pass, instance))
    return unchanged(records, base, value);
  Mentions left = 0;
  for (uint32_t at = base; at < stack_height(records); at++)
    left |= mentions_of(records, records->stack.items[at]) & MENTIONS_VARIABLES;
  const Delay delay = pass->is_inert                          ? DEFERRED
                      : !left && instance_stalls(pass, value) ? STALLED
                                                              : NO_DELAY;
  return pop_instance(records, base, openness_of(records, value)->location, delay);
}

typedef struct Arm {
  Pass *pass;
  Init value;
} Arm;

static void try_arm(void *context) {
  Arm *const arm = context;
  arm->value = substitute(arm->pass, arm->value);
}

// An arm that fails is dropped if it is dead, and put off if it may yet be taken.
static Init substitute_arm(Pass *pass, Init value, Prospect prospect) {
  if (prospect == ARM_TAKEN || !pass_affects(pass, value) || pass->is_inert ||
      pass->records->speculation.is_active)
    return substitute(pass, value);
  Arm arm = {pass, value};
  if (speculate(pass->records, try_arm, &arm))
    return arm.value;
  pass_forget(pass);
  if (prospect == ARM_DEAD)
    return UNSET;
  Pass inert = pass_variant(pass);
  inert.is_inert = true;
  return substitute(&inert, value);
}

static Init substitute_body(Pass *pass, const Node *node) {
  const Init body = node->words[node->size - 1];
  Symbol hidden[2] = {0};
  find_bound_names(node, hidden);
  if (!pass_affects(pass, body) ||
      !(pass_may_bind(pass, hidden[0]) || (hidden[1] && pass_may_bind(pass, hidden[1]))))
    return substitute(pass, body);
  Pass inner = pass_variant(pass);
  memcpy(inner.hidden, hidden, sizeof inner.hidden);
  return substitute(&inner, body);
}

static inline Init rebuild(Pass *pass, Init value, const Node *node, const Init *operands,
                           bool changed) {
  const Openness *const openness = (const Openness *)node - 1;
  const bool may_fold_now =
      pass->is_final && !pass->is_inert && (openness->mentions & MENTIONS_FINAL_PASS);
  if (!changed && !may_fold_now && !is_due(pass, node))
    return value;
  const Operation operation = {pass->records, opcode_of(node),    node->type,   operands,
                               node->size,    openness->location, pass->record, pass->is_final};
  return pass->is_inert ? operation_node(&operation, DEFERRED) : operation_apply(&operation);
}

static Init substitute_if(Pass *pass, Init value, const Node *node) {
  Init operands[3] = {substitute(pass, node->words[0])};
  int64_t condition;
  if (init_integer(pass->records, operands[0], &condition))
    return substitute(pass, node->words[condition ? 1 : 2]);
  operands[1] = substitute_arm(pass, node->words[1], ARM_UNDECIDED);
  operands[2] = substitute_arm(pass, node->words[2], ARM_UNDECIDED);
  return rebuild(pass, value, node, operands, memcmp(operands, node->words, sizeof operands) != 0);
}

static Init substitute_cond(Pass *pass, Init value, const Node *node) {
  Records *const records = pass->records;
  const uint32_t base = stack_height(records);
  Prospect rest = ARM_TAKEN;
  for (uint32_t i = 0; i < node->size; i += 2) {
    const Init condition = substitute_arm(pass, node->words[i], rest);
    stack_push(records, condition);
    stack_push(records,
               substitute_arm(pass, node->words[i + 1], judge_arm(records, condition, &rest)));
  }
  const Init *const operands = stack_pop_to(records, base);
  return rebuild(pass, value, node, operands,
                 memcmp(operands, node->words, node->size * sizeof(Init)) != 0);
}

// Substitutes the first so many operands, and gives whether any changed.
static inline bool substitute_into(Pass *pass, const Node *node, Init *operands, uint32_t count) {
  bool changed = false;
  for (uint32_t i = 0; i < count; i++) {
    operands[i] = substitute(pass, node->words[i]);
    changed |= operands[i] != node->words[i];
  }
  return changed;
}

static Init substitute_call(Pass *pass, Init value, const Node *node) {
  Init operands[MAX_OPERANDS];
  return rebuild(pass, value, node, operands, substitute_into(pass, node, operands, node->size));
}

// !and and !or.
static Init substitute_logic(Pass *pass, Init value, const Node *node) {
  Init operands[2] = {substitute(pass, node->words[0])};
  if (short_circuits(pass->records, opcode_of(node), operands[0]))
    return make_int(pass->records, opcode_of(node) == OP_AND ? 0 : -1);
  operands[1] = substitute(pass, node->words[1]);
  return rebuild(pass, value, node, operands, memcmp(operands, node->words, sizeof operands) != 0);
}

static Init substitute_loop(Pass *pass, Init value, const Node *node) {
  Init operands[MAX_OPERANDS];
  const uint32_t body = node->size - 1U;
  const bool changed = substitute_into(pass, node, operands, body);
  operands[body] = substitute_body(pass, node);
  return rebuild(pass, value, node, operands, changed || operands[body] != node->words[body]);
}

typedef Init Visit(Pass *pass, Init value, const Node *node);

// A table, and not a switch, keeps the rare visits out of the frame of the common ones.
static Visit *const visits[INIT_OPERATION + OPCODE_COUNT] = {
    [INIT_BITS] = substitute_bits,
    [INIT_LIST] = substitute_list,
    [INIT_DAG] = substitute_dag,
    [INIT_VARIABLE] = pass_look_up,
    [INIT_ANONYMOUS_NAME] = pass_look_up,
    [INIT_BIT_OF] = substitute_bit_of,
    [INIT_FIELD_OF] = substitute_field_of,
    [INIT_INSTANCE] = substitute_instance,
    [INIT_OPERATION + OP_IF] = substitute_if,
    [INIT_OPERATION + OP_COND] = substitute_cond,
    [INIT_OPERATION + OP_AND] = substitute_logic,
    [INIT_OPERATION + OP_OR] = substitute_logic,
    [INIT_OPERATION + OP_FOREACH] = substitute_loop,
    [INIT_OPERATION + OP_FILTER] = substitute_loop,
    [INIT_OPERATION + OP_SORT] = substitute_loop,
    [INIT_OPERATION + OP_FOLDL] = substitute_loop,
};

Init substitute_node(Pass *pass, Init value, Openness *openness) {
  Records *const records = pass->records;
  const Node *const node = (const Node *)(openness + 1);
  const uint32_t stamp = pass->stamp;
  descend(records);
  const Init result =
      (visits[node->form] ? visits[node->form] : substitute_call)(pass, value, node);
  ascend(records);
  openness->stamp = stamp;
  openness->result = result;
  return result;
}
