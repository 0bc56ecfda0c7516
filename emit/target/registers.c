// Describes the registers and their classes.
#include "emit/target/describer.h"

// Whether an allocator can copy a value from a member of the class and back. One sign alone is too
// weak: a class is allocatable by default, and may exist only to give the flags a type.
static bool moves_values(const RegisterClass *class, bool is_operand) {
  return class->copy_cost >= 0 &&
         class->is_allocatable + is_operand + (class->members.count > 1) >= 2;
}

bool *find_flags_registers(const Target *target) {
  bool *const is_operand = memory_zeroed(target->register_classes.count + 1, sizeof(bool));
  bool *const is_flags = memory_zeroed(target->registers.count + 1, sizeof(bool));
  VEC_EACH (signature, &target->signatures)
    VEC_EACH (operand, &(*signature)->machine_operands)
      is_operand[class_number(operand->class->register_class)] = true;
  VEC_EACH (physical, &target->registers)
    is_flags[(*physical)->index] = true;
  VEC_EACH (class, &target->register_classes)
    if (moves_values(*class, is_operand[class_number(*class)]))
      VEC_EACH (member, &(*class)->members)
        is_flags[(*member)->index] = false;
  free(is_operand);
  return is_flags;
}

uint32_t end_list(WordVec *list, WordPool *pool) {
  if (list->count)
    VEC_PUSH(list, 0);
  return word_pool_take(pool, list, 0);
}

uint32_t add_registers(Describer *describer, RegisterList registers) {
  VEC_EACH (physical, &registers)
    VEC_PUSH(&describer->run, register_number(*physical));
  return end_list(&describer->run, &describer->lists);
}

// Offsets into the pools, which must be defined before the rows that point into them.
typedef struct RegisterLists {
  uint32_t parts, alt_names, aliases;
} RegisterLists;

typedef struct ClassLists {
  uint32_t members, types;
} ClassLists;

static RegisterLists add_register_lists(Describer *describer, const Register *physical,
                                        WordPool *name_lists) {
  RegisterLists lists;
  lists.parts = add_registers(describer, physical->parts);
  lists.aliases = add_registers(describer, physical->aliases);
  if (physical->alt_names.count)
    VEC_PUSH(&describer->run, physical->alt_names.count);
  VEC_EACH (name, &physical->alt_names)
    VEC_PUSH(&describer->run, add_symbol(describer, *name));
  lists.alt_names = word_pool_take(name_lists, &describer->run, 0);
  return lists;
}

static ClassLists add_class_lists(Describer *describer, const RegisterClass *class,
                                  WordPool *type_lists) {
  const uint32_t members = add_registers(describer, class->members);
  VEC_EACH (type, &class->type_list)
    VEC_PUSH(&describer->run, *type);
  return (ClassLists){members, end_list(&describer->run, type_lists)};
}

// Number 0 is no register, and has empty names and lists.
static void write_register_rows(const Describer *describer, const RegisterLists *lists,
                                const RegisterPlace *places) {
  static const Register none = {.name = ""};
  CWriter *const c = describer->c;
  const uint32_t limit = describer->target->registers.count + 1;
  c_open_array(c, limit, "static const DagfoldRegister df_registers[]");
  for (uint32_t number = 0; number < limit; number++) {
    const Register *const physical =
        number ? describer->target->registers.items[number - 1] : &none;
    c_at(c, &describer->names[REGISTER_NAMES], number);
    c_open_row(c, NULL);
    c_string(c, "name", physical->name);
    c_string(c, "assembly", physical->assembly_name ? physical->assembly_name : "");
    write_pointer(c, "sub_registers", "df_lists", lists[number].parts);
    c_number(c, "encoding", physical->encoding);
    c_number(c, "alt_names", lists[number].alt_names);
    write_pointer(c, "aliases", "df_lists", lists[number].aliases);
    c_bool(c, "is_flags", number && describer->is_flags[physical->index]);
    c_number(c, "family", places[number].family);
    c_number(c, "units", places[number].units);
    c_close(c);
  }
  c_close(c);
}

static void write_class_rows(const Describer *describer, const ClassLists *lists) {
  static const RegisterClass none = {.name = ""};
  CWriter *const c = describer->c;
  const uint32_t limit = describer->target->register_classes.count + 1;
  c_open_array(c, limit, "static const DagfoldRegisterClass df_classes[]");
  for (uint32_t number = 0; number < limit; number++) {
    const RegisterClass *const class =
        number ? describer->target->register_classes.items[number - 1] : &none;
    c_at(c, &describer->names[CLASS_NAMES], number);
    c_open_row(c, NULL);
    c_string(c, "name", class->name);
    write_pointer(c, "registers", "df_lists", lists[number].members);
    write_pointer(c, "types", "df_class_types", lists[number].types);
    c_number(c, "register_count", class->members.count);
    c_bool(c, "is_allocatable", class->is_allocatable);
    c_number(c, "copy_cost", class->copy_cost);
    c_close(c);
  }
  c_close(c);
}

void write_registers(Describer *describer) {
  CWriter *const c = describer->c;
  const Target *const target = describer->target;
  RegisterLists *const registers = memory_zeroed(target->registers.count + 1, sizeof *registers);
  ClassLists *const classes = memory_zeroed(target->register_classes.count + 1, sizeof *classes);
  WordPool name_lists = {0}, type_lists = {0};
  word_pool_start(&name_lists, 1);
  word_pool_start(&type_lists, 1);
  VEC_EACH (physical, &target->registers)
    registers[register_number(*physical)] = add_register_lists(describer, *physical, &name_lists);
  VEC_EACH (class, &target->register_classes)
    classes[class_number(*class)] = add_class_lists(describer, *class, &type_lists);

  c_comment(c, "Lists of registers, each ended by 0.");
  c_word_pool(c, C_TABLE_16("df_lists"), &describer->lists, &describer->names[REGISTER_NAMES]);
  c_comment(c, "The AltNames of registers: a count, and then offsets into df_text.");
  c_word_pool(c, C_TABLE_32("df_name_lists"), &name_lists, NULL);
  write_register_rows(describer, registers, write_register_places(describer));
  c_word_pool(c, C_TABLE_16("df_class_types"), &type_lists, &describer->names[DAGFOLD_TYPES]);
  write_class_rows(describer, classes);
  word_pool_free(&name_lists);
  word_pool_free(&type_lists);
  free(registers);
  free(classes);
}
