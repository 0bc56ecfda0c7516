// The graph that the user gives to --explain, and the engine running on it.
#ifndef DAGFOLD_EMIT_ISEL_EXPLAIN_QUERY_QUERY_H
#define DAGFOLD_EMIT_ISEL_EXPLAIN_QUERY_QUERY_H

#include "emit/isel/explain/features.h"
#include "runtime/engine/mismatch.h"

// Which of the results of a ComplexPattern or a transform a node is.
typedef struct ResultPart {
  const char *whole; // such as address($p); null for any other node
  uint32_t index, count;
} ResultPart;

typedef struct QueryNode {
  const Tree *tree; // null for a node of a dump, and for what a selection makes
  const char *text;
  const char *definition; // null unless the text is only a dump's label for the node
  const char *foreign; // for a dump's node that is no SDNode of the description: what to say of it
  uint32_t opcode;     // 0 for a value that is simply given
  const Record *intrinsic;
  const TypeId *types;
  uint32_t type_count;
  int64_t constant;
  bool is_known;     // whether the query gives the constant
  bool is_absent;    // a dump uses the node, but has no line for it
  bool is_wanted;    // it is on the list of those to explain
  TypeId taken_type; // what the pattern being tried needs an absent node of unknown type to be
  DagfoldMemory memory;
  unsigned uses;
  uint64_t label; // see runtime/engine/contests/cost.h
  ResultPart part;
  const Pattern *expansion;       // that has made it, or null
  const struct QueryNode *origin; // the node that this replaced
  uint32_t place;                 // among the query's nodes, from 1; 0 for what a selection makes
  const unsigned *results; // which result of its node each operand is; null if all are the first
  uint32_t operand_count;
  struct QueryNode *operands[];
} QueryNode;

// Stands for the constant of an `imm:$n`. A narrow literal may equal it; see
// query_accidental_match.
#define SOME_CONSTANT INT64_C(0x5a6b7c4d1e2f3a59)

static inline DagfoldValue node_operand(const QueryNode *node, unsigned index) {
  return dagfold_value(node->operands[index], node->results ? node->results[index] : 0);
}

// TableGen cannot spell the value of a timm or an fpimm, so the expression has a name in its place.
typedef struct NamedConstant {
  Symbol name;
  int64_t value;
  const char *text;
} NamedConstant;

typedef VEC(NamedConstant) NamedConstants;

typedef VEC(QueryNode *) QueryNodes;

// That a piece of code accepts a node, or that a node is some value or of some type.
typedef struct Assumption {
  const QueryNode *node;
  uint32_t hook;     // 0 for the second kind
  const Record *def; // the pattern's own name for the code
  bool is_undefined; // the code has no defined behaviour on the node
  const char *value;
  const Pattern *rule; // for a third kind: this rule matches the node, if its features hold
} Assumption;

typedef VEC(Assumption) Assumptions;
typedef SLICE(Assumption) AssumptionList;

// A list of calls that are to say no, and of rules that are not to apply.
typedef struct Refusal {
  uint32_t hook;
  const QueryNode *node;
  const Pattern *rule;
  const struct Refusal *next;
} Refusal;

// That a pattern or a rule has asked for the best rule of a nonterminal on a value.
typedef struct Subgoal {
  uint32_t goal; // see goal_number
  DagfoldValue value;
  QueryNode *root; // of the selection
  bool is_pure;    // whether the rule may fold no effect
} Subgoal;

typedef VEC(Subgoal) Subgoals;

typedef struct Query {
  Matcher *matcher;
  const FeatureSettings *settings;
  Arena *arena;
  NamedConstants constants;
  FormulaPool formulas;
  IntMap node_defs; // by opcode: an index into the target's nodes, from 1
  TypeId pointer_type;
  QueryNodes nodes;  // of the expression, and then those that were assumed
  VEC(Row) rows;     // of the patterns that have been tried
  IntMap row_of;     // by a pattern's rank: an index into those, from 1
  WordVec roots;     // scratch
  Subgoals subgoals; // of all trials, with repeats; pricing adds none
  struct QueryEngine *engine;

  // About the last pattern that was tried.
  const Pattern *pattern;
  QueryNode *root;
  const Refusal *refusals;
  uint32_t first_assumed; // among the nodes
  Trees served;           // the uses of ComplexPatterns that have had their results
  DfMismatch mismatch;
  Assumptions assumptions;
  QueryNodes typed; // the absent nodes that have taken a type
  QueryNodes made;  // by the expansion that is being applied
  uint32_t label_count;
  QueryNodes inputs; // the operations that its instructions leave to be selected
} Query;

