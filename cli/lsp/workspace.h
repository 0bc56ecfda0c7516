// The open documents, the root that each belongs to, and the analyses of those roots. It starts and
// cancels runs as the text changes, and publishes what they report.
#ifndef DAGFOLD_CLI_LSP_WORKSPACE_H
#define DAGFOLD_CLI_LSP_WORKSPACE_H

#include "cli/lsp/analysis/run.h"
#include "cli/lsp/project/project.h"
#include "cli/lsp/protocol/transport.h"

// A root, as long as a document belongs to it.
typedef struct Unit {
  Command command;
  Arena arena;        // for the command
  Analysis *analysis; // the last one that was finished, or null
  Run *finished;      // the run that made it
  Run *running;       // on the present text, or null
  Run *waiting;       // for the next edit, or null
  Analysis *garbage;  // for the next run to destroy
  json_t *report;
  bool needs_run;
  bool is_reported; // whether the report is whole, and of the present text
  bool is_large;    // so that a new analysis is not waited for without need
} Unit;

// What goes with a document.
typedef struct Tab {
  Unit *unit;
  bool awaits_diagnostics; // none were published for its version
} Tab;

// Start with the first three set, `project.includes.documents` too, and the rest zero.
typedef struct Workspace {
  const Transport *transport;
  Mailbox *mailbox;
  Project project;

  Documents documents;
  VEC(Tab) tabs; // likewise ordered
  VEC(Unit *) units;
  VEC(Run *) cancelled;   // those that have yet to end
  const Document *edited; // where the next edit is expected, or null
  uint32_t gate;
  json_t *published; // arrays by URI
  uint32_t problems_shown;
} Workspace;

// Waits for all runs to end.
void workspace_free(Workspace *workspace);

// These two take over the reference.
void workspace_open(Workspace *workspace, Document *document);
void workspace_change(Workspace *workspace, Document *document);
void workspace_close(Workspace *workspace, const Document *document);
// Looks for files that have changed on disk, and finds include folders again, and a root in
// place of one that has errors.
void workspace_refresh(Workspace *workspace);

// Starts the runs that those calls have made necessary.
void workspace_start_runs(Workspace *workspace);
// For an event of a run.
void workspace_handle(Workspace *workspace, const Event *event);

// Null if it is not open.
const Document *workspace_document(const Workspace *workspace, const char *uri);
Unit *workspace_unit(const Workspace *workspace, const Document *document);

static inline bool unit_is_current(const Unit *unit) { return !unit->needs_run && !unit->running; }
// Has the unit analysed again if a file of it has changed on disk.
void unit_check_files(Workspace *workspace, Unit *unit);

#endif
