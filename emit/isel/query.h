// The graph that the user gives to --explain, and the engine running on it.
#ifndef DAGFOLD_EMIT_ISEL_QUERY_H
#define DAGFOLD_EMIT_ISEL_QUERY_H

#include "emit/isel/matcher.h"
#include "runtime/engine/miss.h"

typedef struct QueryNode {
  const Tree *tree; // null for what a selection makes
  const char *text;
  uint32_t opcode; // 0 for a value that is simply given
  int64_t constant;
  DagfoldMemory memory;
  unsigned uses;
  unsigned part_count; // how many operands it stands for, if code gave it
  bool is_wanted;      // whether it is on the list of nodes to explain
  uint32_t operand_count;
  struct QueryNode *operands[];
} QueryNode;

typedef VEC(QueryNode *) QueryNodes;

// A piece of code that was taken to say yes.
typedef struct Assumption {
  uint32_t hook;
  const Record *def; // the pattern's own name for it
  bool is_complex;
  const QueryNode *node;
} Assumption;

// A part of a pattern that stands under a ComplexPattern, whose code was taken to give just that.
typedef struct Supposition {
  const char *result; // such as address($p).1
  const QueryNode *node;
} Supposition;

typedef struct Query {
  Matcher *matcher;
  Arena *arena;
  TypeId pointer_type;
  QueryNodes nodes; // of the expression, and then those that were supposed
  struct QueryEngine *engine;

  // About the last pattern that was tried.
  const Pattern *pattern;
  QueryNode *root;
  uint32_t first_supposed; // among the nodes
  DfMiss miss;
  VEC(Assumption) assumptions;
  VEC(Supposition) suppositions;
  QueryNodes inputs; // the operations that its instructions leave to be selected
} Query;

// Makes the nodes of a parsed expression, and gives its root.
QueryNode *query_start(Query *query, Matcher *matcher, const Tree *source);
void query_free(Query *query);
QueryNode *query_add_node(Query *query, const char *text, uint32_t operand_count);
TypeId query_type(const Query *query, const Tree *tree, unsigned result);
// The use of a ComplexPattern, in the pattern under trial, that meets this node; or null.
const Tree *query_complex_at(const Query *query, const QueryNode *node, const Record *def);
// What a ComplexPattern must give to match this child of it, or null if any result will do.
QueryNode *query_suppose(Query *query, const Tree *child);

// Whether the pattern matches, features aside, if all code that the expression does not name
// says yes.
bool query_try(Query *query, const Pattern *pattern, QueryNode *root);
// The instructions of the pattern that has just matched, as text.
const char *query_rewrite(Query *query);

#endif
