// llvm-tblgen merges neighbouring patterns for as long as they do the same, so one that differs
// from its neighbour in names alone merges away. Patterns are neighbours if each one between them,
// in llvm-tblgen's order, parts from them at a check that both cannot pass.
#include "emit/patterns/repeats.h"

#include "patterns/shadows.h"
#include "patterns/shape_index.h"

typedef enum Parting { NO_PARTING, EXCLUSIVE, NOT_EXCLUSIVE } Parting;

static bool have_same_calls(const Marks *first, const Marks *second) {
  bool same = first->calls.count == second->calls.count;
  for (uint32_t i = 0; same && i < first->calls.count; i++)
    same = first->calls.items[i].predicate == second->calls.items[i].predicate;
  return same;
}

// The names met so far, in two sources that are walked side by side.
typedef struct Walk {
  VEC(Symbol) names[2];
} Walk;

static bool is_met_again(Walk *walk, int side, Symbol name) {
  VEC_EACH (met, &walk->names[side])
    if (*met == name)
      return true;
  if (name)
    VEC_PUSH(&walk->names[side], name);
  return false;
}

static bool have_same_operator(const Term *first, const Term *second) {
  return first == second || (first->kind == TERM_NODE && second->kind == TERM_NODE &&
                             first->node->opcode == second->node->opcode);
}

// A node's type is checked after its operands, and not at all if its parent's tells it.
static Parting part_below(Walk *walk, const Tree *first, const Tree *second, const Tree *parent) {
  const bool first_repeats = is_met_again(walk, 0, first->name);
  if (first_repeats != is_met_again(walk, 1, second->name) ||
      is_wildcard(first) != is_wildcard(second))
    return NOT_EXCLUSIVE;
  if (!is_wildcard(first) && !have_same_operator(first->term, second->term))
    return first->term->kind == second->term->kind ? EXCLUSIVE : NOT_EXCLUSIVE;
  for (uint32_t i = 0; i < first->child_count && i < second->child_count; i++) {
    const Parting found = part_below(walk, first->children[i], second->children[i], first);
    if (found)
      return found;
  }
  if (first->types != second->types && !(parent && parent->types == first->types))
    return EXCLUSIVE;
  return have_same_calls(first->marks, second->marks) ? NO_PARTING : NOT_EXCLUSIVE;
}

static Parting parting(const Tree *first, const Tree *second) {
  Walk walk = {0};
  const Parting found = part_below(&walk, first, second, NULL);
  VEC_FREE(&walk.names[0]);
  VEC_FREE(&walk.names[1]);
  return found;
}

// The last step of a pattern can only merge if its instruction takes over the whole root.
static bool replaces_root_in_place(const Pattern *pattern) {
  return pattern->result->term->kind == TERM_INSTRUCTION && !pattern->result_order &&
         pattern->result->type_count >= pattern->source->type_count;
}

typedef struct Search {
  const PatternSet *set;
  const Pattern *repeat, *nearest;
  VEC(const Pattern *) kept; // those so far that have not merged
} Search;

static bool consider(void *context, const Pattern *candidate) {
  Search *const search = context;
  const Pattern *const repeat = search->repeat;
  const bool is_repeated =
      !parting(candidate->source, repeat->source) && are_duplicates(search->set, candidate, repeat);
  search->nearest = is_repeated ? candidate : search->nearest;
  return is_repeated;
}

// Before all else, llvm-tblgen sorts by whether the root is a vector, and whether it is a float.
static bool are_sorted_together(const Target *target, const Tree *first, const Tree *second) {
  const ValueType *const a = &target->types.items[first->types[0]];
  const ValueType *const b = &target->types.items[second->types[0]];
  return a->is_vector == b->is_vector && a->is_float == b->is_float;
}

static bool is_next_to_nearest(const Search *search) {
  const Tree *const source = search->nearest->source;
  for (const Pattern **between = &VEC_LAST(&search->kept); *between != search->nearest; between--)
    if (are_sorted_together(&search->set->target, source, (*between)->source) &&
        parting(source, (*between)->source) != EXCLUSIVE)
      return false;
  return true;
}

bool *find_merged_repeats(const PatternSet *set) {
  bool *const is_merged = memory_zeroed(set->patterns.count, sizeof *is_merged);
  ShapeIndex index = {.target = &set->target, .relation = COVERING};
  Search search = {.set = set};
  VEC_EACH (pattern, &set->patterns) {
    const uint32_t group = pattern->result->term->index;
    search.repeat = pattern;
    search.nearest = NULL;
    shape_index_find(&index, group, pattern, consider, &search);
    if (search.nearest && replaces_root_in_place(pattern) && is_next_to_nearest(&search)) {
      is_merged[pattern - set->patterns.items] = true;
    } else {
      shape_index_add(&index, group, pattern);
      VEC_PUSH(&search.kept, pattern);
    }
  }
  VEC_FREE(&search.kept);
  shape_index_free(&index);
  return is_merged;
}
