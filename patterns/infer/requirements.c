// Reads Predicates and hardware modes, and interns what a pattern requires of them.
#include "patterns/builder.h"

// Null for a Predicate without a condition.
static const Feature *feature_of(Builder *builder, const Record *def) {
  Target *const target = builder->target;
  const uint32_t known = index_get(builder, INDEX_OF_FEATURE, record_id(def));
  if (known)
    return target->features.items[known - 1];
  const Symbol condition = field_string(&builder->schema, def, FIELD_CondString);
  if (!condition)
    return NULL;
  Feature *const feature = ARENA_NEW(&builder->arena, Feature);
  *feature = (Feature){def, name_of(builder, def), condition, target->features.count};
  VEC_PUSH(&target->features, feature);
  index_put(builder, INDEX_OF_FEATURE, record_id(def), target->features.count);
  return feature;
}

// By name and without repeats, so that the order in which they were listed does not matter.
static FeatureList features_in(Builder *builder, Init list) {
  const Records *const records = builder->schema.records;
  const InitList items = init_items(records, list);
  const Record **const defs = ARENA_ARRAY(&builder->scratch, const Record *, items.count);
  RecordList listed = {defs, 0};
  VEC_EACH (item, &items)
    if ((defs[listed.count] = init_record(records, *item)))
      listed.count++;
  const RecordList sorted =
      records_sorted(records, listed, symbol_compare_numeric, &builder->scratch);
  const Feature **const features = ARENA_ARRAY(&builder->arena, const Feature *, sorted.count);
  uint32_t count = 0;
  VEC_EACH (def, &sorted) {
    const Feature *const feature = feature_of(builder, *def);
    if (feature && (!count || features[count - 1] != feature))
      features[count++] = feature;
  }
  return (FeatureList){features, count};
}

static void add_mode(Builder *builder, const Record *def) {
  Target *const target = builder->target;
  if (target->modes.count == MAX_MODES)
    fail_in(builder, def, "there are more than %d hardware modes", MAX_MODES);
  Mode *const mode = ARENA_NEW(&builder->arena, Mode);
  *mode = (Mode){def, def ? name_of(builder, def) : "DefaultMode", {0}, target->modes.count};
  if (mode->index != DEFAULT_MODE)
    mode->features = features_in(builder, field(&builder->schema, def, FIELD_Predicates));
  VEC_PUSH(&target->modes, mode);
  if (def)
    index_put(builder, INDEX_OF_MODE, record_id(def), target->modes.count);
}

void read_modes(Builder *builder) {
  const Records *const records = builder->schema.records;
  const Record *const usual = records_def(records, "DefaultMode");
  const RecordList defs = {builder->census.modes.items, builder->census.modes.count};
  const RecordList sorted =
      records_sorted(records, defs, symbol_compare_numeric, &builder->scratch);
  add_mode(builder, usual);
  VEC_EACH (def, &sorted)
    if (*def != usual)
      add_mode(builder, *def);
  requirements_of(builder, NO_INIT, ONLY_DEFAULT_MODE, DEFAULT_MODE);
}

static ModeList modes_in(Builder *builder, ModeMask mask) {
  const Mode **const modes =
      ARENA_ARRAY(&builder->arena, const Mode *, (size_t)__builtin_popcountll(mask));
  uint32_t count = 0;
  EACH_MODE (mode, mask)
    modes[count++] = builder->target->modes.items[mode];
  return (ModeList){modes, count};
}

typedef struct Request {
  ModeMask excluded;
  Init predicates;
  uint32_t mode;
} Request;

static const Requirements *intern_requirements(Builder *builder, Request request) {
  const FeatureList features = features_in(builder, request.predicates);
  uint64_t *const key = ARENA_ARRAY(&builder->scratch, uint64_t, features.count + 2);
  key[0] = request.excluded;
  key[1] = request.mode;
  for (uint32_t i = 0; i < features.count; i++)
    key[i + 2] = features.items[i]->index;
  const size_t size = (features.count + 2) * sizeof *key;
  const uint32_t index = symbol_intern(&builder->requirement_keys, (const char *)key, size) - 1;
  if (index == builder->set->requirements.count) {
    Requirements *const requirements = ARENA_NEW(&builder->arena, Requirements);
    const Mode *const mode = request.mode ? builder->target->modes.items[request.mode] : NULL;
    *requirements = (Requirements){features, mode, modes_in(builder, request.excluded), index};
    VEC_PUSH(&builder->set->requirements, requirements);
  }
  return builder->set->requirements.items[index];
}

const Requirements *requirements_of(Builder *builder, Init predicates, ModeMask modes,
                                    unsigned mode) {
  const ModeMask others = modes & ~(ModeMask)ONLY_DEFAULT_MODE;
  const Request request = {mode == DEFAULT_MODE ? others : 0, predicates, mode};
  const uint32_t index =
      symbol_intern(&builder->requirement_requests, (const char *)&request, sizeof request) - 1;
  if (index == builder->requested.count)
    VEC_PUSH(&builder->requested, intern_requirements(builder, request));
  return builder->requested.items[index];
}
