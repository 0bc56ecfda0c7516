#include "records/resolve/blocked.h"

#include "records/operators/operators.h"

// The operands that the walk visits after the first, which decides that for some operators.
static InitList later_operands(Resolver *resolver, const InitNode *node) {
  const InitList all = {node->words + 1, operand_count(node->form, node->size) - 1};
  if (node->form < INIT_OPERATION)
    return all;
  const Init first = substitute(resolver, node->words[0]);
  int64_t condition;
  if (opcode_of(node) == OP_IF && init_integer(resolver->records, first, &condition))
    return (InitList){node->words + (condition ? 1 : 2), 1};
  return short_circuits(resolver->records, opcode_of(node), first) ? (InitList){0} : all;
}

static bool meets_unresolved(Resolver *resolver, Init value) {
  if (!(free_vars_of(resolver->records, value) & FREE_VARIABLES))
    return false;
  const InitNode *const node = node_of(resolver->records, value);
  if (node->form == INIT_VARIABLE || node->form == INIT_ANONYMOUS_NAME)
    return !resolver_hides(resolver, init_string(node->words[0])) &&
           has_free_variable(resolver->records, substitute(resolver, value), NO_SYMBOL);
  if (meets_unresolved(resolver, node->words[0]))
    return true;
  const InitList later = later_operands(resolver, node);
  Resolver body = resolver_nested(resolver);
  find_bound_names(node, body.hidden);
  for (uint32_t i = 0; i < later.count; i++)
    if (meets_unresolved(i + 1 == later.count ? &body : resolver, later.items[i]))
      return true;
  return false;
}

bool instance_is_blocked(Resolver *resolver, Init instance) {
  const FreeVars unbound =
      free_vars_of(resolver->records, instance) & FREE_VARIABLES & ~resolver->free_vars;
  return !resolver->root->is_final && (unbound || resolver->root->met_unresolved) &&
         meets_unresolved(resolver, instance);
}
