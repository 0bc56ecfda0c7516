// The language server's main loop.
#ifndef DAGFOLD_CLI_LSP_SERVER_H
#define DAGFOLD_CLI_LSP_SERVER_H

#include "cli/lsp/project/project.h"
#include "cli/lsp/protocol/transport.h"

// Serves until `exit` or the end of the input, and returns the exit status. Takes over the project.
int serve(const Transport *transport, Project project);

#endif
