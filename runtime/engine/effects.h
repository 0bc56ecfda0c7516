// The operations that decide whether the matched nodes can become one instruction without moving a
// side effect or making a cycle, and find the chains and glue that the instruction takes.
#ifndef DAGFOLD_ENGINE_EFFECTS_H
#define DAGFOLD_ENGINE_EFFECTS_H

#include "state.h"

DF_INLINE DfEffect *df_matched_chain(DfMatch *match, DagfoldNode node) {
  for (unsigned i = 0; i < match->attempt.effects; i++)
    if (match->effects[i].node == node && (match->effects[i].kinds & DF_CHAINED))
      return &match->effects[i];
  return NULL;
}

DAGFOLD_INLINE bool df_is_absorbed(const DfMatch *match, DagfoldNode node) {
  for (unsigned i = 0; i < match->attempt.absorbed; i++)
    if (match->absorbed[i] == node)
      return true;
  return false;
}

// Each absorbed node has one use, so this passes it at most once.
DAGFOLD_INLINE bool df_lies_under(const DfMatch *match, DagfoldNode node, DagfoldNode top) {
  for (unsigned i = 0, count = host_operand_count(match->host, top); i < count; i++) {
    DagfoldNode operand = host_operand(match->host, top, i).node;
    if (operand == node || (df_is_absorbed(match, operand) && df_lies_under(match, node, operand)))
      return true;
  }
  return false;
}

// Whether the result performs `earlier` first. One instruction does so only if `later` uses its
// value; the description does not say in what order an instruction makes two other accesses.
// The effects of rules have no DfEffectOrder, so there the graph must tell.
DAGFOLD_INLINE bool df_keeps_order(const DfMatch *match, const DfEffect *earlier,
                                   const DfEffect *later) {
  const bool is_below = later->node == match->root ||
                        (earlier > later && earlier - later <= later->order.below) ||
                        (DF_CONTESTS && df_lies_under(match, earlier->node, later->node));
  return earlier->order.last < later->order.first + is_below;
}

