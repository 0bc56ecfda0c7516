// Interns what a pattern requires of features and hardware modes.
#include "patterns/infer/stages.h"

typedef struct Request {
  ModeMask excluded;
  Init predicates;
  uint32_t mode;
} Request;

static ModeList modes_in(PatternSet *set, ModeMask mask) {
  const Mode **const modes =
      ARENA_ARRAY(&set->arena, const Mode *, (size_t)__builtin_popcountll(mask));
  uint32_t count = 0;
  EACH_MODE (mode, mask)
    modes[count++] = set->target->modes.items[mode];
  return (ModeList){modes, count};
}

// The features are in the order of their names.
static const Requirements *intern_requirements(RequirementPool *pool, FeatureList features,
                                               Request request) {
  PatternSet *const set = pool->set;
  uint64_t *const key = ARENA_ARRAY(&pool->scratch, uint64_t, features.count + 2);
  key[0] = request.excluded;
  key[1] = request.mode;
  for (uint32_t i = 0; i < features.count; i++)
    key[i + 2] = features.items[i]->index;
  const size_t size = (features.count + 2) * sizeof *key;
  const uint32_t index = symbol_intern(&pool->keys, (const char *)key, size) - 1;
  if (index == set->requirements.count) {
    Requirements *const requirements = ARENA_NEW(&set->arena, Requirements);
    const Mode *const mode = request.mode ? set->target->modes.items[request.mode] : NULL;
    features.items = ARENA_COPY(&set->arena, features.items, features.count);
    *requirements = (Requirements){features, mode, modes_in(set, request.excluded), index};
    VEC_PUSH(&set->requirements, requirements);
  }
  return set->requirements.items[index];
}

const Requirements *requirements_of(RequirementPool *pool, Init predicates, ModeMask modes,
                                    unsigned mode) {
  assert(mode < pool->set->target->modes.count);
  const ModeMask others = modes & ~(ModeMask)ONLY_DEFAULT_MODE;
  const Request request = {mode == DEFAULT_MODE ? others : 0, predicates, mode};
  const uint32_t index = symbol_intern(&pool->requests, (const char *)&request, sizeof request) - 1;
  if (index == pool->requested.count) {
    arena_reset(&pool->scratch);
    const FeatureList features = target_features(pool->set->target, predicates, &pool->scratch);
    VEC_PUSH(&pool->requested, intern_requirements(pool, features, request));
  }
  return pool->requested.items[index];
}

const Requirements *requirements_from(RequirementPool *pool, FeatureList features, unsigned mode,
                                      ModeMask excluded) {
  arena_reset(&pool->scratch);
  const Record **const defs = ARENA_ARRAY(&pool->scratch, const Record *, features.count);
  for (uint32_t i = 0; i < features.count; i++)
    defs[i] = features.items[i]->record;
  features =
      features_of_defs(pool->set->target, (RecordList){defs, features.count}, &pool->scratch);
  return intern_requirements(pool, features, (Request){excluded, NO_INIT, mode});
}

void requirement_pool_init(RequirementPool *pool, PatternSet *set) {
  assert(!set->requirements.count);
  *pool = (RequirementPool){.set = set};
  requirements_of(pool, NO_INIT, ONLY_DEFAULT_MODE, DEFAULT_MODE); // none have index 0
}

void requirement_pool_free(RequirementPool *pool) {
  symbols_free(&pool->keys);
  symbols_free(&pool->requests);
  VEC_FREE(&pool->requested);
  arena_free(&pool->scratch);
}
