#include "patterns/expand/ways.h"

#include "patterns/rules/costs.h"

// For one node. Those that need the fewest features are kept.
enum { MOST_WAYS = 16 };

typedef VEC(Way) WayVec;

void way_finder_free(WayFinder *finder) {
  coverage_free(&finder->coverage);
  VEC_FREE(&finder->of_expansions);
  int_map_free(&finder->expanded);
  VEC_FREE(&finder->known);
}

Way way_of_requirements(WayFinder *finder, const Requirements *requirements) {
  Way way = {requirements->features, requirements->mode ? requirements->mode->index : DEFAULT_MODE,
             0, requirements_hold(&finder->coverage.conditions, requirements)};
  VEC_EACH (mode, &requirements->excluded)
    way.excluded |= (ModeMask)1 << (*mode)->index;
  return way;
}

Way way_of_fit(WayFinder *finder, const Fit *fit) {
  if (fit->rank >= finder->first_expansion)
    return finder->of_expansions.items[fit->rank - finder->first_expansion];
  const Pattern *const pattern = pattern_of(&finder->coverage, fit);
  Way way = way_of_requirements(finder, pattern->requirements);
  const PatternSet *const set = finder->coverage.set;
  way.cost = set->cover == COVER_CHEAPEST ? cover_cost(set, pattern) : pattern->cost;
  return way;
}

static Way free_way(WayFinder *finder) {
  return way_of_requirements(finder, finder->coverage.set->requirements.items[0]);
}

// Predicates with one condition are one flag to a selector.
static bool lists(FeatureList features, const Feature *feature) {
  VEC_EACH (listed, &features)
    if ((*listed)->condition == feature->condition)
      return true;
  return false;
}

static bool needs_no_more(const Way *way, const Way *other) {
  VEC_EACH (feature, &way->features)
    if (!lists(other->features, *feature))
      return false;
  return (!way->mode || way->mode == other->mode) && !(way->excluded & ~other->excluded);
}

bool serves_for(const Way *way, const Way *other) {
  return needs_no_more(way, other) && (!way->is_presumed || other->is_presumed);
}

// Returns false if no machine has both, or if they name two modes.
static bool join(WayFinder *finder, const Way *first, const Way *second, Way *joined) {
  Conditions *const conditions = &finder->coverage.conditions;
  const uint64_t cost = (uint64_t)first->cost + second->cost;
  *joined = *first;
  joined->cost = cost < UINT32_MAX ? (uint32_t)cost : UINT32_MAX;
  joined->is_presumed |= second->is_presumed;
  if (needs_no_more(second, first))
    return true;
  joined->when = both(conditions, first->when, second->when);
  if ((first->mode && second->mode && first->mode != second->mode) ||
      never_holds(conditions, joined->when))
    return false;
  joined->mode = first->mode ? first->mode : second->mode;
  joined->excluded |= second->excluded;
  const Feature **const features = ARENA_ARRAY(&finder->coverage.arena, const Feature *,
                                               first->features.count + second->features.count);
  uint32_t count = 0;
  VEC_EACH (feature, &first->features)
    features[count++] = *feature;
  VEC_EACH (feature, &second->features)
    if (!lists(first->features, *feature))
      features[count++] = *feature;
  joined->features = (FeatureList){features, count};
  return true;
}

static void add_way(WayVec *ways, const Way *way) {
  VEC_EACH (known, ways)
    if (serves_for(known, way))
      return;
  uint32_t kept = 0, longest = 0;
  VEC_EACH (known, ways)
    if (!serves_for(way, known)) {
      ways->items[kept] = *known;
      longest = known->features.count >= ways->items[longest].features.count ? kept : longest;
      kept++;
    }
  ways->count = kept;
  if (kept < MOST_WAYS)
    VEC_PUSH(ways, *way);
  else if (way->features.count < ways->items[longest].features.count)
    ways->items[longest] = *way;
}

static Ways finished(WayFinder *finder, WayVec *ways) {
  const Ways list = {ARENA_COPY(&finder->coverage.arena, ways->items, ways->count), ways->count};
  VEC_FREE(ways);
  return list;
}

static void add_joined(WayFinder *finder, WayVec *ways, const Way *first, Ways others) {
  Way joined;
  VEC_EACH (other, &others)
    if (join(finder, first, other, &joined))
      add_way(ways, &joined);
}

Ways ways_with(WayFinder *finder, Way first, Ways others) {
  WayVec ways = {0};
  add_joined(finder, &ways, &first, others);
  return finished(finder, &ways);
}

static Ways only_way(WayFinder *finder, Way way) {
  return (Ways){ARENA_COPY(&finder->coverage.arena, &way, 1), 1};
}

