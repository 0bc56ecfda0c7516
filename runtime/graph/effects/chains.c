// Orders a node by its place in the block: by a chain, or by a turn if it may trap.
#include "../links.h"
#include "effects.h"

// The nearest chained node at or before this one.
static DfgNode *chained_from(DfgNode *node) {
  while (node && !(node->flags & DFG_CHAINED))
    node = node->previous;
  return node;
}

// A token factor of the reads that end with `last`, back to the effect before them. It goes as late
// as it can, so that it still follows them once they are folded into their users.
static DfgNode *join_reads(DfgSession *session, DfgNode *last, DfgNode *effect) {
  DfgShape shape = {.kind = DFG_TOKEN_FACTOR};
  for (DfgNode *read = last; read && is_read(read); read = chained_from(read->previous))
    shape.operand_count++;
  if (shape.operand_count == 1)
    return last;
  DfgNode *const joined = dfg_create(session, &shape);
  if (!joined)
    return NULL;
  for (DfgNode *read = last; shape.operand_count; read = chained_from(read->previous))
    link_operand(&joined->operands[--shape.operand_count], dfg_value(read, DAGFOLD_CHAIN));
  link_node(effect->block, effect, joined);
  return joined;
}

bool dfg_chain_in_place(DfgSession *session, DfgNode *node) {
  assert(node->block && node->flags & DFG_CHAINED);
  DfgNode *before = chained_from(node->previous);
  if (before && is_read(before) && is_read(node)) {
    before = dfg_chain(before)->node;
  } else if (before && is_read(before)) {
    before = join_reads(session, before, node);
    if (!before)
      return false;
  }
  clear_operand(dfg_chain(node));
  if (before)
    link_operand(dfg_chain(node), dfg_value(before, DAGFOLD_CHAIN));
  node->flags &= (uint16_t)~DFG_STALE_CHAIN;
  return true;
}

bool dfg_rebuild_chains(DfgSession *session, DfgBlock *block) {
  for (DfgNode *node = block->first; node; node = node->next)
    if (node->flags & DFG_CHAINED && !dfg_chain_in_place(session, node))
      return false;
  for (DfgNode *node = block->last, *previous; node; node = previous) {
    previous = node->previous;
    if (node->kind == DFG_TOKEN_FACTOR && !dfg_is_used(node))
      dfg_free_node(session, node);
  }
  uint32_t count = 0;
  for (DfgNode *node = block->first; node; node = node->next)
    node->index = count++;
  return true;
}

// Effects have the odd turns and traps the even ones, and a run of either shares one.
void dfg_record_order(DfgNode *node) {
  assert(is_pinned(node));
  DfgBlock *const block = node->block;
  if (dfg_is_exit(node) || block->turn == AFTER_EXIT - 1)
    return;
  while (!block->turn || block->turn % 2 != is_effect(node))
    block->turn++;
  node->turn = block->turn;
}
