// Reads subtarget features and processors.
#include "patterns/subtarget/loader.h"
#include "support/source/diagnostics.h"

typedef VEC(const Record *) Defs;

// The features in up to two lists.
static FeatureIndices read_indices(const SubtargetLoader *loader, InitList first, InitList second) {
  uint32_t *const indices =
      ARENA_ARRAY(&loader->subtarget->arena, uint32_t, first.count + second.count);
  uint32_t count = 0;
  for (uint32_t i = 0; i < first.count + second.count; i++) {
    const Record *const def = init_record(
        loader->schema->records, i < first.count ? first.items[i] : second.items[i - first.count]);
    const uint32_t number = def ? int_map_get(&loader->feature_numbers, record_id(def)) : 0;
    if (number)
      indices[count++] = number - 1;
  }
  return (FeatureIndices){indices, count};
}

static void add_feature(SubtargetLoader *loader, const Record *def) {
  Subtarget *const subtarget = loader->subtarget;
  const uint32_t index = subtarget->features.count;
  VEC_PUSH(&subtarget->features,
           (SubtargetFeature){def, field_text(loader->schema, def, FIELD_Name, "")});
  int_map_put(&loader->feature_numbers, record_id(def), index + 1);
  const Symbol name = field_string(loader->schema, def, FIELD_FieldName);
  if (!name)
    return;
  if (!int_map_get(&loader->field_numbers, name)) {
    VEC_PUSH(&loader->fields, (SubtargetField){spelling_of(loader->schema, name)});
    int_map_put(&loader->field_numbers, name, loader->fields.count);
  }
  VEC_PUSH(&loader->fields.items[int_map_get(&loader->field_numbers, name) - 1].features, index);
}

static void add_processor(SubtargetLoader *loader, const Record *def) {
  const Schema *const schema = loader->schema;
  VEC_PUSH(&loader->subtarget->processors,
           (Processor){field_text(schema, def, FIELD_Name, ""),
                       read_indices(loader, field_items(schema, def, FIELD_Features),
                                    field_items(schema, def, FIELD_TuneFeatures))});
}

static void add_alias(SubtargetLoader *loader, const Record *def) {
  Subtarget *const subtarget = loader->subtarget;
  const char *const meant = field_text(loader->schema, def, FIELD_Alias, "");
  VEC_EACH (processor, &subtarget->processors)
    if (!strcmp(processor->name, meant)) {
      VEC_PUSH(&subtarget->processors,
               (Processor){field_text(loader->schema, def, FIELD_Name, ""), processor->features});
      return;
    }
  report_warning(records_session(loader->schema->records), record_location(def),
                 "this is an alias of '%s', but there is no such processor", meant);
}

// Gives the stamp to the features, and to all that they imply.
static void stamp_closure(const Subtarget *subtarget, FeatureIndices roots, uint32_t *stamps,
                          uint32_t stamp) {
  VEC_EACH (index, &roots)
    if (stamps[*index] != stamp) {
      stamps[*index] = stamp;
      stamp_closure(subtarget, subtarget->features.items[*index].implies, stamps, stamp);
    }
}

static bool is_flag(const SubtargetLoader *loader, const SubtargetField *field) {
  const char *const first = feature_value(loader, field->features.items[0]);
  VEC_EACH (index, &field->features)
    if (strcmp(feature_value(loader, *index), first) != 0)
      return false;
  return !strcmp(first, "true") || !strcmp(first, "false");
}

// In a chain one member implies no other, one implies one, and so on.
static bool is_chain(const Subtarget *subtarget, const SubtargetField *field, uint32_t *stamps) {
  bool *const is_taken = memory_zeroed(field->features.count + 1, sizeof *is_taken);
  bool holds = true;
  for (uint32_t i = 0; holds && i < field->features.count; i++) {
    const uint32_t *const index = &field->features.items[i];
    stamp_closure(subtarget, (FeatureIndices){index, 1}, stamps, *index + 1);
    uint32_t reached = 0;
    VEC_EACH (other, &field->features)
      reached += stamps[*other] == *index + 1;
    holds = !is_taken[reached];
    is_taken[reached] = true;
  }
  free(is_taken);
  return holds;
}

static void classify_field(const SubtargetLoader *loader, SubtargetField *field, uint32_t *stamps) {
  field->is_flag = is_flag(loader, field);
  field->is_level = !field->is_flag && is_chain(loader->subtarget, field, stamps);
  if (!field->is_flag && !field->is_level)
    VEC_EACH (index, &field->features)
      loader->subtarget->features.items[*index].group = field->features.items[0] + 1;
}

// By LLVM's custom, what a triple sets is named like 64bit, 64bit-mode or thumb-mode.
static void group_modes(Subtarget *subtarget) {
  uint32_t widths = 0, width_modes = 0, number = 0;
  VEC_EACH (feature, &subtarget->features) {
    const char *const rest = feature->name + strspn(feature->name, "0123456789");
    const char *const last_word = strrchr(rest, '-');
    number++;
    if (rest != feature->name && !strcmp(rest, "bit"))
      feature->group = widths = widths ? widths : number;
    else if (rest != feature->name && !strcmp(rest, "bit-mode"))
      feature->group = width_modes = width_modes ? width_modes : number;
    else if (!feature->group && last_word && !strcmp(last_word, "-mode"))
      feature->group = number;
  }
}

static void classify_features(SubtargetLoader *loader) {
  Subtarget *const subtarget = loader->subtarget;
  uint32_t *const stamps = memory_zeroed(subtarget->features.count + 1, sizeof *stamps);
  VEC_EACH (processor, &subtarget->processors)
    stamp_closure(subtarget, processor->features, stamps, UINT32_MAX);
  for (uint32_t i = 0; i < subtarget->features.count; i++)
    subtarget->features.items[i].is_in_processor = stamps[i];
  VEC_EACH (each, &loader->fields)
    classify_field(loader, each, stamps);
  if (!subtarget->target->dialect->has_c_code)
    group_modes(subtarget);
  free(stamps);
}

void read_subtarget_features(SubtargetLoader *loader) {
  const Schema *const schema = loader->schema;
  const RecordList defs = records_defs(schema->records);
  Defs processors = {0}, aliases = {0};
  VEC_EACH (def, &defs)
    if (is_a(schema, *def, CLASS_SubtargetFeature))
      add_feature(loader, *def);
    else if (is_a(schema, *def, CLASS_Processor))
      VEC_PUSH(&processors, *def);
    else if (is_a(schema, *def, CLASS_ProcessorAlias))
      VEC_PUSH(&aliases, *def);
  VEC_EACH (feature, &loader->subtarget->features)
    feature->implies =
        read_indices(loader, field_items(schema, feature->record, FIELD_Implies), (InitList){0});
  VEC_EACH (def, &processors)
    add_processor(loader, *def);
  VEC_EACH (def, &aliases)
    add_alias(loader, *def);
  classify_features(loader);
  VEC_FREE(&processors);
  VEC_FREE(&aliases);
}
