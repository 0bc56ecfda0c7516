// Selects each operation of Sparse.td under some features, runs the instructions, and compares what
// they give with plain arithmetic.
//
// Each line of input is a list for --mattr. For each, a line of output lists the operations that
// found no pattern. The last line has the numbers of the patterns that were used.
#include "sparse_selector.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NODES = 1024, MOST_OPERANDS = 3, RANDOM_INPUTS = 48 };

typedef struct Node {
  unsigned opcode, type, operand_count;
  struct Node *operands[MOST_OPERANDS], *replacement;
  int64_t constant;
  bool is_instruction, is_scheduled;
  unsigned operation, condition; // of an instruction
  uint64_t value;
} Node;

typedef struct Graph {
  Node nodes[MOST_NODES], *schedule[MOST_NODES];
  unsigned count, scheduled_count;
  Node *inputs[2];
  unsigned fresh_count; // of the patterns that it is the first to use
  uint64_t uses[SPARSE_PATTERNS], random;
  bool features[SPARSE_FEATURES];
  const char *attributes;
  bool is_traced, has_traced_expansion;
} Graph;

// An operation on one type, with what else it needs.
typedef struct Case {
  unsigned opcode, type, operand_count;
  unsigned condition, narrow;
  int constant_at; // the operand that is `constant`, from 1; or 0
  int64_t constant;
} Case;

static void fail(const Graph *graph, const char *problem) {
  fprintf(stderr, "with %s: %s\n", graph->attributes, problem);
  exit(1);
}

static Node *add_node(Graph *graph, Node node) {
  if (graph->count == MOST_NODES)
    fail(graph, "the expansions do not end");
  graph->nodes[graph->count] = node;
  return &graph->nodes[graph->count++];
}

static Node *current(Node *node) {
  while (node->replacement)
    node = node->replacement;
  return node;
}

// The host

unsigned sparse_host_opcode(void *host, DagfoldNode node) {
  (void)host;
  return ((Node *)node)->opcode;
}

unsigned sparse_host_type(void *host, DagfoldValue value) {
  (void)host;
  return ((Node *)value.node)->type;
}

unsigned sparse_host_operand_count(void *host, DagfoldNode node) {
  (void)host;
  return ((Node *)node)->operand_count;
}

DagfoldValue sparse_host_operand(void *host, DagfoldNode node, unsigned index) {
  (void)host;
  return dagfold_value(current(((Node *)node)->operands[index]), 0);
}

int64_t sparse_host_constant(void *host, DagfoldNode node) {
  (void)host;
  return ((Node *)node)->constant;
}

bool sparse_host_may_fold(void *host, DagfoldNode node, DagfoldNode root) {
  (void)host, (void)node, (void)root;
  return true;
}

DagfoldNode sparse_host_build(void *host, const DagfoldBuild *build) {
  const char *const name = dagfold_instruction(&sparse_target, build->instruction).assembly;
  Node made = {
      .type = build->types[0], .operand_count = build->operand_count, .is_instruction = true};
  made.condition = dagfold_find(&sparse_target, DAGFOLD_CONDITIONS, name);
  made.operation =
      made.condition ? SPARSE_OP_setcc : dagfold_find(&sparse_target, DAGFOLD_OPCODES, name);
  for (unsigned i = 0; i < build->operand_count; i++) {
    const DagfoldOperand *const operand = &build->operands[i];
    made.operands[i] =
        operand->kind == DAGFOLD_VALUE
            ? operand->value.node
            : add_node(host, (Node){.type = operand->type, .value = (uint64_t)operand->number});
  }
  return add_node(host, made);
}

DagfoldNode sparse_host_add_node(void *host, const DagfoldNewNode *node) {
  Node made = {node->opcode, node->types[0], node->operand_count, .constant = node->constant};
  for (unsigned i = 0; i < node->operand_count; i++)
    made.operands[i] = node->operands[i].node;
  return add_node(host, made);
}

void sparse_host_replace(void *host, DagfoldValue from, DagfoldValue to) {
  (void)host;
  ((Node *)from.node)->replacement = to.node;
}

// Arithmetic

static unsigned width_of(unsigned type) { return sparse_target.types[type].bits; }

static uint64_t cut(uint64_t bits, unsigned width) {
  return width < 64 ? bits & ((UINT64_C(1) << width) - 1) : bits;
}

static int64_t with_sign(uint64_t bits, unsigned width) {
  return (int64_t)(bits << (64 - width)) >> (64 - width);
}

static double real_of(uint64_t bits) {
  double real;
  memcpy(&real, &bits, sizeof real);
  return real;
}

