// The selection pass. host_build.c and host_order.c serve the selector meanwhile.
#include "select.h"
#include "../description.h"
#include "../flow.h"
#include "../node_memory.h"
#include "../schedule/schedule.h"

DFG_RARE static bool report(DfgSession *session, const DfgNode *node, DagfoldOutcome outcome) {
  if (outcome.status == DAGFOLD_MISSING_HOOK)
    return dfg_fail_at(session, DFG_MISSING_HOOK, node, "the best pattern needs the hook '%s'",
                       dagfold_name(session->options.target, DAGFOLD_HOOKS, outcome.hook));
  if (outcome.status == DAGFOLD_WRONG_FEATURES)
    return dfg_fail_at(session, DFG_NO_PATTERN, node,
                       "the flag of '%s' contradicts the machine that the selector was made for",
                       dagfold_name(session->options.target, DAGFOLD_FEATURES, outcome.hook));
  if (outcome.status == DAGFOLD_NO_PATTERN)
    return dfg_fail_at(session, DFG_NO_PATTERN, node, "no pattern covers the node");
  return dfg_fail_at(session, DFG_NO_PATTERN, node, "a transform of the best pattern failed");
}

// Destroys the instructions that were made for a node before its selection failed.
static void discard_after(DfgSession *session, const DfgNode *last_kept) {
  const DfgNode *const end = session->selection->place;
  while (end->previous != last_kept)
    dfg_free_node(session, end->previous);
}

// Whether the instruction for the root has taken over a trap that a pattern asked to fold. One that
// it still waits for was asked about by a pattern that went on to fail.
static bool covers_traps(DfgSession *session, DfgNode *instruction) {
  Selection *const selection = session->selection;
  bool is_any_covered = false;
  for (unsigned i = 0; i < selection->trap_count; i++) {
    DfgNode *const trap = selection->traps[i];
    if (!dfg_host_depends(session, instruction, trap)) {
      drop_effects(trap);
      is_any_covered = true;
    }
  }
  return is_any_covered;
}

static void mark_trapping(const DagfoldTarget *target, DfgNode *node, uint16_t turn) {
  if (node->kind == DFG_INSTRUCTION &&
      !(shape_row_of(target, node)->flags & DAGFOLD_NEVER_TRAPS && only_traps(target, node))) {
    node->flags |= DFG_MAY_TRAP;
    node->turn = is_hoisted(node) ? node->turn : turn;
  }
}

static bool only_makes_constant(const DagfoldTarget *target, const DfgNode *node) {
  for (const DfgOperand *operand = node->operands; operand < dfg_inputs_end(node); operand++)
    if (operand->node)
      return false;
  return !is_described_as_read(target, node) && !is_described_as_write(target, node);
}

// Any instruction of the result may be the one that traps, but for those that only make constants.
DFG_RARE static void inherit_traps(DfgSession *session, const DfgNode *last_old,
                                   DfgNode *replacement, bool did_trap) {
  Selection *const selection = session->selection;
  DfgNode *const root = selection->root, *const end = selection->place;
  const bool is_built = replacement == root || end->previous != last_old;
  if (is_built && (covers_traps(session, replacement) || did_trap)) {
    const uint16_t turn = root->turn || did_trap ? root->turn : selection->traps[0]->turn;
    for (DfgNode *node = end->previous; node != last_old; node = node->previous)
      if (!only_makes_constant(session->options.target, node))
        mark_trapping(session->options.target, node, turn);
    mark_trapping(session->options.target, replacement, turn);
  }
  selection->trap_count = 0;
}

// Has the new nodes take over any trap of the root, or of a node that the expansion took in.
DFG_RARE static bool finish_expansion(DfgSession *session, const DfgNode *last_old,
                                      DfgNode *replacement) {
  Selection *const selection = session->selection;
  const DfgNode *const root = selection->root;
  if (root->flags & (DFG_CHAINED | DFG_TAKES_GLUE | DFG_EXITS) || dfg_is_used(root))
    return dfg_fail_at(session, DFG_NO_PATTERN, root,
                       "the node has a result, chain or glue that its expansion does not give");
  const bool has_nodes = selection->place->previous != last_old;
  const bool has_folded_trap = has_nodes && covers_traps(session, replacement);
  const uint16_t turn = has_folded_trap && !may_trap(root) ? selection->traps[0]->turn : root->turn;
  dfg_place_traps(session, last_old, has_folded_trap || may_trap(root), turn);
  selection->trap_count = 0;
  return session->status == DFG_OK;
}

