// Keeps a node's flags and its chain true to what the node does, and says what a pattern may fold.
#include "effects.h"
#include <dagfold/graph_host.h>

bool dfg_only_traps(const DagfoldTarget *target, const DfgNode *node) {
  if (is_effect(node))
    return false;
  if (node->kind == DFG_INSTRUCTION)
    return !(shape_row_of(target, node)->flags & (DAGFOLD_MAY_STORE | DAGFOLD_HAS_SIDE_EFFECTS));
  return !(dagfold_node_info(target, node->opcode).flags &
           (DAGFOLD_NODE_MAY_STORE | DAGFOLD_NODE_HAS_SIDE_EFFECTS));
}

// Chains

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

// Leaves the chains that the builders would have made.
DFG_RARE static bool rebuild_chains(DfgSession *session, DfgBlock *block) {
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
  DfgBlock *const block = node->block;
  if (dfg_is_exit(node) || block->turn == UINT16_MAX)
    return;
  while (!block->turn || block->turn % 2 != is_effect(node))
    block->turn++;
  node->turn = block->turn;
}

// Settling

static void change_flags(DfgNode *node, unsigned removed, unsigned added) {
  node->flags = (uint16_t)((node->flags & ~removed) | added);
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
    node->turn = 0;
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
    node->turn = 0;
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

bool dfg_update_node(DfgSession *session, DfgNode *node) {
  if (node->flags & (DFG_MAY_TRAP | DFG_SAFE_DIVISOR))
    update_division(session, node);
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

// Updates and numbers the nodes, but leaves the chains. Returns false if those are out of date, or
// after an error.
static bool scan_block(DfgBlock *block) {
  DfgSession *const session = block->function->session;
  const DfgNode *last_ordered = NULL;
  bool has_stale_chain = false;
  uint32_t count = 0;
  for (DfgNode *node = block->first; node; node = node_after(node)) {
    node->index = count++;
    if (node->flags & DFG_TAKES_GLUE && glue_spans_chain(node))
      block->has_distant_glue = true;
    if (!may_be_stale(node))
      continue;
    if (!dfg_update_node(session, node))
      return false;
    has_stale_chain |= (node->flags & DFG_STALE_CHAIN) != 0;
    if (node->flags & DFG_HAS_ACCESS && dfg_is_ordered(&node->payload.access)) {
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
  return scan_block(block) || (session->status == DFG_OK && rebuild_chains(session, block));
}

void dfg_scan_for_folding(DfgSession *session) {
  session->selection.is_scanned = true;
  session->selection.is_stale = !scan_block(session->selection.root->block);
}

// Folding

enum { HAS_READ = 1, HAS_EFFECT = 2, HAS_TRAP = 4, HAS_GLUE = 8, HAS_ANYTHING = 15 };

// What lies between two nodes of a block. Anything may, if they are far apart.
static unsigned scan_between(const DfgNode *first, const DfgNode *last) {
  unsigned found = 0, steps = 0;
  for (const DfgNode *node = first->next; node != last; node = node->next) {
    if (!node || ++steps > DFG_FOLDING_REACH)
      return HAS_ANYTHING;
    found |= (is_read(node) ? HAS_READ : 0U) | (is_effect(node) ? HAS_EFFECT : 0U) |
             (may_trap(node) ? HAS_TRAP : 0U) | (is_glued(node) ? HAS_GLUE : 0U);
  }
  return found;
}

// A fold either sinks the node to the root, or lifts the root and its operands above what follows
// the node by chain. A glued root has yet to move to its neighbours, and would take a trap along.
static bool keeps_traps_in_order(const DfgNode *node, const DfgNode *root) {
  const unsigned between = scan_between(node, root);
  if (may_trap(node))
    return !between && !is_glued(root);
  const bool is_followed = between & (is_effect(node) ? HAS_EFFECT | HAS_READ : HAS_EFFECT);
  if (between & HAS_TRAP)
    return !is_followed && !is_effect(node);
  return !is_followed || !may_trap(root);
}

// The first of the node's few uses that needs it in the flags. Users are selected first.
static const DfgOperand *use_in_flags(const DagfoldTarget *target, const DfgNode *node) {
  enum { MOST_USES = 8 };
  for (unsigned i = 0; i < node->result_count; i++) {
    const DfgOperand *use = dfg_results(node)[i].uses;
    for (unsigned seen = 0; use && seen < MOST_USES; use = dfg_next_use(use), seen++)
      if (use->fixed_register && target->registers[use->fixed_register].is_flags)
        return use;
  }
  return NULL;
}

static bool is_only_use(const DfgOperand *use) {
  for (unsigned i = 0; i < use->node->result_count; i++)
    if (dfg_results(use->node)[i].uses != (i == use->result ? use : NULL))
      return false;
  return !dfg_next_use(use);
}

// A compare that has taken over a load cannot be repeated, so nothing may ever call for that.
static bool keeps_flags_live(const DagfoldTarget *target, const DfgNode *node,
                             const DfgNode *root) {
  const DfgOperand *const use = use_in_flags(target, root);
  if (!use)
    return true;
  const DfgNode *const user = use->user;
  return is_only_use(use) && user->block == root->block && !use_in_flags(target, user) &&
         !glued_before(user) && !(scan_between(node, user) & ~(is_read(node) ? HAS_READ : 0U));
}

static bool note_folded_trap(Selection *selection, DfgNode *node) {
  for (unsigned i = 0; i < selection->trap_count; i++)
    if (selection->traps[i] == node)
      return true;
  if (selection->trap_count == MOST_FOLDED_TRAPS)
    return false;
  selection->traps[selection->trap_count++] = node;
  return true;
}

bool dfg_may_fold(DfgSession *session, DfgNode *node, const DfgNode *root) {
  if (!(node->flags & (DFG_CHAINED | DFG_MAY_TRAP)))
    return true;
  return (!root->block->has_traps || keeps_traps_in_order(node, root)) &&
         keeps_flags_live(session->options.target, node, root) &&
         (!may_trap(node) || note_folded_trap(&session->selection, node));
}
