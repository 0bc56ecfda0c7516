// Infers whether an instruction loads, stores or has side effects from the first pattern that
// gives it alone, and checks that no pattern loses an effect of what it matches.
#include "patterns/infer/stages.h"
#include "patterns/prune/pruning.h"

enum {
  LOADS = 1 << INSTRUCTION_MAY_LOAD,
  STORES = 1 << INSTRUCTION_MAY_STORE,
  HAS_SIDE_EFFECTS = 1 << INSTRUCTION_HAS_SIDE_EFFECTS,
  EFFECTS = LOADS | STORES | HAS_SIDE_EFFECTS,
};

static uint32_t properties_within(const Tree *tree) {
  uint32_t properties = tree_properties(tree);
  if (tree->term->kind == TERM_COMPLEX && !term_nonterminal(tree->term))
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

// One whose own value the result uses stays in the graph, unless it is being selected.
static bool is_kept(const Pattern *pattern, const Tree *tree) {
  return (tree != pattern->source || pattern_goal(pattern)) && tree->term->kind != TERM_COMPLEX &&
         tree->name && uses_name(pattern->result, tree->name);
}

// Those of the nodes that go away.
static uint32_t properties_under(const Pattern *pattern, const Tree *tree) {
  if (is_kept(pattern, tree))
    return 0;
  uint32_t properties = tree_properties(tree);
  for (uint32_t i = 0; i < tree->child_count; i++)
    properties |= properties_under(pattern, tree->children[i]);
  return properties;
}

uint32_t folded_properties(const Pattern *pattern) {
  return properties_under(pattern, pattern->source);
}

// A side effect may stand for a store, and a store for a load, as they do in intrinsics.
static uint32_t needed_for(uint32_t properties) {
  const uint32_t effects = effects_of(properties);
  return effects & ~((effects & STORES ? LOADS : 0U) | (effects & HAS_SIDE_EFFECTS ? STORES : 0U));
}

static uint32_t needed_by_each_node(const Pattern *pattern, const Tree *tree) {
  if (is_kept(pattern, tree))
    return 0;
  uint32_t needed = needed_for(tree_properties(tree));
  for (uint32_t i = 0; i < tree->child_count; i++)
    needed |= needed_by_each_node(pattern, tree->children[i]);
  return needed;
}

typedef struct FlagInference {
  PatternSet *set;
  Reporter *reporter;
  const Pattern *pattern; // which a report is about
  bool *is_inferred;      // by an instruction's index
  uint32_t lost;          // the effects that the pattern's result lacks
} FlagInference;

// The instructions of a result.
typedef struct Built {
  const Instruction *first;
  uint32_t count, flags;
} Built;

static void survey(const Tree *tree, Built *built) {
  if (tree->term->kind == TERM_INSTRUCTION) {
    built->first = built->count++ ? built->first : tree->term->instruction;
    built->flags |= tree->term->inferred->flags;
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

static void report_lost_effect(void *context, const Record *record) {
  FlagInference *const inference = context;
  Built built = {0};
  survey(inference->pattern->result, &built);
  const uint32_t lost = inference->lost;
  if (built.count > 1)
    fail_at(inference->reporter, (Place){0},
            "this pattern %s, but no instruction of its result has %s set", verb_for(lost),
            field_for(lost));
  diagnose(inference->reporter, (Place){0},
           "this pattern %s, but '%s' does not; use another instruction, or set %s on it",
           verb_for(lost), built.first->name, field_for(lost));
  if (built.first->record != record)
    report_note(inference->reporter->session, record_location(built.first->record),
                "'%s' is defined here", built.first->name);
  abandon(inference->reporter);
}

static void report_extra_store(void *context, const Record *record) {
  FlagInference *const inference = context;
  Built built = {0};
  survey(inference->pattern->result, &built);
  fail_in(inference->reporter, record, "'%s' has mayStore set, but this pattern does not store",
          built.first->name);
}

static void report_bare_result(void *context, const Record *record) {
  FlagInference *const inference = context;
  (void)record;
  const uint32_t lost = effects_of(folded_properties(inference->pattern));
  fail_at(inference->reporter, (Place){0},
          "this pattern %s, but its result has no instruction to do that",
          lost ? verb_for(lost) : "takes its place in a chain");
}

// An instruction may declare a load or a side effect that its pattern lacks, but not a store.
static void infer_from(FlagInference *inference) {
  const Pattern *const pattern = inference->pattern;
  Built built = {0};
  survey(pattern->result, &built);
  const Instruction *const instruction = built.first;
  if (built.count != 1 || inference->is_inferred[instruction->index])
    return;
  InferredInstruction *const inferred = &inference->set->inferred[instruction->index];
  const uint32_t properties = properties_within(pattern->source);
  const uint32_t effects = effects_of(properties);
  inference->lost = effects & ~inferred->flags & ~instruction->unset_flags;
  if (inference->lost)
    try_task(inference->reporter, report_lost_effect, inference, pattern->record);
  else if (inferred->flags & ~instruction->unset_flags & ~effects & STORES)
    try_task(inference->reporter, report_extra_store, inference, pattern->record);
  inference->is_inferred[instruction->index] = instruction->unset_flags & EFFECTS;
  inferred->flags |= effects;
  if (pattern->record == instruction->record)
    inferred->has_chain |= (properties & NODE_HAS_CHAIN) != 0;
}

static void verify(FlagInference *inference) {
  const Pattern *const pattern = inference->pattern;
  Built built = {0};
  survey(pattern->result, &built);
  if (!built.count) {
    const uint32_t lost = folded_properties(pattern);
    if (effects_of(lost) || lost & NODE_HAS_CHAIN)
      try_task(inference->reporter, report_bare_result, inference, pattern->record);
    return;
  }
  uint32_t needed = needed_for(properties_within(pattern->source));
  if (inference->set->target->dialect->checks_each_effect)
    needed |= needed_by_each_node(pattern, pattern->source);
  inference->lost = needed & ~built.flags;
  if (inference->lost)
    try_task(inference->reporter, report_lost_effect, inference, pattern->record);
}

static void report_unset_flag(void *context, const Record *def) {
  FlagInference *const inference = context;
  const char *const name =
      field_for(target_instruction(inference->set->target, def)->unset_flags & EFFECTS);
  fail_in(inference->reporter, def,
          "no pattern says what %s is for '%s', and the target forbids guessing", name,
          name_of(inference->reporter->schema, def));
}

// An instruction without a pattern is taken to have the side effects that it does not deny.
static void guess(FlagInference *inference, const Instruction *instruction) {
  if (inference->is_inferred[instruction->index] || !(instruction->unset_flags & EFFECTS) ||
      settled_about(inference->set->target, instruction->record).is_skipped)
    return;
  if (!inference->set->target->may_guess_flags)
    try_task(inference->reporter, report_unset_flag, inference, instruction->record);
  inference->set->inferred[instruction->index].flags |= instruction->unset_flags & HAS_SIDE_EFFECTS;
}

void infer_flags(PatternSet *set, const TypedPatterns *patterns, Reporter *reporter) {
  FlagInference inference = {set, reporter, NULL,
                             memory_zeroed(set->target->instructions.count + 1, sizeof(bool))};
  VEC_EACH (typed, patterns) {
    inference.pattern = &typed->pattern;
    if (!pattern_goal(inference.pattern))
      infer_from(&inference);
  }
  VEC_EACH (instruction, &set->target->instructions)
    guess(&inference, *instruction);
  VEC_EACH (typed, patterns) {
    inference.pattern = &typed->pattern;
    if (!pattern_goal(inference.pattern)) // its user answers for a rule's effects
      verify(&inference);
  }
  free(inference.is_inferred);
}
