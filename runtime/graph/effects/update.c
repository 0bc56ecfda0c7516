// Brings a node's flags and opcode up to date with its access and its operands.
#include "effects.h"
#include <dagfold/graph_host.h>

static void change_flags(DfgNode *node, unsigned removed, unsigned added) {
  node->flags = (uint16_t)((node->flags & ~removed) | added);
}

static void forget_turn(DfgNode *node) {
  if (!is_hoisted(node))
    node->turn = 0;
}

static bool is_safe_divisor(const DfgSession *session, const DfgNode *divisor) {
  if (!divisor || !is_known(session, divisor, KNOWN_IMM) || divisor->result_count != 1)
    return false;
  const unsigned bits = session->options.target->types[dfg_results(divisor)[0].type].bits;
  const int64_t number = sign_extend(divisor->payload.literal.as.number, bits);
  return divisor->payload.literal.kind == DFG_INTEGER && number != 0 && number != -1;
}

static void update_division(const DfgSession *session, DfgNode *node) {
  if (node->kind != DFG_OPERATION || node->operand_count < 2 ||
      !(dagfold_node_info(session->options.target, node->opcode).flags & DAGFOLD_NODE_DIVIDES))
    return;
  if (is_safe_divisor(session, node->operands[1].node)) {
    change_flags(node, DFG_MAY_TRAP, DFG_SAFE_DIVISOR);
    forget_turn(node);
  } else {
    change_flags(node, DFG_SAFE_DIVISOR, DFG_MAY_TRAP);
  }
}

// A load or a store has one opcode when it is atomic, and another when it is not.
static bool update_opcode(DfgSession *session, DfgNode *node, Known plain, Known atomic) {
  if (node->payload.access.ordering && is_known(session, node, plain)) {
    if (!session->known[atomic])
      return dfg_fail_at(session, DFG_INVALID, node, "the target has no node for an atomic access");
    node->opcode = (uint16_t)session->known[atomic];
  } else if (!node->payload.access.ordering && node->flags & DFG_ORDERED_ACCESS &&
             is_known(session, node, atomic) && session->known[plain]) {
    node->opcode = (uint16_t)session->known[plain];
  }
  return true;
}

static bool update_load(DfgSession *session, DfgNode *node) {
  DfgAccess *const access = &node->payload.access;
  const unsigned type = accessed_type(node);
  if (!access->type)
    access->type = (uint16_t)type;
  if (access->type == type)
    access->extension = DAGFOLD_NO_EXTENSION;
  else if (access->extension == DAGFOLD_NO_EXTENSION)
    access->extension = DAGFOLD_ANY_EXTENSION;
  if (node->flags & DFG_ORDERED_ACCESS && !dfg_is_ordered(access)) {
    change_flags(node, 0, DFG_ONLY_READS | DFG_STALE_CHAIN);
    forget_turn(node);
  }
  return update_opcode(session, node, KNOWN_LD, KNOWN_ATOMIC_LOAD);
}

static bool update_store(DfgSession *session, DfgNode *node) {
  DfgAccess *const access = &node->payload.access;
  const unsigned type = accessed_type(node);
  if (!access->type)
    access->type = (uint16_t)type;
  access->is_truncating = access->type != type;
  return update_opcode(session, node, KNOWN_ST, KNOWN_ATOMIC_STORE);
}

static bool update_access(DfgSession *session, DfgNode *node) {
  const DfgAccess old = node->payload.access;
  const unsigned opcode = node->opcode;
  const bool loads =
      is_known(session, node, KNOWN_LD) || is_known(session, node, KNOWN_ATOMIC_LOAD);
  const bool stores =
      is_known(session, node, KNOWN_ST) || is_known(session, node, KNOWN_ATOMIC_STORE);
  if (loads ? !update_load(session, node) : stores && !update_store(session, node))
    return false;
  // A selector may have matched the node as it was, and must then start again.
  if (node->opcode != opcode || node->payload.access.extension != old.extension ||
      node->payload.access.is_truncating != old.is_truncating)
    change_flags(node, 0, DFG_STALE_CHAIN);
  if (!dfg_is_ordered(&node->payload.access))
    change_flags(node, DFG_ORDERED_ACCESS, 0);
  else if (node->flags & DFG_ONLY_READS)
    change_flags(node, DFG_ONLY_READS, DFG_ORDERED_ACCESS | DFG_STALE_CHAIN);
  return true;
}

bool dfg_check_trap(DfgSession *session, const DfgNode *node) {
  const DfgNode *const last = node->block->last;
  const bool has_side_exit = last->previous && dfg_is_exit(last->previous);
  return !is_hoisted(node) || !(has_side_exit || last->flags & DFG_BRANCHES) ||
         dfg_fail_at(session, DFG_INVALID, node,
                     "the node may trap, so after a side exit it needs a new block");
}

bool dfg_update_node(DfgSession *session, DfgNode *node) {
  if (node->flags & (DFG_MAY_TRAP | DFG_SAFE_DIVISOR)) {
    update_division(session, node);
    if (may_trap(node) && !dfg_check_trap(session, node))
      return false;
  }
  return !(node->flags & DFG_HAS_ACCESS) || update_access(session, node);
}

// Chains that were made by hand may leave two volatile or atomic accesses unordered.
static bool may_overtake(const DfgNode *node, const DfgNode *earlier) {
  const DfgOperand *const chain = dfg_chain(node);
  return earlier && chain && (!chain->node || chain->node->index < earlier->index);
}

// Whether a chained node may lie between the node and the one that it is glued to.
static bool glue_spans_chain(const DfgNode *user) {
  const DfgNode *const first = glued_before(user), *node = user->previous;
  for (unsigned steps = 0; first && node != first; node = node->previous)
    if (!node || node->flags & DFG_CHAINED || ++steps > DFG_FOLDING_REACH)
      return true;
  return false;
}

bool dfg_scan_block(DfgBlock *block) {
  DfgSession *const session = block->function->session;
  const DfgNode *last_ordered = NULL;
  bool has_stale_chain = false;
  uint32_t count = 0;
  block->has_traps |= session->has_late_traps;
  for (DfgNode *node = block->first; node; node = node_after(node)) {
    node->index = count++;
    if (node->flags & DFG_TAKES_GLUE && glue_spans_chain(node))
      block->has_distant_glue = true;
    if (!may_be_stale(node))
      continue;
    if (!dfg_update_node(session, node))
      return false;
    has_stale_chain |= (node->flags & DFG_STALE_CHAIN) != 0;
    if (has_ordered_access(node)) {
      has_stale_chain |= may_overtake(node, last_ordered);
      last_ordered = node;
    }
    if (may_trap(node))
      block->has_traps = true;
  }
  return !has_stale_chain;
}

bool dfg_update_block(DfgBlock *block) {
  DfgSession *const session = block->function->session;
  return dfg_scan_block(block) || (session->status == DFG_OK && dfg_rebuild_chains(session, block));
}

// A user may ask before any pass has seen a changed access.
bool dfg_has_effect(const DfgNode *node) { return is_pinned(node) || has_ordered_access(node); }