// `goes_too` says whether this use of the chain disappears with the matched nodes.
DF_INLINE bool df_add_chain(DfMatch *match, const DfEffect *follower, DagfoldNode chain,
                            bool goes_too) {
  DfEffect *const matched = df_matched_chain(match, chain);
  if (matched) {
    matched->leads_inward |= goes_too;
    return df_keeps_order(match, matched, follower) ||
           df_mismatch(match, DF_MISMATCH_ORDER, chain, 0);
  }
  for (unsigned i = 0; i < match->attempt.chains; i++)
    if (match->chains[i] == chain)
      return true;
  if (match->attempt.chains == DF_MAX_CHAINS)
    return df_mismatch(match, DF_MISMATCH_ORDER, chain, 0);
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
DF_INLINE bool df_follow_chain(DfMatch *match, const DfEffect *follower, DagfoldNode chain) {
  if (!match->attempt.absorbed || !df_joins_matched_chain(match, chain))
    return df_add_chain(match, follower, chain, true);
  const bool goes_too = DF_USES(match, chain, DAGFOLD_CHAIN) == 1;
  for (unsigned i = 0, count = host_operand_count(match->host, chain); i < count; i++)
    if (!df_add_chain(match, follower, host_operand(match->host, chain, i).node, goes_too))
      return false;
  return true;
}

// Whether the node is the glue that the instruction takes, or is glued before that.
DAGFOLD_INLINE bool df_is_in_run(const DfMatch *match, DagfoldNode node) {
  DagfoldNode glued = match->attempt.glue;
  while (glued && glued != node)
    glued = DF_GLUE_OF(match, glued);
  return glued != NULL;
}

// With `is_run`, the node is the first of that run and stands for all of it.
DAGFOLD_INLINE bool df_waits_for(const DfMatch *match, DagfoldNode input, DagfoldNode node,
                                 bool is_run) {
  return input && (is_run ? !df_is_in_run(match, input) : input != node) &&
         DF_DEPENDS(match, input, node);
}

// Whether some input of the new instruction comes after the node, other than the node itself.
DF_INLINE bool df_input_waits_for(const DfMatch *match, DagfoldNode node, bool is_run) {
  for (unsigned i = 0; i < match->attempt.chains; i++)
    if (df_waits_for(match, match->chains[i], node, is_run))
      return true;
  for (unsigned i = 0; i <= match->attempt.absorbed; i++) {
    DagfoldNode user = i ? match->absorbed[i - 1] : match->root;
    for (unsigned j = 0, count = host_operand_count(match->host, user); j < count; j++) {
      DagfoldNode input = host_operand(match->host, user, j).node;
      if (!df_is_absorbed(match, input) && df_waits_for(match, input, node, is_run))
        return true;
    }
  }
  return df_waits_for(match, match->attempt.glue, node, is_run);
}

// Whether an input would have to come between the instruction and the nodes glued before it.
DF_NOINLINE bool df_input_splits_run(const DfMatch *match) {
  DagfoldNode first = match->attempt.glue;
  while (DF_GLUE_OF(match, first))
    first = DF_GLUE_OF(match, first);
  return df_input_waits_for(match, first, true);
}

// What is glued after the root moves with it, so its inputs count as the root's.
DAGFOLD_INLINE bool df_glued_user_waits_for(const DfMatch *match, DagfoldNode node) {
  const DfEffect *const root = match->effects;
  if (root->node != match->root || !(root->kinds & DF_GIVES_GLUE) ||
      !DF_USES(match, match->root, DAGFOLD_GLUE))
    return false;
  DagfoldGlueQuery *const ask = match->selector->glued_users_depend;
  return !ask || ask(match->host, match->root, node);
}

// The value of a folded node has no user outside the pattern, so only its chain and its glue can
// tie it to the rest of the graph.
DAGFOLD_INLINE bool df_may_move(DfMatch *match, const DfEffect *effect) {
  DagfoldNode node = effect->node;
  if ((effect->kinds & DF_GIVES_GLUE) && DF_USES(match, node, DAGFOLD_GLUE))
    return df_mismatch(match, DF_MISMATCH_GLUE, node, 0);
  if ((effect->kinds & DF_TAKES_GLUE) && DF_GLUE_OF(match, node) && df_input_splits_run(match))
    return df_mismatch(match, DF_MISMATCH_GLUE, node, 0);
  const bool is_followed = (effect->kinds & DF_CHAINED) &&
                           DF_USES(match, node, DAGFOLD_CHAIN) > (effect->leads_inward ? 1U : 0U);
  if (!is_followed)
    return true;
  if (df_input_waits_for(match, node, false))
    return df_mismatch(match, DF_MISMATCH_ORDER, node, 0);
  return !df_glued_user_waits_for(match, node) || df_mismatch(match, DF_MISMATCH_GLUE, node, 0);
}

DF_NOINLINE bool df_may_merge_effects(DfMatch *match) {
  const DfEffect *const end = match->effects + match->attempt.effects;
  for (const DfEffect *effect = match->effects; effect != end; effect++) {
    DagfoldNode chain = effect->kinds & DF_CHAINED ? DF_CHAIN_OF(match, effect->node) : NULL;
    if (chain && !df_follow_chain(match, effect, chain))
      return false;
    DagfoldNode glue = effect->kinds & DF_TAKES_GLUE ? DF_GLUE_OF(match, effect->node) : NULL;
    if (glue && match->attempt.glue)
      return df_mismatch(match, DF_MISMATCH_GLUE, effect->node, 0);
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
DF_INLINE bool df_absorb(DfCursor *cursor, unsigned result_count, unsigned asks_host) {
  DfMatch *const match = cursor->match;
  DagfoldNode node = cursor->value.node;
  if (DF_CONTESTS && node == match->root) // a rule has matched it
    return true;
  if (asks_host && !host_may_fold(match->host, node, match->root))
    return df_mismatch(match, DF_MISMATCH_HOST, node, 0);
  if (cursor->value.result != 0)
    return df_mismatch(match, DF_MISMATCH_RESULT, node, 0);
  for (unsigned result = 0; result < result_count; result++)
    if (DF_USES(match, node, result) != (result == 0))
      return df_mismatch(match, DF_MISMATCH_SHARED, node, 0);
  match->absorbed[match->attempt.absorbed++] = node;
  return true;
}

DF_INLINE void df_note_effect(DfMatch *match, DagfoldNode node, unsigned kinds) {
  match->effects[match->attempt.effects++] = (DfEffect){node, (uint8_t)kinds, false, {0, 0, 0}};
  if (kinds & DF_ACCESSES)
    match->accesses[match->attempt.accesses++] = node;
}

// Notes what the node does: DF_CHAINED and its kin.
DF_INLINE bool df_effect(DfCursor *cursor, unsigned kinds) {
  df_note_effect(cursor->match, cursor->value.node, kinds);
  return true;
}

// Says when the result performs the effect that has just been noted.
DF_INLINE bool df_effect_order(DfCursor *cursor, unsigned first, unsigned last, unsigned below) {
  cursor->match->effects[cursor->match->attempt.effects - 1].order =
      (DfEffectOrder){(uint16_t)first, (uint16_t)last, (uint16_t)below};
  return true;
}

DF_NOINLINE bool df_are_alike(const DfMatch *match, DagfoldNode one, DagfoldNode other) {
  const DagfoldMemory a = DF_MEMORY_OF(match, one), b = DF_MEMORY_OF(match, other);
  return a.type == b.type && a.extension == b.extension && a.is_truncating == b.is_truncating &&
         a.is_indexed == b.is_indexed && a.ordering == b.ordering &&
         a.address_space == b.address_space && a.alignment == b.alignment;
}

// Where the result does not show which instruction makes which of two accesses, it must not matter.
DF_INLINE bool df_alike(DfCursor *cursor, unsigned one, unsigned other) {
  DfMatch *const match = cursor->match;
  return df_are_alike(match, match->accesses[one], match->accesses[other]) ||
         df_mismatch(match, DF_MISMATCH_UNLIKE, match->accesses[other], 0);
}

// For two accesses that one instruction makes.
DF_INLINE bool df_same_space(DfCursor *cursor, unsigned one, unsigned other) {
  DfMatch *const match = cursor->match;
  const unsigned space = DF_MEMORY_OF(match, match->accesses[one]).address_space;
  return DF_MEMORY_OF(match, match->accesses[other]).address_space == space ||
         df_mismatch(match, DF_MISMATCH_SPACE, match->accesses[other], space);
}

// An instruction that is built before the one that takes the glue comes before all the nodes of
// that run, so it can wait for none of them.
DF_NOINLINE bool df_precedes_glue(DfMatch *match, DagfoldNode input) {
  return !df_is_in_run(match, input) || df_mismatch(match, DF_MISMATCH_GLUE, input, 0);
}

// For an operand of such an instruction.
DF_INLINE bool df_before_glue(DfCursor *cursor, unsigned slot) {
  const DagfoldOperand *const operand = &cursor->match->slots[slot];
  return operand->kind != DAGFOLD_VALUE || df_precedes_glue(cursor->match, operand->value.node);
}

// For its chain.
DF_INLINE bool df_chain_before_glue(DfCursor *cursor) {
  for (unsigned i = 0; i < cursor->match->attempt.chains; i++)
    if (!df_precedes_glue(cursor->match, cursor->match->chains[i]))
      return false;
  return true;
}

// Follows the walk of a match program that has noted effects.
DF_INLINE bool df_order_effects(DfCursor *cursor) { return df_may_merge_effects(cursor->match); }

// A root that takes no glue and folds no effect leaves nothing to order.
DF_INLINE bool df_only_effect(DfCursor *cursor, unsigned kinds) {
  DfMatch *const match = cursor->match;
  match->chains[0] = kinds & DF_CHAINED ? DF_CHAIN_OF(match, cursor->value.node) : NULL;
  match->attempt.chains = match->chains[0] != NULL;
  return df_effect(cursor, kinds);
}

#endif
