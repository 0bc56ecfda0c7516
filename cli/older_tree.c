#include "cli/older_tree.h"

#include "emit/patterns/check/check.h"
#include "patterns/patterns.h"

enum { STACK_SIZE = 64 << 20, MOST_NOTES = 3 };

// Paths

static bool is_separator(char letter) { return os_folder_length((char[]){letter, '\0'}); }

static bool is_absolute(const char *path) {
  return is_separator(*path) || (*path && os_folder_length((char[]){path[0], path[1], '\0'}) == 2 &&
                                 !is_separator(path[1]));
}

static const char *join(Arena *arena, const char *folder, const char *path) {
  const bool has_separator = os_folder_length(folder) == strlen(folder);
  return arena_format(arena, "%s%s%s", folder, has_separator ? "" : "/", path);
}

// The two trees begin where their paths stop ending alike: from new/lib, --diff=../../old/lib has
// the roots new and old.
static void find_roots(OlderTree *tree, Arena *arena) {
  const OsFile here = os_file_at(".");
  tree->is_newer = os_same_file(os_file_at(tree->folder), here);
  tree->newer_root = here;
  tree->older_root = tree->folder;
  const char *up = "..";
  for (size_t length = strlen(tree->folder);; up = join(arena, up, "..")) {
    while (length && is_separator(tree->folder[length - 1]))
      length--;
    length = os_folder_length(arena_text(arena, tree->folder, length));
    const char *const root = arena_text(arena, tree->folder, length);
    if (!length || !os_same_file(os_file_at(join(arena, up, tree->folder + length)), here) ||
        os_same_file(os_file_at(up), os_file_at(root)))
      return;
    tree->newer_root = os_file_at(up);
    tree->older_root = root;
  }
}

static OsFile folder_of(const char *path, Arena *arena) {
  const size_t length = os_folder_length(path);
  return os_file_at(length ? arena_text(arena, path, length) : ".");
}

// Null for a path that both trees share: an absolute one outside the newer tree, or a relative one
// that leads from both folders to one place.
static const char *older_path(const OlderTree *tree, const char *path, Arena *arena) {
  for (size_t length = os_folder_length(path); length; length--)
    if (is_separator(path[length - 1]) &&
        os_same_file(os_file_at(arena_text(arena, path, length)), tree->newer_root))
      return join(arena, tree->older_root, path + length);
  if (is_absolute(path))
    return NULL;
  const char *const moved = join(arena, tree->folder, path);
  const bool is_shared =
      !tree->is_newer && os_same_file(folder_of(moved, arena), folder_of(path, arena));
  return is_shared ? NULL : moved;
}

// The parser's thread may call this, so it keeps off the session's arena.
static bool load_older(void *context, const SourceRequest *request, SourceText *loaded) {
  OlderTree *const tree = context;
  const char *const path =
      request->kind == SOURCE_BUILT_IN ? NULL : older_path(tree, request->path, &tree->paths);
  if (!path)
    return load_source(request, loaded);
  if (!load_source(&(SourceRequest){request->kind, path}, loaded))
    return false;
  loaded->path = path;
  tree->has_own_file = true;
  return true;
}

// Loading

static void gather_known_findings(OlderTree *tree) {
  Job *const job = &tree->job;
  const SubtargetChoice *const choice = job->patterns ? job_choice(job) : NULL;
  Words lists = {0};
  job_values(job, "check", &lists);
  // Each --check of the run has findings of its own kinds.
  CheckOptions all = {0};
  read_check_options(job->session, NULL, &all);
  VEC_EACH (list, &lists) {
    CheckOptions own = {0};
    read_check_options(job->session, *list, &own);
    for (size_t kind = 0; kind < FINDING_KIND_COUNT; kind++)
      all.is_on[kind] |= own.is_on[kind];
  }
  VEC_FREE(&lists);
  Arena *const arena = &job->session->arena;
  if (!job->session->error_count)
    tree->findings = job->patterns ? gather_findings(job->patterns, choice, all.is_on, arena)
                                   : gather_let_findings(job->records, all.is_on, arena);
}

static OlderState read_tree(OlderTree *tree) {
  Job *const job = &tree->job;
  const char *const input = older_path(tree, job->input, &tree->paths);
  if (input && os_file_at(input).kind == OS_MISSING)
    return OLDER_MISSING;
  job_load(job);
  if (job->session->error_count)
    return OLDER_BAD_RECORDS;
  const bool is_check = job_has(job, "check");
  if (is_check ? !job_checks_only_lets(job) : describes_target(job->records))
    job_patterns(job);
  if (is_check && !job->session->error_count)
    gather_known_findings(tree);
  return job->session->error_count ? OLDER_BAD_PATTERNS : OLDER_LOADED;
}

static void *load_tree(void *context) {
  OlderTree *const tree = context;
  tree->state = read_tree(tree);
  report_end(tree->job.session);
  if (tree->state != OLDER_BAD_RECORDS)
    tree->snapshot = snapshot_take(tree->job.records, tree->job.patterns);
  return NULL;
}

static bool can_load(const Job *newer, const char *folder) {
  if (os_file_at(folder).kind != OS_FOLDER)
    report_error(newer->session, NO_LOCATION,
                 "--diff takes the folder of the older tree, and '%s' is no folder", folder);
  else if (!strcmp(newer->input, "-"))
    report_error(newer->session, NO_LOCATION,
                 "--diff needs the name of an input file, to look for in the older tree");
  return !newer->session->error_count;
}

OlderTree *older_tree_start(const Job *newer, const char *folder) {
  if (!can_load(newer, folder))
    return NULL;
  OlderTree *const tree = memory_zeroed(1, sizeof *tree);
  Session *const session = session_create(collect_diagnostic, &tree->messages);
  tree->job = (Job){.session = session, .records = records_create(session), .input = newer->input};
  tree->folder = folder;
  VEC_EACH (given, &newer->given)
    VEC_PUSH(&tree->job.given, *given);
  job_configure(&tree->job);
  session->error_limit = newer->session->error_limit;
  session->sources.load = load_older;
  session->sources.load_context = tree;
  find_roots(tree, &tree->paths);
  // The two trees share the threads.
  session->threads = newer->session->threads / 2;
  newer->session->threads -= session->threads;
  if (session->threads)
    tree->thread = os_thread_start(STACK_SIZE, load_tree, tree);
  return tree;
}

void older_tree_finish(OlderTree *tree) {
  if (tree->is_finished)
    return;
  if (tree->thread) {
    os_thread_join(tree->thread);
  } else {
    tree->job.session->threads = 1;
    load_tree(tree);
  }
  tree->is_finished = true;
}

void older_tree_note_errors(OlderTree *tree, Session *session) {
  unsigned count = 0;
  VEC_EACH (message, &tree->messages) {
    if (message->severity != SEVERITY_ERROR || count++ >= MOST_NOTES)
      continue;
    Buffer place = {0};
    if (message->range.begin)
      location_print(&tree->job.session->sources, message->range.begin, WHOLE_PATH, &place);
    report_note(session, NO_LOCATION, "%s%s%s", buffer_string(&place), place.length ? ": " : "",
                message->message);
    buffer_free(&place);
  }
}

void older_tree_destroy(OlderTree *tree) {
  if (!tree)
    return;
  if (tree->thread)
    older_tree_finish(tree);
  snapshot_destroy(tree->snapshot);
  VEC_FREE(&tree->findings);
  job_free(&tree->job);
  diagnostic_list_free(&tree->messages);
  arena_free(&tree->paths);
  free(tree);
}
