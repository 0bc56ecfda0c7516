// Takes the patterns that cannot apply out of a ranked set, and what is settled out of the
// requirements of the others.
#include "patterns/infer/stages.h"
#include "patterns/prune/pruning.h"

// Null if they cannot hold.
static const Requirements *open_requirements(RequirementPool *pool, const Requirements *all) {
  const Target *const target = pool->set->target;
  const Truth mode = all->mode ? settled_truth_of_all(target, all->mode->features) : TRUTH_ON;
  if (mode == TRUTH_OFF || settled_truth_of_all(target, all->features) == TRUTH_OFF)
    return NULL;
  ModeMask excluded = 0;
  VEC_EACH (other, &all->excluded) {
    const Truth truth = settled_truth_of_all(target, (*other)->features);
    if (truth == TRUTH_ON && (*other)->features.count)
      return NULL;
    excluded |= (ModeMask)(truth == TRUTH_OPEN) << (*other)->index;
  }
  VEC(const Feature *) open = {0};
  VEC_EACH (predicate, &all->features)
    if (settled_truth(target, *predicate) == TRUTH_OPEN)
      VEC_PUSH(&open, *predicate);
  const Requirements *const left =
      requirements_from(pool, (FeatureList){open.items, open.count},
                        mode == TRUTH_OPEN ? all->mode->index : DEFAULT_MODE, excluded);
  VEC_FREE(&open);
  return left;
}

// A pattern that is to go is marked by having none.
static void settle_requirements(PatternSet *set, RequirementPool *pool) {
  const uint32_t count = set->requirements.count;
  const Requirements **const settled = memory_zeroed(count, sizeof(const Requirements *));
  for (uint32_t i = 0; i < count; i++)
    settled[i] = open_requirements(pool, set->requirements.items[i]);
  VEC_EACH (pattern, &set->patterns)
    pattern->requirements = settled[pattern->requirements->index];
  free(settled);
}

// Sets of nonterminals are flags by index.

static bool uses_only(const Tree *tree, const bool *allowed) {
  const Nonterminal *const used = term_nonterminal(tree->term);
  bool is_within = !used || allowed[used->index];
  for (uint32_t i = 0; is_within && i < tree->child_count; i++)
    is_within = uses_only(tree->children[i], allowed);
  return is_within;
}

static void add_used(const Tree *tree, bool *used) {
  if (term_nonterminal(tree->term))
    used[term_nonterminal(tree->term)->index] = true;
  for (uint32_t i = 0; i < tree->child_count; i++)
    add_used(tree->children[i], used);
}

// Drops what uses a nonterminal that no longer derives anything.
static void drop_unproductive(PatternSet *set) {
  bool *const is_productive = memory_zeroed(set->vocabulary->nonterminals.count, sizeof(bool));
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    VEC_EACH (rule, &set->patterns)
      if (rule->requirements && pattern_goal(rule) && !is_productive[pattern_goal(rule)->index] &&
          uses_only(rule->source, is_productive))
        has_grown = is_productive[pattern_goal(rule)->index] = true;
  }
  VEC_EACH (pattern, &set->patterns)
    if (!uses_only(pattern->source, is_productive))
      pattern->requirements = NULL;
  free(is_productive);
}

// Drops the rules that no pattern leads to.
static void drop_unreachable(PatternSet *set) {
  bool *const is_reached = memory_zeroed(set->vocabulary->nonterminals.count, sizeof(bool));
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    VEC_EACH (pattern, &set->patterns)
      if (pattern->requirements &&
          (!pattern_goal(pattern) || is_reached[pattern_goal(pattern)->index]) &&
          !uses_only(pattern->source, is_reached)) {
        add_used(pattern->source, is_reached);
        has_grown = true;
      }
  }
  VEC_EACH (rule, &set->patterns)
    if (pattern_goal(rule) && !is_reached[pattern_goal(rule)->index])
      rule->requirements = NULL;
  free(is_reached);
}

void prune_patterns(PatternSet *set, RequirementPool *requirements) {
  settle_requirements(set, requirements);
  if (set->vocabulary->nonterminals.count) {
    drop_unproductive(set);
    drop_unreachable(set);
  }
  uint32_t count = 0;
  VEC_EACH (pattern, &set->patterns)
    if (pattern->requirements)
      set->patterns.items[count++] = *pattern;
    else if (pattern->expansion)
      set->expansion_count--;
  set->patterns.count = count;
}
