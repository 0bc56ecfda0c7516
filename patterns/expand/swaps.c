// An expansion only applies where no pattern does, so `5 == x` would stop at the pattern for two
// registers. One that just reorders operands is therefore also applied backwards, to the patterns.
#include "patterns/expand/constants.h"
#include "patterns/expand/expand.h"

// Of one pattern; any further ones stay as they are.
enum { MOST_SWAPPED_NODES = 4 };

typedef struct Swapper {
  const Target *target;
  TreePool *pool;
  VEC(const TypedPattern *) swaps;
  IntMap opcodes; // of their nodes
  ModeMask modes; // of the pattern in hand
  uint32_t swapped_count;
} Swapper;

static bool is_condition(const Tree *tree) {
  return tree->term->kind == TERM_CONDITION && !tree->name;
}

// Where the node has an operand of this name, or its count of operands.
static uint32_t position_of(const Tree *node, Symbol name) {
  uint32_t position = 0;
  while (position < node->child_count && node->children[position]->name != name)
    position++;
  return position;
}

static bool is_any_operand(const Target *target, const Tree *tree) {
  return tree->name && !tree->annotations->index &&
         (tree->is_leaf ? tree->term->kind != TERM_CONDITION
                        : is_operation(target, tree, CONSTANT_OPCODE));
}

bool is_swap(const Target *target, const TypedPattern *instance) {
  const Tree *const source = instance->pattern.source, *const nodes = instance->pattern.result;
  if (source->term != nodes->term || source->child_count != nodes->child_count ||
      source->annotations->index || init_items(target->records, instance->predicates).count)
    return false;
  bool is_reordered = false;
  for (uint32_t i = 0; i < source->child_count; i++) {
    const Tree *const operand = source->children[i];
    if (is_condition(operand) && is_condition(nodes->children[i]))
      continue;
    if (!is_any_operand(target, operand) || position_of(source, operand->name) != i ||
        position_of(nodes, operand->name) == nodes->child_count)
      return false;
    is_reordered |= position_of(nodes, operand->name) != i;
  }
  return is_reordered;
}

// Types aside, whether the swap makes each node that the tree matches.
static bool has_form(const Swapper *swapper, const Pattern *swap, const Tree *tree) {
  if (tree->term->node->opcode != swap->result->term->node->opcode ||
      tree->child_count != swap->result->child_count || tree->type_count != 1)
    return false;
  for (uint32_t i = 0; i < tree->child_count; i++) {
    const Tree *const made = swap->result->children[i], *const wanted = tree->children[i];
    const bool fits = is_condition(made)
                          ? is_condition(wanted) && wanted->term == made->term
                          : tree_named(swap->source, made->name)->is_leaf ||
                                wanted->term->kind == TERM_LITERAL ||
                                is_operation(swapper->target, wanted, CONSTANT_OPCODE);
    if (!fits)
      return false;
  }
  return true;
}

static bool has_types(Swapper *swapper, const TypedPattern *swap, const Tree *tree, unsigned mode) {
  if (!(swap->modes.typed >> mode & 1))
    return false;
  const Tree *const made = tree_in_mode(swapper->pool, swap->pattern.result, mode);
  const Tree *const wanted = tree_in_mode(swapper->pool, tree, mode);
  bool agrees = made->types[0] == wanted->types[0];
  for (uint32_t i = 0; agrees && i < made->child_count; i++)
    agrees = made->children[i]->types[0] == wanted->children[i]->types[0];
  return agrees;
}

// An instance of the first definition that has one for the tree in each of its modes, or null.
static const Pattern *find_swap(Swapper *swapper, const Tree *tree) {
  const Record *record = NULL;
  ModeMask served = 0;
  VEC_EACH (swap, &swapper->swaps) {
    const Pattern *const pattern = &(*swap)->pattern;
    if (!has_form(swapper, pattern, tree))
      continue;
    served = pattern->record == record ? served : 0;
    record = pattern->record;
    EACH_MODE (mode, swapper->modes)
      served |= (ModeMask)has_types(swapper, *swap, tree, mode) << mode;
    if (served == swapper->modes)
      return pattern;
  }
  return NULL;
}

static bool has_code(const Tree *tree) {
  VEC_EACH (call, &tree->annotations->calls)
    if (call->predicate->code)
      return true;
  return false;
}

// Swaps the nodes that have their bits in `choice`. Code that tests or transforms a node may look
// at what lies under it, so that stays as it is.
static const Tree *swapped(Swapper *swapper, const Tree *tree, unsigned choice) {
  if (tree->term->kind != TERM_NODE || !tree->child_count || tree->name || has_code(tree))
    return tree;
  const bool is_asked = int_map_get(&swapper->opcodes, tree->term->node->opcode) &&
                        swapper->swapped_count < MOST_SWAPPED_NODES;
  const Pattern *swap = is_asked ? find_swap(swapper, tree) : NULL;
  if (swap && !(choice >> swapper->swapped_count++ & 1))
    swap = NULL;
  for (uint32_t i = 0; i < tree->child_count; i++) {
    const Tree *const operand = swap ? swap->source->children[i] : NULL;
    const uint32_t position = swap && operand->name ? position_of(swap->result, operand->name) : i;
    VEC_PUSH(&swapper->pool->stack,
             swap && !operand->name ? operand : swapped(swapper, tree->children[position], choice));
  }
  return tree_like(swapper->pool, tree);
}

static bool mentions_opcode(const Swapper *swapper, const Tree *tree) {
  bool found =
      tree->term->kind == TERM_NODE && int_map_get(&swapper->opcodes, tree->term->node->opcode);
  for (uint32_t i = 0; !found && i < tree->child_count; i++)
    found = mentions_opcode(swapper, tree->children[i]);
  return found;
}

static void list_swapped(void *context, const TypedPattern *typed, Trees *sources) {
  Swapper *const swapper = context;
  if (!mentions_opcode(swapper, typed->pattern.source))
    return;
  swapper->modes = live_modes(typed);
  for (unsigned choice = 0; !choice || !(choice >> swapper->swapped_count); choice++) {
    swapper->swapped_count = 0;
    const Tree *const source = swapped(swapper, typed->pattern.source, choice);
    if (choice)
      VEC_PUSH(sources, source);
  }
}

void add_swapped_variants(PatternSet *set, TypedPatterns *patterns, const TypedPatterns *instances,
                          TreePool *trees) {
  Swapper swapper = {set->target, trees};
  VEC_EACH (instance, instances)
    if (is_swap(set->target, instance) &&
        !(tree_properties(instance->pattern.source) & NODE_COMMUTATIVE)) {
      VEC_PUSH(&swapper.swaps, instance);
      int_map_put(&swapper.opcodes, instance->pattern.source->term->node->opcode, true);
    }
  if (swapper.swaps.count)
    add_listed_variants(patterns, trees, set->cover, list_swapped, &swapper);
  VEC_FREE(&swapper.swaps);
  int_map_free(&swapper.opcodes);
}
