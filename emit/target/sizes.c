// Describes the sizes of classes and sub-register indices, in each mode that changes one.
#include "emit/target/describer.h"

static void write_modes(Describer *describer, ModeList modes) {
  CWriter *const c = describer->c;
  WordPool pool = {0};
  WordVec features = {0};
  uint32_t *const offsets = ARENA_ARRAY(&describer->arena, uint32_t, modes.count);
  word_pool_start(&pool, 1);
  for (uint32_t i = 0; i < modes.count; i++) {
    VEC_EACH (feature, &modes.items[i]->features)
      if (settled_truth(describer->target, *feature) != TRUTH_ON)
        VEC_PUSH(&features, def_number(describer->numbering, DAGFOLD_FEATURES, (*feature)->record));
    offsets[i] = end_list(&features, &pool);
  }
  c_word_pool(c, C_TABLE_32("df_mode_features"), &pool, &describer->names[DAGFOLD_FEATURES]);
  c_open_array(c, modes.count, "static const DagfoldSizeMode df_size_modes[]");
  for (uint32_t i = 0; i < modes.count; i++) {
    c_open_row(c, NULL);
    c_string(c, "name", modes.items[i]->name);
    if (settled_truth_of_all(describer->target, modes.items[i]->features) == TRUTH_OFF)
      c_expression(c, "features", "NULL");
    else
      write_pointer(c, "features", "df_mode_features", offsets[i]);
    c_close(c);
  }
  c_close(c);
  word_pool_free(&pool);
  VEC_FREE(&features);
}

// Rows go by number and then by mode, so with one mode they can have their names.
static void open_sized_row(const Describer *describer, unsigned kind, uint32_t row) {
  c_at(describer->c, describer->size_mode_count == 1 ? &describer->names[kind] : NULL, row);
  c_open_row(describer->c, NULL);
}

static void write_class_sizes(const Describer *describer, ModeList modes) {
  CWriter *const c = describer->c;
  const Target *const target = describer->target;
  const uint32_t limit = target->register_classes.count + 1;
  c_open_table(c, (size_t)limit * modes.count,
               (CTable){"DagfoldClassSizes", "444", "df_class_sizes"});
  for (uint32_t number = 0, row = 0; number < limit; number++)
    VEC_EACH (mode, &modes) {
      const DagfoldClassSizes sizes =
          number ? class_sizes(target, target->register_classes.items[number - 1], *mode)
                 : (DagfoldClassSizes){0};
      open_sized_row(describer, CLASS_NAMES, row++);
      c_number(c, "bits", sizes.bits);
      c_number(c, "spill_bits", sizes.spill_bits);
      c_number(c, "spill_alignment", sizes.spill_alignment);
      c_close(c);
    }
  c_close(c);
}

static void write_index_ranges(const Describer *describer, ModeList modes) {
  CWriter *const c = describer->c;
  const Target *const target = describer->target;
  const uint32_t limit = target->subregister_indices.count + 1;
  c_open_table(c, (size_t)limit * modes.count,
               (CTable){"DagfoldBitRange", "44", "df_index_ranges"});
  for (uint32_t number = 0, row = 0; number < limit; number++)
    VEC_EACH (mode, &modes) {
      const DagfoldBitRange range =
          number ? index_range(target, target->subregister_indices.items[number - 1], *mode)
                 : (DagfoldBitRange){0, -1};
      open_sized_row(describer, SUBREGISTER_NAMES, row++);
      c_number(c, "offset", range.offset);
      c_number(c, "bits", range.bits);
      c_close(c);
    }
  c_close(c);
}

void write_sizes(Describer *describer) {
  const ModeList modes = find_size_modes(describer->target, &describer->arena);
  describer->size_mode_count = modes.count;
  write_modes(describer, modes);
  write_class_sizes(describer, modes);
  write_index_ranges(describer, modes);
}
