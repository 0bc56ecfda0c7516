// Adds the other ways to write each source: the first two operands of a commutative node swapped,
// and three operands of an associative one regrouped. A variant is left out if a pattern with the
// same Predicates already matches the same.
#include "patterns/builder.h"
#include "support/containers/hash.h"

typedef SLICE(const Tree *) TreeList;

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
static uint64_t count_leaf_names(Builder *builder, const Tree *tree) {
  uint64_t size = 1;
  if (tree->is_leaf && tree->name)
    name_use(builder, tree->name)->count[SOURCE]++;
  for (uint32_t i = 0; i < tree->child_count; i++)
    size += count_leaf_names(builder, tree->children[i]);
  return size;
}

// Names do not matter, except those that the variant's source repeats.
static bool matches_the_same(Builder *builder, const Tree *variant, const Tree *other) {
  if (variant == other)
    return true;
  if (variant->shape != other->shape || variant->term != other->term ||
      variant->types != other->types || variant->annotations->bare != other->annotations->bare ||
      variant->child_count != other->child_count || variant->is_leaf != other->is_leaf)
    return false;
  if (variant->is_leaf)
    return variant->name == other->name || !variant->name ||
           name_use(builder, variant->name)->count[SOURCE] < 2;
  for (uint32_t i = 0; i < variant->child_count; i++)
    if (!matches_the_same(builder, variant->children[i], other->children[i]))
      return false;
  return true;
}

_Noreturn static void fail_too_many(Builder *builder) {
  fail_at(builder, (Place){0}, "this pattern has more than %d variants", MAX_VARIANTS);
}

// Pushes the tree unless the stack has one like it from `start` on.
static void push_distinct(Builder *builder, const Tree *tree, uint32_t start) {
  Trees *const stack = &builder->tree_stack;
  builder->work.operation_count += stack->count - start;
  for (uint32_t i = start; i < stack->count; i++)
    if (matches_the_same(builder, tree, stack->items[i]))
      return;
  if (stack->count - start == MAX_VARIANTS)
    fail_too_many(builder);
  VEC_PUSH(stack, tree);
}

// Pushes the model with each choice of one child from each list.
static void combine(Builder *builder, const Tree *model, const TreeList *lists, uint32_t start) {
  Trees *const stack = &builder->tree_stack;
  const uint32_t length = model->child_count;
  uint32_t *const choice = ARENA_ARRAY(&builder->scratch, uint32_t, 2 * (size_t)length);
  uint32_t *const counts = choice + length;
  for (uint32_t i = 0; i < length; i++)
    if (!(counts[i] = lists[i].count))
      return;
  do {
    builder->work.node_count += length;
    if (builder->work.node_count > MAX_PATTERN_NODES ||
        builder->work.operation_count > MAX_OPERATIONS)
      fail_too_many(builder);
    for (uint32_t i = 0; i < length; i++)
      VEC_PUSH(stack, lists[i].items[choice[i]]);
    if (has_constant_first(model, stack->items + stack->count - length))
      stack->count -= length;
    else
      push_distinct(builder, tree_like(builder, model), start);
  } while (next_choice(choice, counts, length));
}

static TreeList pop_list(Builder *builder, uint32_t start) {
  Trees *const stack = &builder->tree_stack;
  const uint32_t count = stack->count - start;
  stack->count = start;
  return (TreeList){ARENA_COPY(&builder->scratch, stack->items + start, count), count};
}

static TreeList variants_of(Builder *builder, const Tree *tree);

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

static const Tree *without_annotations(Builder *builder, const Tree *tree) {
  Tree head = *tree;
  head.annotations = builder->no_annotations;
  for (uint32_t i = 0; i < tree->child_count; i++)
    VEC_PUSH(&builder->tree_stack, tree->children[i]);
  return tree_like(builder, &head);
}

static void push_regroupings(Builder *builder, const Tree *tree, const Tree *const operands[3]) {
  // Two operands to pair, and the third.
  static const uint8_t groupings[][3] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1},
                                         {2, 0, 1}, {1, 2, 0}, {2, 1, 0}};
  const uint32_t start = builder->tree_stack.count;
  const Tree *const inner =
      without_annotations(builder, tree); // no predicate reads a part of the nest
  TreeList single[3];
  TreeList pairs[COUNT_OF(groupings)];
  for (size_t i = 0; i < COUNT_OF(single); i++)
    single[i] = variants_of(builder, operands[i]);
  for (size_t i = 0; i < COUNT_OF(groupings); i++) {
    combine(builder, inner, (TreeList[]){single[groupings[i][0]], single[groupings[i][1]]}, start);
    pairs[i] = pop_list(builder, start);
  }
  for (size_t i = 0; i < COUNT_OF(groupings); i++)
    combine(builder, tree, (TreeList[]){pairs[i], single[groupings[i][2]]}, start);
  for (size_t i = 0; i < COUNT_OF(groupings); i++)
    combine(builder, tree, (TreeList[]){single[groupings[i][2]], pairs[i]}, start);
}

