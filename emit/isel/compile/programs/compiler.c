// Compiles one pattern into a row: gives its names slots, and compiles its two programs.
#include "emit/isel/compile/programs/compiler.h"

#include "support/source/diagnostics.h"

Compiler *compiler_create(Matcher *matcher) {
  Compiler *const compiler = memory_zeroed(1, sizeof *compiler);
  compiler->matcher = matcher;
  compiler->target = matcher->set->target;
  compiler->implicit_def =
      target_instruction(compiler->target, records_def(compiler->target->records, "IMPLICIT_DEF"));
  return compiler;
}

void compiler_destroy(Compiler *compiler) {
  VEC_FREE(&compiler->requirement_offsets);
  int_map_free(&compiler->refused);
  VEC_FREE(&compiler->bindings);
  VEC_FREE(&compiler->scopes);
  VEC_FREE(&compiler->types);
  VEC_FREE(&compiler->run);
  stage_free(&compiler->match);
  VEC_FREE(&compiler->emit);
  VEC_FREE(&compiler->operands);
  VEC_FREE(&compiler->built);
  VEC_FREE(&compiler->fixed);
  effect_plan_free(&compiler->plan);
  free(compiler);
}

void refuse_pattern(Compiler *compiler, const char *why) {
  const Record *const record = compiler->pattern->record;
  if (int_map_get(&compiler->refused, record_id(record)))
    return;
  int_map_put(&compiler->refused, record_id(record), 1);
  report_error(compiler->matcher->session, record_location(record), "%s", why);
  record_note_origins(compiler->target->records, record);
}

Binding *binding_of(const Compiler *compiler, Symbol name) {
  if (name)
    VEC_EACH (binding, &compiler->bindings)
      if (binding->name == name)
        return binding;
  return NULL;
}

uint32_t complex_slot_count(const Tree *tree) {
  const uint32_t declared = tree->term->complex->operand_count;
  uint32_t named = 0;
  for (uint32_t i = 0; i < tree->child_count; i++)
    named += part_width(tree->children[i]);
  const uint32_t parts = declared > named ? declared : named;
  return parts ? parts : 1; // for its input
}

uint32_t new_slots(Compiler *compiler, uint32_t count) {
  compiler->slot_count += count;
  return compiler->slot_count - count;
}

uint32_t type_index(Compiler *compiler, TypeId type) {
  for (uint32_t i = 0; i < compiler->types.count; i++)
    if (compiler->types.items[i] == type && i + 1 != compiler->address_index)
      return i + 1;
  VEC_PUSH(&compiler->types, type);
  return compiler->types.count;
}

uint32_t address_type_index(Compiler *compiler, TypeId type) {
  if (!compiler->address_index && !is_large_target(compiler->matcher)) {
    VEC_PUSH(&compiler->types, type);
    compiler->address_index = compiler->types.count;
  }
  const uint32_t own = compiler->address_index;
  return own && compiler->types.items[own - 1] == type ? own : type_index(compiler, type);
}

uint32_t number_index(Compiler *compiler, int64_t number) {
  Matcher *const matcher = compiler->matcher;
  if (!int_map_get(&matcher->number_indexes, (uint64_t)number)) {
    VEC_PUSH(&matcher->numbers, number);
    int_map_put(&matcher->number_indexes, (uint64_t)number, matcher->numbers.count);
  }
  return int_map_get(&matcher->number_indexes, (uint64_t)number) - 1;
}

bool is_identity(const Compiler *compiler, const Transform *transform) {
  const char *const text =
      transform->code ? symbol_text(compiler->target->symbols, transform->code) : "";
  return !text[strspn(text, " \t\r\n")];
}

