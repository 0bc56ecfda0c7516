// The pass that merges identical nodes: value numbering within each block.
#include "effects/effects.h"
#include "links.h"

typedef struct Slot {
  DfgNode *node;
  uint64_t hash;
} Slot;

static uint64_t mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
  return hash ^ (hash >> 32);
}

// What tells apart two literals of one kind. Reals go by their bits, so 0.0 is not -0.0.
static uint64_t literal_key(const DfgLiteral *literal) {
  switch (literal->kind) {
  case DFG_NOTHING:
    return 0;
  case DFG_BLOCK:
    return (uintptr_t)literal->as.block;
  case DFG_VARIABLE:
    return (uintptr_t)literal->as.variable;
  case DFG_FUNCTION:
    return (uintptr_t)literal->as.function;
  default:
    return (uint64_t)literal->as.number;
  }
}

static uint64_t hash_node(const DfgNode *node) {
  uint64_t hash = mix(node->opcode, (uint64_t)node->instruction << 16);
  const DfgAccess *const access = &node->payload.access;
  hash = mix(hash, node->flags & DFG_HAS_ACCESS
                       ? (uint64_t)access->address_space << 32 | access->alignment
                       : literal_key(&node->payload.literal));
  for (const DfgOperand *input = dfg_inputs(node); input < dfg_inputs_end(node); input++)
    hash = mix(hash, input->node ? (uintptr_t)input->node + input->result
                                 : literal_key(&input->as.literal));
  return hash;
}

static bool same_literal(const DfgLiteral *a, const DfgLiteral *b) {
  return a->kind == b->kind && literal_key(a) == literal_key(b);
}

static bool same_access(const DfgAccess *a, const DfgAccess *b) {
  return a->type == b->type && a->extension == b->extension && a->ordering == b->ordering &&
         a->is_truncating == b->is_truncating && a->is_volatile == b->is_volatile &&
         a->address_space == b->address_space && a->alignment == b->alignment;
}

static bool same_input(const DfgOperand *a, const DfgOperand *b) {
  return a->node == b->node && a->fixed_register == b->fixed_register &&
         (a->node ? a->result == b->result : same_literal(&a->as.literal, &b->as.literal));
}

static bool same_node(const DfgNode *a, const DfgNode *b) {
  if (a->kind != b->kind || a->opcode != b->opcode || a->instruction != b->instruction ||
      a->flags != b->flags || a->result_count != b->result_count ||
      a->operand_count != b->operand_count)
    return false;
  for (unsigned i = 0; i < a->result_count; i++)
    if (dfg_results(a)[i].type != dfg_results(b)[i].type ||
        dfg_results(a)[i].reg != dfg_results(b)[i].reg)
      return false;
  for (const DfgOperand *x = dfg_inputs(a), *y = dfg_inputs(b); x < dfg_inputs_end(a); x++, y++)
    if (!same_input(x, y))
      return false;
  return a->flags & DFG_HAS_ACCESS ? same_access(&a->payload.access, &b->payload.access)
                                   : same_literal(&a->payload.literal, &b->payload.literal);
}

// The slot of the node in the table that is like this one, which is added if there is none.
static Slot *intern(Slot *table, size_t mask, DfgNode *node) {
  const uint64_t hash = hash_node(node);
  size_t at = (size_t)hash & mask;
  for (; table[at].node; at = (at + 1) & mask)
    if (table[at].hash == hash && same_node(table[at].node, node))
      return &table[at];
  table[at] = (Slot){node, hash};
  return &table[at];
}

static void merge_into(DfgSession *session, DfgNode *node, DfgNode *kept) {
  for (unsigned i = 0; i < node->result_count; i++)
    move_uses(dfg_value(node, i), dfg_value(kept, i));
  move_uses(dfg_value(node, DAGFOLD_CHAIN), dfg_value(kept, DAGFOLD_CHAIN));
  dfg_free_node(session, node);
}

static bool merge_block(DfgSession *session, DfgBlock *block) {
  if (!dfg_update_block(block))
    return false;
  const size_t count = block->last ? (size_t)block->last->index + 1 : 0;
  size_t size = 4;
  while (size < count + count / 2)
    size *= 2;
  Slot *const table = dfg_scratch(session, size, sizeof *table);
  if (!table)
    return false;
  const DagfoldTarget *const target = session->options.target;
  uint32_t last_write = 0;
  // Operands come first, so they are merged by the time that their users are compared.
  for (DfgNode *node = block->first, *next; node; node = next) {
    next = node_after(node);
    if (!may_merge(target, node)) {
      if (is_effect(node) || is_barrier(target, node))
        last_write = node->index;
      continue;
    }
    Slot *const slot = intern(table, size - 1, node);
    if (slot->node == node)
      continue;
    if (slot->node->index < last_write && depends_on_memory(target, node))
      slot->node = node;
    else
      merge_into(session, node, slot->node);
  }
  dfg_free_scratch(session, table);
  return true;
}

static bool merge_function(DfgFunction *function) {
  for (DfgBlock *block = function->first; block; block = block->next)
    if (!merge_block(function->session, block))
      return false;
  return true;
}

bool dfg_merge_identical(DfgSession *session) { return dfg_each_function(session, merge_function); }
