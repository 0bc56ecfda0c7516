// Makes a Subtarget, part by part.
#include "patterns/subtarget/loader.h"
#include "patterns/subtarget/tables.h"

static void keep_assembler_conditions(const SubtargetLoader *loader, RecordList predicates) {
  Subtarget *const subtarget = loader->subtarget;
  const Formula **const kept = ARENA_ARRAY(&subtarget->arena, const Formula *, predicates.count);
  for (uint32_t i = 0; i < predicates.count; i++) {
    const Record *const def = predicates.items[i];
    const Feature *const predicate = target_feature(subtarget->target, def);
    kept[i] = read_feature_dag(loader, field(loader->schema, def, FIELD_AssemblerCondDag));
    if (!kept[i])
      kept[i] = predicate ? subtarget->conditions[predicate->index]
                          : formula_truth(subtarget->pool, true);
  }
  subtarget->conditions = kept;
  subtarget->condition_count = predicates.count;
  subtarget->assembler_predicates = predicates.items;
}

// The Predicates are an assembler's, or null.
static Subtarget *load_subtarget(Meanings *meanings, const RecordList *predicates) {
  const Target *const target = meanings->scope.target;
  Subtarget *const subtarget = memory_zeroed(1, sizeof *subtarget);
  *subtarget = (Subtarget){target, &meanings->pool, .condition_count = target->features.count};
  subtarget->conditions = ARENA_ARRAY(&subtarget->arena, const Formula *, target->features.count);
  SubtargetLoader loader = {subtarget, target->schema, meanings_reader(meanings)};
  read_subtarget_features(&loader);
  read_conditions(&loader);
  if (predicates)
    keep_assembler_conditions(&loader, *predicates);
  else
    apply_assembler_conditions(&loader);
  VEC_EACH (each, &loader.fields)
    VEC_FREE(&each->features);
  VEC_FREE(&loader.fields);
  int_map_free(&loader.feature_numbers);
  int_map_free(&loader.field_numbers);
  return subtarget;
}

Subtarget *subtarget_of(Meanings *meanings) {
  if (!meanings->subtarget)
    meanings->subtarget = load_subtarget(meanings, NULL);
  return meanings->subtarget;
}

Subtarget *subtarget_of_assembler(Meanings *meanings, RecordList predicates) {
  return load_subtarget(meanings, &predicates);
}

void subtarget_destroy(Subtarget *subtarget) {
  if (!subtarget)
    return;
  subtarget_tables_free(subtarget->tables);
  VEC_FREE(&subtarget->features);
  VEC_FREE(&subtarget->processors);
  arena_free(&subtarget->arena);
  free(subtarget);
}
