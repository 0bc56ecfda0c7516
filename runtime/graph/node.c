// The node manager, and the edits of operands and use lists.
#include "node_memory.h"

DfgNode *dfg_make_node(DfgSession *session, const DfgShape *shape) {
  return make_node(session, shape);
}

DfgNode *dfg_create(DfgSession *session, const DfgShape *shape) {
  return create_node(session, shape);
}

void dfg_free_node(DfgSession *session, DfgNode *node) {
  if (node->block)
    unlink_node(node);
  free_node(session, node);
}

static bool has_other_user(const DfgNode *node, const DfgOperand *use) {
  while (use && use->user == node)
    use = dfg_next_use(use);
  return use != NULL;
}

static bool is_used_by_others(const DfgNode *node) {
  for (unsigned i = 0; i < node->result_count; i++)
    if (has_other_user(node, dfg_results(node)[i].uses))
      return true;
  return has_other_user(node, node->order_uses[0]) || has_other_user(node, node->order_uses[1]);
}

bool dfg_erase(DfgSession *session, DfgNode *node) {
  if (!node)
    return dfg_fail(session, DFG_REFUSED, "cannot destroy a null node");
  if (is_used_by_others(node))
    return dfg_fail_at(session, DFG_REFUSED, node, "cannot destroy a node that is still used");
  dfg_free_node(session, node);
  return true;
}

bool dfg_destroy(DfgSession *session, DfgNode *node) {
  if (node && node->block)
    return dfg_fail_at(session, DFG_REFUSED, node,
                       "cannot destroy a node that is still in a block");
  return dfg_erase(session, node);
}

bool dfg_connect(DfgSession *session, DfgOperand *operand, DfgValue value) {
  if (!operand)
    return dfg_fail(session, DFG_REFUSED, "cannot connect an input that the node does not have");
  if (value.node && !check_value(session, value))
    return false;
  clear_operand(operand);
  if (value.node)
    link_operand(operand, value);
  return true;
}

void dfg_set_literal(DfgOperand *operand, DfgLiteral literal) {
  clear_operand(operand);
  operand->as.literal = literal;
  retain_literal(&literal);
}

bool dfg_set_leaf(DfgSession *session, DfgNode *node, DfgLiteral literal) {
  if (!node || node->flags & DFG_HAS_ACCESS)
    return dfg_fail(session, DFG_REFUSED, "cannot give a literal to a null node or an access");
  release_literal(&node->payload.literal);
  node->payload.literal = literal;
  retain_literal(&literal);
  return true;
}

// Keeps the operand's place in its list of uses. `to` must hold nothing.
static void relocate(DfgOperand *to, const DfgOperand *from) {
  *to = *from;
  if (!to->node)
    return;
  *to->as.use.link = to;
  if (to->as.use.next)
    to->as.use.next->as.use.link = &to->as.use.next;
}

static bool rehang(DfgSession *session, DfgNode *node, uint32_t capacity) {
  DfgOperand *const inputs = pool_allocate(&session->pool, inputs_size(node->flags, capacity));
  if (!inputs)
    return dfg_out_of_memory(session);
  DfgOperand *const old = dfg_inputs(node);
  for (ptrdiff_t i = 0; i < dfg_inputs_end(node) - old; i++)
    relocate(&inputs[i], &old[i]);
  pool_free(&session->pool, old, inputs_size(node->flags, node->operand_capacity));
  node->operands = inputs + order_input_count(node->flags);
  node->operand_capacity = capacity;
  return true;
}

static bool check_growable(DfgSession *session, const DfgNode *node) {
  if (!node)
    return dfg_fail(session, DFG_REFUSED, "cannot change the operands of a null node");
  return node->flags & DFG_GROWABLE ||
         dfg_fail_at(session, DFG_REFUSED, node, "the node has a fixed number of operands");
}

DfgOperand *dfg_grow(DfgSession *session, DfgNode *node, unsigned count) {
  if (!check_growable(session, node))
    return NULL;
  if (count > DFG_MAX_OPERANDS - node->operand_count) {
    dfg_fail_at(session, DFG_REFUSED, node, "a node has at most %d operands", DFG_MAX_OPERANDS);
    return NULL;
  }
  const uint32_t needed = node->operand_count + count, doubled = 2 * node->operand_capacity;
  if (needed > node->operand_capacity &&
      !rehang(session, node, needed > doubled ? needed : doubled))
    return NULL;
  DfgOperand *const added = dfg_inputs_end(node);
  node->operand_count = needed;
  init_inputs(node, added, dfg_inputs_end(node));
  return added;
}

bool dfg_shrink(DfgSession *session, DfgNode *node, unsigned first, unsigned count) {
  if (!check_growable(session, node))
    return false;
  if (first > node->operand_count || count > node->operand_count - first)
    return dfg_fail_at(session, DFG_REFUSED, node, "the node has no such operands");
  for (unsigned i = 0; i < count; i++)
    clear_operand(&node->operands[first + i]);
  const unsigned after = node->operand_count - first - count, moved = after < count ? after : count;
  for (unsigned i = 0; i < moved; i++)
    relocate(&node->operands[first + i], &node->operands[node->operand_count - moved + i]);
  node->operand_count -= count;
  return true;
}

// A type, or DAGFOLD_CHAIN or DAGFOLD_GLUE.
static unsigned sort_of(DfgValue value) {
  return value.result < DAGFOLD_CHAIN ? dfg_results(value.node)[value.result].type : value.result;
}

bool dfg_replace(DfgSession *session, DfgValue from, DfgValue to) {
  if (!check_value(session, from) || !check_value(session, to))
    return false;
  if (sort_of(from) != sort_of(to))
    return dfg_fail_at(session, DFG_REFUSED, from.node, "the replacement has another type");
  if (from.node != to.node || from.result != to.result)
    move_uses(from, to);
  return true;
}
