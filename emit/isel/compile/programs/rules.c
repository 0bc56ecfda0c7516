// Compiles the uses of nonterminals, what a rule has besides a pattern's operations, and the
// contest that a row takes part in.
#include "emit/isel/compile/programs/compiler.h"

static bool has_effects(const Nonterminal *nonterminal) {
  return is_effect(nonterminal->complex->properties);
}

// Those past the last bit of a word share it, and so lose their effects together.
uint32_t use_bits(const Compiler *compiler, uint32_t first) {
  enum { LAST_BIT = 15 };
  uint32_t bits = 0;
  for (uint32_t use = first; use < compiler->folding_uses; use++)
    bits |= 1U << (use < LAST_BIT ? use : LAST_BIT);
  return bits;
}

Folding folding_of_use(Compiler *compiler, const Tree *tree, Coverage coverage) {
  const Nonterminal *const used = term_nonterminal(tree->term);
  if (coverage == COVER_KEPT || !has_effects(used))
    return FOLDS_NOTHING;
  compiler->folded_effects |= effect_kinds(used->complex->properties);
  compiler->size += MOST_FOLDED;
  compiler->folding_uses++;
  return MAY_FOLD;
}

Op derive_op(Compiler *compiler, const Tree *tree, Coverage coverage, uint32_t slot) {
  const Nonterminal *const used = term_nonterminal(tree->term);
  const Nonterminal *const goal = pattern_goal(compiler->pattern);
  unsigned use = !has_effects(used) ? 0 : coverage == COVER_KEPT ? DF_KEPT : DF_MAY_FOLD;
  if (goal && goal->component == used->component && tree != compiler->pattern->source)
    use |= DF_RECURSIVE;
  const uint32_t bit = use & DF_MAY_FOLD ? use_bits(compiler, compiler->folding_uses - 1) : 0;
  compiler->uses_nonterminal = true;
  compiler->has_planned_input |= used->builds;
  return (Op){
      DF_DERIVE,
      {goal_number(compiler->matcher, used), slot, tree->term->complex->operand_count, use, bit}};
}

static bool has_folding_use(const Tree *tree) {
  bool found = term_nonterminal(tree->term) && has_effects(term_nonterminal(tree->term));
  for (uint32_t i = 0; !found && i < tree->child_count; i++)
    found = has_folding_use(tree->children[i]);
  return found;
}

// How many effects a derivation brings shows only when it is made, so none can be told by number.
bool has_open_effects(Compiler *compiler) {
  const Pattern *const pattern = compiler->pattern;
  if (!compiler->matcher->set->vocabulary->nonterminals.count ||
      !(pattern_goal(pattern) || has_folding_use(pattern->source)))
    return false;
  if (compiler->has_inner_effect && compiler->plan.effects.count > 1)
    refuse_pattern(compiler, "a result that nests an instruction with an effect cannot tell the "
                             "effects of a nonterminal from others; write them out in the source");
  return true;
}

// Only a rule whose root is a node that it takes apart is sure to.
static bool may_yield_root(const Compiler *compiler) {
  const Tree *const root = compiler->pattern->source;
  const Binding *const binding = binding_of(compiler, root->name);
  if (root->term->kind == TERM_NODE)
    return binding && binding->slot && root->term->role != ROLE_IMMEDIATE;
  return !term_nonterminal(root->term) && compiler->input_count;
}

void finish_rule(Compiler *compiler) {
  Matcher *const matcher = compiler->matcher;
  if (compiler->pushes > MAX_YIELD_SIZE || compiler->plan_size > MAX_YIELD_SIZE ||
      compiler->absorbed_count > MOST_FOLDED)
    refuse_pattern(compiler, arena_format(&matcher->session->arena,
                                          "the rule is too large for a selector: the limits are %d "
                                          "operands, and %d nodes at or above its effects",
                                          MAX_YIELD_SIZE, MOST_FOLDED));
  else if (compiler->pushes > matcher->yield_size)
    matcher->yield_size = compiler->pushes;
  if (may_yield_root(compiler))
    PUT_OP(&compiler->match.last, DF_CONSUMES_ROOT, compiler->input_count);
  const bool may_fold = has_effects(pattern_goal(compiler->pattern));
  if (compiler->plan_size || (may_fold && compiler->uses_nonterminal))
    PUT_OP(&compiler->match.last, DF_HAS_ROOM, compiler->plan_size);
  if (compiler->absorbed_count)
    ops_insert(&compiler->match.walk, 0, (Op){DF_MAY_HAVE_EFFECTS, {0}});
  PUT_OP(&compiler->emit, DF_YIELD,
         (may_fold ? DF_MAY_FOLD : 0U) | (compiler->uses_nonterminal ? DF_RECURSIVE : 0U));
}

void put_planned_inputs(Compiler *compiler) {
  if (compiler->glue.taker)
    refuse_pattern(compiler, "a pattern that takes glue cannot use a nonterminal whose rules build "
                             "instructions");
  PUT_OP(&compiler->emit, DF_BUILD_PLANNED, compiler->input_count);
}

void put_contest(Compiler *compiler, Contest contest) {
  const Pattern *const pattern = compiler->pattern;
  Ops *const ops = &compiler->match.walk;
  ops_insert(ops, 0, (Op){DF_ENTER, {contest.bit}});
  PUT_OP(ops, DF_SCORE, cover_cost(compiler->matcher->set, pattern),
         number_index(compiler, pattern->complexity), compiler->input_count);
  PUT_OP(ops, DF_CONTEND, contest.bit, contest.rivals, contest.priced);
}
