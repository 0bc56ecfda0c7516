// The walk of a resolver through a value.
#include "records/operators/operators.h"
#include "records/resolve/blocked.h"
#include "records/resolve/instantiate.h"
#include "records/resolve/resolver.h"
#include "records/resolve/speculation.h"

// Whether the node must be built again even if its operands are the same.
static bool is_due(const Resolver *resolver, const InitNode *node) {
  if (resolver->is_inert || node->delay != BLOCKED)
    return !resolver->is_inert && node->delay == DEFERRED;
  return resolver->root->source == FROM_FIELDS && resolver->record->kind != RECORD_INSTANCE &&
         !resolver->records->speculation.is_active;
}

// Substitutes a range of the node's words into their places on the stack, which start at `base`.
// Returns whether any changed.
static inline bool substitute_pushed(Resolver *resolver, const InitNode *node, uint32_t base,
                                     uint32_t from, uint32_t to) {
  bool changed = false;
  for (uint32_t i = from; i < to; i++) {
    const Init word = substitute(resolver, node->words[i]);
    changed |= word != node->words[i];
    resolver->records->stack.items[base + i] = word;
  }
  return changed;
}

static Init unchanged(Records *records, uint32_t base, Init value) {
  stack_pop_to(records, base);
  return value;
}

static Init substitute_list(Resolver *resolver, Init value, const InitNode *list) {
  const uint32_t base = stack_extend(resolver->records, list->size);
  if (!substitute_pushed(resolver, list, base, 0, list->size))
    return unchanged(resolver->records, base, value);
  return pop_list(resolver->records, list->type, base);
}

static Init substitute_dag(Resolver *resolver, Init value, const InitNode *dag) {
  const uint32_t base = stack_extend(resolver->records, dag->size);
  const bool changed = substitute_pushed(resolver, dag, base, 1, dag->size / 2);
  if (!substitute_pushed(resolver, dag, base, 0, 1) && !changed)
    return unchanged(resolver->records, base, value);
  for (uint32_t label = dag->size / 2; label < dag->size; label++)
    resolver->records->stack.items[base + label] = dag->words[label];
  return pop_dag(resolver->records, base);
}

// For what became of a value that bits are selected from. A !cond may come to an int that is too
// wide for its type, and selecting must not cut that short.
static Init keep_width(Records *records, Init before, Init after) {
  const InitNode *const cond = node_as(records, before, INIT_OPERATION + OP_COND);
  return cond && init_type(records, after) == TYPE_INT ? init_cast(records, after, cond->type)
                                                       : after;
}

static Init substitute_bit_of(Resolver *resolver, Init value, const InitNode *node) {
  const Init whole =
      keep_width(resolver->records, node->words[0], substitute(resolver, node->words[0]));
  return whole == node->words[0] ? value
                                 : init_bit(resolver->records, whole, payload_of(node->words[1]));
}

// A value that bits are selected from, and what became of it.
typedef struct Whole {
  Init before, after;
  const Init *bits; // those of `after`, if that is bits
  uint32_t width;   // or else 0
} Whole;

static inline Whole substitute_whole(Resolver *resolver, Init before) {
  const Init after = substitute(resolver, before);
  const InitNode *const bits = node_as(resolver->records, after, INIT_BITS);
  if (bits)
    return (Whole){before, after, bits->words, bits->size};
  return (Whole){before, after == before ? after : keep_width(resolver->records, before, after)};
}

// Neighbouring bits mostly come from one whole, so the last is kept at hand.
static inline Init substitute_bit(Resolver *resolver, Init bit, Whole *whole) {
  const InitNode *const node = node_of(resolver->records, bit);
  const bool is_part = node->form == INIT_BIT_OF;
  const Init source = is_part ? node->words[0] : bit;
  const uint32_t position = is_part ? payload_of(node->words[1]) : 0;
  if (whole->before != source)
    *whole = substitute_whole(resolver, source);
  if (position < whole->width)
    return whole->bits[position];
  return whole->after == source && is_part ? bit
                                           : init_bit(resolver->records, whole->after, position);
}

