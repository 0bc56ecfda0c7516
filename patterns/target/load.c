// Loads the model, part by part.
#include "patterns/target/loader.h"

static void group_defs(const Schema *schema, DefsByClass *groups) {
  const struct {
    Class class;
    RecordVec *defs;
  } wanted[] = {
      {CLASS_Target, &groups->targets},
      {CLASS_Predicate, &groups->predicates},
      {CLASS_HwMode, &groups->modes},
      {CLASS_ValueType, &groups->value_types},
      {CLASS_SubRegIndex, &groups->subregister_indices},
      {CLASS_Register, &groups->registers},
      {CLASS_RegisterTuples, &groups->tuples},
      {CLASS_RegisterClass, &groups->classes},
      {CLASS_Instruction, &groups->instructions},
      {CLASS_SDNode, &groups->nodes},
      {CLASS_CondCode, &groups->condition_codes},
      {CLASS_SelectorPreamble, &groups->preambles},
  };
  const RecordList defs = records_defs(schema->records);
  VEC_EACH (def, &defs)
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
      if (is_a(schema, *def, wanted[i].class))
        VEC_PUSH(wanted[i].defs, *def);
}

static void read_target_def(Loader *loader) {
  const Schema *const schema = loader->schema;
  const RecordVec *const defs = &loader->defs.targets;
  if (defs->count > 1)
    fail_in(loader->reporter, defs->items[1], "there are two targets, '%s' and '%s'",
            name_of(schema, defs->items[0]), name_of(schema, defs->items[1]));
  const Record *const def = defs->count ? defs->items[0] : NULL;
  Target *const target = loader->target;
  target->name = def ? name_of(schema, def) : "Target";
  target->may_guess_flags = field_integer(schema, field_record(schema, def, FIELD_InstructionSet),
                                          FIELD_guessInstructionProperties, true);
  const InitList variants = field_items(schema, def, FIELD_AssemblyParserVariants);
  VEC_EACH (variant, &variants)
    if (!target->register_prefix)
      target->register_prefix =
          field_string(schema, init_record(schema->records, *variant), FIELD_RegisterPrefix);
}

static void read_plain_lists(Loader *loader) {
  const Schema *const schema = loader->schema;
  Target *const target = loader->target;
  VEC_EACH (def, &loader->defs.nodes)
    VEC_PUSH(&target->nodes, (NodeDef){*def, init_string(field(schema, *def, FIELD_Opcode))});
  VEC_EACH (def, &loader->defs.condition_codes)
    VEC_PUSH(&target->condition_codes, *def);
  VEC_EACH (def, &loader->defs.preambles)
    VEC_PUSH(&target->preambles, (Preamble){*def, init_string(field(schema, *def, FIELD_Code))});
}

static void read_machine(void *context, const Record *unused) {
  (void)unused;
  Loader *const loader = context;
  group_defs(loader->schema, &loader->defs);
  read_target_def(loader);
  read_plain_lists(loader);
  read_features(loader);
  read_types(loader);
  read_registers(loader);
  read_legal_types(loader);
}

static Target *target_create(const Records *records) {
  Target *const target = memory_zeroed(1, sizeof *target);
  Schema *const schema = ARENA_NEW(&target->arena, Schema);
  schema_init(schema, records);
  target->records = records;
  target->symbols = schema->symbols;
  target->dialect = dialect_of(records);
  target->schema = schema;
  target->type_sets = ARENA_NEW(&target->arena, TypeSets);
  target->instruction_numbers = memory_zeroed(records_defs(records).count, sizeof(uint32_t));
  return target;
}

static void loader_free(Loader *loader) {
  const DefsByClass *const defs = &loader->defs;
  void *const lists[] = {
      defs->targets.items,
      defs->predicates.items,
      defs->modes.items,
      defs->value_types.items,
      defs->subregister_indices.items,
      defs->registers.items,
      defs->tuples.items,
      defs->classes.items,
      defs->instructions.items,
      defs->nodes.items,
      defs->condition_codes.items,
      defs->preambles.items,
  };
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    free(lists[i]);
  VEC_FREE(&loader->register_lists);
  symbols_free(&loader->signature_keys);
  int_map_free(&loader->operand_names);
  type_reader_free(&loader->types);
  reporter_free(loader->reporter);
}

const Target *target_load(const Records *records) {
  Session *const session = records_session(records);
  const unsigned error_count = session->error_count;
  timing_begin(&session->timing, "read the target");
  Target *const target = target_create(records);
  Reporter reporter;
  reporter_init(&reporter, target->schema, target->dialect);
  Loader loader = {.target = target,
                   .schema = target->schema,
                   .reporter = &reporter,
                   .arena = &target->arena,
                   .types = {target, &reporter, target->type_sets}};
  if (try_task(&reporter, read_machine, &loader, NULL)) {
    timing_begin(&session->timing, "read instructions");
    read_instructions(&loader);
  }
  report_repeats(&reporter);
  loader_free(&loader);
  if (session->error_count == error_count)
    return target;
  target_destroy(target);
  return NULL;
}

void target_destroy(const Target *target) {
  Target *const owned = (Target *)target;
  if (!owned)
    return;
  void *const lists[] = {
      owned->features.items,
      owned->modes.items,
      owned->types.items,
      owned->type_defs.items,
      owned->subregister_indices.items,
      owned->registers.items,
      owned->register_classes.items,
      owned->operand_classes.items,
      owned->signatures.items,
      owned->instructions.items,
      owned->nodes.items,
      owned->condition_codes.items,
      owned->preambles.items,
      owned->instruction_numbers,
  };
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    free(lists[i]);
  int_map_free(&owned->indexes);
  type_sets_free(owned->type_sets);
  arena_free(&owned->arena);
  free(owned);
}
