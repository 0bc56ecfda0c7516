// Reads graphs, and prints what the selector with the prefix `t` builds for each node, users first.
// It replaces nothing, so each node is selected whether or not its user has folded it.
//
// A graph is its features as bits and its count of nodes. Then each node has its opcode, type,
// constant, marks, whether it is pinned, its count of uses, its count of operands, and those.
#include "runtime/engine/selector.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
#define host_label t_host_label
#define host_memory t_host_memory
#include "runtime/engine/host.h"

extern const DagfoldTarget t_target;
bool has_mark(const void *node, unsigned mark);

enum { MOST_NODES = 64, MOST_BUILDS = 256, MOST_NAMES = 1024, TEXT_SIZE = 2048 };

typedef struct Node {
  unsigned opcode, type, marks, is_pinned, uses, operand_count;
  int64_t constant;
  uint64_t label;
  struct Node *operands[3];
  char text[TEXT_SIZE];
} Node;

typedef struct Graph {
  Node nodes[MOST_NODES], builds[MOST_BUILDS];
  unsigned build_count;
  uint64_t accesses; // a bit for each node
} Graph;

bool has_mark(const void *node, unsigned mark) { return ((const Node *)node)->marks >> mark & 1; }

unsigned host_opcode(void *host, DagfoldNode node) {
  (void)host;
  return ((Node *)node)->opcode;
}

unsigned host_type(void *host, DagfoldValue value) {
  (void)host;
  return value.result ? 0 : ((Node *)value.node)->type;
}

unsigned host_operand_count(void *host, DagfoldNode node) {
  (void)host;
  return ((Node *)node)->operand_count;
}

DagfoldValue host_operand(void *host, DagfoldNode node, unsigned index) {
  (void)host;
  if (index >= ((Node *)node)->operand_count)
    abort();
  return dagfold_value(((Node *)node)->operands[index], 0);
}

int64_t host_constant(void *host, DagfoldNode node) {
  (void)host;
  return ((Node *)node)->constant;
}

bool host_may_fold(void *host, DagfoldNode node, DagfoldNode root) {
  (void)host, (void)root;
  return !((Node *)node)->is_pinned;
}

unsigned host_use_count(void *host, DagfoldValue value) {
  (void)host;
  return value.result ? 0 : ((Node *)value.node)->uses;
}

uint64_t *host_label(void *host, DagfoldNode node) {
  (void)host;
  return &((Node *)node)->label;
}

DagfoldNode host_chain(void *host, DagfoldNode node) {
  (void)host, (void)node;
  return NULL;
}

bool host_depends(void *host, DagfoldNode user, DagfoldNode node) {
  (void)host, (void)user, (void)node;
  return false;
}

DagfoldMemory host_memory(void *host, DagfoldNode node) {
  (void)host, (void)node;
  return (DagfoldMemory){0};
}

void host_replace(void *host, DagfoldValue from, DagfoldValue to) {
  (void)host, (void)from, (void)to;
}

static void append(Node *node, const char *before, const char *text) {
  const size_t length = strlen(node->text);
  snprintf(node->text + length, TEXT_SIZE - length, "%s%s", before, text);
}

DagfoldNode host_build(void *host, const DagfoldBuild *build) {
  Graph *const graph = host;
  if (graph->build_count == MOST_BUILDS)
    abort();
  Node *const node = &graph->builds[graph->build_count++];
  *node->text = 0;
  append(node, "(", dagfold_instruction(&t_target, build->instruction).name);
  for (unsigned i = 0; i < build->operand_count; i++) {
    const DagfoldOperand *const operand = &build->operands[i];
    char number[24];
    snprintf(number, sizeof number, "%lld", (long long)operand->number);
    append(node, i ? ", " : " ",
           operand->kind == DAGFOLD_VALUE       ? ((Node *)operand->value.node)->text
           : operand->kind == DAGFOLD_IMMEDIATE ? number
                                                : "zero_reg");
  }
  append(node, "", ")");
  for (unsigned i = 0; i < build->access_count; i++)
    graph->accesses |= (uint64_t)1 << ((Node *)build->accesses[i] - graph->nodes);
  return node;
}

static bool test_mark(const DagfoldCall *call) {
  const char *const name = dagfold_name(&t_target, DAGFOLD_HOOKS, call->hook);
  return has_mark(call->value.node, (unsigned)(name[strlen(name) - 1] - '0'));
}

static unsigned read_number(void) {
  char word[32];
  if (scanf("%31s", word) != 1)
    exit(0);
  return (unsigned)strtoul(word, NULL, 10);
}

static unsigned read_name(DagfoldNameKind kind) {
  char word[32];
  return scanf("%31s", word) == 1 ? dagfold_find(&t_target, kind, word) : 0;
}

static void read_node(Graph *graph, unsigned id) {
  Node *const node = &graph->nodes[id];
  node->opcode = read_name(DAGFOLD_OPCODES);
  node->type = read_name(DAGFOLD_TYPES);
  node->constant = read_number();
  node->marks = read_number();
  node->is_pinned = read_number();
  node->uses = read_number();
  node->operand_count = read_number();
  for (unsigned i = 0; i < node->operand_count; i++)
    node->operands[i] = &graph->nodes[read_number()];
  node->label = 0;
  snprintf(node->text, TEXT_SIZE, "$v%u", id);
}

int main(void) {
  static Graph graph;
  static DagfoldHook *hooks[MOST_NAMES];
  bool features[MOST_NAMES] = {false};
  for (unsigned i = 1; i < t_target.names[DAGFOLD_HOOKS].limit; i++)
    hooks[i] = strstr(dagfold_name(&t_target, DAGFOLD_HOOKS, i), "mark") ? test_mark : NULL;
  const DagfoldSelector selector = {.host = &graph, .features = features, .hooks = hooks};
  for (;;) {
    const unsigned bits = read_number(), count = read_number();
    features[dagfold_find(&t_target, DAGFOLD_FEATURES, "F0")] = bits & 1;
    features[dagfold_find(&t_target, DAGFOLD_FEATURES, "F1")] = bits & 2;
    for (unsigned id = 0; id < count; id++)
      read_node(&graph, id);
    for (unsigned id = count; id--;) {
      graph.build_count = 0;
      graph.accesses = 0;
      const DagfoldOutcome outcome = t_target.select(&selector, &graph.nodes[id]);
      if (outcome.status == DAGFOLD_SELECTED)
        printf("%s loads %llx\n", ((Node *)outcome.node)->text, (unsigned long long)graph.accesses);
      else
        printf("status %d after %u builds\n", outcome.status, graph.build_count);
    }
  }
}