// What is built for an exit goes before all the exits.
DFG_RARE static bool prepare_root(DfgSession *session, const DfgNode *node) {
  if (dfg_is_exit(node))
    session->selection->place = place_before_exits(node->block);
  const char *const fault = effects_fault(session->options.target, node);
  return !fault || dfg_fail_at(session, DFG_INVALID, node, "%s", fault);
}

// No fold has disturbed the block yet.
DFG_RARE static bool update_block(DfgSession *session, DfgBlock *block) {
  session->selection->is_scanned = true;
  session->selection->is_stale = false;
  session->selection->trap_count = 0;
  return session->status == DFG_OK && dfg_update_block(block);
}

DFG_RARE static bool update_node(DfgSession *session, DfgNode *node) {
  return dfg_update_node(session, node) &&
         (!(node->flags & DFG_STALE_CHAIN) || update_block(session, node->block));
}

// Fails without an error if the block has to be updated first.
static bool select_node(DfgSession *session, Selection *selection, const DagfoldSelector *selector,
                        DfgNode *node) {
  const unsigned flags = node->flags;
  selection->root = selection->place = node;
  if (flags & (DFG_TAKES_GLUE | DFG_EXITS) && !prepare_root(session, node))
    return false;
  const DfgNode *const last_old = selection->place->previous;
  const DagfoldOutcome outcome = session->options.target->select(selector, node);
  if (outcome.status != DAGFOLD_SELECTED) {
    if (outcome.status == DAGFOLD_EXPANDED)
      return finish_expansion(session, last_old, outcome.node);
    discard_after(session, last_old);
    return !selection->is_stale && report(session, node, outcome);
  }
  if (flags & DFG_MAY_TRAP || selection->trap_count)
    inherit_traps(session, last_old, outcome.node, flags & DFG_MAY_TRAP);
  if (node->kind == DFG_INSTRUCTION) // it has been rewritten in place
    return true;
  if (dfg_is_used(node))
    return dfg_fail_at(session, DFG_NO_PATTERN, node,
                       "the node has a result, chain or glue that its pattern does not give");
  if (flags & DFG_EXITS) {
    dfg_node_of(outcome.node)->flags |= (uint16_t)(flags & DFG_EXITS);
    dfg_insert(node->block, node, outcome.node);
    if (node->block->first_exit == node)
      node->block->first_exit = outcome.node;
  } else if (node->turn && node->previous == outcome.node && node->previous != last_old) {
    node->previous->turn = node->turn;
  }
  return true;
}

DFG_RARE static void note_effects(DfgSession *session, DfgNode *node, const DagfoldShapeRow *row) {
  const DagfoldTarget *const target = session->options.target;
  Selection *const selection = session->selection;
  selection->has_flags =
      selection->has_flags || defines_flags(target, node) || passes_flags_by_chain(target, node);
  selection->has_glue |= (node->flags & DFG_TAKES_GLUE) != 0;
  if (row->flags & DAGFOLD_MAY_TRAP) {
    node->flags |= DFG_MAY_TRAP;
    dfg_check_trap(session, node);
  }
}

static inline void note_instruction(DfgSession *session, DfgNode *node) {
  const DagfoldTarget *const target = session->options.target;
  const DagfoldShapeRow *const row = shape_row_of(target, node);
  if (defines_flags(target, node) || is_flags_source(target, node) ||
      row->flags & DAGFOLD_MAY_TRAP || node->flags & DFG_TAKES_GLUE)
    note_effects(session, node, row);
}

