// Reads instructions: their flags, and the registers that they use and write.
#include "patterns/target/loader.h"

const Instruction *target_instruction(const Target *target, const Record *def) {
  const uint32_t position = def ? target->instruction_numbers[record_id(def)] : 0;
  return position ? target->instructions.items[position - 1] : NULL;
}

static void read_flags(const Loader *loader, Instruction *instruction) {
  for (unsigned flag = 0; flag < INSTRUCTION_FLAG_COUNT; flag++) {
    const Init value = record_field(instruction->record, loader->flag_fields[flag]);
    int64_t is_set;
    if (!init_integer(loader->schema->records, value, &is_set))
      instruction->unset_flags |= 1U << flag;
    else if (is_set)
      instruction->set_flags |= 1U << flag;
  }
}

static void read_instruction(void *context, const Record *def) {
  Loader *const loader = context;
  Target *const target = loader->target;
  const Schema *const schema = loader->schema;
  Instruction *const instruction = ARENA_NEW(loader->arena, Instruction);
  instruction->record = def;
  instruction->name = name_of(schema, def);
  instruction->signature = signature_of(loader, def);
  instruction->uses = registers_in(loader, field(schema, def, FIELD_Uses));
  instruction->defs = registers_in(loader, field(schema, def, FIELD_Defs));
  instruction->assembly = field_string(schema, def, FIELD_AsmString);
  instruction->code_size = field_integer(schema, def, FIELD_CodeSize, 0);
  instruction->size = field_count(schema, def, FIELD_Size);
  instruction->index = target->instructions.count;
  read_flags(loader, instruction);
  VEC_PUSH(&target->instructions, instruction);
  target->instruction_numbers[record_id(def)] = instruction->index + 1;
}

void read_instructions(Loader *loader) {
#define X(flag, field) #field,
  static const char *const flag_fields[] = {INSTRUCTION_FLAGS(X)};
#undef X
  for (size_t i = 0; i < INSTRUCTION_FLAG_COUNT; i++)
    loader->flag_fields[i] = symbol_of(loader->schema->symbols, flag_fields[i]);
  VEC_RESERVE(&loader->target->instructions, loader->defs.instructions.count);
  VEC_EACH (def, &loader->defs.instructions) {
    arena_reset(&loader->reporter->scratch);
    try_task(loader->reporter, read_instruction, loader, *def);
  }
}
