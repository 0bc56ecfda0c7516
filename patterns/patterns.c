// Builds the patterns of a target. The table of stages below is the outline of the engine.
#include "patterns/builder.h"

static void take_census(Builder *builder) {
  const Schema *const schema = &builder->schema;
  Census *const census = &builder->census;
  const struct {
    Class class;
    RecordVec *defs;
  } wanted[] = {
      {CLASS_Instruction, &census->instructions},
      {CLASS_Pattern, &census->patterns},
      {CLASS_Register, &census->registers},
      {CLASS_RegisterTuples, &census->tuples},
      {CLASS_RegisterClass, &census->classes},
      {CLASS_ValueType, &census->value_types},
      {CLASS_HwMode, &census->modes},
      {CLASS_Target, &census->targets},
  };
  const RecordList defs = records_defs(schema->records);
  VEC_EACH (def, &defs)
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
      if (is_a(schema, *def, wanted[i].class))
        VEC_PUSH(wanted[i].defs, *def);
}

static void read_machine(Builder *builder, const Record *unused) {
  (void)unused;
  Census *const census = &builder->census;
  take_census(builder);
  if (census->targets.count > 1)
    fail_in(builder, census->targets.items[1], "there are two targets, '%s' and '%s'",
            name_of(builder, census->targets.items[0]), name_of(builder, census->targets.items[1]));
  census->target = census->targets.count ? census->targets.items[0] : NULL;
  builder->target->name = census->target ? name_of(builder, census->target) : "Target";
  read_modes(builder);
  read_types(builder);
  read_registers(builder);
  read_pointer_types(builder);
}

// Works on one definition, with nothing left over from the last.
static void define(Builder *builder, Task *task, const Record *def) {
  arena_reset(&builder->scratch);
  builder->inference.constraints.count = builder->inference.changes.count = 0;
  try_task(builder, task, def);
}

static void read_target(Builder *builder) { define(builder, read_machine, NULL); }

static void read_instructions(Builder *builder) {
  VEC_EACH (def, &builder->census.instructions)
    define(builder, read_instruction, *def);
}

static void elaborate_definitions(Builder *builder) {
  const Schema *const schema = &builder->schema;
  for (uint32_t i = 0; i < builder->target->terms.count; i++) {
    const Term *const term = builder->target->terms.items[i];
    if (term->operand && term->operand->has_defaults)
      define(builder, read_default_operands, term->record);
  }
  VEC_EACH (def, &builder->census.instructions)
    if (field_items(schema, *def, FIELD_Pattern).count)
      define(builder, elaborate_instruction, *def);
  Arena arena = {0};
  const RecordList defs = {builder->census.patterns.items, builder->census.patterns.count};
  const RecordList sorted = records_sorted(schema->records, defs, symbol_compare_numeric, &arena);
  VEC_EACH (def, &sorted)
    define(builder, elaborate_pattern, *def);
  arena_free(&arena);
}

static const struct {
  const char *name;
  void (*run)(Builder *builder);
} stages[] = {
    {"read the target", read_target},          {"read instructions", read_instructions},
    {"infer patterns", elaborate_definitions}, {"infer flags", infer_flags},
    {"check results", check_results},          {"add variants", add_variants},
    {"rank patterns", rank_patterns},
};

static Builder *builder_create(Records *records) {
  Builder *const builder = memory_zeroed(1, sizeof *builder);
  builder->set = memory_zeroed(1, sizeof *builder->set);
  builder->set->builder = builder;
  builder->target = builder->set->target = memory_zeroed(1, sizeof *builder->target);
  builder->session = records_session(records);
  builder->texts.session = builder->session;
  schema_init(&builder->schema, records);
  builder->target->records = records;
  builder->target->symbols = builder->schema.symbols;
  builder->target->is_on_prelude = builder->schema.classes[CLASS_DagfoldPrelude];
  builder->places = memory_zeroed(records_defs(records).count, sizeof *builder->places);
  builder->null_fragment = records_def(records, "null_frag");
  builder->implicit = records_def(records, "implicit");
  trees_init(builder);
  return builder;
}

