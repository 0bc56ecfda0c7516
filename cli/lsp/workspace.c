#include "cli/lsp/workspace.h"

#include "cli/lsp/analysis/report.h"
#include "cli/lsp/project/paths.h"
#include "cli/lsp/protocol/uri.h"

enum {
  // A unit is large from about the size that takes 20 ms to analyse.
  LARGE_TEXT = 400 << 10,
  LARGE_DEF_COUNT = 5000,
  LINES_BEFORE_EDIT = 40, // where the next edit is still expected
  MAX_CANCELLED = 4,      // runs that are still ending, before a new one waits for them
};

// Publishing

static json_t *diagnostics_for(const Workspace *workspace, const char *uri) {
  json_t *const diagnostics = json_array();
  VEC_EACH (unit, &workspace->units)
    json_unite(diagnostics, json_object_get((*unit)->report, uri));
  return diagnostics;
}

static uint32_t index_of(const Workspace *workspace, const Document *document) {
  uint32_t index = 0;
  while (workspace->documents.items[index] != document)
    index++;
  return index;
}

static Tab *tab_of(const Workspace *workspace, const Document *document) {
  return &workspace->tabs.items[index_of(workspace, document)];
}

// Unless the client has the same already. Where a document has changed, its own unit has the word.
static void publish(Workspace *workspace, const char *uri, const Unit *reporter) {
  const Document *const document = workspace_document(workspace, uri);
  Tab *const tab = document ? tab_of(workspace, document) : NULL;
  if (tab && tab->awaits_diagnostics && tab->unit != reporter)
    return;
  json_t *const diagnostics = diagnostics_for(workspace, uri);
  const json_t *const old = json_object_get(workspace->published, uri);
  if ((tab && tab->awaits_diagnostics) ||
      (old ? !json_equal(old, diagnostics) : json_array_size(diagnostics) > 0))
    send_notification(workspace->transport, "textDocument/publishDiagnostics",
                      json_pack("{so so* sO}", "uri", json_text(uri), "version",
                                document ? json_integer(document->version) : NULL, "diagnostics",
                                diagnostics));
  if (tab)
    tab->awaits_diagnostics = false;
  if (!workspace->published)
    workspace->published = json_object();
  if (json_array_size(diagnostics))
    json_object_set_nocheck(workspace->published, uri, diagnostics);
  else
    json_object_del(workspace->published, uri);
  json_decref(diagnostics);
}

// Open documents come last, so a client that waits for one of them has all the rest by then.
static void publish_files(Workspace *workspace, json_t *uris, const Unit *reporter) {
  for (int is_open = 0; is_open <= 1; is_open++)
    for (void *at = json_object_iter(uris); at; at = json_object_iter_next(uris, at))
      if ((workspace_document(workspace, json_object_iter_key(at)) != NULL) == is_open)
        publish(workspace, json_object_iter_key(at), reporter);
}

// Takes over the report. One of the first errors changes only the files that it names.
static void take_report(Workspace *workspace, Unit *unit, json_t *report, EventKind kind) {
  if (kind == EVENT_NO_ERRORS || kind == EVENT_MOST_FINDINGS)
    report_keep_findings(report, unit->report, kind == EVENT_MOST_FINDINGS);
  json_t *const uris = json_copy(report);
  if (kind != EVENT_FIRST_ERRORS) {
    json_object_update(uris, unit->report);
    json_object_clear(unit->report);
    for (uint32_t i = 0; i < workspace->tabs.count; i++)
      if (workspace->tabs.items[i].unit == unit)
        json_object_set_nocheck(uris, workspace->documents.items[i]->uri, json_null());
  }
  json_object_update(unit->report, report);
  unit->is_reported = kind == EVENT_REPORT;
  publish_files(workspace, uris, unit);
  json_decref(uris);
  json_decref(report);
}

static void show_problems(Workspace *workspace) {
  enum { WARNING = 2 };
  while (workspace->problems_shown < workspace->project.problems.count) {
    const char *const problem = workspace->project.problems.items[workspace->problems_shown++];
    log_line(workspace->transport, LOG_ERROR, "%s", problem);
    send_notification(workspace->transport, "window/showMessage",
                      json_pack("{si so}", "type", WARNING, "message", json_text(problem)));
  }
}

// Runs

