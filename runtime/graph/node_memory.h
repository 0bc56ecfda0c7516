// How a node lies in memory, and how it is made and freed. The builders and selection
// know most of the shape beforehand, so these are inline.
#ifndef DAGFOLD_RUNTIME_GRAPH_NODE_MEMORY_H
#define DAGFOLD_RUNTIME_GRAPH_NODE_MEMORY_H

#include "description.h"
#include "links.h"

enum { FIRST_HUNG_OFF_CAPACITY = 4 };

static inline size_t order_input_count(unsigned flags) {
  return (size_t)((flags & DFG_CHAINED) != 0) + ((flags & DFG_TAKES_GLUE) != 0);
}

static inline size_t inputs_size(unsigned flags, size_t operand_capacity) {
  return (order_input_count(flags) + operand_capacity) * sizeof(DfgOperand);
}

static inline size_t node_size(unsigned flags, size_t result_count, size_t operand_capacity) {
  return sizeof(DfgNode) + result_count * sizeof(DfgResult) +
         (flags & DFG_GROWABLE ? 0 : inputs_size(flags, operand_capacity));
}

static inline void init_inputs(DfgNode *node, DfgOperand *from, const DfgOperand *end) {
  for (DfgOperand *input = from; input < end; input++)
    *input = (DfgOperand){.user = node};
}

static DFG_INLINE void init_node(DfgNode *node, const DfgShape *shape, unsigned flags,
                                 DfgOperand *inputs) {
  node->previous = node->next = NULL;
  node->block = NULL;
  node->operands = inputs + order_input_count(flags);
  node->operand_count = shape->operand_count;
  node->opcode = (uint16_t)(shape->kind == DFG_OPERATION      ? shape->code
                            : shape->kind == DFG_TOKEN_FACTOR ? DAGFOLD_TOKEN_FACTOR
                                                              : 0);
  node->flags = (uint16_t)flags;
  node->kind = (uint8_t)shape->kind;
  node->result_count = (uint8_t)shape->result_count;
  node->instruction = shape->kind == DFG_INSTRUCTION ? shape->code : 0;
  node->turn = 0;
  node->index = node->mark = 0;
  node->order_uses[0] = node->order_uses[1] = NULL;
  memset(&node->payload, 0, sizeof node->payload);
  for (unsigned i = 0; i < shape->result_count; i++)
    dfg_results(node)[i] = (DfgResult){.type = (uint16_t)shape->types[i]};
}

// Most instructions for a load or a store take an offset as well, and can then reuse its node.
static inline unsigned first_capacity(const DfgShape *shape, bool is_hung_off) {
  if (is_hung_off && shape->operand_count < FIRST_HUNG_OFF_CAPACITY)
    return FIRST_HUNG_OFF_CAPACITY;
  return shape->operand_count + (shape->kind == DFG_OPERATION && shape->flags & DFG_HAS_ACCESS);
}

static DFG_INLINE DfgNode *make_node(DfgSession *session, const DfgShape *shape) {
  const bool always_grows = shape->kind == DFG_PHI || shape->kind == DFG_TOKEN_FACTOR;
  const unsigned flags = shape->flags | (always_grows ? DFG_GROWABLE : 0);
  const bool is_hung_off = flags & DFG_GROWABLE;
  const unsigned capacity = first_capacity(shape, is_hung_off);
  const size_t size = node_size(flags, shape->result_count, capacity);
  DfgNode *const node = pool_allocate(&session->pool, size);
  DfgOperand *inputs = NULL;
  if (node)
    inputs = is_hung_off ? pool_allocate(&session->pool, inputs_size(flags, capacity))
                         : (void *)(dfg_results(node) + shape->result_count);
  if (!inputs) {
    if (node)
      pool_free(&session->pool, node, size);
    dfg_out_of_memory(session);
    return NULL;
  }
  init_node(node, shape, flags, inputs);
  init_inputs(node, inputs, node->operands + capacity);
  node->operand_capacity = capacity;
  node->size = (uint32_t)size;
  session->node_count++;
  return node;
}

enum { ALL_FLAGS = 2 * DFG_STALE_CHAIN - 1 };

// What is wrong with the shape, or null.
static DFG_INLINE const char *shape_fault(const DagfoldTarget *target, const DfgShape *shape) {
  if ((unsigned)shape->kind > DFG_ARGUMENT || shape->flags > ALL_FLAGS)
    return "an unknown kind or flag";
  if (shape->kind > DFG_INSTRUCTION && shape->flags & ~(unsigned)DFG_GROWABLE)
    return "flags that only operations and instructions can have";
  if (shape->kind == DFG_OPERATION &&
      (shape->code <= DAGFOLD_TOKEN_FACTOR || shape->code >= target->names[DAGFOLD_OPCODES].limit))
    return "an opcode that the target lacks";
  if (shape->kind == DFG_INSTRUCTION && !dagfold_has_instruction(target, shape->code))
    return "an instruction that the target lacks";
  if (shape->result_count > DFG_MAX_RESULTS || shape->operand_count > DFG_MAX_OPERANDS)
    return "too many results or operands";
  for (unsigned i = 0; i < shape->result_count; i++)
    if (!shape->types || shape->types[i] >= target->type_limit)
      return "a type that the target lacks";
  return NULL;
}

static DFG_INLINE DfgNode *create_node(DfgSession *session, const DfgShape *shape) {
  const DagfoldTarget *const target = session->options.target;
  const char *const fault = shape_fault(target, shape);
  if (fault) {
    dfg_fail(session, DFG_REFUSED, "cannot create a node with %s", fault);
    return NULL;
  }
  DfgShape described = *shape;
  described.flags = described_flags(target, shape);
  DfgNode *const node = make_node(session, &described);
  if (node && node->flags & DFG_HAS_ACCESS &&
      dagfold_node_info(target, node->opcode).flags & DAGFOLD_NODE_IS_ATOMIC)
    node->payload.access.ordering = DAGFOLD_SEQUENTIALLY_CONSISTENT;
  return node;
}

// No block may lead to the node any more.
static inline void free_node(DfgSession *session, DfgNode *node) {
  const bool is_hung_off = node->flags & DFG_GROWABLE;
  DfgOperand *const inputs =
      is_hung_off ? dfg_inputs(node) : (void *)(dfg_results(node) + node->result_count);
  for (const DfgOperand *input = inputs, *end = dfg_inputs_end(node); input < end; input++)
    release_operand(input);
  if (!(node->flags & DFG_HAS_ACCESS))
    release_literal(&node->payload.literal);
  if (is_hung_off)
    pool_free(&session->pool, inputs, inputs_size(node->flags, node->operand_capacity));
  pool_free(&session->pool, node, node->size);
  session->node_count--;
}

#endif
