// The verifier's checks of the orders that no input states: those of traps, glue and flags.
#include "../schedule/schedule.h"
#include "verify.h"

// Glue may carry any flags, and any register that its user reads without an operand.
static bool breaks_glue(const DagfoldTarget *target, const DfgNode *node, const DfgNode *user) {
  if (is_glued(node) || dfg_writes(target, node, 0))
    return true;
  const DagfoldInstruction between = dagfold_instruction(target, node->instruction);
  for (const uint16_t *use = dagfold_instruction(target, user->instruction).implicit_uses; *use;
       use++)
    for (const uint16_t *def = between.implicit_defs; *def; def++)
      if (dagfold_registers_overlap(target, *def, *use))
        return true;
  return false;
}

// An allocator may put harmless copies between glued instructions.
static bool check_glue(DfgSession *session, const DfgNode *user) {
  for (const DfgNode *node = user->previous; node != glued_before(user); node = node->previous)
    if (node->kind == DFG_INSTRUCTION && breaks_glue(session->options.target, node, user))
      return dfg_fail_at(session, DFG_INVALID, node,
                         "the instruction comes between two glued ones, and may overwrite what "
                         "their glue carries");
  return true;
}

static bool check_all_glue(const DfgFunction *function) {
  for (const DfgBlock *block = function->first; block; block = block->next)
    for (const DfgNode *node = block->first; node; node = node_after(node))
      if (node->kind == DFG_INSTRUCTION && glued_before(node) &&
          !check_glue(function->session, node))
        return false;
  return true;
}

// `turn` is that of the last pinned node before this one.
static bool check_turn(DfgSession *session, DfgNode *node, uint16_t *turn) {
  if (node->turn == AFTER_EXIT) // its divisor may have changed
    return !(node->flags & (DFG_MAY_TRAP | DFG_SAFE_DIVISOR)) || dfg_update_node(session, node);
  if (!is_pinned(node))
    return true;
  if (node->turn < *turn)
    return dfg_fail_at(session, DFG_INVALID, node,
                       "a node that may trap and an effect have changed places");
  *turn = node->turn;
  return true;
}

bool dfg_verify_order(DfgFunction *function, bool is_final) {
  DfgSession *const session = function->session;
  bool has_flags = false, has_glue = false;
  for (const DfgBlock *block = function->first; block; block = block->next) {
    uint16_t turn = 0;
    for (DfgNode *node = block->first; node; node = node_after(node)) {
      if (node->turn && !check_turn(session, node, &turn))
        return false;
      is_final &= node->kind != DFG_OPERATION;
      has_flags = has_flags || defines_flags(session->options.target, node) ||
                  passes_flags_by_chain(session->options.target, node);
      has_glue |= (node->flags & DFG_TAKES_GLUE) != 0;
    }
  }
  return !is_final ||
         ((!has_glue || check_all_glue(function)) && (!has_flags || dfg_verify_flags(function)));
}