PatternSet *patterns_build(Records *records, const TypeTracer *tracer) {
  Builder *const builder = builder_create(records);
  Session *const session = builder->session;
  const unsigned error_count = session->error_count;
  builder->tracer = tracer;
  for (size_t i = 0; i < COUNT_OF(stages) && session->error_count == error_count; i++) {
    timing_begin(&session->timing, stages[i].name);
    stages[i].run(builder);
  }
  builder->tracer = NULL;
  report_repeats(builder);
  if (session->error_count == error_count)
    return builder->set;
  patterns_destroy(builder->set);
  return NULL;
}

static void elaborate_query(Builder *builder, const Record *unused) {
  (void)unused;
  builder->work.location = builder->query_location;
  elaborate_source(builder, builder->query);
}

bool patterns_parse_source(PatternSet *set, Init dag, Location at, Patterns *parsed) {
  Builder *const builder = set->builder;
  const unsigned error_count = builder->session->error_count;
  const uint32_t dropped_count = set->dropped.count;
  builder->query = dag;
  builder->query_location = at;
  define(builder, elaborate_query, NULL);
  VEC_EACH (typed, &builder->typed_patterns)
    split_modes(builder, typed, parsed);
  if (!builder->typed_patterns.count && builder->session->error_count == error_count)
    report_error(builder->session, at, "no graph is like this: %s",
                 set->dropped.count > dropped_count ? VEC_LAST(&set->dropped).reason
                                                    : "a fragment of it has no alternatives");
  builder->typed_patterns.count = 0;
  set->dropped.count = dropped_count;
  report_repeats(builder);
  return builder->session->error_count == error_count;
}

static void free_target(Target *target) {
  void *const lists[] = {
      target->types.items,        target->modes.items,
      target->registers.items,    target->register_classes.items,
      target->instructions.items, target->signatures.items,
      target->features.items,     target->node_kinds.items,
      target->intrinsics.items,   target->complex_patterns.items,
      target->transforms.items,   target->predicates.items,
      target->terms.items,
  };
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    free(lists[i]);
}

static void free_builder(Builder *builder) {
  const Census *const census = &builder->census;
  const Inference *const inference = &builder->inference;
  void *const lists[] = {
      census->value_types.items,     census->modes.items,           census->registers.items,
      census->tuples.items,          census->classes.items,         census->instructions.items,
      census->patterns.items,        census->targets.items,         inference->constraints.items,
      inference->changes.items,      inference->names.items,        builder->node_stack.items,
      builder->inputs.items,         builder->trees.items,          builder->tree_stack.items,
      builder->varying.items,        builder->annotations.items,    builder->requested.items,
      builder->typed_patterns.items, builder->register_lists.items, builder->places,
  };
  IntMap *const maps[] = {&builder->indexes,          &builder->term_of_value,
                          &builder->term_of_literal,  &builder->joined_annotations,
                          &builder->children_in_mode, &builder->inference.name_index};
  Symbols *const keys[] = {&builder->signature_keys, &builder->type_lists,
                           &builder->annotation_keys, &builder->requirement_keys,
                           &builder->requirement_requests};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    free(lists[i]);
  for (size_t i = 0; i < COUNT_OF(maps); i++)
    int_map_free(maps[i]);
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    symbols_free(keys[i]);
  texts_free(&builder->texts);
  buffer_free(&builder->text);
  type_sets_free(&builder->types);
  hash_index_free(&builder->tree_index);
  arena_free(&builder->scratch);
  arena_free(&builder->arena);
  free(builder);
}

void patterns_destroy(PatternSet *set) {
  if (!set)
    return;
  free_builder(set->builder);
  free_target(set->target);
  free(set->target);
  VEC_FREE(&set->patterns);
  VEC_FREE(&set->requirements);
  VEC_FREE(&set->dropped);
  free(set);
}
