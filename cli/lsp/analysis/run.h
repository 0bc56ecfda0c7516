// One analysis in the making, on a thread of its own.
//
// A run can start before the edit that it is for. It then reads up to a gate, a line of the
// document that was edited last, and waits. If the next edit lies past the gate, all that comes
// before it has been evaluated already. The result is that of a fresh run, since the scanner has
// seen nothing past the gate.
#ifndef DAGFOLD_CLI_LSP_ANALYSIS_RUN_H
#define DAGFOLD_CLI_LSP_ANALYSIS_RUN_H

#include "cli/lsp/analysis/analysis.h"
#include "cli/lsp/mailbox.h"

typedef struct Run Run;

typedef struct RunPlan {
  Mailbox *mailbox;
  const Command *command;
  const Words *macros; // they must outlast the run
  const Documents *documents;
  bool reports_early;    // or else the report comes just before the end
  const Document *gated; // null for a run that does not wait
  uint32_t gate;         // the start of a line in its text
  Analysis *garbage;     // or null: an old analysis, for the thread to destroy first
  CoverKind cover;
} RunPlan;

// All of these are for the main thread.

Run *run_start(const RunPlan *plan);
// Lets a waiting run go on with the present documents. Returns false, and does nothing, if it may
// have read text that has changed since.
bool run_resume(Run *run, const Documents *documents);
// Its last event still comes.
void run_cancel(Run *run);
// Whether it has read the file or looked for it.
bool run_has_asked_for(Run *run, const char *path);
// Whether each of those files that is not open is still as it was.
bool run_matches_files(Run *run);

// After its last event. The caller owns the analysis, which is null if the run was cancelled in
// time.
Analysis *run_finish(Run *run);
void run_destroy(Run *run); // after run_finish; takes null too

#endif
