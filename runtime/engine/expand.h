// The operations of an expansion's emit program, which has the host add nodes instead of
// instructions. A constant stays a number on the stack until a node needs it.
#ifndef DAGFOLD_ENGINE_EXPAND_H
#define DAGFOLD_ENGINE_EXPAND_H

#include "emit.h"

DF_INLINE DagfoldNode df_new_leaf(const DfMatch *match, unsigned opcode, unsigned type,
                                  int64_t constant) {
  const DagfoldNewNode leaf = {opcode, 0, 1, NULL, &type, constant, match->root};
  return host_add_node(match->host, &leaf);
}

// The value has no node if the host fails to add one.
DF_INLINE DagfoldValue df_as_value(const DfMatch *match, const DagfoldOperand *operand) {
  // NOLINTNEXTLINE(clang-analyzer-core.*): it has been pushed
  return operand->value.node || operand->kind != DAGFOLD_IMMEDIATE
             ? operand->value
             : dagfold_value(df_new_leaf(match, DF_IMM, operand->type, operand->number), 0);
}

// A `cond`, a `vt`, or the `timm` that names an intrinsic.
DF_INLINE bool df_add_leaf(DfEmitter *emitter, unsigned opcode, unsigned type, unsigned content) {
  DagfoldNode node =
      df_new_leaf(emitter->match, opcode, df_type(emitter->match, emitter->types, type), content);
  return node && df_push(emitter, dagfold_leaf(dagfold_value(node, 0)));
}

// Replaces the two constants on top by what the DfArithmetic makes of them.
DF_INLINE bool df_compute(DfEmitter *emitter, unsigned arithmetic, unsigned type) {
  emitter->top -= 2;
  // NOLINTNEXTLINE(clang-analyzer-core.*): both have been pushed
  const uint64_t left = (uint64_t)emitter->top[0].number, right = (uint64_t)emitter->top[1].number;
  const uint64_t bits = arithmetic == DF_SUM              ? left + right
                        : arithmetic == DF_DIFFERENCE     ? left - right
                        : arithmetic == DF_PRODUCT        ? left * right
                        : arithmetic == DF_BITS_OF_BOTH   ? left & right
                        : arithmetic == DF_BITS_OF_EITHER ? left | right
                                                          : left ^ right;
  DagfoldOperand result = dagfold_immediate(0, df_type(emitter->match, emitter->types, type));
  memcpy(&result.number, &bits, sizeof bits);
  df_sign_extend(emitter->match, &result);
  return df_push(emitter, result);
}

// Its operands are on the stack, and its types start with the one at `types`.
DF_NOINLINE DagfoldNode df_new_node(const DfMatch *match, unsigned opcode,
                                    const DagfoldOperand *operands, unsigned count,
                                    const unsigned *types, unsigned type_count) {
  DagfoldValue values[DF_CAPACITY];
  for (unsigned i = 0; i < count; i++) {
    values[i] = df_as_value(match, &operands[i]);
    if (!values[i].node)
      return NULL;
  }
  const DagfoldNewNode node = {opcode, count, type_count, values, types, 0, match->root};
  return host_add_node(match->host, &node);
}

DF_INLINE bool df_add_node(DfEmitter *emitter, unsigned opcode, unsigned count, unsigned type) {
  emitter->top -= count;
  emitter->stack->types[0] = df_type(emitter->match, emitter->types, type);
  DagfoldNode node = df_new_node(emitter->match, opcode, emitter->top, count, emitter->stack->types,
                                 1 + emitter->more_results);
  emitter->more_results = 0;
  emitter->stack->built[emitter->built_count++] = node;
  return node && df_push(emitter, dagfold_use(dagfold_value(node, 0)));
}

// The operand on top takes the root's place.
DF_INLINE bool df_finish_expansion(DfEmitter *emitter) {
  DfMatch *const match = emitter->match;
  const DagfoldValue value = df_as_value(match, emitter->top - 1);
  if (value.node) {
    host_replace(match->host, dagfold_value(match->root, 0), value);
    match->replacement = value.node;
    match->failure = DAGFOLD_EXPANDED;
  }
  return false;
}

#endif
