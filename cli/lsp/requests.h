// Answers the requests that need an analysis, each as soon as there is one that will do.
#ifndef DAGFOLD_CLI_LSP_REQUESTS_H
#define DAGFOLD_CLI_LSP_REQUESTS_H

#include "cli/lsp/workspace.h"

typedef struct Answerer {
  Workspace *workspace;
  json_t *capabilities; // the client's, or null
} Answerer;

// Returns false, and sends nothing, if the request has to wait for a run. Before the first try, it
// looks for files that have changed on disk.
bool try_request(const Answerer *answerer, const json_t *message, bool is_first_try);
// The members of ServerCapabilities that announce these requests.
json_t *announce_requests(const Answerer *answerer);

#endif
