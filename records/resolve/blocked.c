#include "records/resolve/blocked.h"

#include "records/operators/operators.h"

// The operands that the walk visits after the first, which decides that for some operators.
static InitList later_operands(Pass *pass, const Node *node) {
  const InitList all = {node->words + 1, operand_count(node->form, node->size) - 1};
  if (node->form < INIT_OPERATION)
    return all;
  const Init first = substitute(pass, node->words[0]);
  int64_t condition;
  if (opcode_of(node) == OP_IF && init_integer(pass->records, first, &condition))
    return (InitList){node->words + (condition ? 1 : 2), 1};
  return short_circuits(pass->records, opcode_of(node), first) ? (InitList){0} : all;
}

static bool meets_unresolved(Pass *pass, Init value) {
  if (!(mentions_of(pass->records, value) & MENTIONS_VARIABLES))
    return false;
  const Node *const node = node_of(pass->records, value);
  if (node->form == INIT_VARIABLE || node->form == INIT_ANONYMOUS_NAME)
    return !pass_hides(pass, init_string(node->words[0])) &&
           has_free_variable(pass->records, substitute(pass, value), NO_SYMBOL);
  if (meets_unresolved(pass, node->words[0]))
    return true;
  const InitList later = later_operands(pass, node);
  Pass body = pass_variant(pass);
  find_bound_names(node, body.hidden);
  for (uint32_t i = 0; i < later.count; i++)
    if (meets_unresolved(i + 1 == later.count ? &body : pass, later.items[i]))
      return true;
  return false;
}

bool instance_stalls(Pass *pass, Init instance) {
  const Mentions unbound =
      mentions_of(pass->records, instance) & MENTIONS_VARIABLES & ~pass->mentions;
  return !pass->root->is_final && (unbound || pass->root->met_unresolved) &&
         meets_unresolved(pass, instance);
}
