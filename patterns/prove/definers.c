// The patterns that can say what an instruction or a nonterminal means: its own, and those that
// pass each value straight to it.
#include "patterns/infer/operand_kinds.h"
#include "patterns/prove/goal.h"
#include "patterns/read/facts.h"
#include "patterns/target/type_sets.h"

// The entries of a Definer's rank.
enum { SUBJECT, IS_FOREIGN, FIXED, OPAQUE, LOOSE, TESTS, FEATURES, SIZE, PLACE };

const Record *subject_of_result(const Tree *result) {
  return result->term->kind == TERM_GOAL ? result->term->complex->record : result->term->record;
}

void list_operands(const PatternSet *set, const Tree *result, Trees *operands) {
  if (result->term->kind == TERM_INSTRUCTION)
    result_operands(set, result, operands);
  for (uint32_t i = 0; result->term->kind == TERM_GOAL && i < result->child_count; i++)
    VEC_PUSH(operands, result->children[i]);
}

uint32_t result_position(const Pattern *pattern, uint32_t value) {
  return pattern->result_order && value < pattern->result->term->inferred->result_count
             ? pattern->result_order[value]
             : value;
}

static bool is_loose(const Target *target, const Tree *tree) {
  const Tree *const last = tree->child_count ? tree->children[tree->child_count - 1] : NULL;
  const bool compares_floats = last && last->term->kind == TERM_CONDITION &&
                               target->types.items[tree->children[0]->types[0]].is_float;
  return is_loose_node(target, tree) || annotations_facts(tree->annotations) & FACT_ANY_EXTENDING ||
         (compares_floats && ignores_nans(last->term->name));
}

static void weigh_source(const Prover *prover, const Tree *tree, uint32_t *rank) {
  const Target *const target = prover->set->target;
  const bool is_understood = tree->term->kind == TERM_NODE
                                 ? is_standard_node(target, tree) ||
                                       is_standard_effect(target, tree) ||
                                       spec_of_node(&prover->specs, tree) || !tree->child_count
                                 : tree->term->kind != TERM_COMPLEX || term_nonterminal(tree->term);
  rank[OPAQUE] += !is_understood;
  rank[LOOSE] += is_loose(target, tree);
  rank[FIXED] += tree->term->kind == TERM_REGISTER;
  rank[SIZE]++;
  VEC_EACH (call, &tree->annotations->calls)
    rank[TESTS] += call->predicate->code && tree->child_count;
  for (uint32_t i = 0; i < tree->child_count; i++)
    weigh_source(prover, tree->children[i], rank);
}

// Returns false unless each operand is a leaf of the source, or is fixed.
static bool weigh_result(const Pattern *pattern, uint32_t *rank) {
  const Tree *const result = pattern->result;
  for (uint32_t i = 0; i < result->child_count; i++) {
    const Tree *const operand = result->children[i];
    const Tree *const origin =
        operand->name ? find_binding(pattern->source, NULL, operand->name).tree : operand;
    if (!origin || origin->term->kind == TERM_INSTRUCTION ||
        (origin->child_count && origin->term->kind != TERM_COMPLEX))
      return false;
    bool is_fixed = !operand->name;
    for (uint32_t earlier = 0; earlier < i; earlier++)
      is_fixed |= result->children[earlier]->name == operand->name;
    rank[FIXED] += is_fixed;
  }
  return true;
}

static bool rank_definer(const Prover *prover, const Pattern *pattern, Definer *definer) {
  const Term *const head = pattern->result->term;
  const bool builds =
      head->kind == TERM_INSTRUCTION && !is_move(prover->set->target, head->instruction);
  if (pattern->expansion || !(builds || head->kind == TERM_GOAL))
    return false;
  const Record *const subject = subject_of_result(pattern->result);
  *definer = (Definer){pattern,
                       {[SUBJECT] = record_id(subject),
                        [IS_FOREIGN] = pattern->record != subject,
                        [FEATURES] = pattern->requirements->features.count,
                        [PLACE] = record_id(pattern->record)}};
  weigh_source(prover, pattern->source, definer->rank);
  return !spec_of_def(&prover->specs, subject) &&
         (pattern->record == subject || weigh_result(pattern, definer->rank));
}

static int compare_definers(const void *left, const void *right) {
  const Definer *const a = left, *const b = right;
  for (size_t i = 0; i < COUNT_OF(a->rank); i++)
    if (a->rank[i] != b->rank[i])
      return a->rank[i] < b->rank[i] ? -1 : 1;
  return (a->pattern > b->pattern) - (a->pattern < b->pattern);
}

void list_definers(Prover *prover) {
  Definer definer;
  VEC_EACH (pattern, &prover->set->patterns)
    if (!pattern->variant && rank_definer(prover, pattern, &definer))
      VEC_PUSH(&prover->definers, definer);
  if (prover->definers.count)
    qsort(prover->definers.items, prover->definers.count, sizeof definer, compare_definers);
  for (uint32_t i = prover->definers.count; i--;)
    int_map_put(&prover->first_definers, prover->definers.items[i].rank[SUBJECT], i + 1);
}

Definers definers_of(const Prover *prover, const Record *subject) {
  const uint32_t first = int_map_get(&prover->first_definers, record_id(subject));
  Definers found = {first ? prover->definers.items + first - 1 : NULL};
  while (first && first + found.count <= prover->definers.count &&
         found.items[found.count].rank[SUBJECT] == record_id(subject))
    found.count++;
  return found;
}

uint32_t mode_of_pattern(Prover *prover, const Pattern *pattern) {
  Conditions *const conditions = &prover->conditions;
  const Requirements *const requirements = pattern->requirements;
  if (requirements->mode || requirements->excluded.count)
    return requirements->mode ? requirements->mode->index : DEFAULT_MODE;
  const Formula *const holds = requirements_hold(conditions, requirements);
  VEC_EACH (mode, &prover->set->target->modes)
    if ((*mode)->features.count && requirements->index &&
        never_holds(conditions,
                    but_not(conditions, holds, all_hold(conditions, (*mode)->features))))
      return (*mode)->index;
  return ANY_MODE;
}

// An instruction's own pattern holds whatever the features are.
bool may_define(Prover *prover, const Pattern *definer, const Pattern *user, uint32_t mode) {
  Conditions *const conditions = &prover->conditions;
  const Requirements *const requirements = definer->requirements;
  bool has_mode = mode == ANY_MODE || !requirements->mode || requirements->mode->index == mode;
  VEC_EACH (excluded, &requirements->excluded)
    has_mode &= (*excluded)->index != mode;
  return has_mode &&
         (definer->record == subject_of_result(definer->result) ||
          !never_holds(conditions, both(conditions, requirements_hold(conditions, requirements),
                                        requirements_hold(conditions, user->requirements))));
}

const Pattern *leading_definer(Prover *prover, const Pattern *pattern) {
  Definer own;
  if (!rank_definer(prover, pattern, &own))
    return NULL;
  const Definers definers = definers_of(prover, subject_of_result(pattern->result));
  const uint32_t mode = mode_of_pattern(prover, pattern);
  VEC_EACH (each, &definers)
    if (each->pattern == pattern || may_define(prover, each->pattern, pattern, mode))
      return each->pattern;
  return NULL;
}
