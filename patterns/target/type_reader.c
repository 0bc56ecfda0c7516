// Finds the types of value types by mode, overloaded types, register classes and registers.
#include "patterns/target/type_reader.h"

void type_reader_free(TypeReader *types) { int_map_free(&types->of_def); }

// The mode of an entry of a HwModeSelect.
static unsigned mode_of(TypeReader *types, const Record *select, uint32_t position) {
  const InitList modes = field_items(types->target->schema, select, FIELD_Modes);
  const Record *const def = position < modes.count
                                ? init_record(types->target->schema->records, modes.items[position])
                                : NULL;
  const Mode *const mode = target_mode(types->target, def);
  if (!mode)
    fail_in(types->reporter, select, "entry %u of '%s' has no hardware mode", position + 1,
            name_of(types->target->schema, select));
  return mode->index;
}

static TypeSet read_types_by_mode(TypeReader *types, const Record *def) {
  const InitList objects = field_items(types->target->schema, def, FIELD_Objects);
  OpenSet open;
  open.modes = 0;
  for (uint32_t i = 0; i < objects.count; i++) {
    const unsigned mode = mode_of(types, def, i);
    const TypeId type =
        target_type(types->target, init_record(types->target->schema->records, objects.items[i]));
    if (!type)
      fail_in(types->reporter, def, "entry %u of '%s' is not a plain value type", i + 1,
              name_of(types->target->schema, def));
    open.modes |= UINT64_C(1) << mode;
    open.in[mode] = (TypeBits){0};
    bits_put(&open.in[mode], type, true);
  }
  return type_set_close(types->sets, &open);
}

TypeSet types_of_def(TypeReader *types, const Record *def) {
  if (!def)
    return UNKNOWN_TYPES;
  TypeSet set = int_map_get(&types->of_def, record_id(def));
  if (!set) {
    set = is_a(types->target->schema, def, CLASS_HwModeSelect) ? read_types_by_mode(types, def)
                                                               : target_type(types->target, def);
    if (!set)
      fail_in(types->reporter, def, "'%s' is used as a value type, but gives none",
              name_of(types->target->schema, def));
    int_map_put(&types->of_def, record_id(def), set);
  }
  return set;
}

static bool is_covered(const char *overloaded, const ValueType *type) {
  return !strcmp(overloaded, "iAny")   ? type->is_integer
         : !strcmp(overloaded, "fAny") ? type->is_float
         : !strcmp(overloaded, "vAny") ? type->is_vector
                                       : true;
}

static TypeSet expand_overloaded(TypeReader *types, const char *name) {
  if (!strcmp(name, "pAny") || !strcmp(name, "iPTRAny"))
    return types->target->pointer_types;
  OpenSet open;
  open.modes = ONLY_DEFAULT_MODE;
  open.in[DEFAULT_MODE] = types->sets->legal;
  EACH_TYPE (legal, &types->sets->legal)
    bits_put(&open.in[DEFAULT_MODE], legal, is_covered(name, &types->target->types.items[legal]));
  return type_set_close(types->sets, &open);
}

TypeSet allowed_by_type(TypeReader *types, TypeSet type) {
  const Target *const target = types->target;
  if (type >= target->types.count || !target->types.items[type].is_overloaded ||
      type == types->sets->capability_pointer)
    return type;
  if (!types->expansions[type])
    types->expansions[type] = expand_overloaded(types, target->types.items[type].name);
  return types->expansions[type];
}

TypeSet allowed_by_def(TypeReader *types, const Record *def) {
  return allowed_by_type(types, types_of_def(types, def));
}

static TypeSet listed_type(TypeReader *types, Init item) {
  return types_of_def(types, init_record(types->target->schema->records, item));
}

// Orders types by their first mode and its type, then the next, as llvm-tblgen adds them.
static bool comes_before(const TypeSets *sets, TypeSet left, TypeSet right) {
  const SetFacts *const a = type_set_facts(sets, left);
  const SetFacts *const b = type_set_facts(sets, right);
  ModeMask a_rest = a->modes;
  ModeMask b_rest = b->modes;
  for (; a_rest && b_rest; a_rest &= a_rest - 1, b_rest &= b_rest - 1) {
    const int a_mode = __builtin_ctzll(a_rest);
    const int b_mode = __builtin_ctzll(b_rest);
    if (a_mode != b_mode || a->first[a_mode] != b->first[b_mode])
      return a_mode != b_mode ? a_mode < b_mode : a->first[a_mode] < b->first[b_mode];
  }
  return b_rest;
}

typedef VEC(TypeSet) TypeSetVec;

static void insert_in_order(const TypeSets *sets, TypeSetVec *sorted, TypeSet type) {
  uint32_t at = 0;
  while (at < sorted->count && comes_before(sets, sorted->items[at], type))
    at++;
  if (at < sorted->count && sorted->items[at] == type)
    return;
  VEC_RESERVE(sorted, 1);
  memmove(sorted->items + at + 1, sorted->items + at, (sorted->count++ - at) * sizeof type);
  sorted->items[at] = type;
}

TypeSet types_of_register(TypeReader *types, const Register *physical) {
  TypeSetVec sorted = {0};
  VEC_EACH (class, &types->target->register_classes) {
    if (!is_listed((*class)->members, physical))
      continue;
    const InitList items = field_items(types->target->schema, (*class)->record, FIELD_RegTypes);
    VEC_EACH (item, &items)
      insert_in_order(types->sets, &sorted, listed_type(types, *item));
  }
  TypeSet set = UNKNOWN_TYPES;
  VEC_EACH (type, &sorted)
    set = type_set_add(types->sets, set, *type);
  VEC_FREE(&sorted);
  return set;
}

static TypeSet types_of_class_by_mode(TypeReader *types, const Record *def) {
  const Schema *const schema = types->target->schema;
  const InitList classes = field_items(schema, def, FIELD_Objects);
  OpenSet open;
  open.modes = 0;
  for (uint32_t i = 0; i < classes.count; i++) {
    const unsigned mode = mode_of(types, def, i);
    const Record *const class = init_record(schema->records, classes.items[i]);
    const InitList items = field_items(schema, class, FIELD_RegTypes);
    open.modes |= UINT64_C(1) << mode;
    open.in[mode] = (TypeBits){0};
    VEC_EACH (item, &items) {
      const TypeSet listed = listed_type(types, *item);
      const TypeId type = type_set_facts(types->sets, listed)->first[mode];
      if (!type)
        fail_in(types->reporter, def, "class '%s' has no type in mode %s",
                name_of(types->target->schema, class), types->target->modes.items[mode]->name);
      bits_put(&open.in[mode], type, true);
    }
  }
  return type_set_close(types->sets, &open);
}

TypeSet types_of_class(TypeReader *types, const Record *def) {
  const Schema *const schema = types->target->schema;
  const bool is_alias = is_a(schema, def, CLASS_RegisterOperand);
  const Record *const underlying = is_alias ? field_record(schema, def, FIELD_RegClass) : def;
  const RegisterClass *const class = target_class(types->target, underlying);
  if (class)
    return class->types;
  if (is_a(schema, underlying, CLASS_RegClassByHwMode))
    return types_of_class_by_mode(types, underlying);
  if (is_alias)
    fail_in(types->reporter, def, "'%s' has no register class",
            name_of(types->target->schema, def));
  return is_a(schema, def, CLASS_PointerLikeRegClass) ? types->target->pointer_type : UNKNOWN_TYPES;
}
