// The test graph and its host functions.
#include "test/isel/graph.h"

#include <stdio.h>

enum { FIRST_INSTRUCTION_ID = 1000000 };

Node *graph_add(Graph *graph, unsigned opcode, unsigned type_count, unsigned operand_count) {
  Node *const node = ARENA_NEW(&graph->arena, Node);
  node->id = graph->nodes.count;
  node->opcode = opcode;
  node->types = ARENA_ARRAY(&graph->arena, unsigned, type_count);
  node->type_count = type_count;
  node->operands = ARENA_ARRAY(&graph->arena, DagfoldValue, operand_count + 1);
  node->operand_count = operand_count;
  VEC_PUSH(&graph->nodes, node);
  return node;
}

Node *graph_add_user(Graph *graph, DagfoldValue value) {
  Node *const user = graph_add(graph, 0, 0, value.result < DAGFOLD_CHAIN);
  user->operands[0] = value;
  user->chain = value.result == DAGFOLD_CHAIN ? value.node : NULL;
  user->glue = value.result == DAGFOLD_GLUE ? value.node : NULL;
  return user;
}

void graph_clear_log(Graph *graph) {
  graph->log.length = 0;
  graph->builds = 0;
}

void graph_clear(Graph *graph) {
  graph_clear_log(graph);
  graph->nodes.count = 0;
  arena_reset(&graph->arena);
}

void graph_free(Graph *graph) {
  VEC_FREE(&graph->nodes);
  buffer_free(&graph->log);
  arena_free(&graph->arena);
}

static void print_node(Buffer *out, const char *before, const Node *node) {
  buffer_text(out, before);
  buffer_char(out, node->id > FIRST_INSTRUCTION_ID ? 'i' : 'n');
  buffer_int(out, node->id % FIRST_INSTRUCTION_ID);
}

static void print_value(Buffer *out, const char *before, DagfoldValue value) {
  print_node(out, before, value.node);
  if (value.result >= DAGFOLD_CHAIN)
    buffer_text(out, value.result == DAGFOLD_CHAIN ? ".chain" : ".glue");
  else if (value.result)
    buffer_format(out, ".%u", value.result);
}

static void print_type(const Graph *graph, Buffer *out, unsigned type) {
  buffer_char(out, ':');
  buffer_text(out, graph->target->types[type].name);
}

void graph_print(const Graph *graph, Buffer *out) {
  VEC_EACH (each, &graph->nodes) {
    const Node *const node = *each;
    const DagfoldMemory *const memory = &node->memory;
    print_node(out, "  ", node);
    for (unsigned i = 0; i < node->type_count; i++)
      print_type(graph, out, node->types[i]);
    buffer_format(out, " = %s", dagfold_name(graph->target, DAGFOLD_OPCODES, node->opcode));
    for (unsigned i = 0; i < node->operand_count; i++)
      print_value(out, " ", node->operands[i]);
    if (node->chain)
      print_node(out, " after ", node->chain);
    if (node->glue)
      print_node(out, " glued to ", node->glue);
    buffer_format(out, " constant %lld memory %u/%d/%d/%d/%d/%u/%u%s\n", (long long)node->constant,
                  memory->type, memory->extension, memory->is_truncating, memory->is_indexed,
                  memory->ordering, memory->address_space, memory->alignment,
                  node->is_pinned ? " pinned" : "");
  }
}

unsigned host_opcode(void *host, DagfoldNode node) {
  (void)host;
  return ((Node *)node)->opcode;
}

unsigned host_type(void *host, DagfoldValue value) {
  (void)host;
  const Node *const node = value.node;
  return value.result < node->type_count ? node->types[value.result] : 0;
}

unsigned host_operand_count(void *host, DagfoldNode node) {
  (void)host;
  return ((Node *)node)->operand_count;
}

DagfoldValue host_operand(void *host, DagfoldNode node, unsigned index) {
  if (index >= host_operand_count(host, node)) {
    if (((Graph *)host)->stand_in)
      return dagfold_value(((Graph *)host)->stand_in, 0);
    fputs("the selector asked for an operand that does not exist\n", stderr);
    abort();
  }
  return ((Node *)node)->operands[index];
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
  if (((Graph *)host)->is_tree)
    return value.result == 0;
  unsigned count = 0;
  VEC_EACH (each, &((Graph *)host)->nodes) {
    const Node *const user = *each;
    count += value.result == DAGFOLD_CHAIN && user->chain == value.node;
    count += value.result == DAGFOLD_GLUE && user->glue == value.node;
    for (unsigned i = 0; i < user->operand_count; i++)
      count += user->operands[i].node == value.node && user->operands[i].result == value.result;
  }
  return count < 2 ? count : 2;
}

