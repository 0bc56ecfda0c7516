// Ranks expansions, in rounds. An instance takes the next rank once its nodes can all be selected
// by patterns and by expansions that already have one, and it then requires the features that this
// takes. Each step of a selection thus leads to a better rank, so these expansions cannot loop.
// What remains of those that are not optional comes last, and loops.c examines that.
#include "patterns/expand/expand.h"
#include "patterns/expand/ways.h"

typedef struct Instance {
  Pattern pattern;
  SketchedExpansion sketched;
  Way own;
  uint64_t root; // its opcode and type
  bool is_swap;
  bool is_done; // whether something that has a rank matches wherever it does
} Instance;

// Why an instance that is ready lets others go first: a better one for its node may yet get ready.
typedef enum Delay { NO_DELAY, FOR_LARGER_SOURCE, FOR_REQUIRED, DELAY_COUNT } Delay;

typedef struct Offer {
  Instance *instance;
  Way way;
  uint32_t turn;  // its Delay, and DELAY_COUNT more if the way is presumed
  uint32_t order; // of making
} Offer;

typedef VEC(Offer) Offers;

typedef struct Ranker {
  PatternSet *set;
  Elaborator *elaborator;
  RequirementPool *requirements;
  WayFinder finder;
  VEC(Instance) instances;
  IntMap rank_counts; // by the id of a definition
  IntMap waiting;     // by root: the best instance that is not done, from 1
} Ranker;

static void add_instances(Ranker *ranker, const TypedPattern *typed, Patterns *patterns) {
  Elaborator *const elaborator = ranker->elaborator;
  const Target *const target = elaborator->target;
  TypedPatterns variants = {0};
  VEC_PUSH(&variants, *typed);
  add_variants(&variants, elaborator->pool, elaborator->reader->no_annotations, COVER_RANKED);
  VEC_EACH (variant, &variants) {
    variant->pattern.complexity = pattern_complexity(target, &variant->pattern);
    patterns->count = 0;
    split_modes(variant, elaborator->pool, ranker->requirements, patterns);
    VEC_EACH (pattern, patterns) {
      VEC_PUSH(&ranker->instances,
               (Instance){.pattern = *pattern, .is_swap = is_swap(target, typed)});
      pattern->expansion = EXPANSION_CERTAIN;
      if (VEC_LAST(&ranker->instances).is_swap)
        VEC_PUSH(&ranker->set->swaps, *pattern);
    }
  }
  VEC_FREE(&variants);
}

static void sketch_instances(Ranker *ranker) {
  WayFinder *const finder = &ranker->finder;
  *finder = (WayFinder){coverage_of(ranker->set), ranker->set->patterns.count};
  VEC_EACH (instance, &ranker->instances) {
    const Tree *const source = instance->pattern.source;
    instance->sketched = sketch_expansion(&finder->coverage, &instance->pattern, NULL);
    instance->own = way_of_requirements(finder, instance->pattern.requirements);
    instance->root = key_pair(instance->sketched.source->opcode, source->types[0]);
    int_map_put(&finder->expanded, instance->sketched.source->opcode, true);
  }
}

// Whether the instance would never be tried with these requirements.
static bool is_hidden(Ranker *ranker, const Instance *instance, Way way) {
  WayFinder *const finder = &ranker->finder;
  const Fits *const fits = fits_of(&finder->coverage, instance->sketched.source);
  way.is_presumed = true;
  VEC_EACH (fit, fits) {
    const Way own = way_of_fit(finder, fit);
    const Pattern *const pattern = pattern_of(&finder->coverage, fit);
    if (serves_for(&own, &way) &&
        (pattern->source == instance->pattern.source ||
         is_sure_fit(finder, fit, TRUST_NOTHING, instance->sketched.given)))
      return true;
  }
  return false;
}

static void give_rank(Ranker *ranker, const Instance *instance, Way way, Expansion kind) {
  const uint32_t id = record_id(instance->pattern.record);
  Pattern pattern = instance->pattern;
  pattern.expansion = (uint8_t)kind;
  pattern.requirements =
      requirements_from(ranker->requirements, way.features, way.mode, way.excluded);
  pattern.cost = way.cost;
  pattern.order = ranker->set->expansion_count++;
  pattern.alternative = (uint16_t)int_map_get(&ranker->rank_counts, id);
  pattern.variant = 0;
  int_map_put(&ranker->rank_counts, id, pattern.alternative + 1U);
  VEC_PUSH(&ranker->set->patterns, pattern);
  VEC_PUSH(&ranker->finder.of_expansions, way);
}

static bool is_preferred(const Instance *instance, const Instance *other) {
  return instance->pattern.is_optional != other->pattern.is_optional
             ? other->pattern.is_optional
             : instance->pattern.complexity > other->pattern.complexity;
}