static void cancel(Workspace *workspace, Run **run) {
  if (!*run)
    return;
  run_cancel(*run);
  VEC_PUSH(&workspace->cancelled, *run);
  *run = NULL;
}

static void invalidate(Workspace *workspace, Unit *unit) {
  cancel(workspace, &unit->running);
  unit->needs_run = true;
  unit->is_reported = false;
}

static Run *start_run(Workspace *workspace, Unit *unit, const Document *gated) {
  Run *const run = run_start(&(RunPlan){
      workspace->mailbox, &unit->command, &workspace->project.macros, &workspace->documents,
      unit->is_large, gated, workspace->gate, unit->garbage, workspace->project.cover});
  unit->garbage = NULL;
  return run;
}

static void start_waiting_run(Workspace *workspace, Unit *unit) {
  if (unit->analysis && !unit->waiting && workspace->cancelled.count <= MAX_CANCELLED)
    unit->waiting = start_run(workspace, unit, workspace->edited);
}

// Returns whether one was waiting for the present text.
static bool start_present_run(Workspace *workspace, Unit *unit) {
  const bool is_resumed = unit->waiting && run_resume(unit->waiting, &workspace->documents);
  if (is_resumed) {
    unit->running = unit->waiting;
    unit->waiting = NULL;
  } else {
    cancel(workspace, &unit->waiting);
    if (workspace->cancelled.count <= MAX_CANCELLED)
      unit->running = start_run(workspace, unit, NULL);
  }
  unit->needs_run = !unit->running;
  return is_resumed;
}

// The unit that is being edited has the processors first. What is left for a resumed run to do
// needs little more than one.
void workspace_start_runs(Workspace *workspace) {
  Unit *const edited = workspace->edited ? workspace_unit(workspace, workspace->edited) : NULL;
  if (edited) {
    const bool is_resumed = edited->needs_run && start_present_run(workspace, edited);
    if (edited->is_reported || (is_resumed && os_core_count() > 1))
      start_waiting_run(workspace, edited);
    if (!edited->is_reported)
      return;
  }
  for (uint32_t i = 0; i < workspace->units.count; i++) {
    Unit *const unit = workspace->units.items[i];
    assert(unit);
    if (unit != edited)
      cancel(workspace, &unit->waiting);
    if (unit->needs_run)
      start_present_run(workspace, unit);
  }
}

// Units

static Unit *unit_for(Workspace *workspace, const Command *command) {
  VEC_EACH (unit, &workspace->units) {
    const Command *const known = &(*unit)->command;
    bool is_same =
        !strcmp(known->root, command->root) && known->folders.count == command->folders.count;
    for (uint32_t i = 0; is_same && i < known->folders.count; i++)
      is_same = !strcmp(known->folders.items[i], command->folders.items[i]);
    if (is_same)
      return *unit;
  }
  Unit *const unit = memory_zeroed(1, sizeof *unit);
  const char **const folders = ARENA_ARRAY(&unit->arena, const char *, command->folders.count);
  for (uint32_t i = 0; i < command->folders.count; i++)
    folders[i] = arena_format(&unit->arena, "%s", command->folders.items[i]);
  unit->command =
      (Command){arena_format(&unit->arena, "%s", command->root), {folders, command->folders.count}};
  unit->report = json_object();
  unit->needs_run = true;
  VEC_PUSH(&workspace->units, unit);
  log_line(workspace->transport, LOG_INFO, "analysing %s", command->root);
  VEC_EACH (folder, &command->folders)
    log_line(workspace->transport, LOG_INFO, "  with the include folder %s", *folder);
  return unit;
}

static void destroy_unit(Workspace *workspace, Unit *unit) {
  cancel(workspace, &unit->running);
  cancel(workspace, &unit->waiting);
  analysis_destroy(unit->analysis);
  analysis_destroy(unit->garbage);
  run_destroy(unit->finished);
  json_decref(unit->report);
  arena_free(&unit->arena);
  free(unit);
}

static void drop_idle_units(Workspace *workspace) {
  for (uint32_t i = workspace->units.count; i-- > 0;) {
    Unit *const unit = workspace->units.items[i];
    bool is_used = false;
    VEC_EACH (tab, &workspace->tabs)
      is_used |= tab->unit == unit;
    if (is_used)
      continue;
    VEC_REMOVE(&workspace->units, i);
    publish_files(workspace, unit->report, NULL);
    destroy_unit(workspace, unit);
  }
}

