// A plain selector, to hold the generated one against. It works on the patterns' trees, one pattern
// at a time, and shares no code with the tables or the engine.
#ifndef DAGFOLD_TEST_ISEL_PLAIN_H
#define DAGFOLD_TEST_ISEL_PLAIN_H

#include "emit/c/word_pool.h"
#include "test/isel/trial.h"

// A part of the source pattern, and what it met in the graph.
typedef struct Visit {
  const Tree *tree;
  DagfoldOperand operand;
  int parent;                    // its place among the visits; -1 at the root
  bool is_result;                // of a complex pattern
  DagfoldOperand *results;       // a complex pattern's, once it has been called
  const DagfoldOperand *further; // the results that follow its own, for its other sub-operands
  const struct Derivation *derivation; // a nonterminal's
  // The visits of a rule that has effects follow those of its user, which answers for them.
  bool is_of_rule;
  uint32_t replaced; // replaced_properties, for such a one
} Visit;

static inline unsigned further_count(const Tree *child) {
  return child->term->kind == TERM_COMPLEX || child->term->part_count < 2
             ? 0
             : child->term->part_count - 1U;
}

// An instruction as it stands in the result, or a whole result that is none.
typedef struct Mention {
  const Tree *tree;
  uint32_t first_below; // the mentions from this one on lie under it
  bool is_free;         // one of the leading loads, which are built in the graph's order
  DagfoldNode built;
} Mention;

typedef struct Score {
  int64_t cost, own_cost; // with its inputs, and without
  int64_t complexity;
} Score;

typedef struct Plain {
  Trial *trial;
  DagfoldValue subject; // what a rule must match
  bool is_pure;         // whether it may fold no effect
  // Where scores count, a pattern is matched in all ways, and then again until it has the best.
  enum { TO_FIRST, TO_ALL, TO_BEST } search;
  bool has_matched;
  Score score;
  const Pattern *pattern;
  VEC(Visit) visits;
  VEC(Node *) chains;
  Node *glue;
  VEC(Mention) mentions; // operands first
  const Mention *glue_taker, *glue_giver;
  VEC(Symbol) missing; // the code that the pattern needs and the host lacks
} Plain;

// The best rule for a value.
typedef struct Derivation {
  const Nonterminal *goal;
  const Node *root;
  Plain plain;
  DagfoldOperand *operands; // null if no rule matches
} Derivation;

// An instruction of a rule. The operand that stands for it is a value with the result PLANNED.
typedef struct Planned {
  DagfoldBuild build;
  unsigned type;
  DagfoldNode built;
} Planned;

enum { PLANNED = DAGFOLD_CHAIN - 1 };

static inline Planned *planned_of(DagfoldOperand operand) {
  return operand.kind == DAGFOLD_VALUE && operand.value.result == PLANNED ? operand.value.node
                                                                          : NULL;
}

static inline bool has_scores(const PatternSet *set) {
  return set->cover == COVER_CHEAPEST || set->vocabulary->nonterminals.count;
}

bool plain_has_features(Trial *trial, const Requirements *requirements);
// Whether the pattern matches the trial's root, apart from features and missing code.
bool plain_match(Plain *plain, const Pattern *pattern);
// Whether the visited nodes may become one instruction. Sets its chains and glue.
bool plain_may_fold(Plain *plain);
// Builds the result of the pattern that matched, and replaces the matched nodes.
void plain_rewrite(Plain *plain);
// The operands of the rule that matched.
DagfoldOperand *plain_yield(Plain *plain);
void plain_free(Plain *plain);

// Null if there is none.
const Visit *first_visit_named(const Plain *plain, Symbol name);
// The NodeProperty bits of a visit whose node gives way to the result; otherwise 0.
uint32_t replaced_properties(const Plain *plain, const Visit *visit);
// Whether the visited node stays in the graph.
bool stays(const Plain *plain, const Visit *visit);
bool has_effects(const Plain *plain);
DagfoldCall plain_call(const Plain *plain, DagfoldOperand operand);
bool transform_has_code(const Plain *plain, const Transform *transform);
// Whether chains alone lead from the one node to the other.
bool is_chained_after(const Node *later, const Node *earlier);

// plain_cover.c

// Leaves the best pattern matched, or the best rule of the goal.
bool plain_choose(Plain *plain, const Nonterminal *goal);
Score plain_score(const Plain *plain);
bool is_better(Score score, Score other);
// Whether the trial's root is an input of what has matched.
bool gives_root(const Plain *plain);
// Null if there is none. It lasts until the next forget_derivations.
const Derivation *plain_derive(Trial *trial, const Nonterminal *goal, DagfoldValue value,
                               bool is_pure);
// And the costs of nodes.
void forget_derivations(Trial *trial);

// plain_result.c

// Lists the mentions, once the visits are complete.
void plain_read_result(Plain *plain);
// Null if it is no instruction.
const Instruction *mentioned(const Mention *mention);
bool is_ordered(const Mention *mention);
bool performs(const Plain *plain, const Mention *mention, const Visit *visit);
// The visit of a plain load, if the mention is an inner one that makes just that access; or null.
const Visit *only_load_of(const Plain *plain, const Mention *mention);

#endif
