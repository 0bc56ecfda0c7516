// Adds the other ways to write each source: the first two operands of a commutative node swapped,
// and three operands of an associative one regrouped. A variant is left out if a pattern with the
// same Predicates already matches the same, unless it might be the cheaper of the two.
#include "patterns/infer/stages.h"
#include "support/containers/hash.h"

typedef struct Varier {
  TypedPatterns *patterns;
  TreePool *pool;
  Reporter *reporter;
  const Annotations *no_annotations;
  CoverKind cover;
  uint32_t original_count; // of the patterns, the rest being variants
  uint32_t next_pattern;   // the first of the current definition
  HashIndex pattern_index; // by shape and Predicates
  Names names;             // of the source being varied
} Varier;

static bool is_constant(const Tree *tree) {
  const Term *const term = tree->term;
  return term->role == ROLE_IMMEDIATE || term->kind == TERM_LITERAL ||
         term->kind == TERM_ALL_ONES || term->kind == TERM_ALL_ZEROS;
}

// The position of the first of the two operands that commute; or none, past the end.
static uint32_t first_commuting(const Tree *tree) {
  const uint32_t first = tree_intrinsic(tree) != NULL;
  const bool commutes = tree->term->kind == TERM_NODE && tree_properties(tree) & NODE_COMMUTATIVE;
  return commutes && first + 2 <= tree->child_count ? first : tree->child_count;
}

// LLVM's graphs have the constants of a commutative node last.
static bool has_constant_first(const Tree *model, const Tree *const *children) {
  for (uint32_t i = first_commuting(model); i + 1 < model->child_count; i++)
    if (is_constant(children[i]) && !is_constant(children[model->child_count - 1]))
      return true;
  return false;
}

bool has_misplaced_constant(const Tree *tree) {
  for (uint32_t i = 0; tree->can_commute && i < tree->child_count; i++)
    if (has_misplaced_constant(tree->children[i]))
      return true;
  return tree->can_commute && has_constant_first(tree, tree->children);
}

// Returns the size of the tree.
static uint64_t count_leaf_names(Varier *varier, const Tree *tree) {
  uint64_t size = 1;
  if (tree->is_leaf && tree->name)
    name_use(&varier->names, tree->name)->count[SOURCE]++;
  for (uint32_t i = 0; i < tree->child_count; i++)
    size += count_leaf_names(varier, tree->children[i]);
  return size;
}

// Names do not matter, except those that the variant's source repeats.
static bool matches_the_same(Varier *varier, const Tree *variant, const Tree *other) {
  if (variant == other)
    return true;
  if (variant->shape != other->shape || variant->term != other->term ||
      variant->types != other->types || variant->annotations->bare != other->annotations->bare ||
      variant->child_count != other->child_count || variant->is_leaf != other->is_leaf)
    return false;
  if (variant->is_leaf)
    return variant->name == other->name || !variant->name ||
           name_use(&varier->names, variant->name)->count[SOURCE] < 2;
  for (uint32_t i = 0; i < variant->child_count; i++)
    if (!matches_the_same(varier, variant->children[i], other->children[i]))
      return false;
  return true;
}

_Noreturn static void fail_too_many(Varier *varier) {
  fail_at(varier->reporter, (Place){0}, "this pattern has more than %d variants", MAX_VARIANTS);
}

// Pushes the tree unless the stack has one like it from `start` on.
static void push_distinct(Varier *varier, const Tree *tree, uint32_t start) {
  Trees *const stack = &varier->pool->stack;
  varier->reporter->current.operation_count += stack->count - start;
  for (uint32_t i = start; i < stack->count; i++)
    if (matches_the_same(varier, tree, stack->items[i]))
      return;
  if (stack->count - start == MAX_VARIANTS)
    fail_too_many(varier);
  VEC_PUSH(stack, tree);
}

// Pushes the model with each choice of one child from each list.
static void combine(Varier *varier, const Tree *model, const TreeList *lists, uint32_t start) {
  Trees *const stack = &varier->pool->stack;
  const uint32_t length = model->child_count;
  uint32_t *const choice = ARENA_ARRAY(&varier->reporter->scratch, uint32_t, 2 * (size_t)length);
  uint32_t *const counts = choice + length;
  for (uint32_t i = 0; i < length; i++)
    if (!(counts[i] = lists[i].count))
      return;
  do {
    varier->reporter->current.node_count += length;
    if (varier->reporter->current.node_count > MAX_PATTERN_NODES ||
        varier->reporter->current.operation_count > MAX_OPERATIONS)
      fail_too_many(varier);
    for (uint32_t i = 0; i < length; i++)
      VEC_PUSH(stack, lists[i].items[choice[i]]);
    if (has_constant_first(model, stack->items + stack->count - length))
      stack->count -= length;
    else
      push_distinct(varier, tree_like(varier->pool, model), start);
  } while (next_choice(choice, counts, length));
}

