// Reads tablegen_compile_commands.yml, which LLVM's build writes: each root file, with its include
// folders.
#ifndef DAGFOLD_CLI_LSP_PROJECT_COMPILE_COMMANDS_H
#define DAGFOLD_CLI_LSP_PROJECT_COMPILE_COMMANDS_H

#include "support/source/sources.h"

// How to load one root file. Paths are absolute.
typedef struct Command {
  const char *root;
  SLICE(const char *) folders;
} Command;

typedef VEC(Command) Commands;

// Appends the entries. Returns null, or else what is wrong with the file; its sound entries count.
const char *read_compile_commands(const char *path, Arena *arena, Commands *commands);

#endif
