// Follows each operand of a nonterminal from the rules that yield it to the instructions that take
// it.
#include "patterns/infer/operand_kinds.h"
#include "patterns/rules/rules.h"

// One of a nonterminal's operands.
typedef struct Yield {
  const Nonterminal *goal; // null for none
  uint32_t index;
} Yield;

typedef struct YieldCheck {
  const PatternSet *set;
  const TypedPatterns *patterns;
  const TreePool *pool;
  Reporter *reporter;
  const Pattern *pattern;
  VEC(uint32_t) rules; // among the patterns
  // By a Yield: the class of the last operand that it has been followed from, plus 1.
  IntMap followed;
  bool has_failed; // the search must end by itself, since it owns memory
} YieldCheck;

// The first operand of a nonterminal that a value of the pattern's result stands for.
static Yield yield_of(const Pattern *pattern, const Tree *value) {
  const SourceBinding binding =
      value->name ? find_binding(pattern->source, NULL, value->name) : (SourceBinding){0};
  if (!binding.tree || binding.tree->term->kind == TERM_COMPLEX)
    return (Yield){binding.tree ? term_nonterminal(binding.tree->term) : NULL, 0};
  Yield yield = {binding.parent ? term_nonterminal(binding.parent->term) : NULL, 0};
  for (uint32_t i = 0; yield.goal && binding.parent->children[i] != binding.tree; i++)
    yield.index += part_width(binding.parent->children[i]);
  return yield;
}

static void check_parts(const YieldCheck *check, const Tree *tree) {
  uint32_t named = 0;
  for (uint32_t i = 0; i < tree->child_count; i++) {
    named += part_width(tree->children[i]);
    check_parts(check, tree->children[i]);
  }
  if (term_nonterminal(tree->term) && named && named != tree->term->complex->operand_count)
    fail_at(check->reporter, (Place){0}, "'%s' has %u operand%s, but this names %u",
            tree->term->name, tree->term->complex->operand_count,
            plural(tree->term->complex->operand_count), named);
}

// They are built on behalf of any pattern, so they have no place among its effects.
static void check_instructions(const YieldCheck *check, const Tree *tree) {
  for (uint32_t i = 0; i < tree->child_count; i++)
    check_instructions(check, tree->children[i]);
  if (tree->term->kind != TERM_INSTRUCTION)
    return;
  const InferredInstruction *const inferred = tree->term->inferred;
  if (has_effect(inferred) || instruction_is(inferred, INSTRUCTION_MAY_TRAP))
    fail_at(check->reporter, (Place){0},
            "a rule cannot build '%s', which may load, store, trap or have side effects; if it "
            "does none of these, set hasSideEffects = false on it",
            tree->term->name);
  if (inferred->result_count != 1)
    fail_at(check->reporter, (Place){0}, "a rule cannot build '%s', which has %u outputs",
            tree->term->name, inferred->result_count);
}

static void check_rule(const YieldCheck *check) {
  const Tree *const result = check->pattern->result;
  const uint32_t wanted = result->term->complex->operand_count;
  uint32_t given = 0;
  for (uint32_t i = 0; i < result->child_count; i++)
    given += value_width(check->pattern, result->children[i]);
  if (given != wanted)
    fail_at(check->reporter, (Place){0}, "'%s' has %u operand%s, but this rule gives %u",
            result->term->name, wanted, plural(wanted), given);
  check_instructions(check, result);
}

static void check_counts(void *context, const Record *record) {
  const YieldCheck *const check = context;
  (void)record;
  check_parts(check, check->pattern->source);
  if (pattern_goal(check->pattern))
    check_rule(check);
}

