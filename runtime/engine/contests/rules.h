// The operations for nonterminals. A match program asks for the derivation of a nonterminal from a
// value. That is a search of its own, among the rules, and the emit program of the best one yields
// the operands. Nothing is built until a pattern that uses them has won.
//
// Whoever compiles this also defines
//   DF_DERIVATIONS  how many a selection remembers
//   DF_YIELD_SIZE   the most operands that a rule pushes
//   DF_FOLDED_SIZE  the most nodes that a derivation absorbs for the sake of effects
//   DF_PLAN_SIZE    the room for instructions that rules plan, in operands
#ifndef DAGFOLD_ENGINE_RULES_H
#define DAGFOLD_ENGINE_RULES_H

#include "../effects.h"
#include "../emit.h"

typedef struct DfDerivation {
  DagfoldValue value;
  unsigned nonterminal;
  bool is_pure; // whether it must do without the rules that fold an effect
  bool exists;
  unsigned effect_count, absorbed_count;
  DfScore score;
  DagfoldOperand operands[DF_YIELD_SIZE];
  DfEffect effects[DF_FOLDED_SIZE];
  DagfoldNode absorbed[DF_FOLDED_SIZE];
  const void *note; // what df_apply_rules has left for df_note_derivation
} DfDerivation;

// What all the searches for one root share.
typedef struct DfSelection {
  unsigned derivation_count, plan_size;
  // A best rule could not yield for want of this hook, so no choice that is made now can be
  // trusted.
  unsigned missing_hook;
  DagfoldStatus failure;
  uint64_t *label; // if this is not null, the best cover is priced and not built
  DfDerivation derivations[DF_DERIVATIONS];
  // An instruction here is a head, with its number, its type and in `value.result` the count of its
  // operands, and then those. A DAGFOLD_VALUE without a node stands for the one at its `number`.
  DagfoldOperand plan[DF_PLAN_SIZE];
} DfSelection;

// Searches the rules, for the fields that df_derivation has set.
static void df_apply_rules(const DfMatch *user, DfDerivation *derivation);
// Is told of each one that a match program uses.
static void df_note_derivation(const DfMatch *user, const DfDerivation *derivation);

DF_INLINE bool df_is_value(DagfoldValue one, DagfoldValue other) {
  return one.node == other.node && one.result == other.result;
}

// Once the selection has no more room to remember derivations, they go into `spare`, and recursive
// rules no longer apply. That bounds both the time and the stack. Returns null if there is none.
DF_INLINE const DfDerivation *df_derivation(const DfMatch *match, unsigned nonterminal,
                                            DagfoldValue value, bool is_pure, bool is_recursive,
                                            DfDerivation *spare) {
  DfSelection *const selection = match->selection;
  DfDerivation *found = selection->derivations;
  for (const DfDerivation *const end = found + selection->derivation_count; found != end; found++)
    if (df_is_value(found->value, value) && found->nonterminal == nonterminal &&
        found->is_pure == is_pure)
      return found->exists ? found : NULL;
  if (selection->derivation_count < DF_DERIVATIONS)
    selection->derivation_count++;
  else if (is_recursive)
    return NULL;
  else
    found = spare;
  found->value = value;
  found->nonterminal = nonterminal;
  found->is_pure = is_pure;
  found->exists = false;
  df_apply_rules(match, found);
  return found->exists ? found : NULL;
}

DF_INLINE void df_take_effects(DfMatch *match, const DfDerivation *derivation) {
  for (unsigned i = 0; i < derivation->absorbed_count; i++)
    match->absorbed[match->attempt.absorbed++] = derivation->absorbed[i];
  for (unsigned i = 0; i < derivation->effect_count; i++)
    df_note_effect(match, derivation->effects[i].node, derivation->effects[i].kinds);
}

// Puts the `count` operands of a nonterminal in the place of its input, from `slot` on. Whether an
// effect can be folded shows only in the whole pattern, so a derivation that has one is an
// ambiguity: the next permutation tries the best one without. `bit` is this use's in pure_uses.
DF_INLINE bool df_derive(DfCursor *cursor, unsigned nonterminal, unsigned slot, unsigned count,
                         unsigned use, unsigned bit) {
  DfMatch *const match = cursor->match;
  const DagfoldValue value =
      dagfold_value(match->slots[slot].value.node, match->slots[slot].value.result);
  const bool may_fold = (use & DF_MAY_FOLD) && !match->is_pure && !(match->attempt.pure_uses & bit);
  DfDerivation spare;
  const DfDerivation *found =
      df_derivation(match, nonterminal, value, (use & (DF_MAY_FOLD | DF_KEPT)) && !may_fold,
                    use & DF_RECURSIVE, &spare);
  if (may_fold && found && found->effect_count && df_takes_other_way(match))
    found = df_derivation(match, nonterminal, value, true, use & DF_RECURSIVE, &spare);
  if (!found)
    return df_mismatch(match, DF_MISMATCH_RULES, value.node, nonterminal);
  df_note_derivation(match, found);
  for (unsigned i = 0; i < count; i++)
    df_copy_operand(&match->slots[slot + i], &found->operands[i]);
  if (may_fold)
    df_take_effects(match, found);
  match->score.cost += found->score.cost;
  match->score.complexity += found->score.complexity;
  return true;
}

// For a node above nonterminals that may fold an effect, whose bits are `uses`. If it stays, so
// must that effect.
DF_INLINE bool df_may_absorb(DfCursor *cursor, unsigned result_count, unsigned uses) {
  if (!df_absorb(cursor, result_count, false))
    cursor->match->attempt.pure_uses |= uses;
  return true;
}

