// Which names each file includes, found without parsing and whatever its conditionals say.
#ifndef DAGFOLD_CLI_LSP_PROJECT_INCLUDES_H
#define DAGFOLD_CLI_LSP_PROJECT_INCLUDES_H

#include "cli/lsp/documents.h"
#include "support/containers/symbols.h"

// Start with `documents` set and the rest zero.
typedef struct IncludeCache {
  const Documents *documents; // their text counts in place of the files'
  Symbols paths;
  VEC(struct IncludeList *) lists; // by path
} IncludeCache;

// It lasts until the file changes and is asked about again.
const Words *includes_of(IncludeCache *cache, const char *path);
void include_cache_free(IncludeCache *cache);

#endif
