#include "cli/lsp/analysis/run.h"

#include "cli/lsp/analysis/report.h"
#include "cli/lsp/features/features.h"
#include "cli/lsp/project/paths.h"
#include "records/history.h"

// The features walk trees that are as deep as the parser allows.
enum { STACK_SIZE = 256 << 20, ROOM_TO_GROW = 1 << 20 };

typedef struct SeenFile {
  const char *path;
  OsFile file;
  bool is_open;
} SeenFile;

struct Run {
  Mailbox *mailbox;
  OsThread *thread;
  Analysis *analysis, *garbage;
  const char *root;
  bool reports_early;
  atomic_bool is_cancelled;
  Documents first_documents;
  const Document *gated; // one of those
  uint32_t gate;

  // The thread's own.
  bool has_given_part, has_reported;
  const Source *last_source; // these three are as of the last statement
  uint32_t diagnostics_seen;
  bool has_errors;

  OsMonitor *monitor; // guards the rest
  bool is_resumed;
  Documents documents; // from run_resume
  VEC(SeenFile) seen;
  Arena paths;
};

// The gate

// Waits until they are known.
static const Documents *final_documents(Run *run) {
  os_monitor_enter(run->monitor);
  while (run->gated && !run->is_resumed && !run->is_cancelled)
    os_monitor_wait(run->monitor);
  const Documents *const documents = run->is_resumed ? &run->documents : &run->first_documents;
  os_monitor_leave(run->monitor);
  return documents;
}

static size_t room_past_gate(const Run *run) {
  return run->gated->text.length - run->gate + ROOM_TO_GROW;
}

// The first time that the gated document is asked for, only the lines before the gate are given.
static void load_gated(Run *run, SourceKind kind, SourceText *loaded) {
  const bool is_start = !run->has_given_part;
  const Document *const document =
      is_start ? run->gated : documents_find(final_documents(run), run->gated->path, (OsFile){0});
  const size_t begin = kind == SOURCE_REST ? run->gate : 0;
  const size_t end = is_start ? run->gate : document->text.length;
  loaded->text.length = 0;
  buffer_write(&loaded->text, document->text.data + begin, end - begin);
  loaded->room = is_start ? (uint32_t)room_past_gate(run) : 0;
  run->has_given_part = true;
}

// The file is looked at before it is read, so a change in between is noticed later.
static const Document *note_file(Run *run, const char *path) {
  const OsFile file = os_file_at(path);
  const Document *const document = documents_find(&run->first_documents, path, file);
  os_monitor_enter(run->monitor);
  VEC_PUSH(&run->seen, (SeenFile){arena_format(&run->paths, "%s", path), file, document});
  os_monitor_leave(run->monitor);
  return document;
}

static bool load(void *context, const SourceRequest *request, SourceText *loaded) {
  Run *const run = context;
  if (request->kind == SOURCE_REST) {
    load_gated(run, request->kind, loaded);
    return true;
  }
  const bool is_file = request->kind == SOURCE_ROOT || path_is_absolute(request->path);
  const Document *const document = is_file ? note_file(run, request->path) : NULL;
  const bool is_found = load_document(&run->first_documents, request, loaded);
  if (document && document == run->gated)
    load_gated(run, request->kind, loaded);
  return is_found;
}

static bool can_resume(const Run *run, const Documents *documents) {
  if (documents->count != run->first_documents.count)
    return false;
  for (uint32_t i = 0; i < documents->count; i++) {
    const Document *const old = run->first_documents.items[i];
    const Document *const new = documents->items[i];
    if (old != new &&
        (old != run->gated || strcmp(old->uri, new->uri) != 0 || new->text.length < run->gate ||
         new->text.length - run->gate >= room_past_gate(run) ||
         memcmp(old->text.data, new->text.data, run->gate) != 0))
      return false;
  }
  return true;
}

bool run_resume(Run *run, const Documents *documents) {
  assert(run->gated && !run->is_resumed);
  if (!can_resume(run, documents) || !run_matches_files(run))
    return false;
  os_monitor_enter(run->monitor);
  run->documents = documents_copy(documents);
  run->is_resumed = true;
  os_monitor_notify(run->monitor);
  os_monitor_leave(run->monitor);
  return true;
}

// The thread