static TreeList pop_list(Varier *varier, uint32_t start) {
  Trees *const stack = &varier->pool->stack;
  const uint32_t count = stack->count - start;
  stack->count = start;
  return (TreeList){ARENA_COPY(&varier->reporter->scratch, stack->items + start, count), count};
}

static TreeList variants_of(Varier *varier, const Tree *tree);

static bool is_plain_pair(const Tree *tree) {
  return tree->child_count == 2 && !tree->name && !tree->annotations->bare->index;
}

// Counts the operands of a nest of one associative node, and keeps the first three. A node that a
// predicate reads as an operand stays whole.
static uint32_t flatten(const Tree *nest, const Tree *operands[3], uint32_t count) {
  for (uint32_t i = 0; i < nest->child_count; i++) {
    const Tree *const child = nest->children[i];
    if (child->term == nest->term && is_plain_pair(child) &&
        !child->annotations->scoped_names.count)
      count = flatten(child, operands, count);
    else if (count++ < 3)
      operands[count - 1] = child;
  }
  return count;
}

static const Tree *without_annotations(Varier *varier, const Tree *tree) {
  Tree head = *tree;
  head.annotations = varier->no_annotations;
  for (uint32_t i = 0; i < tree->child_count; i++)
    VEC_PUSH(&varier->pool->stack, tree->children[i]);
  return tree_like(varier->pool, &head);
}

static void push_regroupings(Varier *varier, const Tree *tree, const Tree *const operands[3]) {
  // Two operands to pair, and the third.
  static const uint8_t groupings[][3] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1},
                                         {2, 0, 1}, {1, 2, 0}, {2, 1, 0}};
  const uint32_t start = varier->pool->stack.count;
  const Tree *const inner =
      without_annotations(varier, tree); // no predicate reads a part of the nest
  TreeList single[3];
  TreeList pairs[COUNT_OF(groupings)];
  for (size_t i = 0; i < COUNT_OF(single); i++)
    single[i] = variants_of(varier, operands[i]);
  for (size_t i = 0; i < COUNT_OF(groupings); i++) {
    combine(varier, inner, (TreeList[]){single[groupings[i][0]], single[groupings[i][1]]}, start);
    pairs[i] = pop_list(varier, start);
  }
  for (size_t i = 0; i < COUNT_OF(groupings); i++)
    combine(varier, tree, (TreeList[]){pairs[i], single[groupings[i][2]]}, start);
  for (size_t i = 0; i < COUNT_OF(groupings); i++)
    combine(varier, tree, (TreeList[]){single[groupings[i][2]], pairs[i]}, start);
}

// A physical register keeps its side.
static void push_commutations(Varier *varier, const Tree *tree) {
  const uint32_t start = varier->pool->stack.count;
  TreeList *const lists = ARENA_ARRAY(&varier->reporter->scratch, TreeList, tree->child_count);
  for (uint32_t i = 0; i < tree->child_count; i++)
    lists[i] = variants_of(varier, tree->children[i]);
  combine(varier, tree, lists, start);
  const uint32_t first = first_commuting(tree);
  if (first == tree->child_count || tree->children[first]->term->kind == TERM_REGISTER ||
      tree->children[first + 1]->term->kind == TERM_REGISTER)
    return;
  const TreeList swapped = lists[first];
  lists[first] = lists[first + 1];
  lists[first + 1] = swapped;
  combine(varier, tree, lists, start);
}

static TreeList variants_of(Varier *varier, const Tree *tree) {
  const uint32_t start = varier->pool->stack.count;
  const Tree *operands[3];
  if (!tree->can_commute)
    VEC_PUSH(&varier->pool->stack, tree);
  else if (tree_properties(tree) & NODE_ASSOCIATIVE && is_plain_pair(tree) &&
           flatten(tree, operands, 0) == 3)
    push_regroupings(varier, tree, operands);
  else
    push_commutations(varier, tree);
  return pop_list(varier, start);
}

// Only patterns for which this is the same can stand in for each other.
static uint32_t peer_group(const Varier *varier, const Pattern *pattern) {
  if (varier->cover == COVER_CHEAPEST)
    return record_id(pattern->record);
  return pattern_goal(pattern) ? pattern_goal(pattern)->index + 1 : 0;
}

static HashProbe probe_for(const Varier *varier, const TypedPattern *typed) {
  const uint32_t key[] = {typed->pattern.source->shape, typed->predicates,
                          peer_group(varier, &typed->pattern)};
  return hash_index_probe(&varier->pattern_index, hash_bytes(key, sizeof key));
}

