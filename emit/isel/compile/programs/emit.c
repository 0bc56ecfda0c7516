// Compiles a pattern's result into an emit program.
#include "emit/isel/compile/programs/compiler.h"

// Each of the put functions returns how many operands its operations leave on the engine's stack.
static uint32_t put_operand(Compiler *compiler, const Tree *tree);

static uint32_t first_type_index(Compiler *compiler, const Tree *tree) {
  return type_index(compiler, tree->type_count ? tree->types[0] : NO_TYPE);
}

static uint32_t put_push(Compiler *compiler, unsigned kind, const Tree *tree, uint32_t word) {
  PUT_OP(&compiler->emit, kind, first_type_index(compiler, tree), word);
  return 1;
}

static uint32_t put_number(Compiler *compiler, const Tree *tree, int64_t number) {
  return put_push(compiler, DF_PUSH_NUMBER, tree, number_index(compiler, number));
}

static uint32_t put_index(Compiler *compiler, unsigned kind, uint32_t index) {
  PUT_OP(&compiler->emit, kind, index);
  return 1;
}

// Null if the last operation is none of these.
static Op *last_slots(const Ops *emit_program) {
  return emit_program->count && VEC_LAST(emit_program).kind == DF_PUSH_SLOTS
             ? &VEC_LAST(emit_program)
             : NULL;
}

static unsigned matched_effects(const Compiler *compiler) {
  return compiler->root_effects | compiler->folded_effects;
}

static uint32_t put_binding(Compiler *compiler, const Binding *binding) {
  const uint32_t first = binding->results ? binding->results : binding->slot;
  const uint32_t count =
      binding->results ? binding->tree->term->complex->operand_count : binding->width;
  for (uint32_t i = 0; i < count && compiler->glue.feeds_taker; i++)
    PUT_OP(&compiler->match.last, DF_BEFORE_GLUE, first + i);
  Op *const last = last_slots(&compiler->emit);
  if (last && last->arguments[0] + last->arguments[1] == first)
    last->arguments[1] += count;
  else if (count)
    PUT_OP(&compiler->emit, DF_PUSH_SLOTS, first, count);
  compiler->pushes += binding->results ? count : count - 1;
  return count;
}

// Hands the next instruction with an effect its accesses. Returns DF_ACCESSES if those are all.
static unsigned put_accesses(Compiler *compiler, bool takes_all_unless_planned) {
  const EffectPlan *const plan = &compiler->plan;
  if (!plan->performers.count)
    return takes_all_unless_planned ? matched_effects(compiler) & DF_ACCESSES : 0;
  assert(compiler->next_performer < plan->performers.count);
  const EffectSet accesses = accesses_of(plan, compiler->next_performer++);
  if (accesses == plan->accesses)
    return matched_effects(compiler) & DF_ACCESSES;
  for (EffectSet rest = accesses; rest; rest &= rest - 1)
    PUT_OP(&compiler->emit, DF_OWN_ACCESS, plan->effects.items[first_effect(rest)].access);
  return 0;
}

static unsigned outermost_flags(const Compiler *compiler) {
  const Tree *const source = compiler->pattern->source;
  const bool is_variadic =
      source->term->kind == TERM_NODE && (tree_properties(source) & NODE_VARIADIC);
  return (is_variadic ? DF_VARIADIC | (unsigned)source->child_count << DF_FIRST_EXTRA_SHIFT : 0U) |
         (compiler->pattern->result_order ? DF_MOVES_RESULTS : 0U) |
         (compiler->root_effects & DF_GIVES_GLUE) | (matched_effects(compiler) & DF_CHAINED);
}

typedef struct Build {
  uint32_t instruction, operand_count;
  uint32_t output_count; // how many of the tree's types it has for itself
  unsigned flags;
  bool is_outermost;
} Build;

