// Builds a graph that a source pattern matches.
#include "test/isel/trial.h"

typedef struct Named {
  Symbol name;
  DagfoldValue value;
} Named;

typedef struct Witness {
  Trial *trial;
  VEC(Named) names;
  VEC(const Tree *) trees; // every part of the pattern
  Node *last_effect;
  bool has_glue;
  unsigned depth; // of rules
} Witness;

static DagfoldValue add_tree(Witness *witness, const Tree *tree);

static Node *add_node(Witness *witness, const Tree *tree, unsigned opcode, unsigned operands) {
  Node *const node = graph_add(&witness->trial->graph, opcode, tree->type_count, operands);
  for (unsigned i = 0; i < tree->type_count; i++)
    node->types[i] = type_of(witness->trial, tree->types[i]);
  return node;
}

// The bits above the type's width are noise, which a selector must ignore.
static Node *add_constant(Trial *trial, unsigned opcode, unsigned type, int64_t number) {
  Node *const node = graph_add(&trial->graph, opcode, 1, 0);
  const uint32_t bits = trial->set->target->types.items[type].bits;
  const uint64_t noise = bits && bits < 64 ? (uint64_t)random_below(trial, 2) << bits : 0;
  node->types[0] = type;
  node->constant = (int64_t)((uint64_t)number ^ noise);
  return node;
}

static Node *add_holder(Witness *witness, const Tree *tree, unsigned opcode, unsigned number) {
  Node *const node = add_node(witness, tree, opcode, 0);
  node->constant = number;
  return node;
}

static Node *add_splat(Witness *witness, const Tree *tree, int64_t number, bool is_root) {
  Trial *const trial = witness->trial;
  const unsigned count = 1 + random_below(trial, 3);
  Node *const node = add_node(witness, tree, count > 1 ? DF_BUILD_VECTOR : DF_SPLAT_VECTOR, count);
  const unsigned element = trial->set->target->types.items[node->types[0]].element;
  for (unsigned i = 0; i < count; i++)
    node->operands[i].node = add_constant(trial, i == 2 ? DF_UNDEF : DF_IMM, element, number);
  if (is_root || random_below(trial, 2))
    return node;
  Node *const cast = add_node(witness, tree, DF_BITCONVERT, 1);
  cast->operands[0].node = node;
  return cast;
}

// A node follows only an effect under it. Mutations put others in order.
static void add_effects(Witness *witness, Node *node, uint32_t properties) {
  Graph *const graph = &witness->trial->graph;
  node->gives_glue = properties & NODE_OUT_GLUE;
  if (properties & NODE_HAS_CHAIN) {
    const bool follows = witness->last_effect && witness->last_effect->id > node->id &&
                         random_below(witness->trial, 4);
    node->chain = follows ? witness->last_effect : graph_add(graph, 0, 0, 0);
    witness->last_effect = node;
  }
  if ((properties & (NODE_IN_GLUE | NODE_OPTIONAL_IN_GLUE)) && !witness->has_glue) {
    node->glue = graph_add(graph, 0, 0, 0);
    witness->has_glue = true;
  }
}

static Node *add_operation(Witness *witness, const Tree *tree, bool is_root) {
  Trial *const trial = witness->trial;
  const uint32_t properties = tree_properties(tree);
  const unsigned extras = is_root && (properties & NODE_VARIADIC) ? random_below(trial, 3) : 0;
  Node *const node =
      add_node(witness, tree, opcode_of(trial, tree->term->node), tree->child_count + extras);
  node->constant =
      random_below(trial, 2) ? (int64_t)random_below(trial, 600) - 300 : random_below(trial, 9);
  for (unsigned i = 0; i < node->operand_count; i++)
    node->operands[i] = i < tree->child_count ? add_tree(witness, tree->children[i])
                                              : dagfold_value(graph_add(&trial->graph, 0, 1, 0), 0);
  add_effects(witness, node, properties);
  return node;
}

