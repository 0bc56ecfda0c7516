// Defs with the same code, used in the same way, are one hook.
#include "emit/isel/compile/matcher.h"

// In C++ a ComplexPattern's code is the name of a function, which is the hook's best name.
static void name_after_function(Numbering *numbering, const Hook *hook, uint32_t number) {
  const Target *const target = numbering->target;
  if (hook->kind != HOOK_COMPLEX || !hook->code || target->dialect->has_c_code)
    return;
  const char *const function = symbol_text(target->symbols, hook->code);
  if (strcmp(function, record_name(target->records, hook->record)) != 0)
    add_name(numbering, DAGFOLD_HOOKS, (NumberName){function, number, false, false});
}

static uint32_t number_hook(Matcher *matcher, Hook hook, uint32_t variety) {
  Numbering *const numbering = &matcher->numbering;
  const uint32_t known = def_number(numbering, DAGFOLD_HOOKS, hook.record);
  if (known)
    return known;
  const uint32_t number = number_code(numbering, DAGFOLD_HOOKS, (Code){hook.code, hook.record},
                                      variety << 2 | hook.kind);
  if (number > matcher->hooks.count) {
    VEC_PUSH(&matcher->hooks, hook);
    name_after_function(numbering, &hook, number);
  }
  return add_def_name(numbering, DAGFOLD_HOOKS, hook.record, number);
}

uint32_t predicate_hook(Matcher *matcher, const NodePredicate *predicate) {
  return number_hook(
      matcher, (Hook){HOOK_PREDICATE, predicate->code, predicate->record, .predicate = predicate},
      predicate->code_kind);
}

uint32_t complex_hook(Matcher *matcher, const ComplexPattern *complex) {
  return number_hook(
      matcher, (Hook){HOOK_COMPLEX, complex->function, complex->record, complex->operand_count},
      complex->operand_count);
}

uint32_t transform_hook(Matcher *matcher, const Transform *transform) {
  const uint32_t input =
      transform->input ? opcode_number(&matcher->numbering, transform->input) : 0;
  const HookKind kind = input == DF_IMM || input == DF_TIMM ? HOOK_NUMBER : HOOK_OPERAND;
  return number_hook(
      matcher, (Hook){kind, transform->code, transform->record, 1, .transform = transform}, 0);
}

const Meaning *hook_meaning(const Matcher *matcher, const Hook *hook) {
  static const Meaning complex = {"it is a ComplexPattern"};
  Meanings *const meanings = matcher->set->meanings;
  return hook->predicate   ? meaning_of_predicate(meanings, hook->predicate)
         : hook->transform ? meaning_of_transform(meanings, hook->transform)
                           : &complex;
}

// The members of a DagfoldMemory are one run of FormulaOps.
static unsigned needs_of(const Formula *formula) {
  const uint64_t memory = (UINT64_C(2) << FORMULA_ALIGNMENT) - (UINT64_C(1) << FORMULA_MEMORY_TYPE);
  if (!formula)
    return 0;
  return (formula->inputs & memory ? NEEDS_MEMORY : 0U) |
         (formula_reads(formula, FORMULA_USES) ? NEEDS_USE_COUNT : 0U);
}

static unsigned needs_of_hook(const Matcher *matcher, const Hook *hook) {
  const Meaning *const meaning = hook_meaning(matcher, hook);
  return needs_of(meaning->is_defined) | needs_of(meaning->value) | needs_of(meaning->type);
}

void add_needs_of_hooks(Matcher *matcher) {
  VEC_EACH (hook, &matcher->hooks)
    if (!matcher->set->target->dialect->has_c_code && !hook_meaning(matcher, hook)->obstacle)
      matcher->needs |= needs_of_hook(matcher, hook);
}

// In a whole selector, only patterns decide which optional functions a host must have.
const char *hook_obstacle(const Matcher *matcher, const Hook *hook) {
  const unsigned lacking = ~matcher->needs & needs_of_hook(matcher, hook);
  return lacking & NEEDS_MEMORY ? "it needs host_memory, which no pattern does"
         : lacking              ? "it needs host_use_count, which no pattern does"
                                : hook_meaning(matcher, hook)->obstacle;
}

uint32_t count_hooks_to_supply(const Matcher *matcher) {
  uint32_t count = 0;
  VEC_EACH (hook, &matcher->hooks)
    count += !matcher->set->target->dialect->has_c_code && hook_obstacle(matcher, hook);
  return count;
}
