// Reads what a def means as an operand of an instruction.
#include "patterns/target/loader.h"

// The class that a RegisterOperand stands for; any other def stands for itself.
static const Record *underlying(const Schema *schema, const Record *def) {
  return is_a(schema, def, CLASS_RegisterOperand) ? field_record(schema, def, FIELD_RegClass) : def;
}

// LLVM's Operands may hold registers and its RegisterOperands constants, unless OperandType says.
static OperandKind read_kind(const Target *target, const OperandClass *class) {
  const Schema *const schema = target->schema;
  const Record *const def = class->record;
  const char *const declared = field_text(schema, def, FIELD_OperandType, "");
  if (!strcmp(declared, "OPERAND_REGISTER"))
    return KIND_REGISTER;
  if (!strcmp(declared, "OPERAND_IMMEDIATE") || !strcmp(declared, "OPERAND_PCREL"))
    return KIND_IMMEDIATE;
  if (is_a(schema, def, CLASS_RegisterClass) || is_a(schema, def, CLASS_RegClassByHwMode))
    return KIND_REGISTER;
  const bool is_plain = is_a(schema, def, CLASS_Operand) &&
                        !is_a(schema, def, CLASS_ComplexPattern) && !class->has_defaults;
  return is_plain && (target->dialect->knows_operand_kinds || is_a(schema, def, CLASS_ImmLeaf))
             ? KIND_IMMEDIATE
             : KIND_EITHER;
}

OperandClass describe_operand(TypeReader *types, const Record *def) {
  const Target *const target = types->target;
  const Schema *const schema = target->schema;
  OperandClass class = {.record = def, .types = types_of_class(types, def)};
  if (is_a(schema, def, CLASS_Operand)) {
    class.types = allowed_by_def(types, field_record(schema, def, FIELD_Type));
    class.parts.count = field_dag(schema, def, FIELD_MIOperandInfo).count;
    class.has_defaults = field_dag(schema, def, FIELD_DefaultOps).count;
  } else if (!class.types && !is_a(schema, def, CLASS_unknown_class)) {
    return class;
  }
  class.can_be_operand = true;
  class.kind = read_kind(target, &class);
  class.register_class = target_class(target, underlying(schema, def));
  return class;
}

// An Operand that is also a leaf of patterns, or whose type goes by another name, has none.
static TypeId read_plain_type(const Target *target, const Record *def) {
  const Schema *const schema = target->schema;
  if (!is_a(schema, def, CLASS_Operand) || is_a(schema, def, CLASS_PatFrags) ||
      is_a(schema, def, CLASS_ComplexPattern) || is_a(schema, def, CLASS_PointerLikeRegClass))
    return NO_TYPE;
  const Record *const declared = field_record(schema, def, FIELD_Type);
  const TypeId type = target_type(target, declared);
  return target->types.items[type].record == declared ? type : NO_TYPE;
}

static void read_parts(Loader *loader, OperandClass *class) {
  const Records *const records = loader->schema->records;
  const Dag info = field_dag(loader->schema, class->record, FIELD_MIOperandInfo);
  const OperandClass **const parts = ARENA_ARRAY(loader->arena, const OperandClass *, info.count);
  for (uint32_t i = 0; i < info.count; i++) {
    const Record *const def = init_record(records, info.arguments[i]);
    if (!def)
      fail_in(loader->reporter, class->record, "%s cannot be a part of operand '%s'",
              init_text(records, info.arguments[i]), class->name);
    parts[i] = operand_class_of(loader, def);
  }
  class->parts.items = parts;
  class->parts.count = info.count;
  class->part_names = info.names;
}

const OperandClass *operand_class_of(Loader *loader, const Record *def) {
  Target *const target = loader->target;
  const uint32_t known = index_of_def(target, INDEX_OF_OPERAND_CLASS, def);
  if (known)
    return target->operand_classes.items[known - 1];
  enter_level(loader->reporter);
  OperandClass *const class = ARENA_NEW(loader->arena, OperandClass);
  *class = describe_operand(&loader->types, def);
  const bool has_parts = class->parts.count;
  class->parts.count = 0;
  class->name = name_of(loader->schema, def);
  class->type = read_plain_type(target, def);
  class->print_method = field_string(loader->schema, def, FIELD_PrintMethod);
  class->index = target->operand_classes.count;
  VEC_PUSH(&target->operand_classes, class);
  index_put(target, INDEX_OF_OPERAND_CLASS, record_id(def), class->index + 1);
  if (has_parts)
    read_parts(loader, class); // last, since an operand may be among its own parts
  leave_level(loader->reporter);
  return class;
}