// A bit of a field that ends up unset stays a reference: that is how encodings name operands.
static Init substitute_bits(Resolver *resolver, Init value, const InitNode *bits) {
  Records *const records = resolver->records;
  const Init refused =
      resolver->is_final && resolver->root->source == FROM_FIELDS ? UNSET : NO_INIT;
  const uint32_t base = stack_height(records), size = bits->size;
  Whole whole = {0};
  stack_push_all(records, bits->words, size);
  for (uint32_t i = 0; i < size; i++) {
    if (!is_unresolved(bits->words[i]))
      continue;
    const Init after = substitute_bit(resolver, bits->words[i], &whole);
    if (after != refused)
      records->stack.items[base + i] = after;
  }
  const Init *const result = records->stack.items + base;
  if (memcmp(bits->words, result, size * sizeof(Init)) == 0)
    return unchanged(records, base, value);
  const bool is_the_whole = whole.width == size && !memcmp(whole.bits, result, size * sizeof(Init));
  return is_the_whole ? unchanged(records, base, whole.after) : pop_bits(records, base);
}

static Init substitute_field_of(Resolver *resolver, Init value, const InitNode *node) {
  const Init owner = substitute(resolver, node->words[0]);
  if (owner == node->words[0])
    return value;
  return field_of(resolver->records, owner, init_string(node->words[1]), node->type,
                  resolver->record);
}

// An instance is completed on its own, so its arguments never get a final resolution from outside.
static bool substitute_arguments(Resolver *resolver, const InitNode *instance, uint32_t base) {
  if (!resolver->is_final)
    return substitute_pushed(resolver, instance, base, 0, instance->size);
  Resolver early = resolver_nested(resolver);
  early.is_final = false;
  return substitute_pushed(&early, instance, base, 0, instance->size);
}

static Init substitute_instance(Resolver *resolver, Init value, const InitNode *instance) {
  Records *const records = resolver->records;
  const uint32_t base = stack_extend(records, instance->size);
  if (!substitute_arguments(resolver, instance, base) && !is_due(resolver, instance))
    return unchanged(records, base, value);
  FreeVars left = 0;
  for (uint32_t at = base; at < stack_height(records); at++)
    left |= free_vars_of(records, records->stack.items[at]) & FREE_VARIABLES;
  const Delay delay = resolver->is_inert                              ? DEFERRED
                      : !left && instance_is_blocked(resolver, value) ? BLOCKED
                                                                      : NO_DELAY;
  return pop_instance(records, base, unresolved_of(records, value)->location, delay);
}

typedef struct Arm {
  Resolver *resolver;
  Init value;
} Arm;

static void try_arm(void *context) {
  Arm *const arm = context;
  arm->value = substitute(arm->resolver, arm->value);
}

// An arm that fails is dropped if it is dead, and put off if it may yet be taken.
static Init substitute_arm(Resolver *resolver, Init value, Reachability reachability) {
  if (reachability == ARM_TAKEN || !resolver_affects(resolver, value) || resolver->is_inert ||
      resolver->records->speculation.is_active)
    return substitute(resolver, value);
  Arm arm = {resolver, value};
  if (speculate(resolver->records, try_arm, &arm))
    return arm.value;
  resolver_clear_cache(resolver);
  if (reachability == ARM_DEAD)
    return UNSET;
  Resolver inert = resolver_nested(resolver);
  inert.is_inert = true;
  return substitute(&inert, value);
}

static Init substitute_body(Resolver *resolver, const InitNode *node) {
  const Init body = node->words[node->size - 1];
  Symbol hidden[2] = {0};
  find_bound_names(node, hidden);
  if (!resolver_affects(resolver, body) || !(resolver_may_bind(resolver, hidden[0]) ||
                                             (hidden[1] && resolver_may_bind(resolver, hidden[1]))))
    return substitute(resolver, body);
  Resolver inner = resolver_nested(resolver);
  memcpy(inner.hidden, hidden, sizeof inner.hidden);
  return substitute(&inner, body);
}

static inline Init rebuild(Resolver *resolver, Init value, const InitNode *node,
                           const Init *operands, bool changed) {
  const Unresolved *const unresolved = (const Unresolved *)node - 1;
  const bool may_fold_now =
      resolver->is_final && !resolver->is_inert && (unresolved->free_vars & NEEDS_FINAL_VISIT);
  if (!changed && !may_fold_now && !is_due(resolver, node))
    return value;
  const InitOperation operation = {resolver->records, opcode_of(node),   node->type,
                                   operands,          node->size,        unresolved->location,
                                   resolver->record,  resolver->is_final};
  return resolver->is_inert ? operation_node(&operation, DEFERRED) : operation_apply(&operation);
}

