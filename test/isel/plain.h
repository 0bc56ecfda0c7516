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

typedef struct Plain {
  Trial *trial;
  const Pattern *pattern;
  VEC(Visit) visits;
  VEC(Node *) chains;
  Node *glue;
  VEC(Mention) mentions; // operands first
  const Mention *glue_taker, *glue_giver;
  VEC(Symbol) missing; // the code that the pattern needs and the host lacks
} Plain;

bool plain_has_features(Trial *trial, const Requirements *requirements);
// Whether the pattern matches the trial's root, apart from features and missing code.
bool plain_match(Plain *plain, const Pattern *pattern);
// Whether the visited nodes may become one instruction. Sets its chains and glue.
bool plain_may_fold(Plain *plain);
// Builds the result of the pattern that matched, and replaces the matched nodes.
void plain_rewrite(Plain *plain);
void plain_free(Plain *plain);

// Null if there is none.
const Visit *first_visit_named(const Plain *plain, Symbol name);
// The NodeProperty bits of a visit whose node gives way to the result; otherwise 0.
uint32_t replaced_properties(const Plain *plain, const Visit *visit);
DagfoldCall plain_call(const Plain *plain, DagfoldOperand operand);
bool transform_has_code(const Plain *plain, const Transform *transform);
// Whether chains alone lead from the one node to the other.
bool is_chained_after(const Node *later, const Node *earlier);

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
