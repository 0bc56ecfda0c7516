// Edits of use lists and of the order in a block. They refuse nothing: callers check first.
#ifndef DAGFOLD_RUNTIME_GRAPH_LINKS_H
#define DAGFOLD_RUNTIME_GRAPH_LINKS_H

#include "internal.h"

static inline void retain_literal(const DfgLiteral *literal) {
  if (literal->kind == DFG_BLOCK && literal->as.block)
    literal->as.block->references++;
}

static inline void release_literal(const DfgLiteral *literal) {
  if (literal->kind == DFG_BLOCK && literal->as.block)
    literal->as.block->references--;
}

static inline bool check_value(DfgSession *session, DfgValue value) {
  if (!value.node)
    return dfg_fail(session, DFG_REFUSED, "a value is null");
  return dfg_has_result(value.node, value.result) ||
         dfg_fail_at(session, DFG_REFUSED, value.node, "the node has no such result");
}

// Whether a use has another after it is a toss-up, which a choice of address does not have to
// guess.
static inline void set_link(DfgOperand *use, DfgOperand **link) {
  DfgOperand spare;
  DfgOperand *const choices[] = {use, &spare};
  choices[!use]->as.use.link = link;
}

// Overwrites the operand, which must be new or released.
static inline void link_operand(DfgOperand *operand, DfgValue value) {
  assert(dfg_has_result(value.node, value.result));
  DfgOperand **const head = dfg_uses(value), *const next = *head;
  operand->node = value.node;
  operand->result = (uint16_t)value.result;
  operand->as.use.next = next;
  operand->as.use.link = head;
  set_link(next, &operand->as.use.next);
  *head = operand;
}

// Leaves the operand as it is, and so unfit for anything but being overwritten.
static inline void release_operand(const DfgOperand *operand) {
  if (operand->node) {
    assert(*operand->as.use.link == operand);
    *operand->as.use.link = operand->as.use.next;
    set_link(operand->as.use.next, operand->as.use.link);
  } else {
    release_literal(&operand->as.literal);
  }
}

static inline void clear_operand(DfgOperand *operand) {
  release_operand(operand);
  operand->node = NULL;
  operand->as.literal.kind = DFG_NOTHING;
}

static inline void clear_inputs(DfgNode *node) {
  for (DfgOperand *input = dfg_inputs(node), *end = dfg_inputs_end(node); input < end; input++)
    clear_operand(input);
}

// The uses move as one list, to the front of those that `to` has.
static inline void move_uses(DfgValue from, DfgValue to) {
  assert(from.node != to.node || from.result != to.result);
  DfgOperand **const old_head = dfg_uses(from), **const head = dfg_uses(to);
  DfgOperand *const first = *old_head, **end = old_head;
  if (!first)
    return;
  for (DfgOperand *use = first; use; use = *end) {
    use->node = to.node;
    use->result = (uint16_t)to.result;
    end = &use->as.use.next;
  }
  *end = *head;
  if (*end)
    (*end)->as.use.link = end;
  first->as.use.link = head;
  *head = first;
  *old_head = NULL;
}

// Overwrites the links that the node has.
static inline void link_node(DfgBlock *block, DfgNode *before, DfgNode *node) {
  assert(!before || before->block == block);
  DfgNode **const back = before ? &before->previous : &block->last;
  node->block = block;
  node->next = before;
  node->previous = *back;
  *(*back ? &(*back)->next : &block->first) = node;
  *back = node;
}

// Takes the node out of its block, without telling the node.
static inline void bypass_node(const DfgNode *node) {
  *(node->previous ? &node->previous->next : &node->block->first) = node->next;
  *(node->next ? &node->next->previous : &node->block->last) = node->previous;
}

static inline void unlink_node(DfgNode *node) {
  DfgBlock *const block = node->block;
  if (block->last_header == node)
    block->last_header = node->previous;
  if (block->first_exit == node)
    block->first_exit = node->next;
  bypass_node(node);
  node->block = NULL;
  node->previous = node->next = NULL;
}

// These two return the node before which a new one belongs, or null for the end. They start from
// where they last ended, so that neither is slow in a long run of calls.
DfgNode *dfg_place_after_headers(DfgBlock *block);

static inline DfgNode *place_before_exits(DfgBlock *block) {
  if (!block->last || !dfg_is_exit(block->last))
    return NULL;
  DfgNode *first =
      block->first_exit && dfg_is_exit(block->first_exit) ? block->first_exit : block->last;
  while (first->previous && dfg_is_exit(first->previous))
    first = first->previous;
  return block->first_exit = first;
}

// As dfg_create, for a shape that is known to be sound.
DfgNode *dfg_make_node(DfgSession *session, const DfgShape *shape);
// As dfg_erase, for a node that is known to be unused.
void dfg_free_node(DfgSession *session, DfgNode *node);

#endif
