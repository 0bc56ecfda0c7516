// Reads instructions: their operands, the constraints among those, and their flags.
#include "patterns/builder.h"
#include "support/spelling.h"

// A signature while it is being filled in.
typedef struct Layout {
  Builder *builder;
  Operand *operands;
  MachineOperand *machine;
  Signature signature;
} Layout;

static const Term *operand_term(Builder *builder, Init value, Place place) {
  Dag parts;
  const bool names_parts = init_dag(builder->schema.records, value, &parts);
  const Term *const term = term_of_value(builder, names_parts ? parts.head : value);
  if (!term || !term->operand)
    fail_at(builder, place, "%s cannot be an operand: it is no register class and no Operand",
            init_text(builder->schema.records, value));
  return term;
}

static const Operand *operand_named(const Layout *layout, Symbol name) {
  VEC_EACH (operand, &layout->signature.operands)
    if (operand->name == name)
      return operand;
  return NULL;
}

static void add_operand(Layout *layout, Init list, const Dag *dag, uint32_t position) {
  Builder *const builder = layout->builder;
  Signature *const signature = &layout->signature;
  const Place place = {list, (int32_t)position};
  const Term *const term = operand_term(builder, dag->arguments[position], place);
  const Symbol name = dag->names[position];
  if (!name)
    fail_at(builder, place, "this operand needs a name, as in %s:$name", term->name);
  if (operand_named(layout, name))
    fail_at(builder, place, "two operands are named $%s", text_of(builder, name));
  layout->operands[signature->operands.count++] =
      (Operand){name, term, signature->machine_operands.count, part_count(term)};
  signature->machine_operands.count += part_count(term);
  if (signature->machine_operands.count > MAX_OPERANDS)
    fail_at(builder, place, "an instruction may have at most %d operands", MAX_OPERANDS);
}

static bool is_variable_ops(const Builder *builder, Init value) {
  return !strcmp(def_name(&builder->schema, value), "variable_ops");
}

static void add_operands(Layout *layout, Init list, const char *head) {
  Builder *const builder = layout->builder;
  Dag dag;
  if (!init_dag(builder->schema.records, list, &dag))
    return;
  if (strcmp(def_name(&builder->schema, dag.head), head) != 0)
    fail_at(builder, (Place){list, AT_OPERATOR}, "this list of operands must start with '%s'",
            head);
  for (uint32_t i = 0; i < dag.count; i++)
    if (is_variable_ops(builder, dag.arguments[i]))
      layout->signature.is_variadic = true;
    else
      add_operand(layout, list, &dag, i);
}

// The parts are named where the operand is used, as in (address $base, $offset):$to, or else by
// its MIOperandInfo.
static void add_machine_operands(Layout *layout, const Operand *operand, Init written) {
  const Schema *const schema = &layout->builder->schema;
  const OperandClass *const class = operand->term->operand;
  Dag names;
  if (!init_dag(schema->records, written, &names))
    names = field_dag(schema, operand->term->record, FIELD_MIOperandInfo);
  for (uint32_t i = 0; i < operand->count; i++) {
    const Term *const term = class->parts.count ? class->parts.items[i] : operand->term;
    const Symbol name = i < names.count && names.names[i] ? names.names[i] : operand->name;
    const RegisterClass *const registers = term->operand ? term->operand->register_class : NULL;
    layout->machine[operand->first + i] = (MachineOperand){name, term, registers, NOT_TIED, false};
  }
}

static void lay_out_parts(Layout *layout, const Dag lists[2]) {
  Signature *const signature = &layout->signature;
  signature->machine_operands.items = layout->machine =
      ARENA_ARRAY(&layout->builder->arena, MachineOperand, signature->machine_operands.count);
  const Operand *operand = layout->operands;
  for (const Dag *list = lists; list < lists + 2; list++)
    for (uint32_t i = 0; i < list->count; i++)
      if (!is_variable_ops(layout->builder, list->arguments[i]))
        add_machine_operands(layout, operand++, list->arguments[i]);
  signature->optional_from = signature->operands.count;
  while (signature->optional_from &&
         layout->operands[signature->optional_from - 1].term->operand->has_defaults)
    signature->optional_from--;
}

