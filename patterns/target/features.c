// Reads Predicates and hardware modes.
#include "patterns/target/loader.h"

const Feature *target_feature(const Target *target, const Record *def) {
  const uint32_t position = index_of_def(target, INDEX_OF_FEATURE, def);
  return position ? target->features.items[position - 1] : NULL;
}

const Mode *target_mode(const Target *target, const Record *def) {
  const uint32_t position = index_of_def(target, INDEX_OF_MODE, def);
  return position ? target->modes.items[position - 1] : NULL;
}

bool is_assembler_predicate(const Target *target, const Record *def) {
  return target->dialect->has_c_code
             ? target_feature(target, def) != NULL
             : field_bit(target->schema, def, FIELD_AssemblerMatcherPredicate);
}

FeatureList target_features(const Target *target, Init predicates, Arena *arena) {
  const InitList items = init_items(target->records, predicates);
  const Record **const defs = ARENA_ARRAY(arena, const Record *, items.count);
  RecordList listed = {defs, 0};
  VEC_EACH (item, &items)
    if ((defs[listed.count] = init_record(target->records, *item)))
      listed.count++;
  return features_of_defs(target, listed, arena);
}

FeatureList features_of_defs(const Target *target, RecordList listed, Arena *arena) {
  const Feature **const features = ARENA_ARRAY(arena, const Feature *, listed.count);
  const RecordList sorted = records_sorted(target->records, listed, symbol_compare_numeric, arena);
  uint32_t count = 0;
  VEC_EACH (def, &sorted) {
    const Feature *const feature = target_feature(target, *def);
    if (feature && (!count || features[count - 1] != feature))
      features[count++] = feature;
  }
  return (FeatureList){features, count};
}

static void add_feature(Loader *loader, const Record *def) {
  Target *const target = loader->target;
  const Symbol condition = field_string(loader->schema, def, FIELD_CondString);
  if (!condition)
    return;
  Feature *const feature = ARENA_NEW(loader->arena, Feature);
  *feature = (Feature){def, name_of(loader->schema, def), condition, target->features.count};
  VEC_PUSH(&target->features, feature);
  index_put(target, INDEX_OF_FEATURE, record_id(def), target->features.count);
}

static void add_mode(Loader *loader, const Record *def) {
  Target *const target = loader->target;
  if (target->modes.count == MAX_MODES)
    fail_in(loader->reporter, def, "there are more than %d hardware modes", MAX_MODES);
  Mode *const mode = ARENA_NEW(loader->arena, Mode);
  *mode = (Mode){def, def ? name_of(loader->schema, def) : "DefaultMode", {0}, target->modes.count};
  if (mode->index != DEFAULT_MODE)
    mode->features =
        target_features(target, field(loader->schema, def, FIELD_Predicates), loader->arena);
  VEC_PUSH(&target->modes, mode);
  if (def)
    index_put(target, INDEX_OF_MODE, record_id(def), target->modes.count);
}

void read_features(Loader *loader) {
  VEC_EACH (def, &loader->defs.predicates)
    add_feature(loader, *def);
  const Records *const records = loader->schema->records;
  const Record *const usual = records_def(records, "DefaultMode");
  const RecordList modes = {loader->defs.modes.items, loader->defs.modes.count};
  const RecordList sorted =
      records_sorted(records, modes, symbol_compare_numeric, &loader->reporter->scratch);
  add_mode(loader, usual);
  VEC_EACH (def, &sorted)
    if (*def != usual)
      add_mode(loader, *def);
}
