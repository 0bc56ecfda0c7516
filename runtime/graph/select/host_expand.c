// What expansions need: the host function that adds their nodes, and the rule on their traps. The
// new nodes lie just before the root, so the pass comes to them next.
#include "../node_memory.h"
#include "select.h"

static DfgLiteralKind content_of(const DfgSession *session, const DfgNode *node) {
  if (is_known(session, node, KNOWN_IMM) || is_known(session, node, KNOWN_TIMM))
    return DFG_INTEGER;
  return is_known(session, node, KNOWN_COND) ? DFG_CONDITION
         : is_known(session, node, KNOWN_VT) ? DFG_TYPE
                                             : DFG_NOTHING;
}

DfgNode *dfg_host_add_node(DfgSession *session, const DagfoldNewNode *wanted) {
  const DfgShape shape = {DFG_OPERATION,         wanted->opcode,     0,
                          wanted->operand_count, wanted->type_count, wanted->types};
  const bool can_add = session->status == DFG_OK && !selection_of(session)->is_stale;
  DfgNode *const node = can_add ? dfg_host_create(session, &shape) : NULL;
  if (!node)
    return NULL;
  for (unsigned i = 0; i < wanted->operand_count; i++)
    link_operand(&node->operands[i], dfg_value_of(wanted->operands[i]));
  const DfgLiteralKind content = content_of(session, node);
  if (content != DFG_NOTHING)
    node->payload.literal = dfg_literal(content, wanted->constant);
  if (content != DFG_NOTHING && !is_known(session, node, KNOWN_IMM))
    node->flags |= DFG_EMBEDDED;
  return node;
}

// An expansion does what its source does, so its nodes trap only if that may. Then they do so in
// the source's turn, and if none is described as a trap, any may be the one.
void dfg_place_traps(DfgSession *session, const DfgNode *last_old, bool may_source_trap,
                     uint16_t turn) {
  DfgNode *const last = selection_of(session)->place->previous;
  bool is_described = false;
  for (DfgNode *node = last; node != last_old; node = node->previous) {
    if (!may_source_trap)
      node->flags &= (uint16_t)~DFG_MAY_TRAP;
    else if (may_trap(node) && dfg_update_node(session, node))
      is_described |= may_trap(node);
  }
  for (DfgNode *node = last; may_source_trap && node != last_old; node = node->previous)
    if (is_described ? may_trap(node) : node->kind == DFG_OPERATION && node->operand_count) {
      node->flags = (uint16_t)((node->flags & ~DFG_SAFE_DIVISOR) | DFG_MAY_TRAP);
      node->turn = is_hoisted(node) ? node->turn : turn;
    }
}