// The first `early_scopes` belong to predicates that run before the enclosing complex pattern.
static void scan_scopes(Compiler *compiler, const Annotations *annotations, uint32_t early_scopes) {
  VEC_EACH (name, &annotations->scoped_names)
    for (uint32_t i = 0; i < early_scopes; i++)
      if (compiler->scopes.items[i].number == name->scope)
        refuse_pattern(compiler, "a fragment with PredicateCodeUsesOperands has an operand that "
                                 "only a ComplexPattern under it gives");
  VEC_EACH (call, &annotations->calls)
    if (call->scope) {
      VEC_PUSH(&compiler->scopes, (Scope){call->scope, compiler->scoped_count, call->predicate});
      compiler->scoped_count += call->predicate->operand_names.count;
    }
}

static void scan_source(Compiler *compiler, const Tree *tree, uint32_t width,
                        uint32_t early_scopes) {
  compiler->size += 1 + tree->annotations->calls.count;
  compiler->size += tree->term->kind == TERM_COMPLEX && tree->child_count; // two groups deep
  if (tree->term->kind == TERM_COMPLEX && complex_slot_count(tree) > MAX_PATTERN_SIZE)
    compiler->size = MAX_PATTERN_SIZE + 1;
  if (compiler->size > MAX_PATTERN_SIZE)
    return;
  Binding *const known = binding_of(compiler, tree->name);
  if (known)
    known->is_repeated = true;
  else if (tree->name)
    VEC_PUSH(&compiler->bindings, (Binding){.name = tree->name, .tree = tree, .width = width});
  scan_scopes(compiler, tree->annotations, early_scopes);
  const bool is_complex = tree->term->kind == TERM_COMPLEX;
  if (is_complex)
    early_scopes = compiler->scopes.count;
  for (uint32_t i = 0; i < tree->child_count; i++)
    scan_source(compiler, tree->children[i], is_complex ? part_width(tree->children[i]) : 1,
                early_scopes);
}

static void give_slots(Compiler *compiler, Binding *binding, bool is_transformed) {
  if (binding->tree->term->kind != TERM_COMPLEX) {
    binding->slot = binding->slot ? binding->slot : new_slots(compiler, binding->width);
    binding->is_kept |= !is_transformed;
  } else if (!binding->results) {
    binding->results = new_slots(compiler, complex_slot_count(binding->tree));
  }
}

// Slots are given out in the order of the result, so all variants of a pattern share an emit
// program. The row takes the instruction defined last, which is the least likely to be a generic
// one.
static void scan_result(Compiler *compiler, const Tree *tree, bool is_transformed) {
  Binding *const binding = binding_of(compiler, tree->name);
  if (binding) {
    give_slots(compiler, binding, is_transformed);
    return;
  }
  if (tree->term->kind == TERM_INSTRUCTION) {
    const Instruction *const instruction = tree->term->instruction;
    if (!compiler->row_instruction || instruction->index > compiler->row_instruction->index)
      compiler->row_instruction = instruction;
    compiler->has_inner_effect |=
        tree != compiler->pattern->result && has_effect(tree->term->inferred);
  }
  const bool is_counted = !compiler->pattern->expansion; // which makes equal nodes once
  const bool transforms = tree->term->kind == TERM_TRANSFORM &&
                          (is_transformed || !is_identity(compiler, tree->term->transform));
  for (uint32_t i = 0;
       i < tree->child_count && (compiler->pushes += is_counted) <= MAX_PATTERN_SIZE; i++)
    scan_result(compiler, tree->children[i], transforms);
}

// A mode that is open may have some that are settled.
static void put_features(Compiler *compiler, const FeatureList *features) {
  VEC_EACH (feature, features)
    if (settled_truth(compiler->target, *feature) != TRUTH_ON)
      VEC_PUSH(&compiler->run, feature_number(&compiler->matcher->numbering, *feature));
}

