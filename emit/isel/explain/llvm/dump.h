// The text that llc prints of a DAG: after "Cannot select:", or under -debug-only=isel.
#ifndef DAGFOLD_EMIT_ISEL_EXPLAIN_LLVM_DUMP_H
#define DAGFOLD_EMIT_ISEL_EXPLAIN_LLVM_DUMP_H

#include "emit/isel/explain/query/query.h"

typedef struct DumpNode DumpNode;

// A label such as t5:1, or else a leaf that is written in place, such as Constant:i64<5>.
typedef struct DumpOperand {
  const char *label;
  uint32_t result;
  DumpNode *leaf;
  Range range;
} DumpOperand;

// A line such as `t7: i64,ch = load<(load (s64) from %ir.p)> t0, t2, undef:i64`.
struct DumpNode {
  const char *label; // null for a leaf in place
  const char *name;
  SLICE(const char *) types;
  const char *details; // between < and >, or after ValueType's colon; "" if there are none
  const char *rest;    // what else a leaf has, such as a register's %0
  SLICE(DumpOperand) operands;
  Range range; // of the name
};

typedef struct Dump {
  VEC(DumpNode *) nodes; // as they are written, which may be more than once
  bool is_failure;       // the first is the node that llc cannot select
  const char *intrinsic; // in place of nodes, where the message only names an intrinsic
  Range intrinsic_range;
} Dump;

// dump_text.c

bool looks_like_dump(const char *text);
// Reads the failure, or else the last DAG, and passes over the other lines of a log. Returns false
// after reporting an error. The caller frees `nodes`.
bool read_dump(Session *session, const Source *source, Dump *dump);
// Of a name such as RISCVISD::CLMUL or llvm.riscv.clmul.
size_t dump_name_length(const char *text);
// The whole text must be a decimal number that fits 64 bits, with or without a sign.
bool read_dump_integer(const char *text, int64_t *value);

// dump_access.c

// From the details of a node that touches memory. `value` is the type that it loads or stores.
DagfoldMemory read_dump_access(const Target *target, const char *details, TypeId value,
                               Arena *arena);

// dump_graph.c

// Makes the query's nodes, and appends those to explain. Returns false after reporting an error.
bool query_add_dump(Query *query, const Dump *dump, QueryNodes *roots);

#endif
