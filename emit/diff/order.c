// Finds patterns that have changed places with one that may match the same graph, and where new
// ones stand among those.
//
// The longest run of patterns that keep their order stands still, and the others have moved. Of two
// that have changed places, at least one has moved, so only those are looked up.
#include "emit/diff/comparison.h"
#include "patterns/check/source_index.h"

// For each pattern that has moved, so that the report stays linear in size.
enum { MOST_RIVALS = 8 };

typedef struct Search {
  Comparison *comparison;
  const Pattern *all; // the newer tree's, by rank
  const Pattern *pattern;
  const bool *has_moved;
  unsigned found;
  Conditions conditions;
} Search;

static uint32_t older_rank(const Search *search, const Pattern *pattern) {
  return search->comparison->patterns.partners[NEWER][pattern - search->all] - 1;
}

static Digest digest_now(const Search *search, const Pattern *pattern) {
  return search->comparison->trees[NEWER]->of_patterns[pattern - search->all];
}

static bool is_edited(const Search *search, const Pattern *pattern) {
  return search->comparison->trees[OLDER]->of_patterns[older_rank(search, pattern)] !=
         digest_now(search, pattern);
}

static void add_inversion(const Search *search, const Pattern *pattern, const Pattern *rival) {
  Comparison *const comparison = search->comparison;
  const Pattern *const older =
      &comparison->trees[OLDER]->patterns->patterns.items[older_rank(search, pattern)];
  buffer_text(&comparison->text, pattern < rival ? ": now before " : ": now after ");
  write_pattern_title(comparison->trees[NEWER], rival, &comparison->text);
  add_change(comparison,
             (DiffChange){CHANGE_ORDER, .records = {older->record, pattern->record},
                          .patterns = {older, pattern}, .rival = rival},
             "pattern order");
}

static bool consider_inversion(void *context, const Pattern *rival) {
  Search *const search = context;
  const Pattern *const pattern = search->pattern;
  if (search->found == MOST_RIVALS)
    return true;
  const bool has_had_its_turn = rival <= pattern && search->has_moved[rival - search->all];
  if (has_had_its_turn ||
      (pattern < rival) == (older_rank(search, pattern) < older_rank(search, rival)) ||
      digest_now(search, pattern) == digest_now(search, rival) ||
      !may_compete(&search->conditions, pattern, rival))
    return false;
  search->found++;
  if (is_edited(search, rival) && !is_edited(search, pattern))
    add_inversion(search, rival, pattern);
  else
    add_inversion(search, pattern, rival);
  return false;
}

// By newer rank. Patience sorting finds the longest increasing run of older ranks.
static bool *find_moved(const Pairing *pairing, Arena *arena) {
  const uint32_t count = pairing->counts[NEWER];
  const uint32_t *const partners = pairing->partners[NEWER];
  bool *const has_moved = ARENA_ARRAY(arena, bool, count);
  uint32_t *const ends = ARENA_ARRAY(arena, uint32_t, count + 1); // by length: a rank plus one
  uint32_t *const previous = ARENA_ARRAY(arena, uint32_t, count);
  uint32_t longest = 0;
  for (uint32_t rank = 0; rank < count; rank++) {
    if (!partners[rank])
      continue;
    uint32_t low = 0;
    for (uint32_t high = longest + 1; high - low > 1;) {
      const uint32_t middle = low + (high - low) / 2;
      *(partners[ends[middle] - 1] < partners[rank] ? &low : &high) = middle;
    }
    previous[rank] = ends[low];
    ends[low + 1] = rank + 1;
    longest += low == longest;
    has_moved[rank] = true;
  }
  for (uint32_t link = ends[longest]; link; link = previous[link - 1])
    has_moved[link - 1] = false;
  return has_moved;
}

static void find_inversions(Comparison *comparison, const bool *has_moved) {
  const PatternSet *const set = comparison->trees[NEWER]->patterns;
  SourceIndex index = {.target = set->target, .relation = OVERLAPPING};
  Search search = {comparison, set->patterns.items, .has_moved = has_moved,
                   .conditions = conditions_of(set)};
  VEC_EACH (pattern, &set->patterns)
    if (comparison->patterns.partners[NEWER][pattern - search.all])
      source_index_add(&index, pattern);
  VEC_EACH (pattern, &set->patterns)
    if (has_moved[pattern - search.all]) {
      search.pattern = pattern;
      search.found = 0;
      source_index_find(&index, pattern, consider_inversion, &search);
    }
  source_index_free(&index);
  conditions_free(&search.conditions);
}

void compare_order(Comparison *comparison) {
  const Pairing *const pairing = &comparison->patterns;
  const uint32_t count = pairing->counts[NEWER];
  const bool *const has_moved = find_moved(pairing, &comparison->arena);
  bool *const is_new = ARENA_ARRAY(&comparison->arena, bool, count);
  bool has_any_moved = false;
  for (uint32_t rank = 0; rank < count; rank++) {
    is_new[rank] = !pairing->partners[NEWER][rank];
    has_any_moved |= has_moved[rank];
  }
  if (has_any_moved)
    find_inversions(comparison, has_moved);
  if (pairing->pair_count < count)
    comparison->neighbours = find_neighbours(comparison->trees[NEWER]->patterns, is_new);
}