// Why the operand cannot take the value that a rule yields, as in "gives an immediate"; or null.
static const char *misfit(const YieldCheck *check, const Pattern *rule, const Tree *value,
                          const OperandClass *class) {
  const OperandKind kind = value_kind(check->set, rule, value);
  if (check->set->target->dialect->knows_operand_kinds && kind && class->kind &&
      kind != class->kind)
    return kind == KIND_REGISTER ? "a register" : "an immediate";
  TypeSets *const sets = &check->set->reader->type_sets;
  const TypePair pair = {types_of_id(check->pool, value->types[0]), class->types};
  if (kind != KIND_REGISTER || !class->register_class ||
      !type_set_is_contradictory(sets, type_rule_apply(sets, RULE_NARROW, pair).first))
    return NULL;
  return value->types[0] < MAX_TYPES ? check->set->target->types.items[value->types[0]].name
                                     : "another type";
}

static void follow(YieldCheck *check, Yield yield, Placement placement);

static void follow_into_rule(YieldCheck *check, const Pattern *rule, uint32_t index,
                             Placement placement) {
  const Tree *const *value = rule->result->children;
  for (; index >= value_width(rule, *value); value++)
    index -= value_width(rule, *value);
  const Yield inner = yield_of(rule, *value);
  if (inner.goal) {
    follow(check, (Yield){inner.goal, inner.index + index}, placement);
    return;
  }
  const char *const given = misfit(check, rule, *value, placement.operand->class);
  if (!given)
    return;
  diagnose(check->reporter, (Place){0}, "operand $%s of '%s' takes %s, but a rule of '%s' gives %s",
           spelling_of(check->reporter->schema, placement.operand->name),
           placement.instruction->name, placement.operand->class->name, rule->result->term->name,
           given);
  report_note(check->reporter->session, record_location(rule->record), "that rule is here");
  check->has_failed = true;
}

static void follow(YieldCheck *check, Yield yield, Placement placement) {
  const uint64_t key = key_pair(yield.goal->index, yield.index);
  if (int_map_get(&check->followed, key) == placement.operand->class->index + 1)
    return;
  int_map_put(&check->followed, key, placement.operand->class->index + 1);
  VEC_EACH (index, &check->rules)
    if (!check->has_failed && pattern_goal(&check->patterns->items[*index].pattern) == yield.goal)
      follow_into_rule(check, &check->patterns->items[*index].pattern, yield.index, placement);
}

// A PlacementTest that passes at the first fault.
static bool follow_placement(void *context, Placement placement) {
  YieldCheck *const check = context;
  const Signature *const signature = placement.instruction->signature;
  const MachineOperand *const end =
      signature->machine_operands.items + signature->machine_operands.count;
  Yield yield = yield_of(check->pattern, placement.value);
  for (uint32_t left = yield.goal ? value_width(check->pattern, placement.value) : 0;
       left && placement.operand < end; left--, yield.index++, placement.operand++)
    follow(check, yield, placement);
  return check->has_failed;
}

static void check_placements(void *context, const Record *record) {
  YieldCheck *const check = context;
  (void)record;
  check->has_failed = false;
  find_placement(check->set, check->pattern, follow_placement, check);
  if (check->has_failed)
    abandon(check->reporter);
}

static void check_each(YieldCheck *check, Task *task) {
  VEC_EACH (typed, check->patterns) {
    check->pattern = &typed->pattern;
    try_task(check->reporter, task, check, typed->pattern.record);
  }
}

void check_yields(const PatternSet *set, const TypedPatterns *patterns, const TreePool *pool,
                  Reporter *reporter) {
  if (!set->vocabulary->nonterminals.count)
    return;
  YieldCheck check = {set, patterns, pool, reporter};
  for (uint32_t i = 0; i < patterns->count; i++)
    if (pattern_goal(&patterns->items[i].pattern))
      VEC_PUSH(&check.rules, i);
  const unsigned error_count = reporter->session->error_count;
  check_each(&check, check_counts);
  if (reporter->session->error_count == error_count)
    check_each(&check, check_placements);
  VEC_FREE(&check.rules);
  int_map_free(&check.followed);
}