// Operands that lie side by side in the slots need not be pushed. Takes that back and returns the
// first slot, or returns 0.
static uint32_t spare_pushes(Ops *emit_program, uint32_t count) {
  Op *const last = last_slots(emit_program);
  if (!count || !last || last->arguments[1] < count)
    return 0;
  last->arguments[1] -= count;
  emit_program->count -= !last->arguments[1];
  return last->arguments[0] + last->arguments[1];
}

static void put_moves(Compiler *compiler) {
  const Pattern *const pattern = compiler->pattern;
  for (uint32_t i = 0; pattern->result_order && i < pattern->source->type_count; i++)
    PUT_OP(&compiler->emit, DF_MOVE_RESULT, i,
           i < pattern->result->term->inferred->result_count ? pattern->result_order[i] : i);
}

// A rule cannot know whether its user will win, so it leaves its instructions to that.
static uint32_t put_plan(Compiler *compiler, const Tree *tree, Build build) {
  PUT_OP(&compiler->emit, DF_PLAN, build.instruction, build.operand_count,
         first_type_index(compiler, tree));
  compiler->plan_size += 1 + build.operand_count;
  return 1;
}

// The outermost instruction has a result for each of the source's, be it an implicit one.
static uint32_t put_build(Compiler *compiler, const Tree *tree, Build build) {
  if (pattern_goal(compiler->pattern))
    return put_plan(compiler, tree, build);
  const Tree *const source = compiler->pattern->source;
  const uint32_t needed = build.is_outermost ? source->type_count : tree->type_count > 0;
  const uint32_t own =
      build.output_count < tree->type_count ? build.output_count : tree->type_count;
  const uint32_t count = own > needed ? own : needed;
  const uint32_t slot = spare_pushes(&compiler->emit, build.operand_count);
  uint32_t first_type = 0;
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t type = type_index(compiler, (i < tree->type_count ? tree : source)->types[i]);
    if (i)
      PUT_OP(&compiler->emit, DF_MORE_RESULTS, type);
    else
      first_type = type;
  }
  if (build.is_outermost)
    put_moves(compiler);
  PUT_OP(&compiler->emit, build.is_outermost ? DF_FINISH : DF_BUILD, build.instruction, slot,
         build.operand_count, first_type, build.flags, build.is_outermost ? needed : 0);
  compiler->pushes += count;
  VEC_PUSH(&compiler->built, (Built){0});
  return 1;
}

static uint32_t put_inputs(Compiler *compiler, const Tree *tree) {
  const uint32_t start = compiler->operands.count;
  uint32_t count = 0;
  result_operands(compiler->matcher->set, tree, &compiler->operands);
  const GluePlan outer = compiler->glue;
  compiler->glue.feeds_taker = outer.is_in_taker;
  compiler->glue.is_in_taker |= tree == outer.taker;
  for (uint32_t i = start, end = compiler->operands.count; i < end; i++)
    count += put_operand(compiler, compiler->operands.items[i]);
  compiler->glue.feeds_taker = outer.feeds_taker;
  compiler->glue.is_in_taker = outer.is_in_taker;
  compiler->operands.count = start;
  return count;
}

static uint32_t instruction_word(const Compiler *compiler, const Instruction *instruction) {
  return instruction == compiler->row_instruction ? DF_OF_ROW : instruction_number(instruction);
}

// An inner instruction with an effect joins the chain.
static unsigned inner_chain(Compiler *compiler, const Tree *tree) {
  const unsigned chain = matched_effects(compiler) & DF_CHAINED;
  if (chain && compiler->glue.taker && compiler->glue.taker != tree)
    PUT_OP(&compiler->match.last, DF_CHAIN_BEFORE_GLUE, 0);
  return chain;
}

