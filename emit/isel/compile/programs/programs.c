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
  static const OpInfo infos[DF_OPERATIONS] = {[DF_GROUP] = {"DF_GROUP"},
                                              [DF_WITH_HOOK] = {"DF_WITH_HOOK"},
                                              DF_MATCH_OPS(OP_INFO) DF_EMIT_OPS(OP_INFO)};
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
  VEC_FREE(&programs->stored);
  hash_index_free(&programs->index);
  VEC_FREE(&programs->run);
}

__attribute__((flatten)) static uint32_t offset_of(Programs *programs, const Op *op) {
  if (op->kind == DF_GROUP)
    return op->arguments[0];
  HashProbe probe = hash_index_probe(&programs->index, hash_bytes(op, sizeof *op));
  for (uint32_t id; (id = hash_index_next(&programs->index, &probe));)
    if (memcmp(&programs->stored.items[id - 1].op, op, sizeof *op) == 0)
      return programs->stored.items[id - 1].offset;
  WordVec *const words = &programs->ops.words;
  VEC_PUSH(&programs->stored, (StoredOp){*op, words->count});
  hash_index_insert(&programs->index, &probe, programs->stored.count);
  VEC_PUSH(words, op->kind);
  words_append(words, op->arguments, op_info(op->kind).argument_count);
  return VEC_LAST(&programs->stored).offset;
}

// After what `run` has already.
static uint32_t store(Programs *programs, const Ops *ops, uint32_t first, WordPool *table) {
  for (uint32_t i = first; i < ops->count; i++)
    VEC_PUSH(&programs->run, offset_of(programs, &ops->items[i]) << 1);
  VEC_LAST(&programs->run) |= DF_LAST_OP;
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
