// Between the protocol's URIs and paths.
#ifndef DAGFOLD_CLI_LSP_PROTOCOL_URI_H
#define DAGFOLD_CLI_LSP_PROTOCOL_URI_H

#include "support/containers/arena.h"

// A URI that names no file, such as that of a new buffer, is its own path.
const char *path_of_uri(const char *uri, Arena *arena);
const char *uri_of_path(const char *path, Arena *arena);

#endif