// By the letters of its name, such as SETULE.
static bool compare(unsigned condition, unsigned type, uint64_t a, uint64_t b) {
  const char *name = dagfold_name(&sparse_target, DAGFOLD_CONDITIONS, condition) + strlen("SET");
  const unsigned width = width_of(type);
  const bool has_u = *name == 'U';
  bool is_less = has_u ? a < b : with_sign(a, width) < with_sign(b, width), is_equal = a == b;
  if (type == SPARSE_TYPE_f64) {
    if (isnan(real_of(a)) || isnan(real_of(b)))
      return has_u;
    is_less = real_of(a) < real_of(b);
    is_equal = real_of(a) == real_of(b);
  }
  name += has_u || *name == 'O';
  if (!*name || *name == 'O')
    return !has_u;
  if (*name == 'N' || *name == 'E')
    return is_equal == (*name == 'E');
  return is_equal ? name[1] == 'E' : is_less == (*name == 'L');
}

static uint64_t count_bits(unsigned opcode, uint64_t a, unsigned width) {
  uint64_t ones = 0, reversed = 0, leading = width, trailing = width;
  for (unsigned i = 0; i < width; i++)
    if (a >> i & 1) {
      trailing = ones++ ? trailing : i;
      leading = width - 1 - i;
      reversed |= UINT64_C(1) << leading;
    }
  return opcode == SPARSE_OP_ctpop  ? ones
         : opcode == SPARSE_OP_ctlz ? leading
         : opcode == SPARSE_OP_cttz ? trailing
                                    : reversed;
}

static bool is_defined(unsigned opcode, unsigned width, uint64_t a, uint64_t b) {
  if (opcode == SPARSE_OP_shl || opcode == SPARSE_OP_srl || opcode == SPARSE_OP_sra)
    return b < width;
  if (opcode == SPARSE_OP_sdiv || opcode == SPARSE_OP_srem)
    return b && !(with_sign(b, width) == -1 && a == UINT64_C(1) << (width - 1));
  return b || (opcode != SPARSE_OP_udiv && opcode != SPARSE_OP_urem);
}

static uint64_t rotated_left(uint64_t a, uint64_t amount, unsigned width) {
  return amount % width ? a << amount % width | a >> (width - amount % width) : a;
}

// The operands have been cut to the width.
static uint64_t compute(unsigned opcode, unsigned width, const uint64_t operands[MOST_OPERANDS]) {
  const uint64_t a = operands[0], b = operands[1];
  const int64_t x = with_sign(a, width), y = with_sign(b, width);
  switch (opcode) {
  case SPARSE_OP_imm:
    return a;
  case SPARSE_OP_add:
    return a + b;
  case SPARSE_OP_sub:
    return a - b;
  case SPARSE_OP_mul:
    return a * b;
  case SPARSE_OP_and:
    return a & b;
  case SPARSE_OP_or:
    return a | b;
  case SPARSE_OP_xor:
    return a ^ b;
  case SPARSE_OP_sdiv:
    return (uint64_t)(x / y);
  case SPARSE_OP_srem:
    return (uint64_t)(x % y);
  case SPARSE_OP_udiv:
    return a / b;
  case SPARSE_OP_urem:
    return a % b;
  case SPARSE_OP_smin:
    return x < y ? a : b;
  case SPARSE_OP_smax:
    return x < y ? b : a;
  case SPARSE_OP_umin:
    return a < b ? a : b;
  case SPARSE_OP_umax:
    return a < b ? b : a;
  case SPARSE_OP_shl:
    return a << b;
  case SPARSE_OP_srl:
    return a >> b;
  case SPARSE_OP_sra:
    return (uint64_t)(x >> b);
  case SPARSE_OP_rotl:
    return rotated_left(a, b, width);
  case SPARSE_OP_rotr:
    return rotated_left(a, width - b % width, width);
  case SPARSE_OP_abs:
    return x < 0 ? -a : a;
  case SPARSE_OP_select:
    return a ? b : operands[2];
  default:
    return count_bits(opcode, a, width);
  }
}

// Selecting and running

static void note_trace(void *host, DagfoldNode node, const char *line) {
  (void)node;
  ((Graph *)host)->has_traced_expansion =
      strstr(line, "Expansions.td:") && strstr(line, ": expansion: chosen");
}

