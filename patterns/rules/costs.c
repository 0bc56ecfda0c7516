// Adds up the Cost fields of a result, and checks them.
#include "patterns/rules/costs.h"

#include "patterns/rules/rules.h"

// LLVM's generic instructions only move values between classes and parts of registers.
static uint32_t instruction_cost(const Schema *schema, const Record *def) {
  const bool is_generic = !strcmp(field_text(schema, def, FIELD_Namespace, ""), "TargetOpcode");
  return (uint32_t)field_integer(schema, def, FIELD_Cost, !is_generic);
}

typedef struct CostWalk {
  const PatternSet *set;
  bool shares; // whether an instruction without effects is built once, however often it is named
  Trees built, operands;
} CostWalk;

static bool is_built(const CostWalk *walk, const Tree *tree) {
  VEC_EACH (known, &walk->built)
    if (*known == tree)
      return true;
  return false;
}

static uint32_t tree_cost(CostWalk *walk, const Tree *tree) {
  const bool is_instruction = tree->term->kind == TERM_INSTRUCTION;
  if (tree->name || (is_instruction && is_built(walk, tree)))
    return 0;
  const uint32_t start = walk->operands.count;
  if (is_instruction)
    result_operands(walk->set, tree, &walk->operands);
  for (uint32_t i = 0; !is_instruction && i < tree->child_count; i++)
    VEC_PUSH(&walk->operands, tree->children[i]);
  uint32_t cost =
      is_instruction ? instruction_cost(walk->set->target->schema, tree->term->record) : 0;
  for (uint32_t i = start, end = walk->operands.count; i < end && cost <= MAX_COVER_COST; i++)
    cost += tree_cost(walk, walk->operands.items[i]);
  walk->operands.count = start;
  if (is_instruction && walk->shares && !has_effect(tree->term->inferred))
    VEC_PUSH(&walk->built, tree);
  return cost < MAX_COVER_COST ? cost : MAX_COVER_COST;
}

uint32_t cover_cost(const PatternSet *set, const Pattern *pattern) {
  if (set->cover != COVER_CHEAPEST)
    return 0;
  if (pattern->expansion) // the nodes of the last resort may have no cover at all
    return is_last_resort(pattern) ? MAX_COVER_COST : pattern->cost;
  CostWalk walk = {set, !pattern_goal(pattern)};
  const uint32_t cost = tree_cost(&walk, pattern->result);
  VEC_FREE(&walk.built);
  VEC_FREE(&walk.operands);
  return cost + (pattern_goal(pattern)
                     ? field_count(set->target->schema, pattern->record, FIELD_Cost)
                     : 0);
}

static void check_cost(void *context, const Record *def) {
  Reporter *const reporter = context;
  const Records *const records = reporter->schema->records;
  const Init value = field(reporter->schema, def, FIELD_Cost);
  int64_t cost;
  if (value && init_kind(records, value) != INIT_UNSET &&
      (!init_integer(records, value, &cost) || cost < 0 || cost > MAX_COST))
    fail_at(reporter, field_place(&reporter->paths, FIELD_Cost),
            "a Cost is a number from 0 to %d, not %s", MAX_COST, init_text(records, value));
}

void check_costs(const PatternSet *set, Reporter *reporter) {
  if (set->cover != COVER_CHEAPEST)
    return;
  const Schema *const schema = set->target->schema;
  const RecordList defs = records_defs(schema->records);
  VEC_EACH (def, &defs)
    if (is_a(schema, *def, CLASS_Instruction) || is_a(schema, *def, CLASS_Rule))
      try_task(reporter, check_cost, reporter, *def);
}
