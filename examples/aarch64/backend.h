// An AArch64 back end for i32 and i64 code, on the selector that LLVM's AArch64.td gives.
#ifndef DAGFOLD_EXAMPLES_AARCH64_BACKEND_H
#define DAGFOLD_EXAMPLES_AARCH64_BACKEND_H

#include "aarch64.h"
#include <dagfold/graph.h>

// backend.c: writes assembly for a session whose target is aarch64_target. The processor and the
// attributes are spelt as for llc. Errors are the session's.
bool compile_for_aarch64(DfgSession *session, const char *cpu, const char *attributes);

// lower.c: the pass that rewrites the operations for which LLVM has no patterns.
bool lower_operations(DfgSession *session);
// hooks.c: the C++ that dagfold does not understand.
void set_aarch64_hooks(DagfoldHook *hooks[AARCH64_HOOKS]);
// expand.c: the pass that replaces pseudo-instructions, once registers are allocated.
bool expand_pseudos(DfgSession *session);
// print.c
extern const DfgSyntax aarch64_syntax;

// How LLVM's instructions encode their operands.

// Opposite conditions differ in the lowest bit.
typedef enum Condition { EQ, NE, HS, LO, MI, PL, VS, VC, HI, LS, GE, LT, GT, LE } Condition;

// A shift is its kind, above six bits of amount.
typedef enum Shift { LSL, LSR, ASR, ROR } Shift;
enum { SHIFT_AMOUNT_BITS = 6 };

#endif
