// What the server needs of the language features.
#ifndef DAGFOLD_CLI_LSP_FEATURES_FEATURES_H
#define DAGFOLD_CLI_LSP_FEATURES_FEATURES_H

#include "cli/lsp/query.h"

// It ends with a null method.
extern const Handler feature_handlers[];
// Adds the members of ServerCapabilities that announce them. The query has only `query_client_has`.
void features_announce(const LspQuery *query, json_t *capabilities);

// The last step of an analysis, on its thread: all that is too slow to do in a request. It may end
// early once session_is_cancelled, since the result is then only destroyed.
struct FeatureData *features_prepare(Analysis *analysis);
// Takes null too.
void features_destroy(struct FeatureData *features);

#endif
