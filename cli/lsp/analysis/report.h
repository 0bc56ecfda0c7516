// The diagnostics of an analysis, as the protocol has them.
#ifndef DAGFOLD_CLI_LSP_ANALYSIS_REPORT_H
#define DAGFOLD_CLI_LSP_ANALYSIS_REPORT_H

#include "cli/lsp/analysis/analysis.h"

// An object with an array of diagnostics for each URI that has any. A diagnostic with a quick fix
// has {title, edits} for its `data`. A finding has its kind for its `code`. One that has no place
// stands at the start of the root.
json_t *report_of(Analysis *analysis, const char *root, const Documents *documents);

// Findings are slow to get, so those of an older report stand in until there are new ones. These
// two add them to a report that has none, and move them along with an edit.
void report_keep_findings(json_t *report, json_t *older, bool only_about_bits);
void report_follow_edit(json_t *report, const Document *old, const Document *new);

// The code actions for those diagnostics of a document that touch a range.
json_t *quick_fixes(const char *uri, const json_t *diagnostics, const json_t *range);

#endif