static void find_waiting(Ranker *ranker) {
  int_map_free(&ranker->waiting);
  VEC_EACH (instance, &ranker->instances) {
    instance->is_done = instance->is_done || is_hidden(ranker, instance, instance->own);
    const uint32_t best = int_map_get(&ranker->waiting, instance->root);
    if (!instance->is_done && (!best || is_preferred(instance, &ranker->instances.items[best - 1])))
      int_map_put(&ranker->waiting, instance->root,
                  (uint32_t)(instance - ranker->instances.items) + 1);
  }
}

static Delay delay_of(const Ranker *ranker, const Instance *instance) {
  const Instance *const best =
      &ranker->instances.items[int_map_get(&ranker->waiting, instance->root) - 1];
  return !is_preferred(best, instance)                                ? NO_DELAY
         : best->pattern.is_optional == instance->pattern.is_optional ? FOR_LARGER_SOURCE
                                                                      : FOR_REQUIRED;
}

static void gather_offers(Ranker *ranker, Instance *instance, Offers *offers) {
  const Ways of_nodes =
      ways_to_select(&ranker->finder, instance->sketched.nodes, instance->sketched.given);
  const Ways ways = ways_with(&ranker->finder, instance->own, of_nodes);
  VEC_EACH (way, &ways)
    if (!is_hidden(ranker, instance, *way))
      VEC_PUSH(offers, (Offer){instance, *way,
                               delay_of(ranker, instance) + (way->is_presumed ? DELAY_COUNT : 0U),
                               offers->count});
}

static int compare_offers(const void *left, const void *right) {
  const Offer *const a = left, *const b = right;
  if (a->turn != b->turn)
    return a->turn < b->turn ? -1 : 1;
  if (is_preferred(a->instance, b->instance) || is_preferred(b->instance, a->instance))
    return is_preferred(a->instance, b->instance) ? -1 : 1;
  if (a->way.cost != b->way.cost)
    return a->way.cost < b->way.cost ? -1 : 1;
  return a->order < b->order ? -1 : 1;
}

// Returns whether any instance has taken a rank.
static bool run_round(Ranker *ranker) {
  Offers offers = {0};
  find_waiting(ranker);
  VEC_EACH (instance, &ranker->instances)
    if (!instance->is_done)
      gather_offers(ranker, instance, &offers);
  const bool has_offers = offers.count > 0;
  if (has_offers)
    qsort(offers.items, offers.count, sizeof(Offer), compare_offers);
  VEC_EACH (offer, &offers) {
    const Offer *const first = offers.items;
    // One node at a time, since a required expansion of another may only be waiting for this.
    const bool is_due =
        offer->turn == first->turn && (offer->turn % DELAY_COUNT != FOR_REQUIRED ||
                                       offer->instance->root == first->instance->root);
    if (is_due && !is_hidden(ranker, offer->instance, offer->way))
      give_rank(ranker, offer->instance, offer->way,
                offer->way.is_presumed ? EXPANSION_PRESUMED : EXPANSION_CERTAIN);
  }
  VEC_FREE(&offers);
  return has_offers;
}

static int compare_instances(const void *left, const void *right) {
  const Instance *const a = left, *const b = right;
  if (is_preferred(a, b) || is_preferred(b, a))
    return is_preferred(a, b) ? -1 : 1;
  return a->sketched.source->index < b->sketched.source->index ? -1 : 1;
}

// A definition that is hidden altogether keeps a rank too, so that --check can report it.
static void rank_the_rest(Ranker *ranker) {
  VEC(SketchedExpansion) sketches = {0};
  qsort(ranker->instances.items, ranker->instances.count, sizeof(Instance), compare_instances);
  for (int pass = 0; pass < 2; pass++)
    VEC_EACH (instance, &ranker->instances) {
      const bool has_rank = int_map_get(&ranker->rank_counts, record_id(instance->pattern.record));
      if (instance->pattern.is_optional ||
          (pass ? has_rank || instance->is_swap : is_hidden(ranker, instance, instance->own)))
        continue;
      give_rank(ranker, instance, instance->own, EXPANSION_OF_LAST_RESORT);
      VEC_PUSH(&sketches, instance->sketched);
    }
  refuse_loops(&ranker->finder, sketches.items, sketches.count);
  VEC_FREE(&sketches);
}

void add_expansions(Elaborator *elaborator, const TypedPatterns *instances,
                    RequirementPool *requirements) {
  if (!instances->count)
    return;
  Ranker ranker = {elaborator->set, elaborator, requirements};
  Patterns in_modes = {0};
  VEC_EACH (typed, instances)
    add_instances(&ranker, typed, &in_modes);
  VEC_FREE(&in_modes);
  sketch_instances(&ranker);
  while (run_round(&ranker))
    continue;
  rank_the_rest(&ranker);
  way_finder_free(&ranker.finder);
  VEC_FREE(&ranker.instances);
  int_map_free(&ranker.rank_counts);
  int_map_free(&ranker.waiting);
}
