// Reads instructions: their flags, and the registers that they use and write.
#include "patterns/builder.h"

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
