// What an LspQuery keeps from the language features.
#ifndef DAGFOLD_CLI_LSP_QUERY_CONTEXT_H
#define DAGFOLD_CLI_LSP_QUERY_CONTEXT_H

#include "cli/lsp/places.h"
#include "cli/lsp/query.h"
#include "cli/lsp/requests.h"

// Start with the first two set and the rest zero.
typedef struct QueryContext {
  const Answerer *answerer;
  const Document *document; // or null
  Places places;            // of the analysis that was last asked about
} QueryContext;

Places *query_places(const LspQuery *query);

#endif