// Goes from the last node to the first, so that a node's users have been selected before it.
static bool select_nodes(DfgSession *session, Selection *selection, const DagfoldSelector *selector,
                         DfgBlock *block) {
  for (DfgNode *node = block->last, *previous; node; node = previous) {
    if (may_be_stale(node) && (!selection->is_scanned || selection->is_stale) &&
        !update_node(session, node))
      return false;
    const bool is_live = dfg_is_used(node) || !may_drop(node) || is_header(node);
    if (is_live && node->kind == DFG_OPERATION &&
        !select_node(session, selection, selector, node)) {
      if (!selection->is_stale || !update_block(session, block))
        return false;
      previous = node;
      continue;
    }
    previous = node->previous;
    if (!is_live || node->kind == DFG_OPERATION) { // folded, or replaced by another node
      bypass_node(node);
      free_node(session, node);
    } else if (node->kind == DFG_INSTRUCTION) {
      note_instruction(session, node);
    }
  }
  return session->status == DFG_OK;
}

static bool has_glue_apart(const DfgBlock *block) {
  for (const DfgNode *node = block->first; node; node = node_after(node))
    if (glued_before(node) && glued_before(node) != node->previous)
      return true;
  return false;
}

// Instructions write flags where their operations did not, so the old order may no longer do.
static bool select_block(DfgSession *session, const DagfoldSelector *selector, DfgBlock *block,
                         bool *has_flags) {
  Selection selection = {0};
  session->selection = &selection;
  block->last_header = block->first_exit = NULL; // select_nodes frees nodes behind their backs
  bool is_done = select_nodes(session, &selection, selector, block);
  session->selection = NULL;
  if (selection.labels)
    dfg_drop_labels(session, &selection, block);
  *has_flags |= selection.has_flags;
  if (selection.is_disordered || (is_done && selection.has_glue && has_glue_apart(block)) ||
      (is_done && selection.has_flags && !dfg_flags_can_hold(block)))
    is_done = dfg_schedule_block(block, has_flags) && is_done;
  return is_done;
}

// A run of patterns that each forward their operand would move a growing list of uses again and
// again. So most of a long list waits behind a copy; the rest keeps the count of uses true.
void dfg_forward_uses(DfgSession *session, DfgValue from, DfgValue to) {
  enum { KEPT = 2, LONG = 32 };
  NodeStack *const forwards = &session->forwards;
  unsigned count = 0, type = type_of(to);
  for (const DfgOperand *use = *dfg_uses(from); use && count < LONG; use = dfg_next_use(use))
    count++;
  const DfgShape shape = {DFG_INSTRUCTION, DAGFOLD_COPY, 0, 1, 1, &type};
  DfgNode *const copy = count == LONG && type && dfg_reserve(session, forwards, forwards->count + 1)
                            ? dfg_make_node(session, &shape)
                            : NULL;
  if (!copy) {
    move_uses(from, to);
    return;
  }
  for (unsigned i = 0; i < KEPT; i++)
    dfg_connect(session, *dfg_uses(from), to);
  move_uses(from, dfg_value(copy, 0));
  link_operand(copy->operands, to);
  link_node(from.node->block, from.node, copy);
  copy->index = from.node->index;
  forwards->items[forwards->count++] = copy;
}

// The last copy is the nearest to the value, so each use moves once.
static void remove_forwarding_copies(DfgSession *session) {
  while (session->forwards.count) {
    DfgNode *const copy = session->forwards.items[--session->forwards.count];
    move_uses(dfg_value(copy, 0), dfg_operand_value(copy->operands));
    dfg_free_node(session, copy);
  }
}

// A block comes before those that dominate it, for it may absorb their constants.
static bool select_function(DfgFunction *function) {
  DfgSession *const session = function->session;
  DagfoldSelector selector = session->options.selector;
  selector.host = session;
  selector.glued_users_depend = dfg_host_glued_users_depend;
  if (function->features)
    selector.features = function->features;
  Flow flow;
  bool is_done = dfg_flow_order(&flow, function), has_flags = false;
  for (uint32_t i = flow.count; is_done && i-- > 0;)
    is_done = select_block(session, &selector, block_at(&flow, i), &has_flags);
  remove_forwarding_copies(session);
  dfg_flow_release(&flow);
  return is_done && (!has_flags || dfg_recompute_flags(function));
}

bool dfg_select(DfgSession *session) {
  return session->status == DFG_OK && dfg_each_function(session, select_function);
}