static Ways ways_to_select_all(WayFinder *finder, SketchList sketches, const Formula *given) {
  Ways all = only_way(finder, free_way(finder));
  VEC_EACH (sketch, &sketches) {
    const Ways own = ways_to_select(finder, *sketch, given);
    WayVec ways = {0};
    VEC_EACH (way, &all)
      add_joined(finder, &ways, way, own);
    all = finished(finder, &ways);
  }
  return all;
}

bool is_sure_fit(WayFinder *finder, const Fit *fit, Trust trust, const Formula *given) {
  Conditions *const conditions = &finder->coverage.conditions;
  if (formula_is_known(fit->when[trust]))
    return fit->when[trust]->value;
  given = both(conditions, given, way_of_fit(finder, fit).when);
  return never_holds(conditions, but_not(conditions, given, fit->when[trust]));
}

// A better pattern that may be chosen instead, and the ways to select what it leaves.
typedef struct Rival {
  Way own;
  Ways rest;
} Rival;

static bool is_harmless(WayFinder *finder, const Rival *rival, const Way *way) {
  VEC_EACH (rest, &rival->rest)
    if (needs_no_more(rest, way))
      return true;
  Conditions *const conditions = &finder->coverage.conditions;
  Way joined;
  if (!join(finder, way, &rival->own, &joined))
    return never_holds(conditions, both(conditions, way->when, rival->own.when));
  VEC_EACH (rest, &rival->rest)
    if (needs_no_more(rest, &joined))
      return true;
  return false;
}

// Makes the ways ask for what the rival leaves, too.
static Ways despite(WayFinder *finder, const Rival *rival, Ways ways) {
  WayVec safe = {0};
  VEC_EACH (way, &ways)
    if (is_harmless(finder, rival, way))
      add_way(&safe, way);
    else
      add_joined(finder, &safe, way, rival->rest);
  return finished(finder, &safe);
}

// A wrong presumption must end in a node without a pattern, and not in a further expansion.
static bool may_presume(const WayFinder *finder, const Sketch *sketch) {
  return !int_map_get(&finder->expanded, sketch->opcode);
}

// LLVM's targets select constants in C++, and most machines have several patterns that share them.
static bool is_presumed_constant(const WayFinder *finder, const Sketch *sketch) {
  return sketch->number && may_presume(finder, sketch) &&
         (finder->coverage.set->target->dialect->has_other_selectors ||
          !formula_is_known(sketch->number));
}

static Ways find_ways(WayFinder *finder, Sketch *sketch, const Formula *given) {
  WayVec ways = {0};
  VEC(Rival) rivals = {0};
  const Way unconditional = free_way(finder);
  const Fits *const fits = fits_of(&finder->coverage, sketch);
  VEC_EACH (fit, fits) {
    if (pattern_of(&finder->coverage, fit)->expansion == EXPANSION_OF_LAST_RESORT)
      break;
    Way own = way_of_fit(finder, fit);
    const Ways rest = ways_to_select_all(finder, fit->left, given);
    const bool is_sure = is_sure_fit(finder, fit, TRUST_NOTHING, given);
    if (is_sure ||
        (may_presume(finder, sketch) && is_sure_fit(finder, fit, TRUST_MATCHERS, given))) {
      own.is_presumed |= !is_sure;
      Ways found = ways_with(finder, own, rest);
      VEC_EACH (rival, &rivals)
        found = despite(finder, rival, found);
      VEC_EACH (way, &found)
        add_way(&ways, way);
    }
    if (is_sure && needs_no_more(&own, &unconditional))
      break;
    if (!is_harmless(finder, &(Rival){own, rest}, &unconditional))
      VEC_PUSH(&rivals, (Rival){own, rest});
  }
  if (is_presumed_constant(finder, sketch))
    add_way(&ways, &(Way){.when = unconditional.when, .cost = 1, .is_presumed = true});
  VEC_FREE(&rivals);
  return finished(finder, &ways);
}

Ways ways_to_select(WayFinder *finder, Sketch *sketch, const Formula *given) {
  if (!sketch->is_new)
    return only_way(finder, free_way(finder));
  const uint32_t stamp = finder->coverage.set->patterns.count + 1;
  while (finder->known.count <= sketch->index)
    VEC_PUSH(&finder->known, (KnownWays){0});
  if (finder->known.items[sketch->index].stamp != stamp) {
    const Ways ways = find_ways(finder, sketch, given);
    finder->known.items[sketch->index] = (KnownWays){ways, stamp};
  }
  return finder->known.items[sketch->index].ways;
}
