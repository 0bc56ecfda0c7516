// The sizes of register classes and sub-register indices, by hardware mode.
#include "patterns/target/description/schema.h"
#include "patterns/target/registers/layout.h"

// What a HwModeSelect lists for the mode, or else for the default. Null for any other def.
static const Record *object_for(const Target *target, const Record *select, const Mode *mode) {
  const InitList modes = field_items(target->schema, select, FIELD_Modes);
  const InitList objects = field_items(target->schema, select, FIELD_Objects);
  Init chosen = NO_INIT;
  for (uint32_t i = 0; i < modes.count && i < objects.count; i++) {
    const Mode *const listed = target_mode(target, init_record(target->records, modes.items[i]));
    if (listed == mode || (!chosen && listed == target->modes.items[0]))
      chosen = objects.items[i];
  }
  return init_record(target->records, chosen);
}

// A class without a Size is as wide as its first type.
static uint32_t plain_size(const Target *target, const RegisterClass *class, const Mode *mode) {
  const InitList types = field_items(target->schema, class->record, FIELD_RegTypes);
  const Record *const first = init_record(target->records, types.items[0]);
  const uint32_t size = field_count(target->schema, class->record, FIELD_Size);
  const TypeId type = target_type(target, object_for(target, first, mode));
  return size || !type ? class->spill_bits : target->types.items[type].bits;
}

DagfoldClassSizes class_sizes(const Target *target, const RegisterClass *class, const Mode *mode) {
  const Schema *const schema = target->schema;
  const Record *const info =
      object_for(target, field_record(schema, class->record, FIELD_RegInfos), mode);
  if (info)
    return (DagfoldClassSizes){field_count(schema, info, FIELD_RegSize),
                               field_count(schema, info, FIELD_SpillSize),
                               field_count(schema, info, FIELD_SpillAlignment)};
  const uint32_t size = plain_size(target, class, mode);
  return (DagfoldClassSizes){size, size, field_count(schema, class->record, FIELD_Alignment)};
}

static int32_t known_or_minus_one(const Schema *schema, const Record *def, Field name) {
  const int32_t bits = field_integer(schema, def, name, -1);
  return bits < 0 ? -1 : bits;
}

DagfoldBitRange index_range(const Target *target, const SubregisterIndex *index, const Mode *mode) {
  const Schema *const schema = target->schema;
  const Record *const range =
      object_for(target, field_record(schema, index->record, FIELD_SubRegRanges), mode);
  const Record *const def = range ? range : index->record;
  return (DagfoldBitRange){known_or_minus_one(schema, def, FIELD_Offset),
                           known_or_minus_one(schema, def, FIELD_Size)};
}

static bool changes_a_size(const Target *target, const Mode *mode) {
  const Mode *const usual = target->modes.items[0];
  VEC_EACH (class, &target->register_classes) {
    const DagfoldClassSizes a = class_sizes(target, *class, mode);
    const DagfoldClassSizes b = class_sizes(target, *class, usual);
    if (a.bits != b.bits || a.spill_bits != b.spill_bits || a.spill_alignment != b.spill_alignment)
      return true;
  }
  VEC_EACH (index, &target->subregister_indices) {
    const DagfoldBitRange a = index_range(target, *index, mode);
    const DagfoldBitRange b = index_range(target, *index, usual);
    if (a.offset != b.offset || a.bits != b.bits)
      return true;
  }
  return false;
}

ModeList find_size_modes(const Target *target, Arena *arena) {
  const Mode **const modes = ARENA_ARRAY(arena, const Mode *, target->modes.count);
  uint32_t count = 0;
  VEC_EACH (mode, &target->modes)
    if (!count || changes_a_size(target, *mode))
      modes[count++] = *mode;
  return (ModeList){modes, count};
}
