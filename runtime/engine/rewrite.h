// Follows the recipe of the pattern that matched: builds its instructions, and then moves the
// users of the matched nodes over to them.
#ifndef DAGFOLD_ENGINE_REWRITE_H
#define DAGFOLD_ENGINE_REWRITE_H

#include "trial.h"

DF_INLINE bool df_root_gives_glue(const DfMatch *match) {
  const DfEffect *const first = match->effects; // a node is checked before its operands
  return match->attempt.effects && first->node == match->root && (first->kinds & DF_GIVES_GLUE);
}

DF_INLINE unsigned df_list_accesses(const DfMatch *match, DagfoldNode *accesses) {
  unsigned count = 0;
  for (unsigned i = 0; i < match->attempt.effects; i++)
    if (match->effects[i].kinds & DF_ACCESSES)
      accesses[count++] = match->effects[i].node;
  return count;
}

DF_INLINE DagfoldNode df_build(DfMatch *match, const DfWord *step, const DagfoldOperand *operands) {
  const unsigned flags = *step >> 4;
  const bool is_outermost = flags & DF_OUTERMOST, is_chained = flags & DF_CHAINED;
  unsigned types[DF_CAPACITY];
  DagfoldNode accesses[DF_CAPACITY];
  const DagfoldBuild build = {
      .instruction = step[1] ? step[1] : match->row[DF_ROW_INSTRUCTION],
      .operands = operands,
      .operand_count = step[2],
      .types = types,
      .type_count = *step >> 8,
      .root = match->root,
      .is_variadic = flags & DF_VARIADIC,
      .first_extra =
          flags & DF_VARIADIC ? *df_test(match, df_shape(match, match->row[DF_ROW_SHAPE])) >> 8 : 0,
      .fixed = match->fixed,
      .fixed_count = is_outermost ? match->attempt.fixed : 0,
      .has_chain = is_chained,
      .chains = match->chains,
      .chain_count = is_chained ? match->chain_count : 0,
      .glue = is_outermost ? match->glue : NULL,
      .gives_glue = is_outermost && df_root_gives_glue(match),
      .accesses = accesses,
      .access_count = flags & DF_ACCESSES ? df_list_accesses(match, accesses) : 0,
  };
  for (unsigned i = 0; i < build.type_count; i++)
    types[i] = df_type(match, step[3 + i]);
  DagfoldNode node = host_build(match->host, &build);
  if (is_chained) {
    match->chains[0] = node;
    match->chain_count = 1;
  }
  return node;
}

static bool df_transform(DfMatch *match, const DfWord *step, DagfoldOperand *operand) {
  DagfoldCall call = df_call(match, step[1], operand);
  call.results = operand;
  *operand = dagfold_immediate(0, df_type(match, *step >> 4));
  if (df_hook(match, step[1])(&call))
    return true;
  match->attempt.missing_hook = step[1];
  return false;
}

DF_INLINE void df_take_over(const DfMatch *match, const DfWord *step, DagfoldNode node) {
  void *const host = match->host;
  for (unsigned i = 0; i < match->attempt.effects; i++)
    if (match->effects[i].kinds & DF_CHAINED)
      host_replace(host, dagfold_value(match->effects[i].node, DAGFOLD_CHAIN),
                   dagfold_value(node, DAGFOLD_CHAIN));
  if (df_root_gives_glue(match))
    host_replace(host, dagfold_value(match->root, DAGFOLD_GLUE), dagfold_value(node, DAGFOLD_GLUE));
  for (unsigned result = 0; result < (unsigned)*step >> 5; result++)
    host_replace(host, dagfold_value(match->root, result),
                 dagfold_value(node, *step & 16 ? step[1 + result] : result));
}

// Gives what took the root's place, or null if the host could not build it.
DF_INLINE DagfoldNode df_rewrite(DfMatch *match) {
  const DfTables *const tables = df_tables(match);
  DagfoldOperand stack[DF_CAPACITY], *top = stack;
  DagfoldNode built[DF_CAPACITY], *next_built = built;
  for (const DfWord *step = tables->recipes + df_form(match, match->row)[DF_FORM_RECIPE];; step++) {
    for (; (*step & DF_OPERATION) == DF_PUSH_SLOT; step++)
      *top++ = match->slots[*step >> 4];
    const unsigned argument = *step >> 4;
    // NOLINTBEGIN(clang-analyzer-core.*): a recipe reads only what it has pushed
    switch (*step & DF_OPERATION) {
    case DF_PUSH_NUMBER:
      *top++ = dagfold_immediate(tables->numbers[*++step], df_type(match, argument));
      break;
    case DF_PUSH_INDEX:
      *top++ = dagfold_immediate(argument, 0);
      break;
    case DF_PUSH_REGISTER:
      *top++ = dagfold_register(*++step, df_type(match, argument));
      break;
    case DF_PUSH_BUILT:
      *top++ = dagfold_use(dagfold_value(built[argument], 0));
      break;
    case DF_TRANSFORM:
      if (!df_transform(match, step++, top - 1))
        return NULL;
      break;
    case DF_FORWARD:
      if (top[-1].kind != DAGFOLD_VALUE)
        break;
      host_replace(match->host, dagfold_value(match->root, 0), top[-1].value);
      return top[-1].value.node;
    case DF_BUILD:
      top -= step[2];
      *next_built = df_build(match, step, top);
      if (!*next_built)
        return NULL;
      step += 2 + (*step >> 8);
      if ((step[1] & DF_OPERATION) == DF_REPLACE) {
        df_take_over(match, step + 1, *next_built);
        return *next_built;
      }
      *top++ = dagfold_use(dagfold_value(*next_built++, 0));
      break;
    default:
      break;
    }
    // NOLINTEND(clang-analyzer-core.*)
  }
}

#endif
