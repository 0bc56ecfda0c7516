// Infers whether an instruction loads, stores or has side effects from the first pattern that
// gives it alone, and checks that no pattern loses an effect of what it matches.
#include "patterns/builder.h"

enum {
  LOADS = 1 << INSTRUCTION_MAY_LOAD,
  STORES = 1 << INSTRUCTION_MAY_STORE,
  HAS_SIDE_EFFECTS = 1 << INSTRUCTION_HAS_SIDE_EFFECTS,
  EFFECTS = LOADS | STORES | HAS_SIDE_EFFECTS,
};

static uint32_t properties_within(const Tree *tree) {
  uint32_t properties = tree_properties(tree);
  if (tree->term->kind == TERM_COMPLEX)
    properties &= ~(uint32_t)NODE_HAS_CHAIN;
  for (uint32_t i = 0; i < tree->child_count; i++)
    properties |= properties_within(tree->children[i]);
  return properties;
}

static uint32_t effects_of(uint32_t properties) {
  return (properties & NODE_MAY_LOAD ? LOADS : 0U) | (properties & NODE_MAY_STORE ? STORES : 0U) |
         (properties & NODE_SIDE_EFFECT ? HAS_SIDE_EFFECTS : 0U);
}

static bool uses_name(const Tree *tree, Symbol name) {
  bool found = tree->name == name;
  for (uint32_t i = 0; !found && i < tree->child_count; i++)
    found = uses_name(tree->children[i], name);
  return found;
}

// Those of the nodes that go away. One whose own value the result uses stays, unless it is the
// root.
static uint32_t properties_replaced(const Pattern *pattern, const Tree *tree) {
  if (tree != pattern->source && tree->term->kind != TERM_COMPLEX && tree->name &&
      uses_name(pattern->result, tree->name))
    return 0;
  uint32_t properties = tree_properties(tree);
  for (uint32_t i = 0; i < tree->child_count; i++)
    properties |= properties_replaced(pattern, tree->children[i]);
  return properties;
}

typedef struct Built {
  Instruction *first;
  uint32_t count, flags;
} Built;

static void survey(const Tree *tree, Built *built) {
  if (tree->term->kind == TERM_INSTRUCTION) {
    built->first = built->count++ ? built->first : tree->term->instruction;
    built->flags |= tree->term->instruction->flags;
  }
  for (uint32_t i = 0; i < tree->child_count; i++)
    survey(tree->children[i], built);
}

static const char *field_for(uint32_t effects) {
  return effects & HAS_SIDE_EFFECTS ? "hasSideEffects" : effects & STORES ? "mayStore" : "mayLoad";
}

static const char *verb_for(uint32_t effects) {
  return effects & HAS_SIDE_EFFECTS ? "has side effects" : effects & STORES ? "stores" : "loads";
}

static const Pattern *current(const Builder *builder) {
  return &builder->typed_patterns.items[builder->next_pattern].pattern;
}

static void report_lost_effect(Builder *builder, const Record *record) {
  Built built = {0};
  survey(current(builder)->result, &built);
  const uint32_t lost = effects_of(properties_within(current(builder)->source)) & ~built.flags;
  if (built.count > 1)
    fail_at(builder, (Place){0}, "this pattern %s, but no instruction of its result has %s set",
            verb_for(lost), field_for(lost));
  diagnose(builder, (Place){0},
           "this pattern %s, but '%s' does not; use another instruction, or set %s on it",
           verb_for(lost), built.first->name, field_for(lost));
  if (built.first->record != record)
    report_note(builder->session, record_location(built.first->record), "'%s' is defined here",
                built.first->name);
  abandon(builder);
}

static void report_extra_store(Builder *builder, const Record *record) {
  Built built = {0};
  survey(current(builder)->result, &built);
  fail_in(builder, record, "'%s' has mayStore set, but this pattern does not store",
          built.first->name);
}

static void report_bare_result(Builder *builder, const Record *record) {
  (void)record;
  const uint32_t lost = effects_of(properties_replaced(current(builder), current(builder)->source));
  fail_at(builder, (Place){0}, "this pattern %s, but its result has no instruction to do that",
          lost ? verb_for(lost) : "takes its place in a chain");
}

// An instruction may declare a load or a side effect that its pattern lacks, but not a store.
static void infer_from(Builder *builder, const Pattern *pattern, bool *is_inferred) {
  Built built = {0};
  survey(pattern->result, &built);
  Instruction *const instruction = built.first;
  if (built.count != 1 || is_inferred[instruction->index])
    return;
  const uint32_t properties = properties_within(pattern->source);
  const uint32_t effects = effects_of(properties);
  if (effects & ~instruction->flags & ~instruction->unset_flags)
    try_task(builder, report_lost_effect, pattern->record);
  else if (instruction->flags & ~instruction->unset_flags & ~effects & STORES)
    try_task(builder, report_extra_store, pattern->record);
  is_inferred[instruction->index] = instruction->unset_flags & EFFECTS;
  instruction->flags |= effects;
  if (pattern->record == instruction->record)
    instruction->has_chain |= (properties & NODE_HAS_CHAIN) != 0;
}

// A side effect may stand for a store, and a store for a load, as they do in intrinsics.
static void verify(Builder *builder, const Pattern *pattern) {
  Built built = {0};
  survey(pattern->result, &built);
  if (!built.count) {
    const uint32_t lost = properties_replaced(pattern, pattern->source);
    if (effects_of(lost) || lost & NODE_HAS_CHAIN)
      try_task(builder, report_bare_result, pattern->record);
    return;
  }
  uint32_t needed = effects_of(properties_within(pattern->source));
  needed &= ~((needed & STORES ? LOADS : 0U) | (needed & HAS_SIDE_EFFECTS ? STORES : 0U));
  if (needed & ~built.flags)
    try_task(builder, report_lost_effect, pattern->record);
}

static void report_unset_flag(Builder *builder, const Record *def) {
  const char *const name = field_for(term_of_def(builder, def)->instruction->unset_flags & EFFECTS);
  fail_in(builder, def, "no pattern says what %s is for '%s', and the target forbids guessing",
          name, name_of(builder, def));
}

void infer_flags(Builder *builder) {
  const Schema *const schema = &builder->schema;
  const Record *const info = field_record(schema, builder->census.target, FIELD_InstructionSet);
  const bool guesses = field_integer(schema, info, FIELD_guessInstructionProperties, true);
  bool *const is_inferred = ARENA_ARRAY(&builder->arena, bool, builder->target->instructions.count);
  for (builder->next_pattern = 0; builder->next_pattern < builder->typed_patterns.count;
       builder->next_pattern++)
    infer_from(builder, current(builder), is_inferred);
  VEC_EACH (entry, &builder->target->instructions) {
    Instruction *const instruction = *entry;
    if (is_inferred[instruction->index] || !(instruction->unset_flags & EFFECTS))
      continue;
    if (!guesses)
      try_task(builder, report_unset_flag, instruction->record);
    instruction->flags |= instruction->unset_flags & HAS_SIDE_EFFECTS;
  }
  for (builder->next_pattern = 0; builder->next_pattern < builder->typed_patterns.count;
       builder->next_pattern++)
    verify(builder, current(builder));
}
