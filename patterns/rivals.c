// The patterns of a complexity are filed when the first of them is asked about.
#include "patterns/rivals.h"

#include "patterns/facts.h"

static bool is_pointer_sized(const Target *target, TypeId pointer, TypeId other) {
  const ValueType *const type = &target->types.items[other];
  return pointer == target->pointer_type && type->is_integer && !type->is_vector;
}

static bool types_may_agree(const Target *target, const Tree *first, const Tree *second) {
  for (uint32_t i = 0; i < first->type_count && i < second->type_count; i++) {
    const TypeId a = first->types[i];
    const TypeId b = second->types[i];
    if (a != b && !is_pointer_sized(target, a, b) && !is_pointer_sized(target, b, a))
      return false;
  }
  return true;
}

// As a root, a complex pattern only sees the nodes that it lists.
static bool may_be_root(const Tree *tree, const Tree *other) {
  if (tree->term->kind != TERM_COMPLEX || other->term->kind != TERM_NODE)
    return true;
  VEC_EACH (root, &tree->term->complex->roots)
    if ((*root)->opcode == other->term->node->opcode)
      return true;
  return false;
}

static bool may_overlap(const Target *target, const Tree *first, const Tree *second) {
  const Term *const a = first->term;
  const Term *const b = second->term;
  if (!types_may_agree(target, first, second) || marks_conflict(first->marks, second->marks))
    return false;
  if (is_wildcard(first) || is_wildcard(second))
    return true;
  if (a->kind == TERM_LITERAL && b->kind == TERM_LITERAL)
    return literal_bits(target, first) == literal_bits(target, second);
  if (a->kind == TERM_LITERAL || b->kind == TERM_LITERAL)
    return a->role == ROLE_IMMEDIATE || b->role == ROLE_IMMEDIATE;
  if (a->kind != TERM_NODE || b->kind != TERM_NODE)
    return a == b;
  bool overlaps = a->node->opcode == b->node->opcode && first->child_count == second->child_count;
  for (uint32_t i = 0; overlaps && i < first->child_count; i++)
    overlaps = may_overlap(target, first->children[i], second->children[i]);
  return overlaps;
}

typedef struct Contest {
  RivalIndex *index;
  const Pattern *pattern;
  Rivals rivals;
} Contest;

static bool may_both_apply(Conditions *conditions, const Pattern *first, const Pattern *second) {
  const Claims a = claims_of_requirements(conditions, first->requirements);
  const Claims b = claims_of_requirements(conditions, second->requirements);
  return !claims_conflict(conditions, a, b) && !claims_conflict(conditions, a, a) &&
         !claims_conflict(conditions, b, b);
}

static void consider(void *context, const Pattern *candidate) {
  Contest *const contest = context;
  const Pattern *const pattern = contest->pattern;
  const Pattern **const nearest =
      candidate < pattern ? &contest->rivals.better : &contest->rivals.worse;
  const bool is_nearer =
      !*nearest || (candidate < pattern ? candidate > *nearest : candidate < *nearest);
  if (is_nearer && candidate->record != pattern->record &&
      may_be_root(candidate->source, pattern->source) &&
      may_be_root(pattern->source, candidate->source) &&
      may_overlap(&contest->index->shapes.set->target, candidate->source, pattern->source) &&
      may_both_apply(&contest->index->conditions, candidate, pattern))
    *nearest = candidate;
}

static void file_equals(RivalIndex *index, const Pattern *pattern) {
  const PatternSet *const set = index->shapes.set;
  const uint32_t group = (uint32_t)pattern->complexity;
  if (int_map_get(&index->filed, group))
    return;
  int_map_put(&index->filed, group, true);
  while (pattern > set->patterns.items && (uint32_t)pattern[-1].complexity == group)
    pattern--;
  for (; pattern <= &VEC_LAST(&set->patterns) && (uint32_t)pattern->complexity == group; pattern++)
    shape_index_add(&index->shapes, group, pattern);
}

Rivals find_rivals(RivalIndex *index, const Pattern *pattern) {
  Contest contest = {index, pattern, {0}};
  file_equals(index, pattern);
  shape_index_find(&index->shapes, (uint32_t)pattern->complexity, pattern, OVERLAPPING, consider,
                   &contest);
  return contest.rivals;
}

RivalIndex rival_index_for(const PatternSet *set) {
  return (RivalIndex){.shapes = {.set = set}, .conditions = {.set = set}};
}

void rival_index_free(RivalIndex *index) {
  shape_index_free(&index->shapes);
  conditions_free(&index->conditions);
  int_map_free(&index->filed);
}
