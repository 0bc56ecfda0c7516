// One trial of the differential test: a graph, features, and what the description's code answers.
#ifndef DAGFOLD_TEST_ISEL_TRIAL_H
#define DAGFOLD_TEST_ISEL_TRIAL_H

#include "patterns/patterns.h"
#include "runtime/engine/format.h"
#include "support/containers/int_map.h"
#include "test/isel/graph.h"

typedef struct Trial {
  Graph graph; // first, so that a hook finds the trial from its host
  const PatternSet *set;
  IntMap numbers; // what dagfold_find gave, by kind and symbol
  uint64_t random;
  Node *root;
  bool *features;
  unsigned pointer_type;
  bool knows_glued_users; // whether the selector is given glued_users_depend
  uint64_t code_seed;
  unsigned true_share, missing_share; // of the pieces of code, in sixteenths
  IntMap understood;        // by Symbol + 1: the code that the selector has, which is never missing
  const struct Hook *hooks; // by number - 1
  const void **hook_owners; // by number: a NodePredicate or ComplexPattern with that code
  uint32_t hook_count;
  VEC(struct Derivation *) derivations; // that the plain selector has made in this trial
  DagfoldHook *const *compiled_code;    // by number; null if the answers are made up
} Trial;

// What a complex pattern returns for the node that it is planted on.
typedef struct Planted {
  Symbol function;
  unsigned count;
  DagfoldOperand results[];
} Planted;

unsigned random_below(Trial *trial, unsigned limit);

// The compiled selector's numbers, found by name.
unsigned opcode_of(Trial *trial, const NodeKind *node);
unsigned number_of(Trial *trial, DagfoldNameKind kind, const Record *def);
unsigned feature_of(Trial *trial, const Feature *feature);
unsigned type_of(const Trial *trial, TypeId type);
int64_t at_width(const Trial *trial, int64_t number, unsigned type);

// The answers of the description's C, if that is compiled in. Made-up ones depend
// on the code's text and on all that the call says, and on nothing else.
bool code_is_missing(const Trial *trial, Symbol code);
bool predicate_answer(const Trial *trial, const NodePredicate *predicate, const DagfoldCall *call);
bool complex_answer(const Trial *trial, const ComplexPattern *complex, const DagfoldCall *call);
void transform_answer(const Trial *trial, Symbol code, const DagfoldCall *call);

// witness.c: adds nodes that the tree matches, if all code says yes.
DagfoldValue add_witness(Trial *trial, const Tree *source);
// mutations.c: changes one thing about the graph. It stays free of cycles.
void mutate(Trial *trial);

#endif
