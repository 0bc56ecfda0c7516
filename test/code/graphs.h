// Makes small random graphs that suit a piece of code.
#ifndef DAGFOLD_TEST_CODE_GRAPHS_H
#define DAGFOLD_TEST_CODE_GRAPHS_H

#include "emit/isel/compile/matcher.h"
#include "test/code/trial.h"

typedef struct GraphMaker {
  const Matcher *matcher;
  const DagfoldTarget *target;
  uint64_t state;
  VEC(TrialNode *) nodes;
  Arena arena;
  // What the code at hand mentions, and so is worth trying.
  VEC(int64_t) numbers;
  WordVec types, opcodes;
  bool reads_operands;
} GraphMaker;

uint64_t random_word(GraphMaker *maker);
// Forgets the last piece of code.
void study_meaning(GraphMaker *maker, const Meaning *meaning);
// Frees the last graph. The root is like the tree, or for a null one has the opcode.
void make_graph(GraphMaker *maker, const Tree *tree, unsigned opcode, Trial *trial);
void graph_maker_free(GraphMaker *maker);

#endif
