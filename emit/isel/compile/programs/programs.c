// Interns programs and their operations.
#include "emit/isel/compile/programs/programs.h"

#include "support/containers/hash.h"

#include <assert.h>
#include <string.h>

void ops_append(Ops *ops, const Ops *more) {
  VEC_EACH (op, more)
    VEC_PUSH(ops, *op);
}

void ops_insert(Ops *ops, uint32_t at, Op op) {
  VEC_RESERVE(ops, 1);
  memmove(ops->items + at + 1, ops->items + at, (ops->count++ - at) * sizeof op);
  ops->items[at] = op;
}

#define OP_INFO(name, function, count, parameters) [name] = {#name, #function, parameters, count},

OpInfo op_info(uint32_t kind) {
  static const OpInfo infos[DF_OPERATIONS] = {
      [DF_GROUP] = {"DF_GROUP"}, [DF_WITH_HOOK] = {"DF_WITH_HOOK"}, DF_ALL_OPS(OP_INFO)};
  assert(kind < DF_OPERATIONS);
  return infos[kind];
}

void programs_start(Programs *programs) {
  word_pool_start(&programs->match_programs, 1);
  word_pool_start(&programs->emit_programs, 1);
  word_pool_start(&programs->ops, 1);
}

void programs_free(Programs *programs) {
  word_pool_free(&programs->match_programs);
  word_pool_free(&programs->emit_programs);
  word_pool_free(&programs->ops);
  VEC_FREE(&programs->run);
}

static uint32_t recent_slot(const Op *op) {
  uint64_t pairs[MOST_ARGUMENTS / 2], hash = op->kind;
  memcpy(pairs, op->arguments, sizeof pairs);
  for (unsigned i = 0; i < MOST_ARGUMENTS / 2; i++)
    hash = (hash + pairs[i]) * HASH_MULTIPLIER;
  return (uint32_t)(hash >> (64 - RECENT_OP_BITS));
}

static uint32_t offset_of(Programs *programs, const Op *op) {
  static_assert(ROW_WORDS(Op) == 1 + MOST_ARGUMENTS, "an Op is a run of words");
  if (op->kind == DF_GROUP)
    return op->arguments[0];
  StoredOp *const recent = &programs->recent[recent_slot(op)];
  if (!recent->offset || memcmp(&recent->op, op, sizeof *op) != 0)
    *recent = (StoredOp){*op, word_pool_add(&programs->ops, (const uint32_t *)op,
                                            1 + op_info(op->kind).argument_count)};
  return recent->offset;
}

// After what `run` has already.
static uint32_t store(Programs *programs, const Ops *ops, uint32_t first, WordPool *table) {
  assert(first < ops->count);
  VEC_RESERVE(&programs->run, ops->count - first);
  uint32_t *word = programs->run.items + programs->run.count;
  programs->run.count += ops->count - first;
  for (const Op *op = ops->items + first, *const end = ops->items + ops->count; op != end; op++)
    *word++ = DF_OP(offset_of(programs, op));
  word[-1] |= DF_LAST_OP;
  return word_pool_take(table, &programs->run, 0);
}

void programs_group(Programs *programs, Ops *ops, uint32_t first, uint32_t hook) {
  VEC_PUSH(&programs->run, hook ? DF_WITH_HOOK : DF_GROUP);
  if (hook)
    VEC_PUSH(&programs->run, hook);
  const uint32_t offset = store(programs, ops, first, &programs->ops);
  ops->count = first;
  PUT_OP(ops, DF_GROUP, offset);
}

uint32_t programs_add_match(Programs *programs, const Ops *ops) {
  return store(programs, ops, 0, &programs->match_programs);
}

uint32_t programs_add_emit(Programs *programs, const Ops *ops) {
  return store(programs, ops, 0, &programs->emit_programs);
}