// A physical register keeps its side.
static void push_commutations(Builder *builder, const Tree *tree) {
  const uint32_t start = builder->tree_stack.count;
  TreeList *const lists = ARENA_ARRAY(&builder->scratch, TreeList, tree->child_count);
  for (uint32_t i = 0; i < tree->child_count; i++)
    lists[i] = variants_of(builder, tree->children[i]);
  combine(builder, tree, lists, start);
  const uint32_t first = first_commuting(tree);
  if (first == tree->child_count || tree->children[first]->term->kind == TERM_REGISTER ||
      tree->children[first + 1]->term->kind == TERM_REGISTER)
    return;
  const TreeList swapped = lists[first];
  lists[first] = lists[first + 1];
  lists[first + 1] = swapped;
  combine(builder, tree, lists, start);
}

static TreeList variants_of(Builder *builder, const Tree *tree) {
  const uint32_t start = builder->tree_stack.count;
  const Tree *operands[3];
  if (!tree->can_commute)
    VEC_PUSH(&builder->tree_stack, tree);
  else if (tree_properties(tree) & NODE_ASSOCIATIVE && is_plain_pair(tree) &&
           flatten(tree, operands, 0) == 3)
    push_regroupings(builder, tree, operands);
  else
    push_commutations(builder, tree);
  return pop_list(builder, start);
}

static HashProbe probe_for(const Builder *builder, const TypedPattern *typed) {
  const uint32_t key[] = {typed->pattern.source->shape, typed->predicates};
  return hash_index_probe(&builder->pattern_index, hash_bytes(key, sizeof key));
}

// Predicates that read their operands belong to one definition, so no other repeats them.
static bool repeats(Builder *builder, const TypedPattern *variant, const TypedPattern *other) {
  const Tree *const source = variant->pattern.source;
  return variant->predicates == other->predicates &&
         (!source->has_scopes || variant->pattern.record == other->pattern.record) &&
         matches_the_same(builder, source, other->pattern.source);
}

static bool add_if_new(Builder *builder, const TypedPattern *variant) {
  HashProbe probe = probe_for(builder, variant);
  for (uint32_t id; (id = hash_index_next(&builder->pattern_index, &probe));)
    if (repeats(builder, variant, &builder->typed_patterns.items[id - 1]))
      return false;
  VEC_PUSH(&builder->typed_patterns, *variant);
  hash_index_insert(&builder->pattern_index, &probe, builder->typed_patterns.count);
  return true;
}

static void index_original(Builder *builder, uint32_t index) {
  const TypedPattern *const original = &builder->typed_patterns.items[index];
  HashProbe probe = probe_for(builder, original);
  for (uint32_t id; (id = hash_index_next(&builder->pattern_index, &probe));) {
    const TypedPattern *const other = &builder->typed_patterns.items[id - 1];
    if (other->pattern.source == original->pattern.source && repeats(builder, original, other))
      return;
  }
  hash_index_insert(&builder->pattern_index, &probe, index + 1);
}

// Varies the typed_patterns of the definition, which start at `next_pattern`.
static void vary_definition(Builder *builder, const Record *record) {
  const uint32_t start = builder->typed_patterns.count;
  uint64_t total_size = 0;
  for (uint32_t i = builder->next_pattern;
       i < builder->original_count && builder->typed_patterns.items[i].pattern.record == record;
       i++) {
    TypedPattern variant = builder->typed_patterns.items[i];
    forget_names(builder);
    const uint64_t size = count_leaf_names(builder, variant.pattern.source);
    const TreeList variants = variants_of(builder, variant.pattern.source);
    if ((total_size += size * variants.count) > MAX_PATTERN_NODES)
      fail_too_large(builder);
    uint16_t added = 0;
    for (uint32_t j = 0; variants.count > 1 && j < variants.count; j++) {
      variant.pattern.source = variants.items[j];
      variant.pattern.variant = added + 1;
      added += add_if_new(builder, &variant);
    }
    if (builder->typed_patterns.count - start > MAX_VARIANTS)
      fail_too_many(builder);
  }
}

void add_variants(Builder *builder) {
  builder->original_count = builder->typed_patterns.count;
  for (uint32_t i = 0; i < builder->original_count; i++)
    if (builder->typed_patterns.items[i].pattern.source->can_commute)
      index_original(builder, i);
  const Record *done = NULL;
  for (uint32_t i = 0; i < builder->original_count; i++) {
    const Pattern *const pattern = &builder->typed_patterns.items[i].pattern;
    if (pattern->source->can_commute && pattern->record != done) {
      builder->next_pattern = i;
      try_task(builder, vary_definition, done = pattern->record);
    }
  }
  hash_index_free(&builder->pattern_index);
}