static Init substitute_if(Resolver *resolver, Init value, const InitNode *node) {
  Init operands[3] = {substitute(resolver, node->words[0])};
  int64_t condition;
  if (init_integer(resolver->records, operands[0], &condition))
    return substitute(resolver, node->words[condition ? 1 : 2]);
  operands[1] = substitute_arm(resolver, node->words[1], ARM_UNDECIDED);
  operands[2] = substitute_arm(resolver, node->words[2], ARM_UNDECIDED);
  return rebuild(resolver, value, node, operands,
                 memcmp(operands, node->words, sizeof operands) != 0);
}

static Init substitute_cond(Resolver *resolver, Init value, const InitNode *node) {
  Records *const records = resolver->records;
  const uint32_t base = stack_height(records);
  Reachability rest = ARM_TAKEN;
  for (uint32_t i = 0; i < node->size; i += 2) {
    const Init condition = substitute_arm(resolver, node->words[i], rest);
    stack_push(records, condition);
    stack_push(records, substitute_arm(resolver, node->words[i + 1],
                                       arm_reachability(records, condition, &rest)));
  }
  const Init *const operands = stack_pop_to(records, base);
  return rebuild(resolver, value, node, operands,
                 memcmp(operands, node->words, node->size * sizeof(Init)) != 0);
}

// Substitutes the first so many operands, and returns whether any changed.
static inline bool substitute_into(Resolver *resolver, const InitNode *node, Init *operands,
                                   uint32_t count) {
  bool changed = false;
  for (uint32_t i = 0; i < count; i++) {
    operands[i] = substitute(resolver, node->words[i]);
    changed |= operands[i] != node->words[i];
  }
  return changed;
}

static Init substitute_call(Resolver *resolver, Init value, const InitNode *node) {
  assert(node->size <= MAX_CALL_OPERANDS);
  Init operands[MAX_CALL_OPERANDS];
  return rebuild(resolver, value, node, operands,
                 substitute_into(resolver, node, operands, node->size));
}

// !and and !or.
static Init substitute_logic(Resolver *resolver, Init value, const InitNode *node) {
  Init operands[2] = {substitute(resolver, node->words[0])};
  if (short_circuits(resolver->records, opcode_of(node), operands[0]))
    return make_int(resolver->records, opcode_of(node) == OP_AND ? 0 : -1);
  operands[1] = substitute(resolver, node->words[1]);
  return rebuild(resolver, value, node, operands,
                 memcmp(operands, node->words, sizeof operands) != 0);
}

static Init substitute_loop(Resolver *resolver, Init value, const InitNode *node) {
  Init operands[MAX_CALL_OPERANDS];
  const uint32_t body = node->size - 1U;
  const bool changed = substitute_into(resolver, node, operands, body);
  operands[body] = substitute_body(resolver, node);
  return rebuild(resolver, value, node, operands, changed || operands[body] != node->words[body]);
}

typedef Init Visit(Resolver *resolver, Init value, const InitNode *node);

// A table, and not a switch, keeps the rare visits out of the frame of the common ones.
static Visit *const visits[INIT_OPERATION + OPCODE_COUNT] = {
    [INIT_BITS] = substitute_bits,
    [INIT_LIST] = substitute_list,
    [INIT_DAG] = substitute_dag,
    [INIT_VARIABLE] = resolver_look_up,
    [INIT_ANONYMOUS_NAME] = resolver_name,
    [INIT_BIT_OF] = substitute_bit_of,
    [INIT_FIELD_OF] = substitute_field_of,
    [INIT_INSTANCE] = substitute_instance,
    [INIT_OPERATION + OP_IF] = substitute_if,
    [INIT_OPERATION + OP_COND] = substitute_cond,
    [INIT_OPERATION + OP_AND] = substitute_logic,
    [INIT_OPERATION + OP_OR] = substitute_logic,
};

static Visit *visit_for(const InitNode *node) {
  return visits[node->form] ? visits[node->form]
         : has_body(node)   ? substitute_loop
                            : substitute_call;
}

Init substitute_node(Resolver *resolver, Init value, Unresolved *unresolved) {
  assert(unresolved->stamp != INSTANTIATED);
  Records *const records = resolver->records;
  const InitNode *const node = (const InitNode *)(unresolved + 1);
  const uint32_t stamp = resolver->stamp;
  evaluation_descend(records);
  const Init result = visit_for(node)(resolver, value, node);
  evaluation_ascend(records);
  unresolved->stamp = stamp;
  unresolved->result = result;
  return result;
}