// Leaves the instructions in the schedule.
static bool select_tree(Graph *graph, Node *node) {
  const DagfoldSelector selector = {.host = graph,
                                    .features = graph->features,
                                    .trace = graph->is_traced ? note_trace : NULL,
                                    .uses = graph->uses};
  while ((node = current(node))->opcode) {
    const DagfoldOutcome outcome = sparse_select(&selector, node);
    if (outcome.status == DAGFOLD_NO_PATTERN)
      return false;
    if (outcome.node != node->replacement ||
        (outcome.status == DAGFOLD_SELECTED) != node->replacement->is_instruction)
      fail(graph, "the outcome is not what happened");
    if (graph->is_traced && graph->has_traced_expansion != (outcome.status == DAGFOLD_EXPANDED))
      fail(graph, "the trace is not what happened");
    graph->fresh_count += graph->uses[outcome.pattern] == 1;
  }
  if (!node->is_instruction || node->is_scheduled)
    return true;
  for (unsigned i = 0; i < node->operand_count; i++) {
    if (!select_tree(graph, node->operands[i]))
      return false;
    node->operands[i] = current(node->operands[i]);
  }
  node->is_scheduled = true;
  graph->schedule[graph->scheduled_count++] = node;
  return true;
}

static uint64_t run(Graph *graph) {
  for (unsigned at = 0; at < graph->scheduled_count; at++) {
    Node *const node = graph->schedule[at];
    const unsigned width = width_of(node->type);
    uint64_t operands[MOST_OPERANDS] = {0};
    for (unsigned i = 0; i < node->operand_count; i++)
      operands[i] = cut(node->operands[i]->value, width_of(node->operands[i]->type));
    if (!is_defined(node->operation, width, operands[0], operands[1]))
      fail(graph, "an instruction has operands for which it is not defined");
    node->value = node->condition
                      ? compare(node->condition, node->operands[0]->type, operands[0], operands[1])
                      : cut(compute(node->operation, width, operands), width);
  }
  return graph->schedule[graph->scheduled_count - 1]->value;
}

static Node *build_case(Graph *graph, const Case *asked) {
  graph->count = graph->scheduled_count = graph->fresh_count = 0;
  Node root = {asked->opcode, asked->type == SPARSE_TYPE_f64 ? SPARSE_TYPE_i64 : asked->type,
               asked->operand_count};
  for (int i = 0; i < 2; i++) {
    graph->inputs[i] = add_node(graph, (Node){.type = asked->type});
    root.operands[i] =
        i + 1 == asked->constant_at
            ? add_node(graph, (Node){SPARSE_OP_imm, asked->type, .constant = asked->constant})
            : graph->inputs[i];
  }
  if (asked->condition)
    root.operands[root.operand_count++] =
        add_node(graph, (Node){SPARSE_OP_cond, .constant = asked->condition});
  if (asked->narrow)
    root.operands[root.operand_count++] =
        add_node(graph, (Node){SPARSE_OP_vt, .constant = asked->narrow});
  return add_node(graph, root);
}

static void check_inputs(Graph *graph, const Case *asked, uint64_t a, uint64_t b) {
  const unsigned width = width_of(asked->type);
  uint64_t operands[MOST_OPERANDS] = {cut(a, width), cut(b, width)};
  if (asked->constant_at)
    operands[asked->constant_at - 1] = cut((uint64_t)asked->constant, width);
  // Without a letter for NaN, a condition says nothing about it.
  const char *const condition =
      asked->condition ? dagfold_name(&sparse_target, DAGFOLD_CONDITIONS, asked->condition) : "";
  if (!is_defined(asked->opcode, width, operands[0], operands[1]) ||
      (asked->type == SPARSE_TYPE_f64 && !strpbrk(condition, "OU") &&
       (isnan(real_of(a)) || isnan(real_of(b)))))
    return;
  graph->inputs[0]->value = operands[0];
  graph->inputs[1]->value = operands[1];
  const uint64_t expected = asked->condition
                                ? compare(asked->condition, asked->type, operands[0], operands[1])
                            : asked->narrow ? (uint64_t)with_sign(a, width_of(asked->narrow))
                                            : compute(asked->opcode, width, operands);
  if (run(graph) == cut(expected, width))
    return;
  fprintf(stderr, "%s %s of %#llx and %#llx, on %u bits\n",
          dagfold_name(&sparse_target, DAGFOLD_OPCODES, asked->opcode), condition,
          (unsigned long long)operands[0], (unsigned long long)operands[1], width);
  fail(graph, "the instructions compute something else");
}

static uint64_t next_random(Graph *graph) {
  graph->random = graph->random * 6364136223846793005U + 1442695040888963407U;
  return graph->random ^ graph->random >> 29;
}

