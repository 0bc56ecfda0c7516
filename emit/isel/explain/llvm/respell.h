// Lets an expression use LLVM's own names.
#ifndef DAGFOLD_EMIT_ISEL_EXPLAIN_LLVM_RESPELL_H
#define DAGFOLD_EMIT_ISEL_EXPLAIN_LLVM_RESPELL_H

#include "emit/isel/explain/query/query.h"

// Writes the expression as TableGen, with the defs that RISCVISD::CLMUL, sign_extend,
// llvm.riscv.clmul, Constant:i64<5> or setlt:ch stand for, and notes the values of timms in the
// query. Returns false after reporting an error.
bool respell_expression(Query *query, const Source *source, Buffer *out);

#endif
