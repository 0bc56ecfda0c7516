// Follows each expansion of last resort as a selector might, with the features that this takes,
// until it has ended everywhere or has come back to one that it passed.
#include "patterns/expand/ways.h"
#include "support/source/diagnostics.h"

enum { MOST_STEPS = 1000000, LONGEST_PATH = 200, MOST_LISTED_FEATURES = 4 };

typedef struct Search {
  WayFinder *finder;
  Conditions *conditions;
  const SketchedExpansion *sketches;
  uint32_t first_rank;
  Ranks path;
  IntMap visited;                 // by a sketch and a condition
  VEC(const Feature *) ruled_out; // of the patterns that the path has passed over
} Search;

static const Pattern *pattern_at(const Search *search, uint32_t rank) {
  return &search->finder->coverage.set->patterns.items[rank];
}

static const char *root_name(const Pattern *pattern) {
  return pattern->source->term->name ? pattern->source->term->name : "a constant";
}

static void write_lacks(Search *search, const Formula *condition, Buffer *out) {
  IntMap told = {0};
  VEC_EACH (feature, &search->ruled_out) {
    const Formula *const holds = predicate_holds(search->conditions, *feature);
    if (told.count < MOST_LISTED_FEATURES && !int_map_get(&told, (*feature)->index) &&
        never_holds(search->conditions, both(search->conditions, condition, holds))) {
      buffer_format(out, "%s %s", told.count ? " and" : " without", (*feature)->name);
      int_map_put(&told, (*feature)->index, true);
    }
  }
  int_map_free(&told);
}

static void report_loop(Search *search, uint32_t start, const Formula *condition) {
  const Target *const target = search->finder->coverage.set->target;
  Session *const session = records_session(target->records);
  const Pattern *const first = pattern_at(search, search->path.items[start]);
  Buffer lacks = {0};
  write_lacks(search, condition, &lacks);
  report_error(session, record_location(first->record),
               "this expansion of %s on %s may loop%s: it leads back to itself", root_name(first),
               target->types.items[first->source->types[0]].name, buffer_string(&lacks));
  buffer_free(&lacks);
  record_note_origins(target->records, first->record);
  for (uint32_t i = start + 1; i < search->path.count; i++) {
    const Pattern *const next = pattern_at(search, search->path.items[i]);
    report_note(session, record_location(next->record), "by way of this expansion of %s",
                root_name(next));
  }
  report_note(session, NO_LOCATION,
              "add a pattern for one of these nodes, or set IsOptional, with which an expansion "
              "only applies where its nodes can be selected");
}

static bool give_up(const Search *search) {
  const Target *const target = search->finder->coverage.set->target;
  report_error(records_session(target->records),
               record_location(pattern_at(search, search->path.items[0])->record),
               "this expansion leads to too many others to tell whether they loop");
  return false;
}

static bool node_ends(Search *search, Sketch *sketch, const Formula *given,
                      const Formula *condition);

// These three return false after reporting an error.
static bool expansion_ends(Search *search, uint32_t rank, const Formula *condition) {
  for (uint32_t i = 0; i < search->path.count; i++)
    if (search->path.items[i] == rank) {
      report_loop(search, i, condition);
      return false;
    }
  if (search->path.count == LONGEST_PATH)
    return give_up(search);
  const SketchedExpansion *const sketched = &search->sketches[rank - search->first_rank];
  VEC_PUSH(&search->path, rank);
  const bool ends = node_ends(search, sketched->nodes, sketched->given, condition);
  search->path.count--;
  return ends;
}

static bool fit_ends(Search *search, const Fit *fit, const Formula *given,
                     const Formula *condition) {
  Conditions *const conditions = search->conditions;
  if (never_holds(conditions,
                  both(conditions, condition, both(conditions, given, fit->when[TRUST_ALL]))))
    return true;
  VEC_EACH (left, &fit->left)
    if (!node_ends(search, *left, given, condition))
      return false;
  return fit->rank < search->first_rank || expansion_ends(search, fit->rank, condition);
}

// The condition is on features alone: each expansion has constants of its own.
static bool node_ends(Search *search, Sketch *sketch, const Formula *given,
                      const Formula *condition) {
  Conditions *const conditions = search->conditions;
  const uint64_t key = key_pair(sketch->index, condition->index);
  if (!sketch->is_new || int_map_get(&search->visited, key))
    return true;
  if (search->visited.count > MOST_STEPS)
    return give_up(search);
  const uint32_t ruled_out_count = search->ruled_out.count;
  const Fits *const fits = fits_of(&search->finder->coverage, sketch);
  VEC_EACH (fit, fits) {
    const Way way = way_of_fit(search->finder, fit);
    if (!fit_ends(search, fit, given, both(conditions, condition, way.when)))
      return false;
    if (!is_sure_fit(search->finder, fit, TRUST_NOTHING, given))
      continue;
    condition = but_not(conditions, condition, way.when);
    VEC_EACH (feature, &way.features)
      VEC_PUSH(&search->ruled_out, *feature);
  }
  // A host may select a node without a pattern by itself, and then go on to its operands.
  for (uint32_t i = 0; i < sketch->operand_count && !never_holds(conditions, condition); i++)
    if (!node_ends(search, sketch->operands[i], given, condition))
      return false;
  search->ruled_out.count = ruled_out_count;
  int_map_put(&search->visited, key, true);
  return true;
}

void refuse_loops(WayFinder *finder, const SketchedExpansion *sketches, uint32_t count) {
  Search search = {finder, &finder->coverage.conditions, sketches,
                   finder->coverage.set->patterns.count - count};
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t rank = search.first_rank + i;
    if (!expansion_ends(&search, rank,
                        finder->of_expansions.items[rank - finder->first_expansion].when))
      break;
  }
  VEC_FREE(&search.path);
  int_map_free(&search.visited);
  VEC_FREE(&search.ruled_out);
}
