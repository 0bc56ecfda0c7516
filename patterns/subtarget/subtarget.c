// Makes a Subtarget, part by part.
#include "patterns/subtarget/loader.h"
#include "patterns/subtarget/tables.h"

Subtarget *subtarget_of(Meanings *meanings) {
  if (meanings->subtarget)
    return meanings->subtarget;
  const Target *const target = meanings->scope.target;
  Subtarget *const subtarget = meanings->subtarget = memory_zeroed(1, sizeof *subtarget);
  *subtarget = (Subtarget){target, &meanings->pool};
  subtarget->conditions = ARENA_ARRAY(&subtarget->arena, const Formula *, target->features.count);
  SubtargetLoader loader = {subtarget, target->schema, meanings_reader(meanings)};
  read_subtarget_features(&loader);
  read_conditions(&loader);
  apply_assembler_conditions(&loader);
  VEC_EACH (each, &loader.fields)
    VEC_FREE(&each->features);
  VEC_FREE(&loader.fields);
  int_map_free(&loader.feature_numbers);
  int_map_free(&loader.field_numbers);
  return subtarget;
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
