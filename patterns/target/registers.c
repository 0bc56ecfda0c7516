// Reads registers, tuples of them and register classes, and works out the types of each.
#include "patterns/builder.h"
#include "records/sets.h"

static Register *add_register(Builder *builder, const Record *def, SetElement element) {
  Register *const physical = ARENA_NEW(&builder->arena, Register);
  physical->record = def;
  physical->index = builder->target->registers.count;
  VEC_PUSH(&builder->target->registers, physical);
  index_put(builder, INDEX_OF_REGISTER, element, physical->index + 1);
  return physical;
}

static const Register *register_of_element(Builder *builder, SetElement element,
                                           const Record *owner) {
  const uint32_t index = index_get(builder, INDEX_OF_REGISTER, element);
  if (!index)
    fail_in(builder, owner, "'%s' lists '%s', which is not a register", name_of(builder, owner),
            name_of(builder, records_defs(builder->schema.records).items[element]));
  return builder->target->registers.items[index - 1];
}

const Register *register_of(Builder *builder, const Record *def) {
  return register_of_element(builder, record_id(def), builder->work.record);
}

const RegisterClass *class_of(Builder *builder, const Record *def) {
  const uint32_t index = def ? index_get(builder, INDEX_OF_CLASS, record_id(def)) : 0;
  return index ? builder->target->register_classes.items[index - 1] : NULL;
}

RegisterList registers_in(Builder *builder, Init list) {
  const InitList items = init_items(builder->schema.records, list);
  if (!items.count)
    return (RegisterList){0};
  const uint32_t known = index_get(builder, INDEX_OF_REGISTER_LIST, list);
  if (known)
    return builder->register_lists.items[known - 1];
  const Register **const registers = ARENA_ARRAY(&builder->arena, const Register *, items.count);
  for (uint32_t i = 0; i < items.count; i++) {
    const Record *const def = init_record(builder->schema.records, items.items[i]);
    if (!def)
      fail_at(builder, (Place){0}, "a list of registers holds %s",
              init_text(builder->schema.records, items.items[i]));
    registers[i] = register_of(builder, def);
  }
  VEC_PUSH(&builder->register_lists, (RegisterList){registers, items.count});
  index_put(builder, INDEX_OF_REGISTER_LIST, list, builder->register_lists.count);
  return VEC_LAST(&builder->register_lists);
}

// Bits that are left `?` count as 0.
static uint32_t read_encoding(const Schema *schema, const Record *def) {
  const InitList bits = field_items(schema, def, FIELD_HWEncoding);
  if (!bits.count)
    return field_count(schema, def, FIELD_HWEncoding);
  uint32_t encoding = 0;
  int64_t bit;
  for (uint32_t i = 0; i < bits.count && i < 32; i++)
    if (init_integer(schema->records, bits.items[i], &bit) && bit)
      encoding |= UINT32_C(1) << i;
  return encoding;
}

static void describe_register(Builder *builder, const Record *def) {
  const Schema *const schema = &builder->schema;
  const uint32_t index = index_get(builder, INDEX_OF_REGISTER, record_id(def)) - 1;
  Register *const physical = builder->target->registers.items[index];
  physical->name = name_of(builder, def);
  physical->assembly_name = field_text(schema, def, FIELD_AsmName, "");
  physical->encoding = read_encoding(schema, def);
  const RegisterList parts = registers_in(builder, field(schema, def, FIELD_SubRegs));
  physical->parts.items = parts.items;
  physical->parts.count = parts.count;
}

static const char *joined_names(Builder *builder, const Record *def, const Register *const *parts,
                                uint32_t count) {
  size_t size = 0;
  for (uint32_t i = 0; i < count; i++)
    size += strlen(parts[i]->name) + 1;
  if (size > MAX_TUPLE_NAME)
    fail_in(builder, def, "the name of a tuple would be longer than %d characters", MAX_TUPLE_NAME);
  char *const name = arena_alloc(&builder->arena, size);
  char *end = name;
  for (uint32_t i = 0; i < count; i++)
    end = stpcpy(stpcpy(end, i ? "_" : ""), parts[i]->name);
  return name;
}

// Makes the register whose parts stand at this position in each of the lists.
static SetElement add_tuple(Builder *builder, const Record *def, const Set *lists,
                            uint32_t list_count, uint32_t position) {
  const Register **const parts = ARENA_ARRAY(&builder->arena, const Register *, list_count);
  for (uint32_t i = 0; i < list_count; i++)
    parts[i] = register_of_element(builder, lists[i].items[position], def);
  const SetElement element =
      records_defs(builder->schema.records).count + builder->target->registers.count;
  const InitList names = field_items(&builder->schema, def, FIELD_RegAsmNames);
  const Symbol assembly_name = position < names.count ? init_string(names.items[position]) : 0;
  Register *const tuple = add_register(builder, def, element);
  tuple->name = joined_names(builder, def, parts, list_count);
  tuple->assembly_name = assembly_name ? text_of(builder, assembly_name) : "";
  tuple->encoding = parts[0]->encoding;
  tuple->parts.items = parts;
  tuple->parts.count = list_count;
  return element;
}

static Set expand_tuples(Builder *builder, Sets *sets, const Record *def) {
  const InitList expressions = field_items(&builder->schema, def, FIELD_SubRegs);
  if (expressions.count < 2)
    fail_in(builder, def, "a tuple needs at least two lists of registers");
  Set *const lists = ARENA_ARRAY(&sets->arena, Set, expressions.count);
  uint32_t length = UINT32_MAX;
  for (uint32_t i = 0; i < expressions.count; i++) {
    lists[i] = sets_evaluate(sets, expressions.items[i], def);
    length = lists[i].count < length ? lists[i].count : length;
  }
  SetElement *const tuples = ARENA_ARRAY(&sets->arena, SetElement, length);
  for (uint32_t position = 0; position < length; position++)
    tuples[position] = add_tuple(builder, def, lists, expressions.count, position);
  return (Set){tuples, length};
}