// Whether the node was made up for the pattern being tried.
static inline bool query_is_assumed(const Query *query, const QueryNode *node) {
  return !node->place || node->place > query->first_assumed;
}

// query.c

Query query_start(Matcher *matcher, const FeatureSettings *settings);
// Makes the nodes of a parsed expression, and returns its root.
QueryNode *query_add_expression(Query *query, const Tree *source);
void query_free(Query *query);
QueryNode *query_add_node(Query *query, const char *text, uint32_t operand_count);
// Gives the node the tree's name, types and facts, and a place among the nodes.
void query_describe(Query *query, QueryNode *node, const Tree *tree);
// The node that the tree's name already stands for, or null.
QueryNode *query_find_named(Query *query, const Tree *tree);
// That node, or else new ones for the tree.
QueryNode *query_add_tree(Query *query, const Tree *tree);
TypeId query_type(const Query *query, const Tree *tree, unsigned result);
TypeId node_type(const Query *query, const QueryNode *node, unsigned result);
// The first SDNode with the opcode, or null.
const NodeDef *query_node_def(Query *query, uint32_t opcode);
// Whether the node's opcode, and its intrinsic, lead a selector to the pattern.
bool has_root(Query *query, const Pattern *pattern, const QueryNode *node);
// False only if the rule's root cannot be the node.
bool may_start_at(const Query *query, const Pattern *rule, const QueryNode *node);
// How many children of a pattern's node meet operands of a node that the engine has accepted for
// it, and which operand each meets.
uint32_t query_matched_children(const Tree *tree, const QueryNode *node);
QueryNode *query_operand_for(const Query *query, const Tree *tree, const QueryNode *node,
                             uint32_t child);
// Where a literal of a pattern that the engine has accepted meets a constant whose value the
// expression does not give. The mismatch has no node if there is no such place.
DfMismatch query_accidental_match(const Query *query, const Tree *tree, QueryNode *node);
// Notes each alignment that a matched source needs, and that the expression does not promise.
void query_assume_alignments(Query *query, const Tree *tree, const QueryNode *node);

// query_code.c

// The hook for all code. Its host is the query.
bool query_answer(const DagfoldCall *call);
void query_forget_assumptions(Query *query);
// A copy that outlasts the trial.
AssumptionList query_keep_assumptions(const Query *query);

// FILE:LINE, without the folders.
const char *short_place(Session *session, const Record *def);
// As in "the C++ of simm12".
const char *code_name(const Query *query, const Record *def);
// The def in the tree that has the hook's code, or null.
const Record *code_owner(Query *query, const Tree *tree, uint32_t hook);

// query_meaning.c

typedef struct Evaluated {
  enum { EVALUATED_OPEN, EVALUATED_UNDEFINED, EVALUATED_NUMBER, EVALUATED_LEAF } kind;
  int64_t number; // or a test's truth
  bool has_type;
  TypeId type;
} Evaluated;

// What the hook's code gives for the call, as far as it is understood and the query says enough.
Evaluated query_evaluate(Query *query, const Hook *hook, const DagfoldCall *call);

// expansions.c

// The host function for the query's last pattern.
QueryNode *query_add_new_node(Query *query, const DagfoldNewNode *wanted);
// Gives the nodes that it has made their places, and returns the lines that define their labels.
const char *query_adopt_new_nodes(Query *query);
// Counts the uses that old values have once the adopted nodes have replaced the expanded one.
void query_move_uses(Query *query, const QueryNode *expanded);
// Has one of two equal nodes explained in a way that holds for both.
void stand_in_for(QueryNode *kept, const QueryNode *dropped);
// Whether a selector would never try the expansion on the node, given how the node came to be.
bool is_spent(const QueryNode *node, const Pattern *expansion);

// query_engine.c

// Whether the pattern matches, features aside, if all code that cannot be evaluated says yes but
// for the refusals.
bool query_try(Query *query, const Pattern *pattern, QueryNode *root, const Refusal *refusals);
// Likewise for a rule, whether or not it is the best.
bool query_try_rule(Query *query, const Pattern *rule, const Subgoal *subgoal);
// Of the pattern that has just matched, with its rules. The cost includes that of its inputs.
typedef struct Score {
  int64_t cost, own_cost, complexity;
  // The terms of that cost: nodes that no pattern covers, expansions of last resort, and the rest.
  int64_t uncovered, last_resorts, known_cost;
} Score;

Score query_score(Query *query);
// The instructions of the pattern that has just matched, as text.
const char *query_rewrite(Query *query);

#endif