static void move_tab(Workspace *workspace, Tab *tab, Unit *unit) {
  if (tab->unit == unit)
    return;
  *tab = (Tab){unit, true};
  if (unit->is_reported)
    publish(workspace, workspace->documents.items[tab - workspace->tabs.items]->uri, unit);
}

static bool loads(const Project *project, const Command *command) {
  Analysis *const trial =
      analysis_of_records(command, &project->macros, project->includes.documents);
  const bool is_sound = !trial->has_record_errors;
  analysis_destroy(trial);
  return is_sound;
}

// A root that is in use and has read the file, or null.
static const char *root_in_use(const Workspace *workspace, const char *path) {
  VEC_EACH (unit, &workspace->units)
    if ((*unit)->analysis && !path_is_same((*unit)->command.root, path) &&
        analysis_source((*unit)->analysis, path))
      return (*unit)->command.root;
  return NULL;
}

// Without a root, it looks for one.
static void find_unit(Workspace *workspace, const Document *document, const char *root) {
  Project *const project = &workspace->project;
  root = root ? root : root_in_use(workspace, document->path);
  Arena arena = {0};
  const Command command = root ? project_root_command(project, root, &arena)
                               : project_command(project, document->path, loads, &arena);
  Unit *const unit = unit_for(workspace, &command);
  // Its next analysis will tell whether the document belongs to it.
  if (unit != workspace_unit(workspace, document) && unit->analysis &&
      !analysis_source(unit->analysis, document->path))
    invalidate(workspace, unit);
  move_tab(workspace, tab_of(workspace, document), unit);
  arena_free(&arena);
  show_problems(workspace);
}

// A new analysis shows what the root includes now. It takes in the roots that it has read, and lets
// go of a document that it has not read, unless errors may have kept it from that.
static void regroup(Workspace *workspace, Unit *unit) {
  const Analysis *const analysis = unit->analysis;
  for (uint32_t i = 0; i < workspace->tabs.count; i++) {
    Tab *const tab = &workspace->tabs.items[i];
    const Document *const document = workspace->documents.items[i];
    const bool is_read = analysis_source(analysis, document->path);
    if (tab->unit == unit && !is_read && !analysis->has_record_errors)
      find_unit(workspace, document, document->path);
    else if (is_read && analysis_source(analysis, tab->unit->command.root))
      move_tab(workspace, tab, unit);
  }
  drop_idle_units(workspace);
}

static bool is_large(const Analysis *analysis) {
  size_t size = 0;
  VEC_EACH (source, &analysis->session->sources.opened)
    size += (*source)->length;
  return size > LARGE_TEXT || records_defs(analysis->records).count > LARGE_DEF_COUNT;
}

static void take_analysis(Workspace *workspace, Unit *unit) {
  analysis_destroy(unit->garbage);
  run_destroy(unit->finished);
  unit->garbage = unit->analysis;
  unit->finished = unit->running;
  unit->running = NULL;
  unit->analysis = run_finish(unit->finished);
  unit->is_large = is_large(unit->analysis);
  regroup(workspace, unit);
}

static void end_cancelled_run(Workspace *workspace, Run *run) {
  uint32_t index = 0;
  while (workspace->cancelled.items[index] != run)
    index++;
  VEC_REMOVE(&workspace->cancelled, index);
  analysis_destroy(run_finish(run));
  run_destroy(run);
}

void workspace_handle(Workspace *workspace, const Event *event) {
  Unit *unit = NULL;
  VEC_EACH (each, &workspace->units)
    unit = (*each)->running == event->run ? *each : unit;
  if (event->kind == EVENT_RUN_ENDED && unit)
    take_analysis(workspace, unit);
  else if (event->kind == EVENT_RUN_ENDED)
    end_cancelled_run(workspace, event->run);
  else if (unit)
    take_report(workspace, unit, event->json, event->kind);
  else
    json_decref(event->json);
}

void unit_check_files(Workspace *workspace, Unit *unit) {
  Run *const latest = unit->running ? unit->running : unit->finished;
  if (!unit->needs_run && !run_matches_files(latest))
    invalidate(workspace, unit);
}

// Documents

