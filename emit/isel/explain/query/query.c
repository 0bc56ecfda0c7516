// Turns a parsed expression, or a part of a pattern, into the graph that it describes.
#include "emit/isel/explain/query/query.h"

#include "emit/isel/compile/constraints.h"

QueryNode *query_add_node(Query *query, const char *text, uint32_t operand_count) {
  QueryNode *const node =
      arena_zeroed(query->arena, sizeof *node + operand_count * sizeof(QueryNode *));
  node->text = text;
  node->operand_count = operand_count;
  return node;
}

TypeId query_type(const Query *query, const Tree *tree, unsigned result) {
  const TypeId type = tree && result < tree->type_count ? tree->types[result] : NO_TYPE;
  return type == query->matcher->set->target->pointer_type ? query->pointer_type : type;
}

TypeId node_type(const Query *query, const QueryNode *node, unsigned result) {
  if (node->is_absent && !node->type_count)
    return node->taken_type;
  const TypeId type = result < node->type_count ? node->types[result] : NO_TYPE;
  return type == query->matcher->set->target->pointer_type ? query->pointer_type : type;
}

const NodeDef *query_node_def(Query *query, uint32_t opcode) {
  const Target *const target = query->matcher->set->target;
  if (!query->node_defs.count)
    for (uint32_t i = target->nodes.count; i > 0; i--)
      int_map_put(&query->node_defs,
                  def_number(&query->matcher->numbering, DAGFOLD_OPCODES,
                             target->nodes.items[i - 1].record),
                  i);
  const uint32_t place = int_map_get(&query->node_defs, opcode);
  return place ? &target->nodes.items[place - 1] : NULL;
}

bool has_root(Query *query, const Pattern *pattern, const QueryNode *node) {
  query->roots.count = 0;
  pattern_roots(query->matcher, pattern, &query->roots);
  VEC_EACH (root, &query->roots)
    if (*root == node->opcode)
      return !tree_intrinsic(pattern->source) ||
             tree_intrinsic(pattern->source)->record == node->intrinsic;
  return false;
}

bool may_start_at(const Query *query, const Pattern *rule, const QueryNode *node) {
  const Term *const root = rule->source->term;
  return root->kind != TERM_NODE ||
         opcode_number(&query->matcher->numbering, root->node) == node->opcode;
}

// The first member of one of the sets of an Accesses, from `least` on if it has any there.
static unsigned first_member(unsigned set, unsigned least) {
  return !set ? 0 : (unsigned)__builtin_ctz(set >> least ? set >> least << least : set);
}

static bool allows_space(const Annotations *annotations, uint32_t space) {
  VEC_EACH (call, &annotations->calls) {
    bool is_listed = !call->predicate->address_spaces.count;
    VEC_EACH (listed, &call->predicate->address_spaces)
      is_listed |= *listed == space;
    if (!is_listed)
      return false;
  }
  return true;
}

static uint32_t first_space(const Annotations *annotations) {
  VEC_EACH (call, &annotations->calls)
    VEC_EACH (space, &call->predicate->address_spaces)
      if (allows_space(annotations, *space))
        return *space;
  return 0;
}

// The type with as many lanes as `whole`, each of type `element`; or else `element`.
static TypeId with_element(const Target *target, TypeId whole, TypeId element) {
  const ValueType *const model = &target->types.items[whole];
  VEC_EACH (type, &target->types)
    if (type->element == element && type->lanes == model->lanes &&
        type->is_vector == model->is_vector && type->is_scalable == model->is_scalable)
      return (TypeId)(type - target->types.items);
  return element;
}

static TypeId memory_type(const Query *query, const Tree *tree) {
  TypeId type =
      query_type(query, tree->type_count || !tree->child_count ? tree : tree->children[0], 0);
  VEC_EACH (call, &tree->annotations->calls)
    if (call->predicate->memory_type)
      return call->predicate->memory_type;
    else if (call->predicate->scalar_memory_type)
      type = with_element(query->matcher->set->target, type, call->predicate->scalar_memory_type);
  return type;
}

static uint32_t least_alignment(const Tree *tree) {
  uint32_t least = 1;
  VEC_EACH (call, &tree->annotations->calls)
    if (call->predicate->min_alignment > least)
      least = call->predicate->min_alignment;
  return least;
}

// Unless its fragments say otherwise, an access is as wide as its value. Its alignment is open, so
// the engine is told the best, and query_assume_alignments notes what a match has made of that.
static void describe_access(const Query *query, QueryNode *node) {
  const Annotations *const annotations = node->tree->annotations;
  const uint32_t facts = annotations_facts(annotations);
  const Accesses allowed = allowed_accesses(facts);
  DagfoldMemory *const memory = &node->memory;
  memory->type = memory_type(query, node->tree);
  memory->alignment = UINT32_MAX;
  memory->address_space = first_space(annotations);
  memory->extension = (DagfoldExtension)first_member(allowed.extensions, 0);
  memory->ordering =
      (DagfoldOrdering)first_member(allowed.orderings, facts & FACT_ATOMIC ? DAGFOLD_MONOTONIC : 0);
  memory->is_truncating = first_member(allowed.truncations, 0);
  node->uses = facts & FACT_NO_USE ? 0 : 1;
}