static void check_all_inputs(Graph *graph, const Case *asked) {
  const unsigned width = width_of(asked->type);
  const uint64_t top = UINT64_C(1) << (width - 1), infinity = UINT64_C(0x7ff) << 52;
  const uint64_t edges[] = {0, 1, 2, width - 1, width, top - 1, top, top + 1, UINT64_MAX, infinity};
  enum { EDGES = sizeof edges / sizeof *edges };
  for (unsigned i = 0; i < EDGES * EDGES; i++)
    check_inputs(graph, asked, edges[i / EDGES], edges[i % EDGES]);
  for (unsigned i = 0; i < RANDOM_INPUTS; i++) {
    const uint64_t a = next_random(graph) << i % width;
    check_inputs(graph, asked, a, next_random(graph) >> i);
  }
  const unsigned count = asked->operand_count == 2 ? 1U << 16 : 1U << 8;
  for (unsigned i = 0; width == 8 && graph->fresh_count && i < count; i++)
    check_inputs(graph, asked, i, i >> 8);
}

static bool try_case(Graph *graph, Case asked) {
  if (!select_tree(graph, build_case(graph, &asked)))
    return false;
  check_all_inputs(graph, &asked);
  return true;
}

// With a constant operand, it must be selected if it is with registers. Says if that is not so.
static void try_operation(Graph *graph, Case asked) {
  const bool is_covered = try_case(graph, asked);
  if (!is_covered)
    printf(" %s:%s:%s", dagfold_name(&sparse_target, DAGFOLD_OPCODES, asked.opcode),
           dagfold_name(&sparse_target, DAGFOLD_TYPES, asked.type),
           asked.condition ? dagfold_name(&sparse_target, DAGFOLD_CONDITIONS, asked.condition)
           : asked.narrow  ? dagfold_name(&sparse_target, DAGFOLD_TYPES, asked.narrow)
                           : "");
  for (asked.constant_at = 1;
       asked.constant_at <= 2 && asked.operand_count == 2 && asked.type != SPARSE_TYPE_f64;
       asked.constant_at++) {
    asked.constant = (int64_t)(next_random(graph) >> 20 & 127) - 32;
    if (!try_case(graph, asked) && is_covered)
      fail(graph, "a small constant keeps an operation from being selected");
  }
}

static void try_comparisons(Graph *graph, unsigned type) {
  for (unsigned condition = 1; condition < SPARSE_CONDS; condition++) {
    const char *const name = dagfold_name(&sparse_target, DAGFOLD_CONDITIONS, condition);
    if (type == SPARSE_TYPE_f64 ||
        !(strchr(name, 'O') || strstr(name, "UEQ") || strstr(name, "UNE")))
      try_operation(graph, (Case){SPARSE_OP_setcc, type, 2, condition});
  }
}

static void try_machine(Graph *graph) {
  static const unsigned types[] = {SPARSE_TYPE_i8, SPARSE_TYPE_i16, SPARSE_TYPE_i32,
                                   SPARSE_TYPE_i64};
  static const unsigned binary[] = {SPARSE_OP_add,
                                    SPARSE_OP_sra,
                                    SPARSE_OP_srem,
                                    SPARSE_OP_urem,
                                    SPARSE_OP_smin,
                                    SPARSE_OP_smax,
                                    SPARSE_OP_umin,
                                    SPARSE_OP_umax,
                                    SPARSE_OP_rotl,
                                    SPARSE_OP_rotr,
                                    0};
  static const unsigned unary[] = {SPARSE_OP_abs, SPARSE_OP_ctpop, SPARSE_OP_ctlz, SPARSE_OP_cttz,
                                   0};
  for (unsigned i = 0; i < sizeof types / sizeof *types; i++) {
    for (const unsigned *opcode = binary; *opcode; opcode++)
      try_operation(graph, (Case){*opcode, types[i], 2});
    for (const unsigned *opcode = unary; *opcode; opcode++)
      try_operation(graph, (Case){*opcode, types[i], 1});
    for (unsigned narrow = 0; narrow < i; narrow++)
      try_operation(graph, (Case){SPARSE_OP_sext_inreg, types[i], 1, 0, types[narrow]});
    try_case(graph, (Case){SPARSE_OP_sext_inreg, types[i], 1, 0, SPARSE_TYPE_i1});
    try_comparisons(graph, types[i]);
  }
  try_comparisons(graph, SPARSE_TYPE_f64);
  putchar('\n');
}

int main(void) {
  static Graph graph;
  char line[1024];
  graph.attributes = line;
  graph.is_traced = true;
  while (fgets(line, sizeof line, stdin)) {
    line[strcspn(line, "\n")] = '\0';
    if (sparse_choose_features(NULL, line, graph.features, NULL))
      fail(&graph, "a feature is unknown");
    try_machine(&graph);
    graph.is_traced = false;
  }
  for (unsigned pattern = 1; pattern < SPARSE_PATTERNS; pattern++)
    if (graph.uses[pattern])
      printf(" %u", pattern);
  putchar('\n');
  return 0;
}
