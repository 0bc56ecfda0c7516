// Reads value types, and the defs that choose one by hardware mode.
#include "patterns/builder.h"

// Defs with one Value are one type; where there is no such field, defs with one LLVMName.
static uint64_t identity_of(const Builder *builder, const Record *def) {
  const Schema *const schema = &builder->schema;
  const Init number = field(schema, def, FIELD_Value);
  if (init_kind(schema->records, number) == INIT_INT)
    return key_pair(INDEX_OF_TYPE_NUMBER, number);
  const Symbol name = field_string(schema, def, FIELD_LLVMName);
  return key_pair(INDEX_OF_TYPE_NAME, name ? name : record_symbol(def));
}

static TypeId type_of(const Builder *builder, const Record *def) {
  if (!is_a(&builder->schema, def, CLASS_ValueType))
    return NO_TYPE;
  return (TypeId)int_map_get(&builder->indexes, identity_of(builder, def));
}

static TypeId type_named(const Builder *builder, const char *name) {
  return type_of(builder, records_def(builder->schema.records, name));
}

static void read_type(Builder *builder, const Record *def) {
  const Schema *const schema = &builder->schema;
  const TypeId id = (TypeId)builder->target->types.count;
  if (id == MAX_TYPES)
    fail_in(builder, def, "there are more than %d value types", MAX_TYPES - 1);
  const bool is_vector = field_bit(schema, def, FIELD_isVector);
  const TypeId element = type_of(builder, field_record(schema, def, FIELD_ElementType));
  VEC_PUSH(&builder->target->types,
           (ValueType){
               .record = def,
               .name = field_text(schema, def, FIELD_LLVMName, name_of(builder, def)),
               .bits = field_count(schema, def, FIELD_Size),
               .lanes = is_vector ? field_count(schema, def, FIELD_nElem) : 1,
               .element = is_vector && element ? element : id,
               .is_integer = field_bit(schema, def, FIELD_isInteger),
               .is_float = field_bit(schema, def, FIELD_isFP),
               .is_vector = is_vector,
               .is_scalable = field_bit(schema, def, FIELD_isScalable),
               .is_capability = field_bit(schema, def, FIELD_isCheriCapability),
               .is_tuple = field_bit(schema, def, FIELD_isRISCVVecTuple),
               .is_overloaded = field_bit(schema, def, FIELD_isOverloaded),
           });
  int_map_put(&builder->indexes, identity_of(builder, def), id);
}

// Up to LLVM 16 a type has only a number, whose meaning is built into llvm-tblgen.
static void require_described_types(Builder *builder) {
  const Schema *const schema = &builder->schema;
  const Record *const class = schema->classes[CLASS_ValueType];
  if (field(schema, class, FIELD_Value) && !field(schema, class, FIELD_isInteger))
    fail_in(builder, class,
            "this Target.td is too old: its ValueType does not say which types are integers or "
            "vectors, as it does from LLVM 17 on");
}

void read_types(Builder *builder) {
  Target *const target = builder->target;
  require_described_types(builder);
  VEC_PUSH(&target->types, (ValueType){.name = "?"});
  VEC_EACH (def, &builder->census.value_types)
    if (!is_a(&builder->schema, *def, CLASS_HwModeSelect) && !type_of(builder, *def))
      read_type(builder, *def);
  target->pointer_type = type_named(builder, "iPTR");
  target->other_type = type_named(builder, "OtherVT");
  target->untyped_type = type_named(builder, "untyped");
  builder->index_type = type_named(builder, "i32");
  type_sets_init(&builder->types, target);
  builder->types.capability_pointer = type_named(builder, "cPTR");
}

unsigned mode_of(Builder *builder, const Record *select, uint32_t position) {
  const InitList modes = field_items(&builder->schema, select, FIELD_Modes);
  const Record *const mode =
      position < modes.count ? init_record(builder->schema.records, modes.items[position]) : NULL;
  const uint32_t index = mode ? index_get(builder, INDEX_OF_MODE, record_id(mode)) : 0;
  if (!index)
    fail_in(builder, select, "entry %u of '%s' has no hardware mode", position + 1,
            name_of(builder, select));
  return index - 1;
}

static TypeSet read_types_by_mode(Builder *builder, const Record *def) {
  const InitList types = field_items(&builder->schema, def, FIELD_Objects);
  OpenSet open;
  open.modes = 0;
  for (uint32_t i = 0; i < types.count; i++) {
    const unsigned mode = mode_of(builder, def, i);
    const TypeId type = type_of(builder, init_record(builder->schema.records, types.items[i]));
    if (!type)
      fail_in(builder, def, "entry %u of '%s' is not a plain value type", i + 1,
              name_of(builder, def));
    open.modes |= UINT64_C(1) << mode;
    open.in[mode] = (TypeBits){0};
    bits_put(&open.in[mode], type, true);
  }
  return type_set_close(&builder->types, &open);
}

TypeSet types_of_def(Builder *builder, const Record *def) {
  if (!def)
    return UNKNOWN_TYPES;
  TypeSet types = index_get(builder, INDEX_OF_TYPES, record_id(def));
  if (!types) {
    types = is_a(&builder->schema, def, CLASS_HwModeSelect) ? read_types_by_mode(builder, def)
                                                            : type_of(builder, def);
    if (!types)
      fail_in(builder, def, "'%s' is used as a value type, but gives none", name_of(builder, def));
    index_put(builder, INDEX_OF_TYPES, record_id(def), types);
  }
  return types;
}

static bool is_covered(const char *overloaded, const ValueType *type) {
  return !strcmp(overloaded, "iAny")   ? type->is_integer
         : !strcmp(overloaded, "fAny") ? type->is_float
         : !strcmp(overloaded, "vAny") ? type->is_vector
                                       : true;
}

static TypeSet expand_overloaded(Builder *builder, const char *name) {
  if (!strcmp(name, "pAny") || !strcmp(name, "iPTRAny"))
    return builder->pointer_types;
  OpenSet open;
  open.modes = ONLY_DEFAULT_MODE;
  open.in[DEFAULT_MODE] = builder->types.legal;
  EACH_TYPE (legal, &builder->types.legal)
    bits_put(&open.in[DEFAULT_MODE], legal, is_covered(name, &builder->target->types.items[legal]));
  return type_set_close(&builder->types, &open);
}

TypeSet allowed_by_type(Builder *builder, TypeSet type) {
  const Target *const target = builder->target;
  if (type >= target->types.count || !target->types.items[type].is_overloaded ||
      type == builder->types.capability_pointer)
    return type;
  if (!builder->expansions[type])
    builder->expansions[type] = expand_overloaded(builder, target->types.items[type].name);
  return builder->expansions[type];
}

TypeSet allowed_by_def(Builder *builder, const Record *def) {
  return allowed_by_type(builder, types_of_def(builder, def));
}

// A pointer is an iPTR, or a cPTR where some class holds capabilities.
void read_pointer_types(Builder *builder) {
  TypeSets *const sets = &builder->types;
  builder->legal_types = type_set_close(sets, &(OpenSet){ONLY_DEFAULT_MODE, {sets->legal}});
  builder->pointer_types = builder->target->pointer_type;
  EACH_TYPE (type, &sets->legal)
    if (builder->target->types.items[type].is_capability)
      builder->pointer_types = type_set_add(sets, builder->pointer_types, sets->capability_pointer);
}
