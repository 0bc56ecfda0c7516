// Lists the effects of a source and the instructions that take them over, and orders them.
#include "emit/isel/compile/programs/compiler.h"

uint32_t operation_properties(const Tree *tree) {
  const bool is_operation = tree->term->kind == TERM_NODE || tree->term->kind == TERM_COMPLEX;
  return is_operation ? tree_properties(tree) : 0;
}

unsigned effect_kinds(uint32_t properties) {
  return (properties & NODE_HAS_CHAIN ? DF_CHAINED : 0U) |
         (properties & (NODE_IN_GLUE | NODE_OPTIONAL_IN_GLUE) ? DF_TAKES_GLUE : 0U) |
         (properties & NODE_OUT_GLUE ? DF_GIVES_GLUE : 0U) |
         (properties & NODE_MEMORY_OPERAND ? DF_ACCESSES : 0U);
}

bool could_perform(const Performer *performer, uint32_t properties) {
  if (performer->tree->term->kind != TERM_INSTRUCTION)
    return false;
  const InferredInstruction *const instruction = performer->tree->term->inferred;
  const uint32_t memory = properties & (NODE_MAY_LOAD | NODE_MAY_STORE);
  if (!memory && (properties & NODE_MEMORY_OPERAND))
    return touches_memory(instruction);
  if (!memory)
    return (properties & NODE_SIDE_EFFECT) && has_other_effect(instruction);
  return ((memory & NODE_MAY_LOAD) && instruction_is(instruction, INSTRUCTION_MAY_LOAD)) ||
         ((memory & NODE_MAY_STORE) && instruction_is(instruction, INSTRUCTION_MAY_STORE));
}

// A node whose value the result uses stays in the graph, as does what a complex pattern returns.
static void list_effects(Compiler *compiler, const Tree *tree) {
  EffectPlan *const plan = &compiler->plan;
  const uint32_t properties = operation_properties(tree), index = plan->effects.count;
  const unsigned kinds = effect_kinds(properties);
  if (kinds) {
    VEC_PUSH(&plan->effects, (Effect){tree, properties, kinds, .access = plan->access_count});
    plan->access_count += (kinds & DF_ACCESSES) != 0;
  }
  for (uint32_t i = 0; tree->term->kind == TERM_NODE && i < tree->child_count; i++) {
    const Tree *const child = tree->children[i];
    if (!child->child_count && !operation_properties(child))
      continue;
    const Binding *const binding = binding_of(compiler, child->name);
    if (!binding || !binding->is_kept)
      list_effects(compiler, child);
  }
  if (kinds)
    plan->effects.items[index].below = plan->effects.count - index - 1;
}

static void list_performers(Compiler *compiler, const Tree *tree) {
  const uint32_t first = compiler->plan.performers.count, start = compiler->operands.count;
  const bool is_bound = binding_of(compiler, tree->name) != NULL;
  const bool is_instruction = !is_bound && tree->term->kind == TERM_INSTRUCTION;
  if (is_instruction)
    result_operands(compiler->matcher->set, tree, &compiler->operands);
  for (uint32_t i = 0; !is_bound && !is_instruction && i < tree->child_count; i++)
    VEC_PUSH(&compiler->operands, tree->children[i]);
  for (uint32_t i = start, end = compiler->operands.count; i < end; i++)
    list_performers(compiler, compiler->operands.items[i]);
  compiler->operands.count = start;
  if (tree == compiler->pattern->result || (is_instruction && has_effect(tree->term->inferred)))
    VEC_PUSH(&compiler->plan.performers,
             (Performer){.tree = tree, .is_leaf = first == compiler->plan.performers.count});
}

// Any other node may stand for several reads.
static bool reads_once(const Target *target, const Tree *tree) {
  const char *const opcode =
      tree->term->kind == TERM_NODE ? symbol_text(target->symbols, tree->term->node->opcode) : "";
  return strcmp(opcode, "ISD::LOAD") == 0 || strcmp(opcode, "ISD::ATOMIC_LOAD") == 0;
}

