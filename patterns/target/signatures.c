// Reads an instruction's `outs` and `ins` into operands, and those into machine operands.
#include "patterns/builder.h"

// A signature while it is being filled in.
typedef struct Layout {
  Builder *builder;
  Operand *operands;
  Signature signature;
} Layout;

static void declare_name(Builder *builder, Symbol name, Place place) {
  if (name_use(builder, name)->count[SOURCE]++)
    fail_at(builder, place, "two operands are named $%s", text_of(builder, name));
}

static void check_operand_class(Builder *builder, const Term *term) {
  const Schema *const schema = &builder->schema;
  const Init parts = field(schema, term->record, FIELD_MIOperandInfo);
  const Init head = field_dag(schema, term->record, FIELD_MIOperandInfo).head;
  if (parts && strcmp(def_name(schema, head), "ops") != 0)
    fail_in(builder, term->record, "the MIOperandInfo of '%s' must be a list such as (ops ...)",
            term->name);
}

static const Term *operand_term(Builder *builder, Init value, Place place) {
  const Term *const term = term_of_value(builder, value);
  if (!term || !term->operand)
    fail_at(builder, place, "%s cannot be an operand: it is no register class and no Operand",
            init_text(builder->schema.records, value));
  check_operand_class(builder, term);
  return term;
}

// As in (address $base, $offset):$to.
static void declare_part_names(Builder *builder, const Term *term, Init written, const Dag *names) {
  const uint32_t count = term->operand->parts.count;
  if (!count)
    fail_at(builder, (Place){written, AT_OPERATOR},
            "'%s' has no parts to name, since it has no MIOperandInfo", term->name);
  if (names->count != count)
    fail_at(builder, (Place){written, AT_OPERATOR}, "'%s' has %u part%s, but this names %u",
            term->name, count, plural(count), names->count);
  for (uint32_t i = 0; i < count; i++) {
    const Place place = {written, (int32_t)i};
    if (!names->names[i] || init_kind(builder->schema.records, names->arguments[i]) != INIT_UNSET)
      fail_at(builder, place, "write just a $name here; MIOperandInfo says what the part is");
    declare_name(builder, names->names[i], place);
  }
}

static void add_operand(Layout *layout, Init list, const Dag *dag, uint32_t position) {
  Builder *const builder = layout->builder;
  Signature *const signature = &layout->signature;
  const Place place = {list, (int32_t)position};
  const Init written = dag->arguments[position];
  Dag parts = {0};
  const bool names_parts = init_dag(builder->schema.records, written, &parts);
  const Term *const term = operand_term(builder, names_parts ? parts.head : written, place);
  const Symbol name = dag->names[position];
  if (!name)
    fail_at(builder, place, "this operand needs a name, as in %s:$name", term->name);
  declare_name(builder, name, place);
  if (names_parts)
    declare_part_names(builder, term, written, &parts);
  layout->operands[signature->operands.count++] =
      (Operand){name, term, signature->machine_operands.count, part_count(term),
                names_parts ? parts.names : NULL};
  signature->machine_operands.count += part_count(term);
  if (signature->machine_operands.count > MAX_OPERANDS)
    fail_at(builder, place, "an instruction may have at most %d operands", MAX_OPERANDS);
}

static void add_operands(Layout *layout, const Record *def, Field name, const char *head) {
  Builder *const builder = layout->builder;
  const Schema *const schema = &builder->schema;
  const Init list = field(schema, def, name);
  const Dag dag = field_dag(schema, def, name);
  if (list && strcmp(def_name(schema, dag.head), head) != 0)
    fail_at(builder, (Place){dag.head ? list : NO_INIT, AT_OPERATOR},
            "%s must be a list that starts with '%s'", text_of(builder, schema->fields[name]),
            head);
  for (uint32_t i = 0; i < dag.count; i++) {
    if (strcmp(def_name(schema, dag.arguments[i]), "variable_ops") != 0) {
      add_operand(layout, list, &dag, i);
      continue;
    }
    if (builder->target->is_on_prelude && (name != FIELD_InOperandList || i + 1 < dag.count))
      fail_at(builder, (Place){list, (int32_t)i}, "variable_ops must be the last of the inputs");
    layout->signature.is_variadic = true;
  }
}

// A part is named where the operand is used, or else by its MIOperandInfo.
static void describe_parts(const Schema *schema, const Operand *operand, MachineOperand *parts) {
  const OperandClass *const class = operand->term->operand;
  const Symbol *const names =
      operand->part_names ? operand->part_names
                          : field_dag(schema, operand->term->record, FIELD_MIOperandInfo).names;
  for (uint32_t i = 0; i < operand->count; i++) {
    const Term *const term = class->parts.count ? class->parts.items[i] : operand->term;
    const Symbol name = class->parts.count && names[i] ? names[i] : operand->name;
    const RegisterClass *const registers = term->operand ? term->operand->register_class : NULL;
    parts[i] = (MachineOperand){name, term, registers, NOT_TIED, false};
  }
}

static uint32_t first_optional(const Signature *signature) {
  uint32_t first = signature->operands.count;
  while (first && signature->operands.items[first - 1].term->operand->has_defaults)
    first--;
  return first;
}

static const Signature *read_signature(Builder *builder, const Record *def) {
  const Schema *const schema = &builder->schema;
  const size_t most = (size_t)field_dag(schema, def, FIELD_OutOperandList).count +
                      field_dag(schema, def, FIELD_InOperandList).count;
  Layout layout = {builder, ARENA_ARRAY(&builder->arena, Operand, most), {.index = 0}};
  Signature *const signature = &layout.signature;
  signature->operands.items = layout.operands;
  forget_names(builder);
  add_operands(&layout, def, FIELD_OutOperandList, "outs");
  signature->out_count = signature->operands.count;
  add_operands(&layout, def, FIELD_InOperandList, "ins");
  signature->optional_from = first_optional(signature);

  MachineOperand *const machine =
      ARENA_ARRAY(&builder->arena, MachineOperand, signature->machine_operands.count);
  signature->machine_operands.items = machine;
  VEC_EACH (operand, &signature->operands)
    describe_parts(schema, operand, machine + operand->first);
  read_constraints(builder, def, signature, machine);
  signature->index = builder->target->signatures.count;
  VEC_PUSH(&builder->target->signatures, ARENA_COPY(&builder->arena, signature, 1));
  return VEC_LAST(&builder->target->signatures);
}

const Signature *signature_of(Builder *builder, const Record *def) {
  const Schema *const schema = &builder->schema;
  const Init key[] = {
      field(schema, def, FIELD_OutOperandList), field(schema, def, FIELD_InOperandList),
      field(schema, def, FIELD_Constraints), field(schema, def, FIELD_DisableEncoding)};
  const Symbol known = symbol_find(&builder->signature_keys, (const char *)key, sizeof key);
  if (known)
    return builder->target->signatures.items[known - 1];
  const Signature *const signature = read_signature(builder, def);
  symbol_intern(&builder->signature_keys, (const char *)key, sizeof key);
  return signature;
}