static void post_report(Run *run, EventKind kind) {
  const Documents *const documents = final_documents(run);
  if (!run->is_cancelled)
    mailbox_post(run->mailbox, (Event){kind, report_of(run->analysis, run->root, documents), run});
}

static bool has_passed_gate(const Run *run) {
  if (!run->gated)
    return true;
  const Source *const source = analysis_source(run->analysis, run->gated->path);
  return source && !source->is_partial;
}

// Errors need not wait for the files after theirs.
static void watch_statement(void *context, Location statement) {
  Run *const run = context;
  const Source *const last = run->last_source;
  if (!run->has_reported && (!last || statement - last->start > last->length)) {
    run->last_source = sources_at(&run->analysis->session->sources, statement);
    run->has_reported = run->has_errors && has_passed_gate(run);
    if (run->has_reported)
      post_report(run, EVENT_FIRST_ERRORS);
  }
  const DiagnosticList *const diagnostics = &run->analysis->diagnostics;
  while (run->diagnostics_seen < diagnostics->count)
    run->has_errors |= diagnostics->items[run->diagnostics_seen++].severity == SEVERITY_ERROR;
}

static void *work(void *context) {
  Run *const run = context;
  Analysis *const analysis = run->analysis;
  analysis_destroy(run->garbage);
  analysis_load(analysis, run->root);
  analysis->session->watch = NULL;
  final_documents(run);
  analysis_infer(analysis);
  if (run->reports_early && !analysis->session->error_count)
    post_report(run, EVENT_NO_ERRORS);
  analysis_check(analysis);
  if (analysis_has_bits(analysis)) {
    if (run->reports_early)
      post_report(run, EVENT_MOST_FINDINGS);
    analysis_check_bits(analysis);
  }
  if (run->reports_early)
    post_report(run, EVENT_REPORT);
  analysis_recover(analysis);
  if (!run->is_cancelled && analysis->root)
    analysis->features = features_prepare(analysis);
  if (!run->reports_early)
    post_report(run, EVENT_REPORT);
  analysis_seal(analysis);
  if (run->is_cancelled) {
    analysis_destroy(analysis);
    run->analysis = NULL;
  }
  mailbox_post(run->mailbox, (Event){EVENT_RUN_ENDED, NULL, run});
  return NULL;
}

// The main thread

Run *run_start(const RunPlan *plan) {
  Run *const run = memory_zeroed(1, sizeof *run);
  run->mailbox = plan->mailbox;
  run->garbage = plan->garbage;
  run->reports_early = plan->reports_early;
  run->first_documents = documents_copy(plan->documents);
  run->gated = plan->gated;
  run->gate = plan->gate;
  run->monitor = os_monitor_create();
  run->analysis = analysis_create(&(Loading){plan->command, plan->macros, load, run, plan->cover});
  records_keep_history(run->analysis->records);
  Session *const session = run->analysis->session;
  run->root = arena_format(&session->arena, "%s", plan->command->root);
  session->cancellation = &run->is_cancelled;
  session->watch = plan->reports_early ? watch_statement : NULL;
  session->watch_context = run;
  run->thread = os_thread_start(STACK_SIZE, work, run);
  return run;
}

void run_cancel(Run *run) {
  os_monitor_enter(run->monitor);
  run->is_cancelled = true;
  os_monitor_notify(run->monitor);
  os_monitor_leave(run->monitor);
}

bool run_has_asked_for(Run *run, const char *path) {
  bool has_asked = false;
  const OsFile file = os_file_at(path);
  os_monitor_enter(run->monitor);
  VEC_EACH (seen, &run->seen)
    has_asked |= os_same_name(seen->path, path) || os_same_file(seen->file, file);
  os_monitor_leave(run->monitor);
  return has_asked;
}

bool run_matches_files(Run *run) {
  bool matches = true;
  os_monitor_enter(run->monitor);
  VEC_EACH (seen, &run->seen)
    matches = matches && (seen->is_open || file_is_unchanged(seen->path, seen->file));
  os_monitor_leave(run->monitor);
  return matches;
}

Analysis *run_finish(Run *run) {
  os_thread_join(run->thread);
  documents_free(&run->first_documents);
  documents_free(&run->documents);
  return run->analysis;
}

void run_destroy(Run *run) {
  if (!run)
    return;
  os_monitor_destroy(run->monitor);
  VEC_FREE(&run->seen);
  arena_free(&run->paths);
  free(run);
}