static void put_deferred_loads(Compiler *compiler) {
  for (uint32_t i = 0; i < compiler->plan.deferred_count; i++) {
    Performer *const load = &compiler->plan.performers.items[i];
    compiler->glue.is_in_taker = compiler->glue.taker != NULL;
    const uint32_t count = put_inputs(compiler, load->tree);
    compiler->glue.is_in_taker = false;
    inner_chain(compiler, load->tree);
    PUT_OP(&compiler->emit, DF_DEFER, instruction_word(compiler, load->tree->term->instruction),
           count, first_type_index(compiler, load->tree), load->load->access);
    load->place = compiler->built.count;
    VEC_PUSH(&compiler->built, (Built){0});
    compiler->pushes++;
  }
  if (compiler->plan.deferred_count)
    PUT_OP(&compiler->emit, DF_BUILD_DEFERRED, 0);
}

// Uses an instruction that has been built already, if that is right for this mention of it.
static bool put_built(Compiler *compiler, const Tree *tree) {
  const EffectPlan *const plan = &compiler->plan;
  if (compiler->next_performer < plan->deferred_count &&
      plan->performers.items[compiler->next_performer].tree == tree) {
    PUT_OP(&compiler->emit, DF_PUSH_BUILT,
           plan->performers.items[compiler->next_performer++].place);
    return true;
  }
  for (uint32_t i = 0; i < compiler->built.count; i++)
    if (compiler->built.items[i].tree == tree) {
      PUT_OP(&compiler->emit, DF_PUSH_BUILT, i);
      compiler->next_performer += compiler->built.items[i].performers;
      return true;
    }
  return false;
}

// Lets later mentions use the instruction just built, unless they would lose an effect by that.
static void offer_built(Compiler *compiler, const Tree *tree, uint32_t first_performer) {
  for (uint32_t i = first_performer; i < compiler->next_performer; i++)
    if (!compiler->plan.performers.items[i].is_shared)
      return;
  VEC_LAST(&compiler->built) = (Built){tree, compiler->next_performer - first_performer};
}

static uint32_t put_instruction(Compiler *compiler, const Tree *tree, bool is_outermost) {
  if (put_built(compiler, tree))
    return 1;
  const InferredInstruction *const instruction = tree->term->inferred;
  const uint32_t first_performer = compiler->next_performer;
  const uint32_t count = put_inputs(compiler, tree);
  unsigned flags = is_outermost              ? outermost_flags(compiler)
                   : has_effect(instruction) ? inner_chain(compiler, tree)
                                             : 0;
  if (is_outermost || has_effect(instruction))
    flags |= put_accesses(compiler, is_outermost || touches_memory(instruction));
  flags |= put_physical_inputs(compiler, tree, is_outermost);
  put_build(compiler, tree,
            (Build){instruction_word(compiler, tree->term->instruction), count,
                    instruction->result_count, flags, is_outermost});
  if (!pattern_goal(compiler->pattern))
    offer_built(compiler, tree, first_performer);
  return 1;
}

static uint32_t put_children(Compiler *compiler, const Tree *tree) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < tree->child_count; i++)
    count += put_operand(compiler, tree->children[i]);
  return count;
}

void put_transform_call(Compiler *compiler, const Tree *tree) {
  const uint32_t hook = transform_hook(compiler->matcher, tree->term->transform);
  if (!compiler->target->dialect->has_c_code)
    PUT_OP(&compiler->match.last, DF_NEED_HOOK, hook);
  PUT_OP(&compiler->emit, DF_TRANSFORM, first_type_index(compiler, tree), hook,
         !tree->annotations->open_types);
}

static uint32_t put_transform(Compiler *compiler, const Tree *tree) {
  const uint32_t count = put_children(compiler, tree);
  if (is_identity(compiler, tree->term->transform))
    return count;
  // Of the operands that a complex pattern returns, llvm-tblgen transforms the first alone.
  Op *const slots = count > 1 && tree->child_count == 1 ? last_slots(&compiler->emit) : NULL;
  if (slots && slots->arguments[1] >= count && compiler->target->dialect->transforms_first_operand)
    slots->arguments[1] -= count - 1;
  else if (count != 1)
    refuse_pattern(compiler, "a transform in the result must be given exactly one operand");
  put_transform_call(compiler, tree);
  return 1;
}

