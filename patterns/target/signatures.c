// Reads an instruction's `outs` and `ins` into operands, and those into machine operands.
#include "patterns/target/loader.h"

// A signature while it is being filled in.
typedef struct Layout {
  Loader *loader;
  Operand *operands;
  Signature signature;
} Layout;

static void declare_name(Loader *loader, Symbol name, Place place) {
  const uint32_t owner = record_id(loader->reporter->current.record) + 1;
  if (int_map_get(&loader->operand_names, name) == owner)
    fail_at(loader->reporter, place, "two operands are named $%s",
            spelling_of(loader->schema, name));
  int_map_put(&loader->operand_names, name, owner);
}

static void require_string(Loader *loader, const OperandClass *class, Field name) {
  const Init value = field(loader->schema, class->record, name);
  if (value && !init_string(value) && loader->target->dialect->operands_need_strings)
    fail_in(loader->reporter, class->record, "the %s of '%s' must be a string",
            spelling_of(loader->schema, loader->schema->fields[name]), class->name);
}

static void check_operand_class(Loader *loader, const OperandClass *class) {
  const Schema *const schema = loader->schema;
  require_string(loader, class, FIELD_PrintMethod);
  require_string(loader, class, FIELD_OperandType);
  const Init parts = field(schema, class->record, FIELD_MIOperandInfo);
  const Init head = field_dag(schema, class->record, FIELD_MIOperandInfo).head;
  if (parts && strcmp(def_name(schema, head), "ops") != 0)
    fail_in(loader->reporter, class->record,
            "the MIOperandInfo of '%s' must be a list such as (ops ...)", class->name);
}

static const OperandClass *read_operand_class(Loader *loader, Init value, Place place) {
  const Record *const def = init_record(loader->schema->records, value);
  const OperandClass *const class = def ? operand_class_of(loader, def) : NULL;
  if (!class || !class->can_be_operand)
    fail_at(loader->reporter, place,
            "%s cannot be an operand: it is no register class and no Operand",
            init_text(loader->schema->records, value));
  check_operand_class(loader, class);
  return class;
}

// As in (address $base, $offset):$to.
static void declare_part_names(Loader *loader, const OperandClass *class, Place written,
                               const Dag *names) {
  const uint32_t count = class->parts.count;
  if (!count)
    fail_at(loader->reporter, written, "'%s' has no parts to name, since it has no MIOperandInfo",
            class->name);
  if (names->count != count)
    fail_at(loader->reporter, written, "'%s' has %u part%s, but this names %u", class->name, count,
            plural(count), names->count);
  for (uint32_t i = 0; i < count; i++) {
    const Place place = argument_place(written, i);
    if (!names->names[i] || init_kind(loader->schema->records, names->arguments[i]) != INIT_UNSET)
      fail_at(loader->reporter, place,
              "write just a $name here; MIOperandInfo says what the part is");
    declare_name(loader, names->names[i], place);
  }
}

static void add_operand(Layout *layout, Place list, const Dag *dag, uint32_t position) {
  Loader *const loader = layout->loader;
  Signature *const signature = &layout->signature;
  const Place place = argument_place(list, position);
  const Init written = dag->arguments[position];
  Dag parts = {0};
  const bool names_parts = init_dag(loader->schema->records, written, &parts);
  const OperandClass *const class =
      read_operand_class(loader, names_parts ? parts.head : written, place);
  const Symbol name = dag->names[position];
  if (!name)
    fail_at(loader->reporter, place, "this operand needs a name, as in %s:$name", class->name);
  declare_name(loader, name, place);
  if (names_parts)
    declare_part_names(loader, class, operator_place(&loader->reporter->paths, place, written),
                       &parts);
  layout->operands[signature->operands.count++] =
      (Operand){name, class, signature->machine_operands.count, machine_operand_count(class),
                names_parts ? parts.names : NULL};
  signature->machine_operands.count += machine_operand_count(class);
  if (signature->machine_operands.count > MAX_OPERANDS)
    fail_at(loader->reporter, place, "an instruction may have at most %d operands", MAX_OPERANDS);
}

