// Mini: a compiler for a little language, built on the graph library and two generated selectors.
#ifndef DAGFOLD_EXAMPLES_MINI_MINI_H
#define DAGFOLD_EXAMPLES_MINI_MINI_H

#include <dagfold/graph.h>

enum { WORD = 8, MOST_ARGUMENTS = 6 };

// The session's `user`, which the descriptions' predicates read, and the JIT.
typedef struct Settings {
  bool has_zba;
  const struct Coder *coder;
  int exit_status; // of a program that has run
} Settings;

static inline const Settings *settings_of(void *session) { return dfg_options(session)->user; }

// How addresses are written. X86.td defines it.
extern const DfgSyntax x86_syntax;

// Adds the program's functions and arrays to the session. Errors are the session's.
bool parse_file(DfgSession *session, const char *path);

// The pass that assigns each value a register or a stack slot, and each function its frame.
bool allocate_registers(DfgSession *session);

#endif
