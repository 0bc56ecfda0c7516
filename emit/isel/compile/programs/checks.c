// Compiles what a pattern asks of one node, beyond its shape: facts and predicates.
#include "emit/isel/compile/programs/compiler.h"
#include "patterns/read/facts.h"

// The sets of an Accesses number their members as a DagfoldMemory does.
static uint32_t access_bits(Accesses allowed) {
  return (uint32_t)allowed.extensions << DF_EXTENSION_ACCESS |
         (uint32_t)allowed.orderings << DF_ORDERING_ACCESS |
         (uint32_t)allowed.truncations << DF_TRUNCATING_ACCESS |
         (uint32_t)allowed.indexings << DF_INDEXED_ACCESS;
}

static void put_spaces(Compiler *compiler, Steps *steps, const NodePredicate *predicate) {
  VEC_EACH (space, &predicate->address_spaces)
    VEC_PUSH(&compiler->run, number_place(compiler, *space));
  PUT_STEP(steps, DF_ADDRESS_SPACE, word_pool_take(&compiler->matcher->spaces, &compiler->run, 0),
           predicate->address_spaces.count);
}

static void put_memory_details(Compiler *compiler, Steps *steps, const NodePredicate *predicate) {
  if (predicate->memory_type)
    PUT_STEP(steps, DF_MEMORY_TYPE, type_place(compiler, predicate->memory_type));
  if (predicate->scalar_memory_type)
    PUT_STEP(steps, DF_SCALAR_TYPE, type_place(compiler, predicate->scalar_memory_type));
  if (predicate->min_alignment)
    PUT_STEP(steps, DF_ALIGNMENT, number_place(compiler, predicate->min_alignment));
  if (predicate->address_spaces.count)
    put_spaces(compiler, steps, predicate);
}

static void put_facts(Compiler *compiler, Steps *steps, const Annotations *annotations) {
  const uint32_t facts = annotations_facts(annotations);
  const uint32_t start = steps->count, allowed = access_bits(allowed_accesses(facts));
  if (allowed != DF_ANY_ACCESS)
    PUT_STEP(steps, DF_ACCESS, allowed);
  VEC_EACH (call, &annotations->calls)
    put_memory_details(compiler, steps, call->predicate);
  if (steps->count != start)
    compiler->matcher->needs |= NEEDS_MEMORY;
  if (facts & FACT_NO_USE)
    PUT_STEP(steps, DF_USE_COUNT, 0);
  if (facts & FACT_ONE_USE)
    PUT_STEP(steps, DF_USE_COUNT, 1);
  if (facts & (FACT_NO_USE | FACT_ONE_USE))
    compiler->matcher->needs |= NEEDS_USE_COUNT;
}

static const Scope *scope_numbered(const Compiler *compiler, uint32_t number) {
  VEC_EACH (scope, &compiler->scopes)
    if (scope->number == number)
      return scope;
  return NULL;
}

static void put_code(Compiler *compiler, Stage *stage, const Annotations *annotations,
                     uint32_t slot) {
  VEC_EACH (name, &annotations->scoped_names) {
    const Scope *const scope = scope_numbered(compiler, name->scope);
    for (uint32_t i = 0; scope && i < scope->predicate->operand_names.count; i++)
      if (scope->predicate->operand_names.items[i] == name->name)
        PUT_STEP(&stage->walk, DF_SCOPED, scope->first + i);
  }
  VEC_EACH (call, &annotations->calls)
    if (call->predicate->code_kind != CODE_NONE) {
      const Scope *const scope = scope_numbered(compiler, call->scope);
      PUT_STEP(&stage->predicates, DF_PREDICATE,
               predicate_hook(&compiler->matcher->numbering, call->predicate), slot,
               scope ? scope->first : 0);
    }
}

void put_checks(Compiler *compiler, Stage *stage, const Tree *tree, uint32_t slot) {
  for (uint32_t result = 1; result < tree->type_count; result++)
    if (tree->term->kind == TERM_NODE && tree->types[result] != compiler->target->other_type)
      PUT_STEP(&stage->walk, DF_RESULT_TYPE, result, type_place(compiler, tree->types[result]));
  if (tree->annotations->index) {
    put_facts(compiler, &stage->walk, tree->annotations);
    put_code(compiler, stage, tree->annotations, slot);
  }
  if (tree->term->kind == TERM_REGISTER) {
    PUT_STEP(&stage->walk, DF_FIXED, register_number(tree->term->physical));
    VEC_PUSH(&compiler->fixed, (FixedInput){tree->term->physical, false});
  }
}