static void add_operands(Layout *layout, const Record *def, Field name, const char *head) {
  Loader *const loader = layout->loader;
  const Schema *const schema = loader->schema;
  Paths *const paths = &loader->reporter->paths;
  const Place list = operator_place(paths, field_place(paths, name), field(schema, def, name));
  const Dag dag = field_dag(schema, def, name);
  if (list.dag && strcmp(def_name(schema, dag.head), head) != 0)
    fail_at(loader->reporter, list, "%s must be a list that starts with '%s'",
            spelling_of(loader->schema, schema->fields[name]), head);
  for (uint32_t i = 0; i < dag.count; i++) {
    if (strcmp(def_name(schema, dag.arguments[i]), "variable_ops") != 0) {
      add_operand(layout, list, &dag, i);
      continue;
    }
    if (loader->target->dialect->checks_operand_lists &&
        (name != FIELD_InOperandList || i + 1 < dag.count))
      fail_at(loader->reporter, argument_place(list, i),
              "variable_ops must be the last of the inputs");
    layout->signature.is_variadic = true;
  }
}

// A part is named where the operand is used, or else by its MIOperandInfo.
static void describe_parts(const Operand *operand, MachineOperand *parts) {
  const OperandClass *const class = operand->class;
  const Symbol *const names = operand->part_names ? operand->part_names : class->part_names;
  for (uint32_t i = 0; i < operand->count; i++)
    parts[i] = (MachineOperand){.class = class->parts.count ? class->parts.items[i] : class,
                                .name = class->parts.count && names[i] ? names[i] : operand->name,
                                .tied_to = NOT_TIED};
}

static uint32_t first_optional(const Signature *signature) {
  uint32_t first = signature->operands.count;
  while (first && signature->operands.items[first - 1].class->has_defaults)
    first--;
  return first;
}

static const Signature *read_signature(Loader *loader, const Record *def) {
  const Schema *const schema = loader->schema;
  const size_t most = (size_t)field_dag(schema, def, FIELD_OutOperandList).count +
                      field_dag(schema, def, FIELD_InOperandList).count;
  Layout layout = {loader, ARENA_ARRAY(loader->arena, Operand, most), {.index = 0}};
  Signature *const signature = &layout.signature;
  signature->operands.items = layout.operands;

  add_operands(&layout, def, FIELD_OutOperandList, "outs");
  signature->out_count = signature->operands.count;
  add_operands(&layout, def, FIELD_InOperandList, "ins");
  signature->optional_from = first_optional(signature);

  MachineOperand *const machine =
      ARENA_ARRAY(loader->arena, MachineOperand, signature->machine_operands.count);
  signature->machine_operands.items = machine;
  VEC_EACH (operand, &signature->operands)
    describe_parts(operand, machine + operand->first);
  read_constraints(loader, def, signature, machine);
  signature->index = loader->target->signatures.count;
  VEC_PUSH(&loader->target->signatures, ARENA_COPY(loader->arena, signature, 1));
  return VEC_LAST(&loader->target->signatures);
}

const Signature *signature_of(Loader *loader, const Record *def) {
  const Schema *const schema = loader->schema;
  const Init key[] = {
      field(schema, def, FIELD_OutOperandList), field(schema, def, FIELD_InOperandList),
      field(schema, def, FIELD_Constraints), field(schema, def, FIELD_DisableEncoding)};
  const Symbol known = symbol_find(&loader->signature_keys, (const char *)key, sizeof key);
  if (known)
    return loader->target->signatures.items[known - 1];
  const Signature *const signature = read_signature(loader, def);
  symbol_intern(&loader->signature_keys, (const char *)key, sizeof key);
  return signature;
}