// Starts a rule that folds an effect.
DF_INLINE bool df_may_have_effects(DfCursor *cursor) {
  DfMatch *const match = cursor->match;
  return !match->is_pure || df_mismatch(match, DF_MISMATCH_SHARED, cursor->value.node, 0);
}

// Stands in for df_same_space where a nonterminal leaves it open how many accesses there are.
DF_INLINE bool df_one_space(DfCursor *cursor) {
  for (unsigned i = 1; i < cursor->match->attempt.accesses; i++)
    if (!df_same_space(cursor, 0, i))
      return false;
  return true;
}

// An instruction cannot take the value that it is to compute. A rule's inputs are in the slots from
// 1 on.
DF_INLINE bool df_consumes_root(DfCursor *cursor, unsigned inputs) {
  DfMatch *const match = cursor->match;
  for (unsigned i = 1; match->subject.node == match->root && i <= inputs; i++)
    if (match->slots[i].kind == DAGFOLD_VALUE && match->slots[i].value.node == match->root)
      return df_mismatch(match, DF_MISMATCH_ROOT, match->root, 0);
  return true;
}

// Ends a rule that folds effects, or that takes `plan_size` of the plan.
DF_INLINE bool df_has_room(DfCursor *cursor, unsigned plan_size) {
  DfMatch *const match = cursor->match;
  return (match->attempt.effects <= DF_FOLDED_SIZE && match->attempt.absorbed <= DF_FOLDED_SIZE &&
          match->selection->plan_size + plan_size <= DF_PLAN_SIZE) ||
         df_mismatch(match, DF_MISMATCH_ROOM, match->subject.node, 0);
}

// The emit program of a rule stands between this and df_yield.
DF_INLINE bool df_open_yield(DfEmitter *emitter) {
  emitter->top = emitter->match->derivation->operands;
  return true;
}

// As df_build, but only for later.
DF_INLINE bool df_plan(DfEmitter *emitter, unsigned instruction, unsigned count, unsigned type) {
  DfSelection *const selection = emitter->match->selection;
  DagfoldOperand *const head = selection->plan + selection->plan_size;
  const DagfoldOperand planned = {DAGFOLD_VALUE, 0, selection->plan_size, {NULL, 0}};
  *head = (DagfoldOperand){DAGFOLD_VALUE, df_type(emitter->match, emitter->types, type),
                           instruction == DF_OF_ROW ? emitter->instruction : instruction,
                           dagfold_value(NULL, count)};
  emitter->top -= count;
  for (unsigned i = 0; i < count; i++)
    df_copy_operand(&head[1 + i], &emitter->top[i]);
  selection->plan_size += 1 + count;
  return df_push(emitter, planned);
}

// A value that a recursive rule uses twice can double a score at each level.
DF_INLINE int64_t df_bounded(int64_t number) {
  const int64_t most = (int64_t)1 << 40;
  return number > most ? most : number < -most ? -most : number;
}

// `use` has DF_MAY_FOLD if the rule can have effects, and DF_RECURSIVE if it uses nonterminals.
DF_INLINE bool df_yield(DfEmitter *emitter, unsigned use) {
  const DfMatch *const match = emitter->match;
  DfDerivation *const derivation = match->derivation;
  const DfScore score = match->score;
  derivation->exists = true;
  derivation->score =
      use & DF_RECURSIVE ? (DfScore){df_bounded(score.cost), df_bounded(score.complexity)} : score;
  derivation->effect_count = use & DF_MAY_FOLD ? match->attempt.effects : 0;
  derivation->absorbed_count = derivation->effect_count ? match->attempt.absorbed : 0;
  for (unsigned i = 0; i < derivation->effect_count; i++)
    derivation->effects[i] = match->effects[i];
  for (unsigned i = 0; i < derivation->absorbed_count; i++)
    derivation->absorbed[i] = match->absorbed[i];
  return false;
}

// The head of the instruction that the operand stands for, or null if it is no planned one.
DF_INLINE DagfoldOperand *df_planned(const DfMatch *match, const DagfoldOperand *operand) {
  const bool is_planned = operand->kind == DAGFOLD_VALUE && !operand->value.node;
  return is_planned ? match->selection->plan + operand->number : NULL;
}

// A head keeps the node that is built for it, so each is built once.
DF_NOINLINE bool df_build_operands(DfMatch *match, DagfoldOperand *operands, unsigned count) {
  for (unsigned i = 0; i < count; i++) {
    DagfoldOperand *const head = df_planned(match, &operands[i]);
    if (head && !head->value.node && df_build_operands(match, head + 1, head->value.result)) {
      const DagfoldBuild build = {.instruction = (unsigned)head->number,
                                  .operands = head + 1,
                                  .operand_count = head->value.result,
                                  .types = &head->type,
                                  .type_count = 1,
                                  .root = match->root};
      head->value.node = host_build(match->host, &build);
    }
    if (head && !head->value.node)
      return false;
    if (head)
      operands[i] = dagfold_use(dagfold_value(head->value.node, 0));
  }
  return true;
}

// Starts the emit program of a pattern whose inputs may be planned instructions.
DF_INLINE bool df_build_planned(DfEmitter *emitter, unsigned inputs) {
  return df_build_operands(emitter->match, emitter->match->slots + 1, inputs);
}

#endif