static void find_named_constant(const Query *query, QueryNode *node) {
  VEC_EACH (constant, &query->constants)
    if (constant->name == node->tree->name && !query->pattern) {
      node->constant = constant->value;
      node->is_known = true;
      node->text = constant->text;
    }
}

static void identify(Query *query, QueryNode *node) {
  Numbering *const numbering = &query->matcher->numbering;
  const Term *const term = node->tree->term;
  node->constant = SOME_CONSTANT;
  if (term->kind == TERM_NODE) {
    node->opcode = opcode_number(numbering, term->node);
    node->intrinsic = tree_intrinsic(node->tree) ? tree_intrinsic(node->tree)->record : NULL;
    find_named_constant(query, node);
  } else if (term->kind == TERM_LITERAL) {
    node->opcode = DF_IMM;
    node->constant = term->literal;
  } else if (term->kind == TERM_INTRINSIC) {
    node->opcode = DF_TIMM;
    node->constant = callee_number(numbering, term->intrinsic);
  } else if (term->kind == TERM_CONDITION) {
    node->opcode = DF_COND;
    node->constant = def_number(numbering, DAGFOLD_CONDITIONS, term->record);
  } else if (term->kind == TERM_VALUE_TYPE && !node->tree->name) {
    node->opcode = DF_VT;
    node->constant = term->value_type;
  } else if (term->kind == TERM_ALL_ONES || term->kind == TERM_ALL_ZEROS) {
    node->opcode = DF_SPLAT_VECTOR;
    node->operands[0] = query_add_node(query, term->kind == TERM_ALL_ONES ? "-1" : "0", 0);
    node->operands[0]->opcode = DF_IMM;
    node->operands[0]->constant = term->kind == TERM_ALL_ONES ? -1 : 0;
    node->operands[0]->is_known = true;
  }
  node->is_known |= term->kind != TERM_NODE && node->opcode && !node->operand_count;
}

// The outermost fragment says the most about a node.
static const char *head_text(const Query *query, const Tree *tree) {
  const Intrinsic *const intrinsic = tree_intrinsic(tree);
  if (tree->name && !tree->child_count) // a prime tells a pattern's names from the expression's
    return arena_format(query->arena, query->pattern ? "$%s'" : "$%s",
                        symbol_text(query->matcher->set->target->symbols, tree->name));
  if (tree->annotations->calls.count && (tree_properties(tree) & NODE_MEMORY_OPERAND) && !intrinsic)
    return VEC_LAST(&tree->annotations->calls).predicate->name;
  return intrinsic ? intrinsic->name : tree->term->name ? tree->term->name : "?";
}

static const char *node_text(const Query *query, const QueryNode *node) {
  if (node->is_known && node->opcode <= DF_TIMM && node->tree->term->kind != TERM_INTRINSIC)
    return arena_format(query->arena, "%lld", (long long)node->constant);
  if (node->text)
    return node->text;
  const char *const head = head_text(query, node->tree);
  if (!node->tree->child_count || !node->operand_count)
    return head;
  Buffer text = {0};
  const uint32_t first = tree_intrinsic(node->tree) != NULL;
  for (uint32_t i = first; i < node->operand_count; i++)
    buffer_format(&text, "%s %s", i == first ? "" : ",", node->operands[i]->text);
  const char *const whole = arena_format(query->arena, "(%s%s)", head, buffer_string(&text));
  buffer_free(&text);
  return whole;
}

QueryNode *query_operand_for(const Query *query, const Tree *tree, const QueryNode *node,
                             uint32_t child) {
  const unsigned left = swappable_operand(query->matcher, tree);
  // NOLINTBEGIN(clang-analyzer-core.NullDereference): an operand is never null
  const bool is_swapped = left != NO_SWAP && node->operands[left]->opcode == DF_IMM &&
                          node->operands[left + 1]->opcode != DF_IMM;
  // NOLINTEND(clang-analyzer-core.NullDereference)
  return node->operands[is_swapped && child - left < 2 ? 2 * left + 1 - child : child];
}

uint32_t query_matched_children(const Tree *tree, const QueryNode *node) {
  const bool fits = tree->term->kind == TERM_NODE && tree->child_count <= node->operand_count;
  return fits ? tree->child_count : 0;
}

DfMismatch query_accidental_match(const Query *query, const Tree *tree, QueryNode *node) {
  if (tree->term->kind == TERM_LITERAL && node->opcode && !node->is_known)
    return (DfMismatch){DF_MISMATCH_CONSTANT, node, tree->term->literal};
  DfMismatch mismatch = {0};
  for (uint32_t i = 0; !mismatch.node && i < query_matched_children(tree, node); i++)
    mismatch =
        query_accidental_match(query, tree->children[i], query_operand_for(query, tree, node, i));
  return mismatch;
}

