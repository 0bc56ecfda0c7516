// The stages that follow elaboration. They see typed trees, and no longer any dag or node.
#ifndef DAGFOLD_PATTERNS_INFER_STAGES_H
#define DAGFOLD_PATTERNS_INFER_STAGES_H

#include "patterns/infer/pattern_set.h"
#include "patterns/read/tree_pool.h"

// A pattern before its hardware modes are told apart.
typedef struct TypedPattern {
  Pattern pattern;
  Modes modes;
  Init predicates;
} TypedPattern;

// Those of one definition are together: instructions as defined, then Pats by name, then variants.
typedef VEC(TypedPattern) TypedPatterns;

// The hardware modes in which it is a pattern.
static inline ModeMask live_modes(const TypedPattern *typed) {
  return (typed->modes.mentioned | ONLY_DEFAULT_MODE) & typed->modes.typed;
}

// flags.c

// The NodeProperty bits of the nodes that go away when the pattern is applied.
uint32_t folded_properties(const Pattern *pattern);
void infer_flags(PatternSet *set, const TypedPatterns *patterns, Reporter *reporter);

// results.c

void check_results(const PatternSet *set, const TypedPatterns *patterns, Reporter *reporter);

// variants.c

// Whether a commutative node has a constant before an operand that is none.
bool has_misplaced_constant(const Tree *tree);
void add_variants(TypedPatterns *patterns, TreePool *pool, const Annotations *none,
                  CoverKind cover);
// Adds the sources that `list` appends for each pattern as further variants of it.
typedef void VariantLister(void *context, const TypedPattern *typed, Trees *sources);
void add_listed_variants(TypedPatterns *patterns, TreePool *pool, CoverKind cover,
                         VariantLister *list, void *context);

// requirements.c

typedef struct RequirementPool {
  PatternSet *set;
  Symbols keys, requests;
  VEC(const Requirements *) requested;
  Arena scratch;
} RequirementPool;

void requirement_pool_init(RequirementPool *pool, PatternSet *set);
void requirement_pool_free(RequirementPool *pool);
// The requirements of a list of Predicates in one of the modes that a pattern's types mention.
const Requirements *requirements_of(RequirementPool *pool, Init predicates, ModeMask modes,
                                    unsigned mode);
// Those of these features, in any order, with a mode or else the default, and without some modes.
const Requirements *requirements_from(RequirementPool *pool, FeatureList features, unsigned mode,
                                      ModeMask excluded);

// rank.c

int32_t pattern_complexity(const Target *target, const Pattern *pattern);
// Appends the pattern once for each mode in which it has types.
void split_modes(const TypedPattern *typed, TreePool *trees, RequirementPool *requirements,
                 Patterns *patterns);
// Fills the set's list of patterns.
void rank_patterns(PatternSet *set, TypedPatterns *patterns, TreePool *trees,
                   RequirementPool *requirements);

// prune.c

// For a pruned target. What remains keeps its order, and requires only what is open.
void prune_patterns(PatternSet *set, RequirementPool *requirements);

#endif