static const char *skip_space(const char *text) { return text + strspn(text, " \t\r\n"); }

static Symbol read_word(const Layout *layout, const char **text) {
  const size_t length = strcspn(++*text, " \t\r\n,=.");
  *text += length;
  return symbol_intern(layout->builder->schema.symbols, *text - length, length);
}

_Noreturn static void fail_unknown_operand(const Layout *layout, Symbol name) {
  Builder *const builder = layout->builder;
  Speller speller = speller_for(text_of(builder, name));
  VEC_EACH (operand, &layout->signature.operands)
    speller_consider(&speller, text_of(builder, operand->name));
  fail_at(builder, (Place){0}, "Constraints names $%s, which is not an operand%s", speller.typed,
          speller_hint(&speller, &builder->scratch));
}

static MachineOperand *part_named(const Layout *layout, Symbol name, const Operand *within) {
  const Record *const class = within ? within->term->record : NULL;
  const Dag info = field_dag(&layout->builder->schema, class, FIELD_MIOperandInfo);
  for (uint32_t i = 0; within && i < info.count && i < within->count; i++)
    if (info.names[i] == name)
      return &layout->machine[within->first + i];
  for (uint32_t i = 0; i < layout->signature.machine_operands.count; i++)
    if (layout->machine[i].name == name)
      return &layout->machine[i];
  fail_unknown_operand(layout, name);
}

// Reads $operand, $operand.part or $part.
static MachineOperand *read_reference(const Layout *layout, const char **text) {
  *text = skip_space(*text);
  if (**text != '$')
    fail_at(layout->builder, (Place){0},
            "Constraints takes \"$a = $b\" or \"@earlyclobber $a\", with commas between");
  const Symbol name = read_word(layout, text);
  const Operand *const operand = operand_named(layout, name);
  MachineOperand *found =
      operand ? &layout->machine[operand->first] : part_named(layout, name, NULL);
  if (**text == '.')
    found = part_named(layout, read_word(layout, text), operand);
  *text = skip_space(*text);
  return found;
}

static void read_constraints(const Layout *layout, const char *text) {
  static const char early_clobber[] = "@earlyclobber";
  while (*(text += strspn(text, " \t\r\n,"))) {
    if (!strncmp(text, early_clobber, sizeof early_clobber - 1)) {
      text += sizeof early_clobber - 1;
      read_reference(layout, &text)->is_early_clobber = true;
      continue;
    }
    MachineOperand *const left = read_reference(layout, &text);
    text = *text == '=' ? text + 1 : "";
    MachineOperand *const right = read_reference(layout, &text);
    if (left == right)
      fail_at(layout->builder, (Place){0}, "Constraints ties $%s to itself",
              text_of(layout->builder, left->name));
    left->tied_to = (int32_t)(right - layout->machine);
    right->tied_to = (int32_t)(left - layout->machine);
  }
}

static const Signature *read_signature(Builder *builder, const Record *def) {
  const Schema *const schema = &builder->schema;
  const Dag lists[] = {field_dag(schema, def, FIELD_OutOperandList),
                       field_dag(schema, def, FIELD_InOperandList)};
  Layout layout = {.builder = builder};
  layout.signature.operands.items = layout.operands =
      ARENA_ARRAY(&builder->arena, Operand, (size_t)lists[0].count + lists[1].count);
  add_operands(&layout, field(schema, def, FIELD_OutOperandList), "outs");
  layout.signature.out_count = layout.signature.operands.count;
  add_operands(&layout, field(schema, def, FIELD_InOperandList), "ins");
  lay_out_parts(&layout, lists);
  read_constraints(&layout, field_text(schema, def, FIELD_Constraints, ""));
  layout.signature.index = builder->target->signatures.count;
  VEC_PUSH(&builder->target->signatures, ARENA_COPY(&builder->arena, &layout.signature, 1));
  return VEC_LAST(&builder->target->signatures);
}

