// Goes through the patterns of each complexity in turn, and asks which it has met last.
#include "patterns/check/check.h"

#include "patterns/check/source_index.h"
#include "patterns/read/facts.h"
#include "patterns/rules/costs.h"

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
  if (!types_may_agree(target, first, second) ||
      annotations_conflict(first->annotations, second->annotations))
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

typedef enum Direction { BETTER, WORSE } Direction;
typedef enum Reach { SAME_COMPLEXITY, ANY_COMPLEXITY } Reach;

typedef struct RivalSearch {
  SourceIndex index;
  Conditions conditions;
  Reach reach;
  const Pattern *pattern, *rival;
  const Record *winner; // a definition that beats the pattern, or null
} RivalSearch;

static bool may_both_apply(Conditions *conditions, const Pattern *first, const Pattern *second) {
  const Formula *const truth = requirements_hold(conditions, first->requirements);
  return !never_holds(conditions,
                      both(conditions, truth, requirements_hold(conditions, second->requirements)));
}

bool may_compete(Conditions *conditions, const Pattern *first, const Pattern *second) {
  return pattern_goal(first) == pattern_goal(second) && !first->expansion && !second->expansion &&
         (pattern_goal(first) || (may_be_root(first->source, second->source) &&
                                  may_be_root(second->source, first->source))) &&
         may_overlap(conditions->set->target, first->source, second->source) &&
         may_both_apply(conditions, first, second);
}

// Whether two patterns of one complexity tie wherever both match.
static bool always_tie(const PatternSet *set, const Pattern *first, const Pattern *second) {
  if (set->cover == COVER_RANKED && !has_nonterminal(first->source) &&
      !has_nonterminal(second->source))
    return true;
  return cover_cost(set, first) == cover_cost(set, second) && have_same_source(set, first, second);
}

static bool consider(void *context, const Pattern *candidate) {
  RivalSearch *const search = context;
  const Pattern *const pattern = search->pattern;
  const bool is_rival =
      candidate->record != pattern->record && candidate->record != search->winner &&
      may_compete(&search->conditions, candidate, pattern) &&
      (search->reach == ANY_COMPLEXITY || always_tie(search->conditions.set, candidate, pattern));
  search->rival = is_rival ? candidate : search->rival;
  return is_rival;
}

static const Pattern *nearest_rival(RivalSearch *search, const Pattern *pattern,
                                    const Pattern *better) {
  search->winner = better ? better->record : NULL;
  search->pattern = pattern;
  search->rival = NULL;
  source_index_find(&search->index, pattern, consider, search);
  return search->rival;
}

// The rank that comes at this turn.
static uint32_t in_turn(uint32_t turn, uint32_t count, Direction direction) {
  return direction == BETTER ? turn : count - 1 - turn;
}

// Looks for worse rivals if it is given the better ones.
static const Pattern **sweep(const PatternSet *set, const bool *is_wanted, Reach reach,
                             const Pattern *const *better) {
  const Direction direction = better ? WORSE : BETTER;
  const Pattern *const patterns = set->patterns.items;
  const uint32_t count = set->patterns.count;
  const Pattern **const rivals = memory_zeroed(count, sizeof *rivals);
  RivalSearch search = {
      {.target = set->target, .relation = OVERLAPPING}, conditions_of(set), reach};
  for (uint32_t turn = 0, filed = 0; turn < count; turn++) {
    const uint32_t rank = in_turn(turn, count, direction);
    if (turn && reach == SAME_COMPLEXITY &&
        patterns[rank].complexity != patterns[in_turn(turn - 1, count, direction)].complexity) {
      source_index_free(&search.index);
      filed = turn;
    }
    if (is_wanted && !is_wanted[rank])
      continue;
    for (; filed < turn; filed++)
      source_index_add(&search.index, &patterns[in_turn(filed, count, direction)]);
    rivals[rank] = nearest_rival(&search, &patterns[rank], better ? better[rank] : NULL);
  }
  source_index_free(&search.index);
  conditions_free(&search.conditions);
  return rivals;
}

const Pattern **find_better_rivals(const PatternSet *set, const bool *is_wanted) {
  return sweep(set, is_wanted, SAME_COMPLEXITY, NULL);
}

Rivals find_rivals(const PatternSet *set, const bool *is_wanted) {
  const Pattern **const better = find_better_rivals(set, is_wanted);
  return (Rivals){better, sweep(set, is_wanted, SAME_COMPLEXITY, better)};
}

Rivals find_neighbours(const PatternSet *set, const bool *is_wanted) {
  const Pattern **const better = sweep(set, is_wanted, ANY_COMPLEXITY, NULL);
  return (Rivals){better, sweep(set, is_wanted, ANY_COMPLEXITY, better)};
}
