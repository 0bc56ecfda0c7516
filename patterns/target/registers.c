// Reads sub-register indices, registers, tuples of them and register classes.
#include "patterns/target/loader.h"
#include "records/sets.h"

const SubregisterIndex *target_subregister_index(const Target *target, const Record *def) {
  const uint32_t position = index_of_def(target, INDEX_OF_SUBREGISTER, def);
  return position ? target->subregister_indices.items[position - 1] : NULL;
}

const Register *target_register(const Target *target, const Record *def) {
  const uint32_t position = index_of_def(target, INDEX_OF_REGISTER, def);
  return position ? target->registers.items[position - 1] : NULL;
}

const RegisterClass *target_class(const Target *target, const Record *def) {
  const uint32_t position = index_of_def(target, INDEX_OF_CLASS, def);
  return position ? target->register_classes.items[position - 1] : NULL;
}

bool is_listed(RegisterList list, const Register *physical) {
  VEC_EACH (member, &list)
    if (*member == physical)
      return true;
  return false;
}

static void add_subregister_index(Loader *loader, const Record *def) {
  Target *const target = loader->target;
  const Schema *const schema = loader->schema;
  const SubregisterIndex index = {
      def, name_of(schema, def), field_integer(schema, def, FIELD_Size, -1),
      field_integer(schema, def, FIELD_Offset, -1), target->subregister_indices.count};
  VEC_PUSH(&target->subregister_indices, ARENA_COPY(loader->arena, &index, 1));
  index_put(target, INDEX_OF_SUBREGISTER, record_id(def), index.index + 1);
}

static void add_register(Target *target, Register *physical, const Record *def,
                         SetElement element) {
  physical->record = def;
  physical->index = target->registers.count;
  VEC_PUSH(&target->registers, physical);
  index_put(target, INDEX_OF_REGISTER, element, physical->index + 1);
}

static const Register *register_of_element(Loader *loader, SetElement element,
                                           const Record *owner) {
  const uint32_t index = index_get(loader->target, INDEX_OF_REGISTER, element);
  if (!index)
    fail_in(loader->reporter, owner, "'%s' lists '%s', which is not a register",
            name_of(loader->schema, owner),
            name_of(loader->schema, records_defs(loader->schema->records).items[element]));
  return loader->target->registers.items[index - 1];
}

