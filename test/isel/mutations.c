// Turns a graph that a pattern matches into a near miss, or into another that it still matches.
#include "test/isel/trial.h"

static Node *any_node(Trial *trial) {
  return trial->graph.nodes.items[random_below(trial, trial->graph.nodes.count)];
}

// Each of these two prefers such a node, and settles for any.
static Node *any_user(Trial *trial) {
  Node *node = any_node(trial);
  for (int tries = 0; tries < 8 && !node->operand_count; tries++)
    node = any_node(trial);
  return node;
}

static Node *any_effect(Trial *trial) {
  Node *node = any_node(trial);
  for (int tries = 0; tries < 16 && !node->chain && !node->glue; tries++)
    node = any_node(trial);
  return node;
}

static unsigned any_type(Trial *trial) {
  const Node *const other = any_node(trial);
  if (other->type_count && random_below(trial, 2))
    return other->types[0];
  return random_below(trial, trial->graph.target->type_limit);
}

static DagfoldValue *any_operand(Trial *trial, Node *node) {
  return &node->operands[node->operand_count ? random_below(trial, node->operand_count) : 0];
}

static void change_type(Trial *trial) {
  Node *const node = any_node(trial);
  unsigned *const type = &node->types[node->type_count ? random_below(trial, node->type_count) : 0];
  if (node->type_count && *type)
    *type = any_type(trial);
}

static void change_opcode(Trial *trial) {
  const unsigned limit = trial->graph.target->names[DAGFOLD_OPCODES].limit;
  const unsigned opcodes[] = {DF_IMM, DF_TIMM, any_node(trial)->opcode,
                              random_below(trial, limit + 1)};
  Node *const node = any_node(trial);
  node->opcode =
      node->chain || node->gives_glue ? 0 : opcodes[random_below(trial, COUNT_OF(opcodes))];
}

static void change_constant(Trial *trial) {
  Node *node = any_node(trial);
  for (int tries = 0; tries < 8 && (node->opcode < DF_IMM || node->opcode > DF_VT); tries++)
    node = any_node(trial);
  const unsigned bit = random_below(trial, 2) ? 0 : random_below(trial, 64);
  node->constant = (int64_t)((uint64_t)node->constant ^ (uint64_t)1 << bit);
}

static void swap_operands(Trial *trial) {
  Node *const node = any_user(trial);
  if (node->operand_count < 2)
    return;
  DagfoldValue *const pair = node->operands + (node->operand_count > 2 && random_below(trial, 2));
  const DagfoldValue first = pair[0];
  pair[0] = pair[1];
  pair[1] = first;
}

// With a swap, this gives nodes with two constants in either order.
static void make_operand_constant(Trial *trial) {
  Node *const node = any_user(trial);
  if (!node->operand_count)
    return;
  DagfoldValue *const operand = any_operand(trial, node);
  Node *const constant = graph_add(&trial->graph, DF_IMM, 1, 0);
  constant->types[0] = host_type(&trial->graph, *operand);
  constant->constant = (int64_t)random_below(trial, 6) - 2;
  *operand = dagfold_value(constant, 0);
  if (random_below(trial, 2))
    swap_operands(trial);
}

static void change_operand_count(Trial *trial) {
  Node *const node = any_user(trial);
  if (node->operand_count && random_below(trial, 2)) {
    node->operand_count--;
    return;
  }
  DagfoldValue *const operands =
      ARENA_ARRAY(&trial->graph.arena, DagfoldValue, node->operand_count + 2);
  memcpy(operands, node->operands, node->operand_count * sizeof *operands);
  operands[node->operand_count++].node = graph_add(&trial->graph, 0, 1, 0);
  node->operands = operands;
}

static void share_operand(Trial *trial) {
  Node *const node = any_user(trial), *const other = any_node(trial);
  if (node->operand_count && !host_depends(&trial->graph, other, node))
    *any_operand(trial, node) =
        dagfold_value(other, other->type_count > 1 && random_below(trial, 2));
}

// A node with one result has it moved, since no pattern may meet a node with more than it declares.
static void use_second_result(Trial *trial) {
  Node *const user = any_user(trial);
  if (!user->operand_count)
    return;
  DagfoldValue *const operand = any_operand(trial, user);
  Node *const node = operand->node;
  if (node->type_count == 1) {
    const unsigned type = node->types[0];
    node->types = ARENA_ARRAY(&trial->graph.arena, unsigned, node->type_count = 2);
    node->types[1] = type;
  }
  operand->result = 1;
}

static void graft_pattern(Trial *trial) {
  Node *const user = any_user(trial), *const root = trial->root;
  if (!user->operand_count)
    return;
  const Pattern *const patterns = trial->set->patterns.items;
  *any_operand(trial, user) =
      add_witness(trial, patterns[random_below(trial, trial->set->patterns.count)].source);
  trial->root = root;
}

