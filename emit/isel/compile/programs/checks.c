// Compiles what a pattern asks of one node, beyond its opcode and type: facts and predicates.
#include "emit/isel/compile/programs/compiler.h"

// The sets of an Accesses number their members as a DagfoldMemory does.
static uint32_t access_bits(Accesses allowed) {
  return (uint32_t)allowed.extensions << DF_EXTENSION_ACCESS |
         (uint32_t)allowed.orderings << DF_ORDERING_ACCESS |
         (uint32_t)allowed.truncations << DF_TRUNCATING_ACCESS |
         (uint32_t)allowed.indexings << DF_INDEXED_ACCESS;
}

static void put_spaces(Compiler *compiler, Ops *ops, const NodePredicate *predicate) {
  VEC_EACH (space, &predicate->address_spaces)
    VEC_PUSH(&compiler->run, number_index(compiler, *space));
  PUT_OP(ops, DF_ADDRESS_SPACE, word_pool_take(&compiler->matcher->spaces, &compiler->run, 0),
         predicate->address_spaces.count);
}

static void put_memory_details(Compiler *compiler, Ops *ops, const NodePredicate *predicate) {
  if (predicate->memory_type)
    PUT_OP(ops, DF_MEMORY_TYPE, type_index(compiler, predicate->memory_type));
  if (predicate->scalar_memory_type)
    PUT_OP(ops, DF_SCALAR_TYPE, type_index(compiler, predicate->scalar_memory_type));
  if (predicate->min_alignment)
    PUT_OP(ops, DF_ALIGNMENT, number_index(compiler, predicate->min_alignment));
  if (predicate->address_spaces.count)
    put_spaces(compiler, ops, predicate);
}

static void put_facts(Compiler *compiler, Ops *ops, const Annotations *annotations) {
  const uint32_t facts = annotations_facts(annotations);
  const uint32_t start = ops->count,
                 forbidden = DF_ANY_ACCESS & ~access_bits(allowed_accesses(facts));
  if (forbidden)
    PUT_OP(ops, DF_ACCESS_IS_NOT, forbidden);
  VEC_EACH (call, &annotations->calls)
    put_memory_details(compiler, ops, call->predicate);
  if (ops->count != start)
    compiler->matcher->needs |= NEEDS_MEMORY;
  if (facts & FACT_NO_USE)
    PUT_OP(ops, DF_USE_COUNT, 0);
  if (facts & FACT_ONE_USE)
    PUT_OP(ops, DF_USE_COUNT, 1);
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
        PUT_OP(&stage->walk, DF_SCOPED, scope->first + i);
  }
  VEC_EACH (call, &annotations->calls)
    if (call->predicate->code_kind != CODE_NONE) {
      const Scope *const scope = scope_numbered(compiler, call->scope);
      PUT_OP(&stage->predicates, DF_PREDICATE, predicate_hook(compiler->matcher, call->predicate),
             slot, scope ? scope->first : 0);
    }
}

void put_checks(Compiler *compiler, Stage *stage, const Tree *tree, uint32_t slot) {
  for (uint32_t result = 1; result < tree->type_count; result++)
    if (tree->term->kind == TERM_NODE && tree->types[result] != compiler->target->other_type)
      PUT_OP(&stage->walk, DF_RESULT_TYPE, result, type_index(compiler, tree->types[result]));
  if (tree->annotations->index) {
    put_facts(compiler, &stage->walk, tree->annotations);
    put_code(compiler, stage, tree->annotations, slot);
  }
  if (tree->term->kind == TERM_REGISTER) {
    PUT_OP(&stage->walk, DF_FIXED, register_number(tree->term->physical));
    VEC_PUSH(&compiler->fixed, (FixedInput){tree->term->physical, false});
  }
}
