// The steps that decide whether the matched nodes can become one instruction without moving a side
// effect or making a cycle, and find the chains and glue that the instruction takes.
#ifndef DAGFOLD_ENGINE_EFFECTS_H
#define DAGFOLD_ENGINE_EFFECTS_H

#include "state.h"

DF_INLINE DfEffect *df_matched_chain(DfMatch *match, DagfoldNode node) {
  for (unsigned i = 0; i < match->attempt.effects; i++)
    if (match->effects[i].node == node && (match->effects[i].kinds & DF_CHAINED))
      return &match->effects[i];
  return NULL;
}

// `goes_too` says whether this use of the chain disappears with the matched nodes.
DF_INLINE bool df_add_chain(DfMatch *match, DagfoldNode chain, bool goes_too) {
  DfEffect *const matched = df_matched_chain(match, chain);
  if (matched) {
    matched->leads_inward |= goes_too;
    return true;
  }
  for (unsigned i = 0; i < match->attempt.chains; i++)
    if (match->chains[i] == chain)
      return true;
  if (match->attempt.chains == DF_MAX_CHAINS)
    return df_miss(match, DF_MISS_ORDER, chain, 0);
  match->chains[match->attempt.chains++] = chain;
  return true;
}

DAGFOLD_INLINE bool df_joins_matched_chain(DfMatch *match, DagfoldNode node) {
  if (host_opcode(match->host, node) != DAGFOLD_TOKEN_FACTOR)
    return false;
  for (unsigned i = 0, count = host_operand_count(match->host, node); i < count; i++)
    if (df_matched_chain(match, host_operand(match->host, node, i).node))
      return true;
  return false;
}

// A token factor that joins a matched node with others gives way to those others.
DF_INLINE bool df_follow_chain(DfMatch *match, DagfoldNode chain) {
  if (!match->attempt.absorbed || !df_joins_matched_chain(match, chain))
    return df_add_chain(match, chain, true);
  const bool goes_too = DF_USES(match, chain, DAGFOLD_CHAIN) == 1;
  for (unsigned i = 0, count = host_operand_count(match->host, chain); i < count; i++)
    if (!df_add_chain(match, host_operand(match->host, chain, i).node, goes_too))
      return false;
  return true;
}

DAGFOLD_INLINE bool df_is_absorbed(const DfMatch *match, DagfoldNode node) {
  for (unsigned i = 0; i < match->attempt.absorbed; i++)
    if (match->absorbed[i] == node)
      return true;
  return false;
}

DAGFOLD_INLINE bool df_waits_for(const DfMatch *match, DagfoldNode input, DagfoldNode node) {
  return input && input != node && DF_DEPENDS(match, input, node);
}

// Whether some input of the new instruction comes after the node, other than the node itself.
DAGFOLD_INLINE bool df_input_waits_for(const DfMatch *match, DagfoldNode node) {
  for (unsigned i = 0; i < match->attempt.chains; i++)
    if (df_waits_for(match, match->chains[i], node))
      return true;
  for (unsigned i = 0; i <= match->attempt.absorbed; i++) {
    DagfoldNode user = i ? match->absorbed[i - 1] : match->root;
    for (unsigned j = 0, count = host_operand_count(match->host, user); j < count; j++) {
      DagfoldNode input = host_operand(match->host, user, j).node;
      if (!df_is_absorbed(match, input) && df_waits_for(match, input, node))
        return true;
    }
  }
  return df_waits_for(match, match->attempt.glue, node);
}

// The value of a folded node has no user outside the pattern, so only its chain and its glue can
// tie it to the rest of the graph.
DAGFOLD_INLINE bool df_may_move(DfMatch *match, const DfEffect *effect) {
  DagfoldNode node = effect->node;
  if ((effect->kinds & DF_GIVES_GLUE) && DF_USES(match, node, DAGFOLD_GLUE))
    return df_miss(match, DF_MISS_GLUE, node, 0);
  DagfoldNode glue = effect->kinds & DF_TAKES_GLUE ? DF_GLUE_OF(match, node) : NULL;
  if (glue && df_input_waits_for(match, glue))
    return df_miss(match, DF_MISS_GLUE, node, 0);
  const bool is_followed = (effect->kinds & DF_CHAINED) &&
                           DF_USES(match, node, DAGFOLD_CHAIN) > (effect->leads_inward ? 1U : 0U);
  return !(is_followed && df_input_waits_for(match, node)) ||
         df_miss(match, DF_MISS_ORDER, node, 0);
}

DF_APART bool df_may_merge_effects(DfMatch *match) {
  const DfEffect *const end = match->effects + match->attempt.effects;
  for (const DfEffect *effect = match->effects; effect != end; effect++) {
    DagfoldNode chain = effect->kinds & DF_CHAINED ? DF_CHAIN_OF(match, effect->node) : NULL;
    if (chain && !df_follow_chain(match, chain))
      return false;
    DagfoldNode glue = effect->kinds & DF_TAKES_GLUE ? DF_GLUE_OF(match, effect->node) : NULL;
    if (glue && match->attempt.glue)
      return df_miss(match, DF_MISS_GLUE, effect->node, 0);
    if (glue)
      match->attempt.glue = glue;
  }
  for (const DfEffect *effect = match->effects; effect != end; effect++)
    if (effect->node != match->root && !df_may_move(match, effect))
      return false;
  return true;
}

// A node with an effect in or beneath it must die with the root, or the effect would happen twice.
// `asks_host` is for a node that df_node has not asked host_may_fold about.
DF_INLINE bool df_absorb(DfWalk *walk, unsigned result_count, unsigned asks_host) {
  DfMatch *const match = walk->match;
  DagfoldNode node = walk->value.node;
  if (asks_host && !host_may_fold(match->host, node, match->root))
    return df_miss(match, DF_MISS_HOST, node, 0);
  if (walk->value.result != 0)
    return df_miss(match, DF_MISS_RESULT, node, 0);
  for (unsigned result = 0; result < result_count; result++)
    if (DF_USES(match, node, result) != (result == 0))
      return df_miss(match, DF_MISS_SHARED, node, 0);
  match->absorbed[match->attempt.absorbed++] = node;
  return true;
}

// Notes what the node does: DF_CHAINED and its kin.
DF_INLINE bool df_effect(DfWalk *walk, unsigned kinds) {
  DfMatch *const match = walk->match;
  match->effects[match->attempt.effects++] = (DfEffect){walk->value.node, kinds, false};
  if (kinds & DF_ACCESSES)
    match->accesses[match->attempt.accesses++] = walk->value.node;
  return true;
}

// Comes last in a shape that has noted effects.
DF_INLINE bool df_order_effects(DfWalk *walk) { return df_may_merge_effects(walk->match); }

// A root that takes no glue and folds no effect leaves nothing to order.
DF_INLINE bool df_only_effect(DfWalk *walk, unsigned kinds) {
  DfMatch *const match = walk->match;
  match->chains[0] = kinds & DF_CHAINED ? DF_CHAIN_OF(match, walk->value.node) : NULL;
  match->attempt.chains = match->chains[0] != NULL;
  return df_effect(walk, kinds);
}

#endif