static const Signature *signature_of(Builder *builder, const Record *def) {
  const Schema *const schema = &builder->schema;
  const Init key[] = {field(schema, def, FIELD_OutOperandList),
                      field(schema, def, FIELD_InOperandList),
                      field(schema, def, FIELD_Constraints)};
  const Symbol known = symbol_find(&builder->signature_keys, (const char *)key, sizeof key);
  if (known)
    return builder->target->signatures.items[known - 1];
  const Signature *const signature = read_signature(builder, def);
  symbol_intern(&builder->signature_keys, (const char *)key, sizeof key);
  return signature;
}

static void read_flags(const Schema *schema, Instruction *instruction) {
  for (unsigned flag = 0; flag < INSTRUCTION_FLAG_COUNT; flag++) {
    const Init value = record_field(instruction->record, schema->flag_fields[flag]);
    int64_t is_set;
    if (!init_integer(schema->records, value, &is_set))
      instruction->unset_flags |= 1U << flag;
    else if (is_set)
      instruction->flags |= 1U << flag;
  }
}

bool is_implicit_form(const Builder *builder, Init form) {
  const Records *const records = builder->schema.records;
  Dag dag;
  return builder->implicit && init_dag(records, form, &dag) &&
         init_record(records, dag.head) == builder->implicit;
}

static RegisterList with_register(Builder *builder, RegisterList list, const Register *added) {
  const Register **const longer = ARENA_ARRAY(&builder->arena, const Register *, list.count + 1);
  for (uint32_t i = 0; i < list.count; i++)
    longer[i] = list.items[i];
  longer[list.count] = added;
  return (RegisterList){longer, list.count + 1};
}

// LLVM goes by Defs alone, and has instructions that share a pattern but not what they write.
static RegisterList with_implicit(Builder *builder, RegisterList defs, Init form) {
  const Schema *const schema = &builder->schema;
  Dag dag;
  init_dag(schema->records, form, &dag);
  for (uint32_t i = 0; i < dag.count; i++) {
    const Place place = {form, (int32_t)i};
    const Record *const def = init_record(schema->records, dag.arguments[i]);
    if (!is_a(schema, def, CLASS_Register) || dag.names[i])
      fail_at(builder, place, "'implicit' takes only physical registers, without names");
    const Register *const physical = register_of(builder, def);
    if (is_listed(defs, physical))
      continue;
    if (builder->target->is_on_prelude)
      defs = with_register(builder, defs, physical);
    else
      warn_at(builder, place, "%s is not among the Defs of '%s', so it is taken not to be written",
              physical->name, name_of(builder, builder->work.record));
  }
  return defs;
}

static RegisterList read_defs(Builder *builder, const Record *def) {
  RegisterList defs = registers_in(builder, field(&builder->schema, def, FIELD_Defs));
  const InitList forms = field_items(&builder->schema, def, FIELD_Pattern);
  VEC_EACH (form, &forms)
    if (is_implicit_form(builder, *form))
      defs = with_implicit(builder, defs, *form);
  return defs;
}

void read_instruction(Builder *builder, const Record *def) {
  const Schema *const schema = &builder->schema;
  const Signature *const signature = signature_of(builder, def);
  Instruction *const instruction = ARENA_NEW(&builder->arena, Instruction);
  *instruction = (Instruction){
      .record = def,
      .name = name_of(builder, def),
      .signature = signature,
      .uses = registers_in(builder, field(schema, def, FIELD_Uses)),
      .defs = read_defs(builder, def),
      .assembly = field_string(schema, def, FIELD_AsmString),
      .code_size = field_integer(schema, def, FIELD_CodeSize, 0),
      .index = builder->target->instructions.count,
      .result_count = signature->out_count,
  };
  read_flags(schema, instruction);
  VEC_PUSH(&builder->target->instructions, instruction);
  builder->places[record_id(def)].instruction = instruction->index + 1;
}