static uint32_t refuse_operand(Compiler *compiler, const Tree *tree) {
  refuse_pattern(compiler,
                 arena_format(&compiler->matcher->session->arena,
                              "'%s' in the result is neither a name from the source pattern, nor "
                              "an instruction, a transform, a register or a number",
                              tree->term->name ? tree->term->name : "?"));
  return 1;
}

static uint32_t put_operand(Compiler *compiler, const Tree *tree) {
  const Numbering *const numbering = &compiler->matcher->numbering;
  const Term *const term = tree->term;
  const Binding *const binding = binding_of(compiler, tree->name);
  if (++compiler->pushes > MAX_PATTERN_SIZE)
    return 1;
  if (binding)
    return put_binding(compiler, binding);
  switch (term->kind) {
  case TERM_INSTRUCTION:
    return put_instruction(compiler, tree, false);
  case TERM_TRANSFORM:
    return put_transform(compiler, tree);
  case TERM_LITERAL:
    return put_number(compiler, tree, term->literal);
  case TERM_REGISTER_CLASS:
    return put_index(compiler, DF_PUSH_CLASS, class_number(term->register_class));
  case TERM_SUBREGISTER_INDEX:
    return put_index(compiler, DF_PUSH_SUBREGISTER,
                     def_number(numbering, SUBREGISTER_NAMES, term->record));
  case TERM_CONDITION:
    return put_index(compiler, DF_PUSH_CONDITION,
                     def_number(numbering, DAGFOLD_CONDITIONS, term->record));
  case TERM_REGISTER:
    return put_push(compiler, DF_PUSH_REGISTER, tree, register_number(term->physical));
  case TERM_ZERO_REGISTER:
    return put_push(compiler, DF_PUSH_REGISTER, tree, 0);
  case TERM_UNDEFINED_TIED:
    if (!compiler->implicit_def)
      return refuse_operand(compiler, tree);
    return put_build(compiler, tree,
                     (Build){instruction_number(compiler->implicit_def), 0, 1, 0, false});
  default: // an operand with its parts listed
    return tree->child_count && term->kind != TERM_NODE ? put_children(compiler, tree)
                                                        : refuse_operand(compiler, tree);
  }
}

// A result that is no instruction replaces the root as it is, unless a node must carry more.
static void put_plain_result(Compiler *compiler, const Tree *result) {
  compiler->glue.is_in_taker = compiler->glue.taker == result;
  const uint32_t count = put_operand(compiler, result);
  const unsigned flags = outermost_flags(compiler) | put_accesses(compiler, true) |
                         put_physical_inputs(compiler, result, true);
  if (count != 1)
    refuse_pattern(compiler, "a result without an instruction must be exactly one operand");
  if (compiler->pattern->source->type_count == 1 && !flags && !matched_effects(compiler))
    PUT_OP(&compiler->emit, DF_FORWARD, 0);
  put_build(compiler, result, (Build){DAGFOLD_COPY, count, 0, flags, true});
}

void compile_emit(Compiler *compiler) {
  const Tree *const result = compiler->pattern->result;
  compiler->pushes = 1;
  if (pattern_goal(compiler->pattern)) {
    PUT_OP(&compiler->emit, DF_OPEN_YIELD, 0);
    if (put_children(compiler, result) != result->term->complex->operand_count)
      refuse_pattern(compiler, "the rule does not give one value for each operand of its goal");
    return;
  }
  if (compiler->has_planned_input)
    put_planned_inputs(compiler);
  put_deferred_loads(compiler);
  if (result->term->kind == TERM_INSTRUCTION && !binding_of(compiler, result->name))
    put_instruction(compiler, result, true);
  else
    put_plain_result(compiler, result);
}
