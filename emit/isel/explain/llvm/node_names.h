// Finds the defs of a description by the names that LLVM's C++ and its DAG dumps use.
#ifndef DAGFOLD_EMIT_ISEL_EXPLAIN_LLVM_NODE_NAMES_H
#define DAGFOLD_EMIT_ISEL_EXPLAIN_LLVM_NODE_NAMES_H

#include "patterns/target/target.h"

// For RISCVISD::CLMUL, ISD::SIGN_EXTEND, sign_extend or AtomicLoadAdd. Of the SDNodes that share
// the opcode it takes the one that allows most types. Each of these returns null if there is none.
const NodeDef *node_named(const Target *target, const char *name);
// For llvm.riscv.clmul, with or without the suffixes of an overload.
const Record *intrinsic_named(const Target *target, const char *name, Arena *arena);
// For setlt.
const Record *condition_named(const Target *target, const char *name);
// For i64, Untyped or ch. Returns NO_TYPE if there is none.
TypeId type_named(const Target *target, const char *name);
// "; did you mean 'x'?", or "".
const char *node_name_hint(const Target *target, const char *name, Arena *arena);

#endif