void query_assume_alignments(Query *query, const Tree *tree, const QueryNode *node) {
  if (node->tree && least_alignment(tree) > least_alignment(node->tree))
    VEC_PUSH(&query->assumptions,
             (Assumption){.node = node,
                          .value = arena_format(query->arena, "aligned to %u bytes",
                                                least_alignment(tree))});
  for (uint32_t i = 0; i < query_matched_children(tree, node); i++)
    query_assume_alignments(query, tree->children[i], query_operand_for(query, tree, node, i));
}

// The node of the expression that the pattern calls by the name of `named`, or null.
static QueryNode *find_bound(const Query *query, const Tree *tree, QueryNode *node,
                             const Tree *named) {
  if (tree->name == named->name)
    return node;
  QueryNode *found = NULL;
  for (uint32_t i = 0; !found && i < query_matched_children(tree, node); i++)
    found = find_bound(query, tree->children[i], query_operand_for(query, tree, node, i), named);
  return found;
}

QueryNode *query_find_named(Query *query, const Tree *tree) {
  if (!tree->name)
    return NULL;
  for (uint32_t i = query->first_assumed; i < query->nodes.count; i++)
    if (query->nodes.items[i]->tree->name == tree->name) {
      query->nodes.items[i]->uses++;
      return query->nodes.items[i];
    }
  return query->pattern ? find_bound(query, query->pattern->source, query->root, tree) : NULL;
}

void query_describe(Query *query, QueryNode *node, const Tree *tree) {
  node->tree = tree;
  node->types = tree->types;
  node->type_count = tree->type_count;
  describe_access(query, node);
  VEC_PUSH(&query->nodes, node);
  node->place = query->nodes.count;
}

// A graph holds the literal for an intrinsic's ImmArg as a timm.
static bool is_immediate_argument(const Tree *call, uint32_t child) {
  const Intrinsic *const intrinsic = tree_intrinsic(call);
  return intrinsic && child - 1 < 64 && intrinsic->immediate_arguments >> (child - 1) & 1 &&
         call->children[child]->term->kind == TERM_LITERAL;
}

// A graph has one node for equal constants, which matters to code that counts uses.
static QueryNode *find_literal(Query *query, const Tree *tree, uint32_t opcode) {
  if (tree->term->kind == TERM_LITERAL && !query->pattern)
    VEC_EACH (node, &query->nodes)
      if ((*node)->tree == tree && (*node)->opcode == opcode) {
        (*node)->uses++;
        return *node;
      }
  return NULL;
}

// `constant` is the opcode that the tree has if it is a literal.
static QueryNode *add_tree(Query *query, const Tree *tree, uint32_t constant) {
  QueryNode *const known =
      tree->name ? query_find_named(query, tree) : find_literal(query, tree, constant);
  if (known)
    return known;
  const bool is_splat = tree->term->kind == TERM_ALL_ONES || tree->term->kind == TERM_ALL_ZEROS;
  QueryNode *const node = query_add_node(query, NULL, is_splat ? 1 : tree->child_count);
  for (uint32_t i = 0; i < tree->child_count; i++)
    node->operands[i] =
        add_tree(query, tree->children[i], is_immediate_argument(tree, i) ? DF_TIMM : DF_IMM);
  query_describe(query, node, tree);
  identify(query, node);
  node->opcode = tree->term->kind == TERM_LITERAL ? constant : node->opcode;
  node->text = node_text(query, node);
  return node;
}

QueryNode *query_add_tree(Query *query, const Tree *tree) { return add_tree(query, tree, DF_IMM); }

// The type of the address of a load or a store, if the expression has one that says.
static TypeId find_pointer_type(const Target *target, const Tree *tree) {
  const char *const name = tree->term->kind == TERM_NODE ? tree->term->name : "";
  if (tree->child_count && (strcmp(name, "ld") == 0 || strcmp(name, "st") == 0)) {
    const Tree *const address = tree->children[tree->child_count - 1];
    if (address->type_count && address->types[0] != target->pointer_type)
      return address->types[0];
  }
  TypeId found = NO_TYPE;
  for (uint32_t i = 0; !found && i < tree->child_count; i++)
    found = find_pointer_type(target, tree->children[i]);
  return found;
}

Query query_start(Matcher *matcher, const FeatureSettings *settings) {
  return (Query){.matcher = matcher,
                 .settings = settings,
                 .arena = &matcher->session->arena,
                 .pointer_type = usual_pointer_type(matcher->set->target)};
}

QueryNode *query_add_expression(Query *query, const Tree *source) {
  const TypeId given = find_pointer_type(query->matcher->set->target, source);
  query->pointer_type = given ? given : query->pointer_type;
  return query_add_tree(query, source);
}

void query_free(Query *query) {
  VEC_FREE(&query->nodes);
  VEC_FREE(&query->assumptions);
  VEC_FREE(&query->served);
  VEC_FREE(&query->constants);
  VEC_FREE(&query->roots);
  VEC_FREE(&query->subgoals);
  VEC_FREE(&query->rows);
  int_map_free(&query->row_of);
  VEC_FREE(&query->typed);
  formula_pool_free(&query->formulas);
  int_map_free(&query->node_defs);
  VEC_FREE(&query->inputs);
  VEC_FREE(&query->made);
  free(query->engine);
}