static Node *add_complex(Witness *witness, const Tree *tree, bool is_root) {
  Trial *const trial = witness->trial;
  const ComplexPattern *const complex = tree->term->complex;
  unsigned opcode = 0;
  if (is_root && complex->roots.count)
    opcode = opcode_of(trial, complex->roots.items[random_below(trial, complex->roots.count)]);
  Node *const node = add_node(witness, tree, opcode, 0);
  add_effects(witness, node, complex->properties);
  return node;
}

static void plant(Witness *witness, const Tree *tree, Node *node) {
  Planted *const planted = arena_alloc(
      &witness->trial->graph.arena, sizeof *planted + tree->child_count * sizeof(DagfoldOperand));
  planted->function = tree->term->complex->function;
  planted->count = tree->child_count;
  node->planted = planted;
  for (unsigned i = 0; i < tree->child_count; i++) {
    const DagfoldValue value = add_tree(witness, tree->children[i]);
    const Node *const child = value.node;
    planted->results[i] = dagfold_use(value);
    if (child->opcode == DF_IMM && !tree->children[i]->name + random_below(witness->trial, 2)) {
      planted->results[i].kind = DAGFOLD_IMMEDIATE;
      planted->results[i].type = child->types[0];
      planted->results[i].number = child->constant;
    }
  }
}

static void give_facts(DagfoldMemory *memory, uint32_t facts) {
  if (facts & FACT_ANY_EXTENDING)
    memory->extension = DAGFOLD_ANY_EXTENSION;
  if (facts & FACT_SIGN_EXTENDING)
    memory->extension = DAGFOLD_SIGN_EXTENSION;
  if (facts & FACT_ZERO_EXTENDING)
    memory->extension = DAGFOLD_ZERO_EXTENSION;
  memory->is_truncating |= (facts & FACT_TRUNCATING) != 0;
  if (facts & FACT_MONOTONIC)
    memory->ordering = DAGFOLD_MONOTONIC;
  if (facts & (FACT_ACQUIRE | FACT_ACQUIRE_OR_STRONGER))
    memory->ordering = DAGFOLD_ACQUIRE;
  if (facts & (FACT_RELEASE | FACT_RELEASE_OR_STRONGER))
    memory->ordering = DAGFOLD_RELEASE;
  if (facts & FACT_ACQUIRE_RELEASE)
    memory->ordering = DAGFOLD_ACQUIRE_RELEASE;
  if (facts & FACT_SEQUENTIALLY_CONSISTENT)
    memory->ordering = DAGFOLD_SEQUENTIALLY_CONSISTENT;
}

static void satisfy(Trial *trial, Node *node, const NodePredicate *predicate) {
  DagfoldMemory *const memory = &node->memory;
  give_facts(memory, predicate->facts);
  if (predicate->memory_type || predicate->scalar_memory_type)
    memory->type = type_of(trial, predicate->memory_type ? predicate->memory_type
                                                         : predicate->scalar_memory_type);
  if (predicate->min_alignment > memory->alignment)
    memory->alignment = predicate->min_alignment;
  if (predicate->address_spaces.count)
    memory->address_space =
        predicate->address_spaces.items[random_below(trial, predicate->address_spaces.count)];
  if (node == trial->root && (predicate->facts & FACT_ONE_USE) &&
      !host_use_count(&trial->graph, dagfold_value(node, 0)))
    graph_add_user(&trial->graph, dagfold_value(node, 0));
}

static void list_trees(Witness *witness, const Tree *tree) {
  VEC_PUSH(&witness->trees, tree);
  for (unsigned i = 0; i < tree->child_count; i++)
    list_trees(witness, tree->children[i]);
}