static void find_loads(const Target *target, EffectPlan *plan) {
  for (uint32_t i = 0; i + 1 < plan->performers.count; i++) {
    Performer *const performer = &plan->performers.items[i];
    const EffectSet accesses = accesses_of(plan, i);
    if (!accesses || accesses & (accesses - 1) ||
        instruction_is(performer->tree->term->inferred, INSTRUCTION_MAY_STORE))
      continue;
    const Effect *const access = &plan->effects.items[first_effect(accesses)];
    performer->load = reads_once(target, access->tree) ? access : NULL;
  }
}

// Building such a load for each mention would read a volatile location twice.
static void find_shared_loads(EffectPlan *plan) {
  VEC_EACH (performer, &plan->performers) {
    performer->is_shared = performer->load != NULL;
    VEC_EACH (other, &plan->performers)
      performer->is_shared &= other->tree != performer->tree || other->load == performer->load;
  }
}

static bool can_defer(const Performer *performer) {
  if (!performer->load || !(performer->load->kinds & DF_CHAINED) || !performer->is_leaf)
    return false;
  const InferredInstruction *const instruction = performer->tree->term->inferred;
  return performer->tree->type_count && instruction->result_count <= 1 &&
         !performer->tree->term->instruction->uses.count && !instruction->defs->count &&
         performer->load->performer_count == 1;
}

static void defer_loads(EffectPlan *plan) {
  uint32_t count = 0;
  while (can_defer(&plan->performers.items[count])) // the last one is no such load
    count++;
  plan->deferred_count = count > 1 ? count : 0;
}

// Positions count from 1. A deferred load starts at 1 and ends at 0, so it can follow only its
// like.
static void order_effects(EffectPlan *plan) {
  for (uint32_t i = 0; i < plan->performers.count; i++) {
    const Performer *const performer = &plan->performers.items[i];
    const bool is_deferred = i < plan->deferred_count;
    for (EffectSet rest = performer->effects; rest; rest &= rest - 1) {
      Effect *const effect = &plan->effects.items[first_effect(rest)];
      if (!effect->first)
        effect->first = is_deferred ? 1 : i + 1;
      if (!is_deferred || performer->load != effect)
        effect->last = is_deferred ? plan->deferred_count : i + 1;
    }
  }
}

// Without DF_EFFECT_ORDER, the engine lets the root follow any effect, and no other effect follow
// one.
static bool needs_order(const EffectPlan *plan, const Tree *source) {
  if (plan->effects.count < 2)
    return false;
  const Effect *const top = plan->effects.items;
  return plan->effects.count > 2 || top->tree != source || top[1].last > top->first;
}

static void plan_nested_result(Compiler *compiler) {
  EffectPlan *const plan = &compiler->plan;
  list_performers(compiler, compiler->pattern->result);
  if (plan->effects.count > MOST_PLANNED ||
      (plan->effects.count > 1 && plan->performers.count > MOST_PLANNED)) {
    refuse_pattern(compiler,
                   arena_format(&compiler->matcher->session->arena,
                                "the pattern is too large for a selector: the limit is %d "
                                "side effects on each side of a nested result",
                                MOST_PLANNED));
    plan->performers.count = 0;
    return;
  }
  assign_effects(compiler);
  find_loads(compiler->target, plan);
  find_shared_loads(plan);
  defer_loads(plan);
  order_effects(plan);
}

void plan_effects(Compiler *compiler) {
  EffectPlan *const plan = &compiler->plan;
  plan->effects.count = plan->performers.count = plan->alike.count = 0;
  plan->access_count = plan->deferred_count = 0;
  plan->accesses = 0;
  list_effects(compiler, compiler->pattern->source);
  if (compiler->has_inner_effect)
    plan_nested_result(compiler);
  plan->is_open = has_open_effects(compiler);
  plan->needs_order = !plan->is_open && needs_order(plan, compiler->pattern->source);
}

void effect_plan_free(EffectPlan *plan) {
  VEC_FREE(&plan->effects);
  VEC_FREE(&plan->performers);
  VEC_FREE(&plan->alike);
}