// Predicates that read their operands belong to one definition, so no other repeats them.
static bool repeats(Varier *varier, const TypedPattern *variant, const TypedPattern *other) {
  const Tree *const source = variant->pattern.source;
  return variant->predicates == other->predicates &&
         peer_group(varier, &variant->pattern) == peer_group(varier, &other->pattern) &&
         (!source->has_scopes || variant->pattern.record == other->pattern.record) &&
         matches_the_same(varier, source, other->pattern.source);
}

static bool add_if_new(Varier *varier, const TypedPattern *variant) {
  HashProbe probe = probe_for(varier, variant);
  for (uint32_t id; (id = hash_index_next(&varier->pattern_index, &probe));)
    if (repeats(varier, variant, &varier->patterns->items[id - 1]))
      return false;
  VEC_PUSH(varier->patterns, *variant);
  hash_index_insert(&varier->pattern_index, &probe, varier->patterns->count);
  return true;
}

static void index_original(Varier *varier, uint32_t index) {
  const TypedPattern *const original = &varier->patterns->items[index];
  HashProbe probe = probe_for(varier, original);
  for (uint32_t id; (id = hash_index_next(&varier->pattern_index, &probe));) {
    const TypedPattern *const other = &varier->patterns->items[id - 1];
    if (other->pattern.source == original->pattern.source && repeats(varier, original, other))
      return;
  }
  hash_index_insert(&varier->pattern_index, &probe, index + 1);
}

// Varies the patterns of the definition, which start at `next_pattern`.
static void vary_definition(void *context, const Record *record) {
  Varier *const varier = context;
  const uint32_t start = varier->patterns->count;
  uint64_t total_size = 0;
  for (uint32_t i = varier->next_pattern;
       i < varier->original_count && varier->patterns->items[i].pattern.record == record; i++) {
    TypedPattern variant = varier->patterns->items[i];
    forget_names(&varier->names);
    const uint64_t size = count_leaf_names(varier, variant.pattern.source);
    const TreeList variants = variants_of(varier, variant.pattern.source);
    if ((total_size += size * variants.count) > MAX_PATTERN_NODES)
      fail_too_large(varier->reporter);
    uint16_t added = 0;
    for (uint32_t j = 0; variants.count > 1 && j < variants.count; j++) {
      variant.pattern.source = variants.items[j];
      variant.pattern.variant = added + 1;
      added += add_if_new(varier, &variant);
    }
    if (varier->patterns->count - start > MAX_VARIANTS)
      fail_too_many(varier);
  }
}

void add_variants(TypedPatterns *patterns, TreePool *pool, const Annotations *none,
                  CoverKind cover) {
  Varier varier = {patterns, pool, pool->reporter, none, cover, .original_count = patterns->count};
  for (uint32_t i = 0; i < varier.original_count; i++)
    if (patterns->items[i].pattern.source->can_commute)
      index_original(&varier, i);
  const Record *done = NULL;
  for (uint32_t i = 0; i < varier.original_count; i++) {
    const Pattern *const pattern = &patterns->items[i].pattern;
    if (pattern->source->can_commute && pattern->record != done) {
      varier.next_pattern = i;
      arena_reset(&varier.reporter->scratch);
      try_task(varier.reporter, vary_definition, &varier, done = pattern->record);
      pool->stack.count = 0;
    }
  }
  hash_index_free(&varier.pattern_index);
  names_free(&varier.names);
}

void add_listed_variants(TypedPatterns *patterns, TreePool *pool, CoverKind cover,
                         VariantLister *list, void *context) {
  Varier varier = {patterns, pool, pool->reporter, NULL, cover, .original_count = patterns->count};
  IntMap variant_counts = {0}; // by definition and alternative
  Trees sources = {0};
  for (uint32_t i = 0; i < varier.original_count; i++) {
    const Pattern *const pattern = &patterns->items[i].pattern;
    const uint64_t family = key_pair(record_id(pattern->record), pattern->alternative);
    index_original(&varier, i);
    if (pattern->variant > int_map_get(&variant_counts, family))
      int_map_put(&variant_counts, family, pattern->variant);
  }
  for (uint32_t i = 0; i < varier.original_count; i++) {
    TypedPattern variant = patterns->items[i];
    const uint64_t family =
        key_pair(record_id(variant.pattern.record), variant.pattern.alternative);
    sources.count = 0;
    list(context, &variant, &sources);
    VEC_EACH (source, &sources) {
      const uint32_t number = int_map_get(&variant_counts, family) + 1;
      forget_names(&varier.names);
      count_leaf_names(&varier, variant.pattern.source = *source);
      variant.pattern.variant = (uint16_t)number;
      if (number <= UINT16_MAX && add_if_new(&varier, &variant))
        int_map_put(&variant_counts, family, number);
    }
  }
  VEC_FREE(&sources);
  int_map_free(&variant_counts);
  hash_index_free(&varier.pattern_index);
  names_free(&varier.names);
}
