// Compiles what a shape must do about the side effects of its nodes.
#include "emit/isel/compiler.h"

static unsigned effects_of(uint32_t properties) {
  return (properties & NODE_HAS_CHAIN ? DF_CHAINED : 0U) |
         (properties & (NODE_IN_GLUE | NODE_OPTIONAL_IN_GLUE) ? DF_TAKES_GLUE : 0U) |
         (properties & NODE_OUT_GLUE ? DF_GIVES_GLUE : 0U) |
         (properties & NODE_MEMORY_OPERAND ? DF_ACCESSES : 0U);
}

bool put_effect(Compiler *compiler, Steps *steps, const Tree *tree, Fate fate) {
  const bool is_operation = tree->term->kind == TERM_NODE || tree->term->kind == TERM_COMPLEX;
  const uint32_t properties = is_operation && fate != FATE_KEPT ? tree_properties(tree) : 0;
  const unsigned effects = effects_of(properties);
  if (effects)
    PUT_STEP(steps, DF_EFFECT, effects);
  *(fate == FATE_ROOT ? &compiler->root_effects : &compiler->folded_effects) |= effects;
  compiler->matcher->needs |= effects & DF_CHAINED ? NEEDS_CHAIN : 0U;
  compiler->matcher->needs |= effects & DF_TAKES_GLUE ? NEEDS_GLUE : 0U;
  return (properties &
          ~(uint32_t)(NODE_COMMUTATIVE | NODE_ASSOCIATIVE | NODE_VARIADIC | NODE_MAY_TRAP)) != 0;
}

Step absorbing_step(Compiler *compiler, const Tree *tree) {
  compiler->matcher->needs |= NEEDS_USE_COUNT;
  const bool is_unasked = tree->term->kind == TERM_COMPLEX || !tree->child_count;
  return (Step){DF_ABSORB, {tree->type_count, is_unasked}};
}

void put_order_of_effects(const Compiler *compiler, Stage *stage) {
  if (compiler->folded_effects || (compiler->root_effects & DF_TAKES_GLUE)) {
    PUT_STEP(&stage->last, DF_ORDER_EFFECTS, 0);
    return;
  }
  VEC_EACH (step, &stage->walk)
    if (step->operation == DF_EFFECT)
      step->operation = DF_ONLY_EFFECT;
}