static bool expand(Sets *sets, const Record *def, Set *members) {
  Builder *const builder = sets->context;
  if (is_a(&builder->schema, def, CLASS_RegisterClass))
    *members = sets_evaluate(sets, field(&builder->schema, def, FIELD_MemberList), def);
  else if (is_a(&builder->schema, def, CLASS_RegisterTuples))
    *members = expand_tuples(builder, sets, def);
  else
    return false;
  return true;
}

static TypeSet listed_type(Builder *builder, Init item) {
  return types_of_def(builder, init_record(builder->schema.records, item));
}

static void read_class_types(Builder *builder, RegisterClass *class) {
  const InitList items = field_items(&builder->schema, class->record, FIELD_RegTypes);
  TypeId *const list =
      ARENA_ARRAY(&builder->arena, TypeId, (size_t)items.count * builder->target->modes.count);
  TypeBits listed = {0};
  class->type_list.items = list;
  VEC_EACH (item, &items) {
    const TypeSet type = listed_type(builder, *item);
    class->types = type_set_add(&builder->types, class->types, type);
    const SetFacts *const facts = type_set_facts(&builder->types, type);
    EACH_MODE (mode, facts->modes)
      if (!bits_have(&listed, facts->first[mode])) {
        bits_put(&listed, list[class->type_list.count++] = facts->first[mode], true);
        bits_put(&builder->types.legal, facts->first[mode], true);
      }
  }
  if (!class->type_list.count)
    fail_in(builder, class->record, "register class '%s' has no type", class->name);
}

static void read_class(Builder *builder, Sets *sets, const Record *def) {
  const Schema *const schema = &builder->schema;
  const Set set = sets_of_def(sets, def);
  const Register **const members = ARENA_ARRAY(&builder->arena, const Register *, set.count);
  for (uint32_t i = 0; i < set.count; i++)
    members[i] = register_of_element(builder, set.items[i], def);
  RegisterClass *const class = ARENA_NEW(&builder->arena, RegisterClass);
  *class = (RegisterClass){
      .record = def,
      .name = name_of(builder, def),
      .members = {members, set.count},
      .spill_bits = field_count(schema, def, FIELD_Size),
      .index = builder->target->register_classes.count,
      .is_allocatable = field_integer(schema, def, FIELD_isAllocatable, true),
  };
  read_class_types(builder, class);
  if (!class->spill_bits)
    class->spill_bits = builder->target->types.items[class->type_list.items[0]].bits;
  VEC_PUSH(&builder->target->register_classes, class);
  index_put(builder, INDEX_OF_CLASS, record_id(def), class->index + 1);
}

static void read_sets(void *context) {
  Sets *const sets = context;
  Builder *const builder = sets->context;
  VEC_EACH (def, &builder->census.tuples)
    sets_of_def(sets, *def);
  VEC_EACH (def, &builder->census.classes)
    read_class(builder, sets, *def);
}

void read_registers(Builder *builder) {
  bool sound = true;
  VEC_EACH (def, &builder->census.registers)
    add_register(builder, *def, record_id(*def));
  VEC_EACH (def, &builder->census.registers)
    sound &= try_task(builder, describe_register, *def);
  Sets sets = {.records = builder->schema.records, .expand = expand, .context = builder};
  sound = sound && session_protect(builder->session, read_sets, &sets);
  sets_free(&sets);
  if (!sound)
    session_unwind(builder->session);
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

bool is_listed(RegisterList list, const Register *physical) {
  VEC_EACH (member, &list)
    if (*member == physical)
      return true;
  return false;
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

TypeSet types_of_register(Builder *builder, const Register *physical) {
  TypeSetVec sorted = {0};
  VEC_EACH (class, &builder->target->register_classes) {
    if (!is_listed((*class)->members, physical))
      continue;
    const InitList items = field_items(&builder->schema, (*class)->record, FIELD_RegTypes);
    VEC_EACH (item, &items)
      insert_in_order(&builder->types, &sorted, listed_type(builder, *item));
  }
  TypeSet types = UNKNOWN_TYPES;
  VEC_EACH (type, &sorted)
    types = type_set_add(&builder->types, types, *type);
  VEC_FREE(&sorted);
  return types;
}

TypeSet types_of_class_by_mode(Builder *builder, const Record *def) {
  const Schema *const schema = &builder->schema;
  const InitList classes = field_items(schema, def, FIELD_Objects);
  OpenSet open;
  open.modes = 0;
  for (uint32_t i = 0; i < classes.count; i++) {
    const unsigned mode = mode_of(builder, def, i);
    const Record *const class = init_record(schema->records, classes.items[i]);
    const InitList items = field_items(schema, class, FIELD_RegTypes);
    open.modes |= UINT64_C(1) << mode;
    open.in[mode] = (TypeBits){0};
    VEC_EACH (item, &items) {
      const TypeSet listed = listed_type(builder, *item);
      const TypeId type = type_set_facts(&builder->types, listed)->first[mode];
      if (!type)
        fail_in(builder, def, "class '%s' has no type in mode %s", name_of(builder, class),
                builder->target->modes.items[mode]->name);
      bits_put(&open.in[mode], type, true);
    }
  }
  return type_set_close(&builder->types, &open);
}