static uint32_t compile_requirements(Compiler *compiler, const Requirements *requirements) {
  WordVec *const offsets = &compiler->requirement_offsets;
  if (requirements->index >= offsets->count)
    words_append_zeros(offsets, requirements->index + 1 - offsets->count);
  if (!requirements->index || offsets->items[requirements->index])
    return offsets->items[requirements->index];
  put_features(compiler, &requirements->features);
  if (requirements->mode)
    put_features(compiler, &requirements->mode->features);
  VEC_PUSH(&compiler->run, 0);
  VEC_EACH (mode, &requirements->excluded)
    if ((*mode)->features.count) {
      put_features(compiler, &(*mode)->features);
      VEC_PUSH(&compiler->run, 0);
    }
  VEC_PUSH(&compiler->run, 0);
  return offsets->items[requirements->index] =
             word_pool_take(&compiler->matcher->requirements, &compiler->run, 0);
}

static void start_pattern(Compiler *compiler, const Pattern *pattern, const WordVec *settled) {
  compiler->pattern = pattern;
  compiler->settled = settled;
  compiler->bindings.count = compiler->scopes.count = 0;
  compiler->types.count = compiler->built.count = 0;
  compiler->row_instruction = NULL;
  compiler->slot_count = 1;
  compiler->address_index = 0;
  compiler->early_check = (Op){0};
  compiler->scoped_count = compiler->size = compiler->pushes = 0;
  compiler->root_effects = compiler->folded_effects = 0;
  compiler->match.walk.count = compiler->emit.count = 0;
  compiler->has_inner_effect = compiler->uses_nonterminal = compiler->has_planned_input = false;
  compiler->absorbed_count = compiler->folding_uses = compiler->plan_size = 0;
  compiler->next_effect = compiler->next_performer = compiler->fixed.count = 0;
}

static bool make_room(Compiler *compiler) {
  const uint32_t needs[] = {compiler->size, compiler->pushes, compiler->slot_count,
                            compiler->scoped_count};
  bool fits = compiler->types.count - (compiler->address_index != 0) <= MAX_PATTERN_TYPES;
  for (size_t i = 0; i < COUNT_OF(needs); i++) {
    fits = fits && needs[i] <= MAX_PATTERN_SIZE;
    if (fits && needs[i] > compiler->matcher->capacity)
      compiler->matcher->capacity = needs[i];
  }
  if (!fits)
    refuse_pattern(compiler, arena_format(&compiler->matcher->session->arena,
                                          "the pattern is too large for a selector: the limits are "
                                          "%d nodes and operands, and %d types",
                                          MAX_PATTERN_SIZE, MAX_PATTERN_TYPES));
  return fits;
}

Row matcher_add_row(Matcher *matcher, const Pattern *pattern, const WordVec *settled,
                    Contest contest) {
  Compiler *const compiler = matcher->compiler;
  start_pattern(compiler, pattern, settled);
  scan_source(compiler, pattern->source, 1, 0);
  scan_result(compiler, pattern->result, false);
  compiler->input_count = compiler->slot_count - 1;
  if (!make_room(compiler))
    return (Row){{0}};
  uint32_t action[DF_ACTION_SIZE];
  action[DF_ACTION_REQUIREMENT] = compile_requirements(compiler, pattern->requirements);
  plan_effects(compiler);
  compile_match(compiler);
  plan_glue(compiler);
  (pattern->expansion ? compile_expansion : compile_emit)(compiler);
  if (pattern_goal(pattern))
    finish_rule(compiler);
  close_stage(compiler, &compiler->match);
  if (pattern->expansion && has_contests(matcher))
    put_outside_contest(compiler);
  else if (contest.bit)
    put_contest(compiler, contest);
  if (!make_room(compiler))
    return (Row){{0}};
  const uint32_t match_program = programs_add_match(&matcher->programs, &compiler->match.walk);
  action[DF_ACTION_EMIT] = programs_add_emit(&matcher->programs, &compiler->emit);
  action[DF_ACTION_TYPES] = word_pool_take(&matcher->type_lists, &compiler->types, 0);
  const Instruction *const instruction = compiler->row_instruction;
  return (Row){{word_pool_add(&matcher->actions, action, DF_ACTION_SIZE) / DF_ACTION_SIZE,
                match_program, instruction ? instruction_number(instruction) : 0}};
}
