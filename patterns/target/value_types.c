// Reads value types.
#include "patterns/target/loader.h"

// Defs with one Value are one type; where there is no such field, defs with one LLVMName.
static uint64_t identity_of(const Schema *schema, const Record *def) {
  const Init number = field(schema, def, FIELD_Value);
  if (init_kind(schema->records, number) == INIT_INT)
    return key_pair(INDEX_OF_TYPE_NUMBER, number);
  const Symbol name = field_string(schema, def, FIELD_LLVMName);
  return key_pair(INDEX_OF_TYPE_NAME, name ? name : record_symbol(def));
}

TypeId target_type(const Target *target, const Record *def) {
  if (!is_a(target->schema, def, CLASS_ValueType))
    return NO_TYPE;
  return (TypeId)int_map_get(&target->indexes, identity_of(target->schema, def));
}

DagfoldType describe_type(const ValueType *type) {
  const int flags = (type->is_integer ? DAGFOLD_INTEGER : 0) |
                    (type->is_float ? DAGFOLD_FLOAT : 0) | (type->is_vector ? DAGFOLD_VECTOR : 0) |
                    (type->is_scalable ? DAGFOLD_SCALABLE : 0);
  return (DagfoldType){type->name ? type->name : "", type->bits, type->element, (uint16_t)flags};
}

static TypeId type_named(const Loader *loader, const char *name) {
  return target_type(loader->target, records_def(loader->schema->records, name));
}

static void read_type(Loader *loader, const Record *def) {
  const Schema *const schema = loader->schema;
  const TypeId id = (TypeId)loader->target->types.count;
  if (id == MAX_TYPES)
    fail_in(loader->reporter, def, "there are more than %d value types", MAX_TYPES - 1);
  const bool is_vector = field_bit(schema, def, FIELD_isVector);
  const TypeId element = target_type(loader->target, field_record(schema, def, FIELD_ElementType));
  VEC_PUSH(&loader->target->types,
           (ValueType){
               .record = def,
               .name = field_text(schema, def, FIELD_LLVMName, name_of(loader->schema, def)),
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
  int_map_put(&loader->target->indexes, identity_of(schema, def), id);
}

// Up to LLVM 16 a type has only a number, whose meaning is built into llvm-tblgen.
static void require_described_types(Loader *loader) {
  const Schema *const schema = loader->schema;
  const Record *const class = schema->classes[CLASS_ValueType];
  if (field(schema, class, FIELD_Value) && !field(schema, class, FIELD_isInteger))
    fail_in(loader->reporter, class,
            "this Target.td is too old: its ValueType does not say which types are integers or "
            "vectors, as it does from LLVM 17 on");
}

void read_types(Loader *loader) {
  Target *const target = loader->target;
  require_described_types(loader);
  VEC_PUSH(&target->types, (ValueType){.name = "?"});
  VEC_EACH (def, &loader->defs.value_types) {
    VEC_PUSH(&target->type_defs, *def);
    if (!is_a(loader->schema, *def, CLASS_HwModeSelect) && !target_type(target, *def))
      read_type(loader, *def);
  }
  target->pointer_type = type_named(loader, "iPTR");
  target->other_type = type_named(loader, "OtherVT");
  target->untyped_type = type_named(loader, "untyped");
  target->index_type = type_named(loader, "i32");
  type_sets_init(loader->target->type_sets, target);
  loader->target->type_sets->capability_pointer = type_named(loader, "cPTR");
}

// A pointer is an iPTR, or a cPTR where some class holds capabilities.
void read_legal_types(Loader *loader) {
  Target *const target = loader->target;
  TypeSets *const sets = target->type_sets;
  target->legal_types = type_set_close(sets, &(OpenSet){ONLY_DEFAULT_MODE, {sets->legal}});
  target->pointer_types = target->pointer_type;
  EACH_TYPE (type, &sets->legal)
    if (target->types.items[type].is_capability)
      target->pointer_types = type_set_add(sets, target->pointer_types, sets->capability_pointer);
}
