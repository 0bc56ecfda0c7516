// The graph that the user gives to --explain, and the engine running on it.
#ifndef DAGFOLD_EMIT_ISEL_EXPLAIN_QUERY_H
#define DAGFOLD_EMIT_ISEL_EXPLAIN_QUERY_H

#include "emit/isel/compile/matcher.h"
#include "runtime/engine/mismatch.h"

// Which of the results of a ComplexPattern or a transform a node is.
typedef struct Part {
  const char *whole; // such as address($p); null for any other node
  uint32_t index, count;
} Part;

typedef struct QueryNode {
  const Tree *tree; // null for what a selection makes
  const char *text;
  uint32_t opcode; // 0 for a value that is simply given
  int64_t constant;
  DagfoldMemory memory;
  unsigned uses;
  Part part;
  uint32_t place; // among the query's nodes, from 1; 0 if it has no tree
  uint32_t operand_count;
  struct QueryNode *operands[];
} QueryNode;

typedef VEC(QueryNode *) QueryNodes;

// That a piece of code accepts a node, or that a ComplexPattern's result is some value.
typedef struct Assumption {
  const QueryNode *node;
  uint32_t hook;     // 0 for the second kind
  const Record *def; // the pattern's own name for the code
  bool is_complex;
  const char *value;
} Assumption;

// A list of calls that are to say no.
typedef struct Refusal {
  uint32_t hook;
  const QueryNode *node;
  const struct Refusal *next;
} Refusal;

typedef struct Query {
  Matcher *matcher;
  Arena *arena;
  TypeId pointer_type;
  QueryNodes nodes; // of the expression, and then those that were assumed
  struct QueryEngine *engine;

  // About the last pattern that was tried.
  const Pattern *pattern;
  QueryNode *root;
  const Refusal *refusals;
  uint32_t first_assumed; // among the nodes
  Trees served;           // the uses of ComplexPatterns that have had their results
  DfMismatch mismatch;
  VEC(Assumption) assumptions;
  QueryNodes inputs; // the operations that its instructions leave to be selected
} Query;

// Whether the node was made up for the pattern being tried.
static inline bool query_is_assumed(const Query *query, const QueryNode *node) {
  return !node->place || node->place > query->first_assumed;
}

// query.c

// Makes the nodes of a parsed expression, and returns its root.
QueryNode *query_start(Query *query, Matcher *matcher, const Tree *source);
void query_free(Query *query);
QueryNode *query_add_node(Query *query, const char *text, uint32_t operand_count);
// Gives the node the tree's name, types and facts, and a place among the nodes.
void query_describe(Query *query, QueryNode *node, const Tree *tree);
// The node that the tree's name already stands for, or null.
QueryNode *query_find_named(Query *query, const Tree *tree);
// That node, or else new ones for the tree.
QueryNode *query_add_tree(Query *query, const Tree *tree);
TypeId query_type(const Query *query, const Tree *tree, unsigned result);
// How many children of a pattern's node meet operands of a node that the engine has accepted for
// it, and which operand each meets.
uint32_t query_matched_children(const Tree *tree, const QueryNode *node);
QueryNode *query_operand_for(const Query *query, const Tree *tree, const QueryNode *node,
                             uint32_t child);
// Where a literal of a pattern that the engine has accepted meets a constant whose value the
// expression does not give. The mismatch has no node if there is no such place.
DfMismatch query_accidental_match(const Query *query, const Tree *tree, QueryNode *node);

// query_code.c

// The hook for all code. Its host is the query.
bool query_answer(const DagfoldCall *call);
void query_forget_assumptions(Query *query);

// query_engine.c

// Whether the pattern matches, features aside, if all code says yes but for the refusals.
bool query_try(Query *query, const Pattern *pattern, QueryNode *root, const Refusal *refusals);
// The instructions of the pattern that has just matched, as text.
const char *query_rewrite(Query *query);

#endif
