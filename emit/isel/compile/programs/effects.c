// Compiles what a match program must do about the side effects of its nodes.
#include "emit/isel/compile/programs/compiler.h"

static void put_effect_order(Compiler *compiler, Ops *ops) {
  if (!compiler->plan.needs_order)
    return;
  const Effect *const effect = &compiler->plan.effects.items[compiler->next_effect++];
  if (effect->first || effect->below)
    PUT_OP(ops, DF_EFFECT_ORDER, effect->first, effect->last, effect->below);
}

Folding put_effect(Compiler *compiler, Ops *ops, const Tree *tree, Coverage coverage) {
  const uint32_t properties = coverage != COVER_KEPT ? operation_properties(tree) : 0;
  const unsigned effects = effect_kinds(properties);
  compiler->matcher->needs |= effects & DF_CHAINED ? NEEDS_CHAIN : 0U;
  compiler->matcher->needs |= effects & DF_TAKES_GLUE ? NEEDS_GLUE : 0U;
  if (term_nonterminal(tree->term))
    return folding_of_use(compiler, tree, coverage);
  if (effects) {
    PUT_OP(ops, DF_EFFECT, effects);
    put_effect_order(compiler, ops);
  }
  *(coverage == COVER_ROOT ? &compiler->root_effects : &compiler->folded_effects) |= effects;
  return is_effect(properties) ? FOLDS_EFFECT : FOLDS_NOTHING;
}

Op absorb_op(Compiler *compiler, const Tree *tree, Folding folding, uint32_t first_use) {
  compiler->matcher->needs |= NEEDS_USE_COUNT;
  if (folding == MAY_FOLD)
    return (Op){DF_MAY_ABSORB, {tree->type_count, use_bits(compiler, first_use)}};
  compiler->absorbed_count++;
  const bool is_unasked = tree->term->kind == TERM_COMPLEX || !tree->child_count;
  return (Op){DF_ABSORB, {tree->type_count, is_unasked}};
}

static bool declares_space(const Tree *tree) {
  VEC_EACH (call, &tree->annotations->calls)
    if (call->predicate->address_spaces.count)
      return true;
  return false;
}

// One instruction works in one address space, unless the pattern says otherwise.
static void put_same_spaces(const EffectPlan *plan, Ops *ops) {
  const Effect *const effects = plan->effects.items;
  for (uint32_t later = 1; later < plan->effects.count; later++)
    for (uint32_t earlier = 0; earlier < later; earlier++)
      if (share_instruction(plan, earlier, later) && !declares_space(effects[earlier].tree) &&
          !declares_space(effects[later].tree)) {
        PUT_OP(ops, DF_SAME_SPACE, effects[earlier].access, effects[later].access);
        break;
      }
}

void put_order_of_effects(const Compiler *compiler, Stage *stage) {
  if (pattern_goal(compiler->pattern)) // the pattern that uses the rule does it for all
    return;
  VEC_EACH (pair, &compiler->plan.alike)
    PUT_OP(&stage->last, DF_ALIKE, pair->one, pair->other);
  if (compiler->plan.is_open)
    PUT_OP(&stage->last, DF_ONE_SPACE, 0);
  else
    put_same_spaces(&compiler->plan, &stage->last);
  if (compiler->folded_effects || (compiler->root_effects & DF_TAKES_GLUE)) {
    PUT_OP(&stage->last, DF_ORDER_EFFECTS, 0);
    return;
  }
  VEC_EACH (op, &stage->walk)
    if (op->kind == DF_EFFECT)
      op->kind = DF_ONLY_EFFECT;
}
