// The prelude is inside the program, where no editor can open it. So it is copied to a folder.
#ifndef DAGFOLD_CLI_LSP_PROJECT_BUILT_IN_H
#define DAGFOLD_CLI_LSP_PROJECT_BUILT_IN_H

#include "support/containers/arena.h"

// Makes sure of the copies, in the user's cache, and returns the path of the one with this name.
const char *write_built_in(const char *name, Arena *arena);

#endif