static void add_use(Trial *trial) {
  Node *const node = random_below(trial, 2) ? any_effect(trial) : any_user(trial);
  const unsigned results[] = {0, 0, node->type_count > 1, node->chain ? DAGFOLD_CHAIN : 0,
                              node->gives_glue ? DAGFOLD_GLUE : 0};
  graph_add_user(&trial->graph,
                 dagfold_value(node, results[random_below(trial, COUNT_OF(results))]));
}

static void change_access(Trial *trial) {
  DagfoldMemory *const memory = &any_effect(trial)->memory;
  const unsigned which = random_below(trial, 8);
  memory->type = which == 0 ? any_type(trial) : memory->type;
  memory->extension = which == 1 ? (DagfoldExtension)random_below(trial, 4) : memory->extension;
  memory->is_truncating ^= which == 2;
  memory->is_indexed ^= which == 3;
  memory->ordering = which == 4 ? (DagfoldOrdering)random_below(trial, 7) : memory->ordering;
  memory->address_space = which == 5 ? random_below(trial, 8) : memory->address_space;
  memory->alignment =
      which >= 6 ? (memory->alignment << 2 * random_below(trial, 2)) / 2 : memory->alignment;
}

static void pin_node(Trial *trial) { any_node(trial)->is_pinned = true; }

// The description says which nodes have chains, and a graph must agree with it.
static bool may_have_chain(const Node *node) { return node->chain || !node->opcode; }

// Makes one node wait for an effect: directly, through another effect, or through a token factor.
static void add_dependence(Trial *trial) {
  Graph *const graph = &trial->graph;
  Node *const later = random_below(trial, 2) ? any_effect(trial) : any_node(trial);
  Node *earlier = random_below(trial, 2) || !later->chain ? any_effect(trial) : later->chain;
  if (earlier->glue && random_below(trial, 2))
    earlier = earlier->glue;
  if (!may_have_chain(earlier) || !may_have_chain(later) || host_depends(graph, earlier, later))
    return;
  const unsigned way = random_below(trial, 4);
  Node *link = way == 0 ? graph_add_user(graph, dagfold_value(earlier, DAGFOLD_CHAIN)) : earlier;
  if (way >= 2) {
    link = graph_add(graph, DAGFOLD_TOKEN_FACTOR, 0, 2);
    link->operands[0] = dagfold_value(graph_add(graph, 0, 0, 0), DAGFOLD_CHAIN);
    link->operands[1] = dagfold_value(earlier, DAGFOLD_CHAIN);
    ((Node *)link->operands[0].node)->chain = way == 3 && random_below(trial, 2) ? earlier : NULL;
  }
  later->chain = link;
  Node *const another = any_node(trial);
  if (random_below(trial, 2) && may_have_chain(another) && !host_depends(graph, link, another))
    another->chain = link;
}

static void add_glue(Trial *trial) { any_user(trial)->glue = graph_add(&trial->graph, 0, 0, 0); }

static void order_effects(Trial *trial) {
  Node *const later = any_effect(trial), *const earlier = any_effect(trial);
  if (later->chain && earlier->chain && !host_depends(&trial->graph, earlier, later))
    later->chain = earlier;
}

// Glues a user after the root, and has it wait for an effect by way of another node.
static void add_glued_user(Trial *trial) {
  Node *const effect = any_effect(trial);
  if (!trial->root->gives_glue || !effect->chain)
    return;
  Node *const follower = graph_add_user(&trial->graph, dagfold_value(effect, DAGFOLD_CHAIN));
  Node *const user = graph_add_user(&trial->graph, dagfold_value(trial->root, DAGFOLD_GLUE));
  user->chain = random_below(trial, 2) ? follower : NULL;
}

// As the second half of a wide addition may use the first.
static void use_glued_node(Trial *trial) {
  Node *const user = any_effect(trial);
  if (!user->glue || user->glue->type_count || !user->operand_count)
    return;
  DagfoldValue *const operand = any_operand(trial, user);
  user->glue->types = ARENA_ARRAY(&trial->graph.arena, unsigned, user->glue->type_count = 1);
  user->glue->types[0] = host_type(&trial->graph, *operand);
  *operand = dagfold_value(user->glue, 0);
}

void mutate(Trial *trial) {
  static void (*const mutations[])(Trial *) = {
      change_type,   change_opcode,     change_constant, swap_operands, make_operand_constant,
      share_operand, use_second_result, graft_pattern,   add_use,       change_operand_count,
      change_access, add_dependence,    add_dependence,  pin_node,      add_glue,
      order_effects, add_glued_user,    use_glued_node};
  mutations[random_below(trial, COUNT_OF(mutations))](trial);
}
