// Reads effects from the descriptions of opcodes and instructions.
#include "description.h"
#include "effects/effects.h"

enum { CHANGES_STATE = DAGFOLD_NODE_MAY_STORE | DAGFOLD_NODE_HAS_SIDE_EFFECTS };

static unsigned flag_if(uint32_t condition, unsigned flag) { return condition ? flag : 0; }

// A chain that the caller did not ask for is one that the caller will not connect.
static unsigned with_chain(unsigned flags, bool must_have_effect, bool only_loads) {
  if (must_have_effect && flags & DFG_ONLY_READS)
    flags = (flags & ~(unsigned)DFG_ONLY_READS) | DFG_STALE_CHAIN;
  if (flags & DFG_CHAINED)
    return flags;
  return flags | DFG_CHAINED | DFG_STALE_CHAIN |
         flag_if(only_loads && !must_have_effect, DFG_ONLY_READS);
}

// Patterns give a node no chain that its SDNode lacks, so any effect or load of such a node keeps
// its place as a trap does.
unsigned dfg_operation_flags(uint32_t described, unsigned flags) {
  if (!(flags & DFG_EXITS))
    flags |= flag_if(described & DAGFOLD_NODE_BRANCHES, DFG_BRANCHES) |
             flag_if(described & DAGFOLD_NODE_TERMINATES, DFG_TERMINATES);
  flags |= flag_if(described & DAGFOLD_NODE_NEEDS_GLUE, DFG_TAKES_GLUE) |
           flag_if(described & DAGFOLD_NODE_GIVES_GLUE, DFG_GIVES_GLUE) |
           flag_if(described & DAGFOLD_NODE_HAS_ACCESS, DFG_HAS_ACCESS);
  if (!(described & DAGFOLD_NODE_HAS_CHAIN))
    return flags |
           flag_if(described & (DAGFOLD_NODE_MAY_TRAP | DAGFOLD_NODE_MAY_LOAD | CHANGES_STATE),
                   DFG_MAY_TRAP);
  return with_chain(flags,
                    described & (CHANGES_STATE | DAGFOLD_NODE_IS_ATOMIC | DAGFOLD_NODE_MAY_TRAP),
                    described & DAGFOLD_NODE_MAY_LOAD);
}

unsigned dfg_instruction_flags(uint32_t described, unsigned flags) {
  const bool has_effect =
      described & (DAGFOLD_MAY_STORE | DAGFOLD_HAS_SIDE_EFFECTS | DAGFOLD_IS_CALL);
  flags |= flag_if(described & DAGFOLD_MAY_TRAP, DFG_MAY_TRAP);
  return has_effect || described & DAGFOLD_MAY_LOAD ? with_chain(flags, has_effect, true) : flags;
}

const char *dfg_effects_fault(uint32_t described, const DfgNode *node) {
  if (described & DAGFOLD_NODE_NEEDS_GLUE && !glued_before(node))
    return "the operation needs glue, but is glued to nothing";
  if (described & DAGFOLD_NODE_HAS_CHAIN &&
      (!(node->flags & DFG_CHAINED) || (described & CHANGES_STATE && is_read(node))))
    return "the operation lacks an effect that its description has";
  return NULL;
}