RegisterList registers_in(Loader *loader, Init list) {
  const InitList items = init_items(loader->schema->records, list);
  if (!items.count)
    return (RegisterList){0};
  const uint32_t known = index_get(loader->target, INDEX_OF_REGISTER_LIST, list);
  if (known)
    return loader->register_lists.items[known - 1];
  const Register **const registers = ARENA_ARRAY(loader->arena, const Register *, items.count);
  for (uint32_t i = 0; i < items.count; i++) {
    const Record *const def = init_record(loader->schema->records, items.items[i]);
    if (!def)
      fail_at(loader->reporter, (Place){0}, "a list of registers holds %s",
              init_text(loader->schema->records, items.items[i]));
    registers[i] = register_of_element(loader, record_id(def), loader->reporter->current.record);
  }
  VEC_PUSH(&loader->register_lists, (RegisterList){registers, items.count});
  index_put(loader->target, INDEX_OF_REGISTER_LIST, list, loader->register_lists.count);
  return VEC_LAST(&loader->register_lists);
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

static void read_part_indices(Loader *loader, Register *physical) {
  const InitList items = field_items(loader->schema, physical->record, FIELD_SubRegIndices);
  const SubregisterIndex **const indices =
      ARENA_ARRAY(loader->arena, const SubregisterIndex *, items.count);
  physical->part_indices.items = indices;
  VEC_EACH (item, &items) {
    const SubregisterIndex *const index =
        target_subregister_index(loader->target, init_record(loader->schema->records, *item));
    if (index)
      indices[physical->part_indices.count++] = index;
  }
}

static void read_alt_names(Loader *loader, Register *physical) {
  const InitList items = field_items(loader->schema, physical->record, FIELD_AltNames);
  Symbol *const names = ARENA_ARRAY(loader->arena, Symbol, items.count);
  for (uint32_t i = 0; i < items.count; i++)
    names[i] = init_string(items.items[i]);
  physical->alt_names.items = names;
  physical->alt_names.count = items.count;
}

static void describe_register(void *context, const Record *def) {
  Loader *const loader = context;
  const Schema *const schema = loader->schema;
  Register *const physical =
      &loader->defined_registers[target_register(loader->target, def)->index];
  physical->name = name_of(schema, def);
  physical->assembly_name = field_text(schema, def, FIELD_AsmName, "");
  physical->encoding = read_encoding(schema, def);
  physical->parts = registers_in(loader, field(schema, def, FIELD_SubRegs));
  physical->aliases = registers_in(loader, field(schema, def, FIELD_Aliases));
  read_part_indices(loader, physical);
  read_alt_names(loader, physical);
}

static const char *joined_names(Loader *loader, const Record *def, const Register *const *parts,
                                uint32_t count) {
  size_t size = 0;
  for (uint32_t i = 0; i < count; i++)
    size += strlen(parts[i]->name) + 1;
  if (size > MAX_TUPLE_NAME)
    fail_in(loader->reporter, def, "the name of a tuple would be longer than %d characters",
            MAX_TUPLE_NAME);
  char *const name = arena_alloc(loader->arena, size);
  char *end = name;
  for (uint32_t i = 0; i < count; i++) {
    const size_t length = strlen(parts[i]->name);
    memcpy(end, parts[i]->name, length);
    end += length;
    *end++ = i + 1 < count ? '_' : '\0';
  }
  return name;
}

// Makes the register whose parts stand at this position in each of the lists.
static SetElement add_tuple(Loader *loader, const Record *def, const Set *lists,
                            uint32_t list_count, uint32_t position) {
  const Register **const parts = ARENA_ARRAY(loader->arena, const Register *, list_count);
  for (uint32_t i = 0; i < list_count; i++)
    parts[i] = register_of_element(loader, lists[i].items[position], def);
  const SetElement element =
      records_defs(loader->schema->records).count + loader->target->registers.count;
  const InitList names = field_items(loader->schema, def, FIELD_RegAsmNames);
  const Symbol assembly_name = position < names.count ? init_string(names.items[position]) : 0;
  Register *const tuple = ARENA_NEW(loader->arena, Register);
  add_register(loader->target, tuple, def, element);
  tuple->name = joined_names(loader, def, parts, list_count);
  tuple->assembly_name = assembly_name ? spelling_of(loader->schema, assembly_name) : "";
  tuple->encoding = parts[0]->encoding;
  tuple->parts = (RegisterList){parts, list_count};
  read_part_indices(loader, tuple);
  return element;
}

static Set expand_tuples(Loader *loader, Sets *sets, const Record *def) {
  const InitList expressions = field_items(loader->schema, def, FIELD_SubRegs);
  if (expressions.count < 2)
    fail_in(loader->reporter, def, "a tuple needs at least two lists of registers");
  Set *const lists = ARENA_ARRAY(&sets->arena, Set, expressions.count);
  uint32_t length = UINT32_MAX;
  for (uint32_t i = 0; i < expressions.count; i++) {
    lists[i] = sets_evaluate(sets, expressions.items[i], def);
    length = lists[i].count < length ? lists[i].count : length;
  }
  SetElement *const tuples = ARENA_ARRAY(&sets->arena, SetElement, length);
  for (uint32_t position = 0; position < length; position++)
    tuples[position] = add_tuple(loader, def, lists, expressions.count, position);
  return (Set){tuples, length};
}

static bool expand(Sets *sets, const Record *def, Set *members) {
  Loader *const loader = sets->context;
  if (is_a(loader->schema, def, CLASS_RegisterClass))
    *members = sets_evaluate(sets, field(loader->schema, def, FIELD_MemberList), def);
  else if (is_a(loader->schema, def, CLASS_RegisterTuples))
    *members = expand_tuples(loader, sets, def);
  else
    return false;
  return true;
}

static void read_class_types(Loader *loader, RegisterClass *class) {
  const InitList items = field_items(loader->schema, class->record, FIELD_RegTypes);
  TypeId *const list =
      ARENA_ARRAY(loader->arena, TypeId, (size_t)items.count * loader->target->modes.count);
  TypeBits listed = {0};
  class->type_list.items = list;
  VEC_EACH (item, &items) {
    const TypeSet type = types_of_def(&loader->types, init_record(loader->schema->records, *item));
    class->types = type_set_add(loader->target->type_sets, class->types, type);
    const SetFacts *const facts = type_set_facts(loader->target->type_sets, type);
    EACH_MODE (mode, facts->modes)
      if (!bits_have(&listed, facts->first[mode])) {
        bits_put(&listed, list[class->type_list.count++] = facts->first[mode], true);
        bits_put(&loader->target->type_sets->legal, facts->first[mode], true);
      }
  }
  if (!class->type_list.count)
    fail_in(loader->reporter, class->record, "register class '%s' has no type", class->name);
}

static void read_class(Loader *loader, Sets *sets, const Record *def) {
  const Schema *const schema = loader->schema;
  const Set set = sets_of_def(sets, def);
  const Register **const members = ARENA_ARRAY(loader->arena, const Register *, set.count);
  for (uint32_t i = 0; i < set.count; i++)
    members[i] = register_of_element(loader, set.items[i], def);
  RegisterClass *const class = ARENA_NEW(loader->arena, RegisterClass);
  *class = (RegisterClass){
      .record = def,
      .name = name_of(loader->schema, def),
      .members = {members, set.count},
      .spill_bits = field_count(schema, def, FIELD_Size),
      .copy_cost = field_integer(schema, def, FIELD_CopyCost, 1),
      .index = loader->target->register_classes.count,
      .is_allocatable = field_integer(schema, def, FIELD_isAllocatable, true),
  };
  read_class_types(loader, class);
  if (!class->spill_bits)
    class->spill_bits = loader->target->types.items[class->type_list.items[0]].bits;
  VEC_PUSH(&loader->target->register_classes, class);
  index_put(loader->target, INDEX_OF_CLASS, record_id(def), class->index + 1);
}

static void read_sets(void *context) {
  Sets *const sets = context;
  Loader *const loader = sets->context;
  VEC_EACH (def, &loader->defs.tuples)
    sets_of_def(sets, *def);
  VEC_EACH (def, &loader->defs.classes)
    read_class(loader, sets, *def);
}

void read_registers(Loader *loader) {
  VEC_EACH (def, &loader->defs.subregister_indices)
    add_subregister_index(loader, *def);
  const RecordVec *const defs = &loader->defs.registers;
  loader->defined_registers = ARENA_ARRAY(loader->arena, Register, defs->count);
  for (uint32_t i = 0; i < defs->count; i++)
    add_register(loader->target, &loader->defined_registers[i], defs->items[i],
                 record_id(defs->items[i]));
  bool sound = true;
  VEC_EACH (def, defs)
    sound &= try_task(loader->reporter, describe_register, loader, *def);
  Sets sets = {.records = loader->schema->records, .expand = expand, .context = loader};
  sound = sound && session_protect(loader->reporter->session, read_sets, &sets);
  sets_free(&sets);
  if (!sound)
    session_unwind(loader->reporter->session);
}