DagfoldNode host_chain(void *host, DagfoldNode node) {
  (void)host;
  return ((Node *)node)->chain;
}

DagfoldNode host_glue(void *host, DagfoldNode node) {
  (void)host;
  return ((Node *)node)->glue;
}

uint64_t *host_label(void *host, DagfoldNode node) {
  (void)host;
  return &((Node *)node)->label;
}

DagfoldMemory host_memory(void *host, DagfoldNode node) {
  (void)host;
  return ((Node *)node)->memory;
}

static bool reaches(Node *from, const Node *to, unsigned visit) {
  if (!from || from->visit == visit)
    return false;
  from->visit = visit;
  bool found = from == to || reaches(from->chain, to, visit) || reaches(from->glue, to, visit);
  for (unsigned i = 0; !found && i < from->operand_count; i++)
    found = reaches(from->operands[i].node, to, visit);
  return found;
}

bool host_depends(void *host, DagfoldNode user, DagfoldNode node) {
  return reaches(user, node, ++((Graph *)host)->visit);
}

bool glued_users_depend(void *host, DagfoldNode root, DagfoldNode node) {
  Graph *const graph = host;
  VEC_EACH (each, &graph->nodes) {
    const Node *const user = *each, *glued = user->glue;
    while (glued && glued != root)
      glued = glued->glue;
    if (!glued)
      continue;
    ((Node *)root)->visit = ++graph->visit; // no path leads through it
    bool found = user->chain != node && reaches(user->chain, node, graph->visit);
    for (unsigned i = 0; i < user->operand_count; i++)
      found = found || reaches(user->operands[i].node, node, graph->visit);
    if (found)
      return true;
  }
  return false;
}

static void log_operand(Graph *graph, const DagfoldOperand *operand) {
  Buffer *const out = &graph->log;
  if (operand->kind == DAGFOLD_VALUE || operand->kind == DAGFOLD_LEAF) {
    print_value(out, operand->kind == DAGFOLD_LEAF ? " &" : " ", operand->value);
    return;
  }
  buffer_text(out, operand->kind == DAGFOLD_REGISTER ? " %" : " ");
  if (operand->kind == DAGFOLD_REGISTER)
    buffer_text(out, graph->target->registers[operand->number].name);
  else
    buffer_int(out, operand->number);
  print_type(graph, out, operand->type);
}

static void log_effects(Graph *graph, const DagfoldBuild *build) {
  Buffer *const out = &graph->log;
  for (unsigned i = 0; i < build->fixed_count; i++) {
    buffer_format(out, " %%%s", graph->target->registers[build->fixed[i].number].name);
    print_value(out, "=", build->fixed[i].value);
  }
  buffer_text(out, build->has_chain ? " after" : "");
  for (unsigned i = 0; i < build->chain_count; i++)
    print_node(out, " ", build->chains[i]);
  if (build->glue)
    print_node(out, " glued to ", build->glue);
  buffer_text(out, build->gives_glue ? " gives glue" : "");
  for (unsigned i = 0; i < build->access_count; i++)
    print_node(out, i ? " " : " accesses ", build->accesses[i]);
}

DagfoldNode host_build(void *host, const DagfoldBuild *build) {
  Graph *const graph = host;
  if (++graph->builds == graph->failing_build)
    return NULL;
  Node *const node = ARENA_NEW(&graph->arena, Node);
  node->id = FIRST_INSTRUCTION_ID + graph->builds;
  print_node(&graph->log, "", node);
  for (unsigned i = 0; i < build->type_count; i++)
    print_type(graph, &graph->log, build->types[i]);
  buffer_text(&graph->log, " = ");
  buffer_text(&graph->log, dagfold_instruction(graph->target, build->instruction).name);
  for (unsigned i = 0; i < build->operand_count; i++)
    log_operand(graph, &build->operands[i]);
  const Node *const root = build->root;
  for (unsigned i = build->first_extra; build->is_variadic && i < root->operand_count; i++)
    print_value(&graph->log, " +", root->operands[i]);
  log_effects(graph, build);
  buffer_char(&graph->log, '\n');
  return node;
}

// The node stays out of the graph, which must serve the plain selector too.
DagfoldNode host_add_node(void *host, const DagfoldNewNode *node) {
  Node *const added = ARENA_NEW(&((Graph *)host)->arena, Node);
  added->opcode = node->opcode;
  added->constant = node->constant;
  return added;
}

void host_replace(void *host, DagfoldValue from, DagfoldValue to) {
  Buffer *const log = &((Graph *)host)->log;
  print_value(log, "", from);
  print_value(log, " -> ", to);
  buffer_char(log, '\n');
}