const Document *workspace_document(const Workspace *workspace, const char *uri) {
  VEC_EACH (document, &workspace->documents)
    if (strcmp((*document)->uri, uri) == 0)
      return *document;
  Arena arena = {0};
  const Document *const document =
      documents_find(&workspace->documents, path_of_uri(uri, &arena), (OsFile){OS_MISSING});
  arena_free(&arena);
  return document;
}

Unit *workspace_unit(const Workspace *workspace, const Document *document) {
  return tab_of(workspace, document)->unit;
}

// A run that is under way has its own copy of the documents, and may yet come to this one.
static void invalidate_readers(Workspace *workspace, const Document *document) {
  const Unit *const own = workspace_unit(workspace, document);
  VEC_EACH (unit, &workspace->units)
    if (*unit == own || (*unit)->running ||
        ((*unit)->finished && run_has_asked_for((*unit)->finished, document->path)))
      invalidate(workspace, *unit);
}

// The gate is some lines before the offset, but after any include among them.
static void expect_edit(Workspace *workspace, const Document *document, uint32_t offset) {
  const uint32_t *const offsets = document->line_offsets.items;
  uint32_t line = document->line_offsets.count - 1;
  while (offsets[line] > offset)
    line--;
  for (int i = 0; i < LINES_BEFORE_EDIT && line; i++, line--)
    if (strncmp(document->text.data + offsets[line - 1], "include", strlen("include")) == 0)
      break;
  workspace->edited = document;
  workspace->gate = offsets[line];
}

void workspace_open(Workspace *workspace, Document *document) {
  if (workspace_document(workspace, document->uri)) {
    workspace_change(workspace, document);
    return;
  }
  VEC_PUSH(&workspace->documents, document);
  VEC_PUSH(&workspace->tabs, (Tab){0});
  // Its diagnostics are not to be published from what was read of the file on disk.
  VEC_EACH (unit, &workspace->units) {
    cancel(workspace, &(*unit)->waiting);
    if ((*unit)->running ||
        ((*unit)->finished && run_has_asked_for((*unit)->finished, document->path)))
      invalidate(workspace, *unit);
  }
  find_unit(workspace, document, NULL);
  // What comes before an included file is worth having ready. A root has nothing before it.
  const bool is_root =
      path_is_same(workspace_unit(workspace, document)->command.root, document->path);
  expect_edit(workspace, document, is_root ? (uint32_t)document->text.length : 0);
}

void workspace_change(Workspace *workspace, Document *document) {
  const uint32_t index = index_of(workspace, workspace_document(workspace, document->uri));
  Document *const old = workspace->documents.items[index];
  workspace->documents.items[index] = document;
  workspace->tabs.items[index].awaits_diagnostics = true;
  VEC_EACH (unit, &workspace->units)
    report_follow_edit((*unit)->report, old, document);
  invalidate_readers(workspace, document);
  expect_edit(
      workspace, document,
      difference_of(old->text.data, old->text.length, document->text.data, document->text.length)
          .start);
  document_release(old);
}

void workspace_close(Workspace *workspace, const Document *document) {
  const uint32_t index = index_of(workspace, document);
  Document *const closed = workspace->documents.items[index];
  invalidate_readers(workspace, document);
  VEC_REMOVE(&workspace->documents, index);
  VEC_REMOVE(&workspace->tabs, index);
  workspace->edited = workspace->edited == document ? NULL : workspace->edited;
  drop_idle_units(workspace);
  document_release(closed);
}

void workspace_refresh(Workspace *workspace) {
  VEC_EACH (unit, &workspace->units)
    unit_check_files(workspace, *unit);
  VEC_EACH (document, &workspace->documents) {
    const Unit *const unit = workspace_unit(workspace, *document);
    const bool is_sound = unit->analysis && !unit->analysis->has_record_errors;
    find_unit(workspace, *document, is_sound ? unit->command.root : NULL);
  }
  drop_idle_units(workspace);
}

void workspace_free(Workspace *workspace) {
  VEC_EACH (unit, &workspace->units)
    destroy_unit(workspace, *unit);
  while (workspace->cancelled.count)
    end_cancelled_run(workspace, VEC_LAST(&workspace->cancelled));
  VEC_FREE(&workspace->units);
  VEC_FREE(&workspace->cancelled);
  VEC_FREE(&workspace->tabs);
  project_free(&workspace->project);
  documents_free(&workspace->documents);
  json_decref(workspace->published);
}
