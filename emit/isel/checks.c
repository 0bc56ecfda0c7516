// Compiles what a pattern asks of one node, beyond its shape: facts, predicates and effects.
#include "emit/isel/compiler.h"

#define EXTENSION(name) (1U << (DF_EXTENSION_ACCESS + DAGFOLD_##name##_EXTENSION))
#define ORDERING(name) (1U << (DF_ORDERING_ACCESS + DAGFOLD_##name))

enum {
  EXTENSIONS = 15 << DF_EXTENSION_ACCESS,
  ORDERINGS = 127 << DF_ORDERING_ACCESS,
  BOTH_WAYS = ORDERING(ACQUIRE_RELEASE) | ORDERING(SEQUENTIALLY_CONSISTENT),
};

// The accesses that the facts allow.
static uint32_t allowed_accesses(uint32_t facts) {
  static const struct {
    Fact fact;
    uint32_t forbidden;
  } rules[] = {
      {FACT_UNINDEXED, 2U << DF_INDEXED_ACCESS},
      {FACT_NOT_EXTENDING, EXTENSIONS & ~EXTENSION(NO)},
      {FACT_ANY_EXTENDING, EXTENSIONS & ~EXTENSION(ANY)},
      {FACT_SIGN_EXTENDING, EXTENSIONS & ~EXTENSION(SIGN)},
      {FACT_ZERO_EXTENDING, EXTENSIONS & ~EXTENSION(ZERO)},
      {FACT_TRUNCATING, 1U << DF_TRUNCATING_ACCESS},
      {FACT_NOT_TRUNCATING, 2U << DF_TRUNCATING_ACCESS},
      {FACT_MONOTONIC, ORDERINGS & ~ORDERING(MONOTONIC)},
      {FACT_ACQUIRE, ORDERINGS & ~ORDERING(ACQUIRE)},
      {FACT_RELEASE, ORDERINGS & ~ORDERING(RELEASE)},
      {FACT_ACQUIRE_RELEASE, ORDERINGS & ~ORDERING(ACQUIRE_RELEASE)},
      {FACT_SEQUENTIALLY_CONSISTENT, ORDERINGS & ~ORDERING(SEQUENTIALLY_CONSISTENT)},
      {FACT_ACQUIRE_OR_STRONGER, ORDERINGS & ~(ORDERING(ACQUIRE) | BOTH_WAYS)},
      {FACT_WEAKER_THAN_ACQUIRE, ORDERING(ACQUIRE) | BOTH_WAYS},
      {FACT_RELEASE_OR_STRONGER, ORDERINGS & ~(ORDERING(RELEASE) | BOTH_WAYS)},
      {FACT_WEAKER_THAN_RELEASE, ORDERING(RELEASE) | BOTH_WAYS},
  };
  uint32_t allowed = DF_ANY_ACCESS;
  for (size_t i = 0; facts && i < COUNT_OF(rules); i++)
    if (facts & rules[i].fact)
      allowed &= ~rules[i].forbidden;
  return allowed;
}

static void put_memory_details(Compiler *compiler, const NodePredicate *predicate) {
  if (predicate->memory_type)
    put_step(compiler, DF_MEMORY_TYPE, type_place(compiler, predicate->memory_type));
  if (predicate->scalar_memory_type)
    put_step(compiler, DF_SCALAR_TYPE, type_place(compiler, predicate->scalar_memory_type));
  if (predicate->min_alignment)
    put_step(compiler, DF_ALIGNMENT, number_place(compiler, predicate->min_alignment));
  if (predicate->address_spaces.count)
    put_step(compiler, DF_SPACES, predicate->address_spaces.count);
  VEC_EACH (space, &predicate->address_spaces)
    put_word(compiler, number_place(compiler, *space));
}

