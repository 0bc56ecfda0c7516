// The graph of the selector's tests, and its host functions for the prefix `t`. It uses the
// target's numbers as they are, and logs what a selector asks for instead of doing it.
#ifndef DAGFOLD_TEST_ISEL_GRAPH_H
#define DAGFOLD_TEST_ISEL_GRAPH_H

#include "runtime/engine/selector.h"
#include "support/containers/arena.h"
#include "support/containers/vec.h"
#include "support/text/buffer.h"

typedef struct Node {
  unsigned id, opcode;
  unsigned *types, type_count;
  DagfoldValue *operands; // with room for one more
  unsigned operand_count;
  int64_t constant;
  struct Node *chain, *glue;
  DagfoldMemory memory;
  bool gives_glue;
  bool is_pinned;      // host_may_fold refuses it
  const void *planted; // for the tests' own use
  uint64_t label;
  int64_t plain_label; // the plain selector's own
  unsigned visit;
} Node;

typedef struct Graph {
  const DagfoldTarget *target;
  VEC(Node *) nodes;
  Buffer log;             // a line for each instruction built and each value replaced
  unsigned builds;        // the instructions so far, which the log calls i1, i2 and so on
  unsigned failing_build; // which of them the host cannot make, or 0
  // What an operand that does not exist is taken to be, or null to abort. A description's own C may
  // trust a node to have the operands of its opcode.
  Node *stand_in;
  bool is_tree; // whether each first result has one use, which then need not be counted
  unsigned visit;
  Arena arena;
} Graph;

// Its types and operands are zero.
Node *graph_add(Graph *graph, unsigned opcode, unsigned type_count, unsigned operand_count);
// A node of no opcode that uses the value, be it a chain or glue.
Node *graph_add_user(Graph *graph, DagfoldValue value);
void graph_clear_log(Graph *graph);
void graph_clear(Graph *graph);
void graph_print(const Graph *graph, Buffer *out);
void graph_free(Graph *graph);
DagfoldGlueQuery glued_users_depend;

#define host_add_node t_host_add_node
#define host_opcode t_host_opcode
#define host_type t_host_type
#define host_operand_count t_host_operand_count
#define host_operand t_host_operand
#define host_constant t_host_constant
#define host_may_fold t_host_may_fold
#define host_build t_host_build
#define host_replace t_host_replace
#define host_use_count t_host_use_count
#define host_chain t_host_chain
#define host_depends t_host_depends
#define host_glue t_host_glue
#define host_label t_host_label
#define host_memory t_host_memory
#include "runtime/engine/host.h"

#endif
