// Match programs and emit programs as runs of operations, and their way into the tables.
#ifndef DAGFOLD_EMIT_ISEL_COMPILE_PROGRAMS_PROGRAMS_H
#define DAGFOLD_EMIT_ISEL_COMPILE_PROGRAMS_PROGRAMS_H

#include "emit/c/word_pool.h"
#include "runtime/engine/format.h"

enum { MOST_ARGUMENTS = 6 };

// The arguments that the operation does not take are 0. A group has only its offset here.
typedef struct Op {
  uint32_t kind;
  uint32_t arguments[MOST_ARGUMENTS];
} Op;

typedef VEC(Op) Ops;

// PUT_OP(ops, kind, arguments...)
#define PUT_OP(ops, kind, ...) VEC_PUSH(ops, (Op){kind, {__VA_ARGS__}})

void ops_append(Ops *ops, const Ops *more);
void ops_insert(Ops *ops, uint32_t at, Op op);

typedef struct OpInfo {
  const char *name;
  const char *function, *parameters; // the engine's; null for a group
  unsigned argument_count;
} OpInfo;

OpInfo op_info(uint32_t kind);

typedef struct StoredOp {
  Op op;
  uint32_t offset; // 0 in an empty slot
} StoredOp;

enum { RECENT_OP_BITS = 10 };

// The tables that hold programs.
typedef struct Programs {
  WordPool match_programs, emit_programs, ops;
  // A cache, by hash. A large target stores a few thousand operations half a million times.
  StoredOp recent[1 << RECENT_OP_BITS];
  WordVec run; // the one that is being stored
} Programs;

void programs_start(Programs *programs);
void programs_free(Programs *programs);
// Stores the operations from `first` on as a group, and leaves one operation in their place. With a
// hook, the group is a DF_WITH_HOOK.
void programs_group(Programs *programs, Ops *ops, uint32_t first, uint32_t hook);
// These return the program's offset. It must have an operation.
uint32_t programs_add_match(Programs *programs, const Ops *ops);
uint32_t programs_add_emit(Programs *programs, const Ops *ops);

// The operation that a word of a program stands for.
static inline const uint32_t *programs_op(const Programs *programs, uint32_t word) {
  return programs->ops.words.items + (word >> 1);
}

// The program in an operation, or null if it is no group.
static inline const uint32_t *group_program(const uint32_t *op) {
  return *op == DF_GROUP ? op + 1 : *op == DF_WITH_HOOK ? op + 2 : NULL;
}

#endif