// Any of its rules will do, though a root needs a node, and a deep one should end.
static const Pattern *any_rule(Witness *witness, const Nonterminal *goal, bool is_root) {
  enum { TRIES = 8, DEEPEST = 2 };
  const Patterns *const patterns = &witness->trial->set->patterns;
  for (unsigned tries = 0;;) {
    const Pattern *const rule = &patterns->items[random_below(witness->trial, patterns->count)];
    const bool suits = !(is_root && rule->source->is_leaf) &&
                       !(witness->depth >= DEEPEST && has_nonterminal(rule->source));
    if (pattern_goal(rule) == goal && (suits || ++tries == TRIES))
      return rule;
  }
}

// A rule has names of its own.
static Node *add_derivation(Witness *witness, const Tree *tree, bool is_root) {
  const Tree *const source = any_rule(witness, term_nonterminal(tree->term), is_root)->source;
  Witness inner = {.trial = witness->trial, .depth = witness->depth + 1};
  if (!is_root)
    VEC_PUSH(&inner.names, (Named){0});
  list_trees(&inner, source);
  Node *const node = add_tree(&inner, source).node;
  witness->last_effect = inner.last_effect ? inner.last_effect : witness->last_effect;
  VEC_FREE(&inner.names);
  VEC_FREE(&inner.trees);
  return node;
}

static Node *add_fresh(Witness *witness, const Tree *tree, bool is_root) {
  Trial *const trial = witness->trial;
  const Term *const term = tree->term;
  switch (term->kind) {
  case TERM_NODE:
    return add_operation(witness, tree, is_root);
  case TERM_COMPLEX:
    return (term_nonterminal(term) ? add_derivation : add_complex)(witness, tree, is_root);
  case TERM_LITERAL:
    return add_constant(trial, is_root || random_below(trial, 8) ? DF_IMM : DF_TIMM,
                        type_of(trial, tree->types[0]), term->literal);
  case TERM_INTRINSIC:
    return add_holder(witness, tree, DF_TIMM, number_of(trial, DAGFOLD_INTRINSICS, term->record));
  case TERM_CONDITION:
    return add_holder(witness, tree, DF_COND, number_of(trial, DAGFOLD_CONDITIONS, term->record));
  case TERM_VALUE_TYPE:
    return add_holder(witness, tree, tree->name ? 0 : DF_VT, term->value_type);
  case TERM_ALL_ONES:
  case TERM_ALL_ZEROS:
    return add_splat(witness, tree, term->kind == TERM_ALL_ONES ? -1 : 0, is_root);
  default:
    return add_node(witness, tree, 0, 0);
  }
}

// Of the places where a name stands, one that says what the node is.
static const Tree *fullest_tree(const Witness *witness, const Tree *tree) {
  VEC_EACH (other, &witness->trees)
    if (tree->name && (*other)->name == tree->name && (*other)->term->kind == TERM_NODE)
      return *other;
  return tree;
}

static DagfoldValue add_tree(Witness *witness, const Tree *tree) {
  const bool is_root = !witness->names.count;
  Node *node = NULL;
  VEC_EACH (named, &witness->names)
    if (tree->name && named->name == tree->name)
      node = named->value.node;
  if (!node) {
    const uint32_t place = witness->names.count;
    VEC_PUSH(&witness->names, (Named){0});
    node = add_fresh(witness, fullest_tree(witness, tree), is_root);
    witness->names.items[place] = (Named){tree->name, dagfold_value(node, 0)};
  }
  if (is_root)
    witness->trial->root = node;
  if (tree->term->kind == TERM_COMPLEX && tree->child_count && !term_nonterminal(tree->term))
    plant(witness, tree, node);
  VEC_EACH (call, &tree->annotations->calls)
    satisfy(witness->trial, node, call->predicate);
  return dagfold_value(node, 0);
}

DagfoldValue add_witness(Trial *trial, const Tree *source) {
  Witness witness = {.trial = trial};
  list_trees(&witness, source);
  const DagfoldValue value = add_tree(&witness, source);
  VEC_FREE(&witness.names);
  VEC_FREE(&witness.trees);
  return value;
}