static void put_facts(Compiler *compiler, const Marks *marks) {
  uint32_t facts = 0;
  VEC_EACH (call, &marks->calls)
    facts |= call->predicate->facts;
  const uint32_t start = compiler->stack.count, allowed = allowed_accesses(facts);
  if (allowed != DF_ANY_ACCESS) {
    put_step(compiler, DF_ACCESS, 0);
    put_word(compiler, allowed);
  }
  VEC_EACH (call, &marks->calls)
    put_memory_details(compiler, call->predicate);
  if (compiler->stack.count != start)
    compiler->matcher->needs |= NEEDS_MEMORY;
  if (facts & FACT_NO_USE)
    put_step(compiler, DF_USE_COUNT, 0);
  if (facts & FACT_ONE_USE)
    put_step(compiler, DF_USE_COUNT, 1);
  if (facts & (FACT_NO_USE | FACT_ONE_USE))
    compiler->matcher->needs |= NEEDS_USE_COUNT;
}

static const Scope *scope_numbered(const Compiler *compiler, uint32_t number) {
  VEC_EACH (scope, &compiler->scopes)
    if (scope->number == number)
      return scope;
  return NULL;
}

static void put_code(Compiler *compiler, const Marks *marks) {
  VEC_EACH (name, &marks->scoped_names) {
    const Scope *const scope = scope_numbered(compiler, name->scope);
    for (uint32_t i = 0; scope && i < scope->predicate->operand_names.count; i++)
      if (scope->predicate->operand_names.items[i] == name->name)
        put_step(compiler, DF_SCOPED, scope->first + i);
  }
  VEC_EACH (call, &marks->calls)
    if (call->predicate->code_kind != CODE_NONE) {
      const Scope *const scope = scope_numbered(compiler, call->scope);
      put_step(compiler, DF_PREDICATE, scope ? scope->first : 0);
      put_word(compiler, predicate_hook(&compiler->matcher->numbering, call->predicate));
    }
}

static unsigned effects_of(uint32_t properties) {
  return (properties & NODE_HAS_CHAIN ? DF_CHAINED : 0U) |
         (properties & (NODE_IN_GLUE | NODE_OPTIONAL_IN_GLUE) ? DF_TAKES_GLUE : 0U) |
         (properties & NODE_OUT_GLUE ? DF_GIVES_GLUE : 0U) |
         (properties & NODE_MEMORY_OPERAND ? DF_ACCESSES : 0U);
}

static void put_effects(Compiler *compiler, const Tree *tree, Fate fate, bool *has_effect) {
  const bool is_operation = tree->term->kind == TERM_NODE || tree->term->kind == TERM_COMPLEX;
  const uint32_t properties = is_operation && fate != FATE_KEPT ? tree_properties(tree) : 0;
  const unsigned effects = effects_of(properties);
  *has_effect |=
      (properties & ~(uint32_t)(NODE_COMMUTATIVE | NODE_ASSOCIATIVE | NODE_VARIADIC)) != 0;
  if (*has_effect && fate == FATE_FOLDED) {
    const bool is_unasked = tree->term->kind == TERM_COMPLEX || !tree->child_count;
    put_step(compiler, DF_SOLE_USE, (uint32_t)tree->type_count << 1 | is_unasked);
    compiler->matcher->needs |= NEEDS_USE_COUNT;
  }
  if (effects)
    put_step(compiler, DF_EFFECT, effects);
  compiler->effects |= effects;
  compiler->matcher->needs |= effects & DF_CHAINED ? NEEDS_CHAIN : 0U;
  compiler->matcher->needs |= effects & DF_TAKES_GLUE ? NEEDS_GLUE : 0U;
}

uint32_t compile_checks(Compiler *compiler, const Tree *tree, Fate fate, bool *has_effect) {
  const uint32_t start = compiler->stack.count;
  for (uint32_t result = 1; result < tree->type_count; result++)
    if (tree->term->kind == TERM_NODE && tree->types[result] != compiler->target->other_type) {
      put_step(compiler, DF_RESULT_TYPE, type_place(compiler, tree->types[result]));
      put_word(compiler, result);
    }
  if (tree->marks->index) {
    put_facts(compiler, tree->marks);
    put_code(compiler, tree->marks);
  }
  if (tree->term->kind == TERM_REGISTER) {
    put_step(compiler, DF_FIXED, 0);
    put_word(compiler, register_number(tree->term->physical));
    compiler->has_fixed = true;
  }
  put_effects(compiler, tree, fate, has_effect);
  if (compiler->stack.count == start)
    return 0;
  put_word(compiler, DF_END_OF_CHECKS);
  return word_pool_take(&compiler->matcher->checks, &compiler->stack, start);
}
