// The diagnostics of an analysis, as the protocol has them.
#ifndef DAGFOLD_CLI_LSP_ANALYSIS_REPORT_H
#define DAGFOLD_CLI_LSP_ANALYSIS_REPORT_H

#include "cli/lsp/analysis/analysis.h"

// An object with an array of diagnostics for each URI that has any. A diagnostic with a quick fix
// has {title, edits} for its `data`. One that has no place stands at the start of the root.
json_t *report_of(Analysis *analysis, const char *root, const Documents *documents);

// The code actions for those diagnostics of a document that touch a range.
json_t *quick_fixes(const char *uri, const json_t *diagnostics, const json_t *range);

#endif
