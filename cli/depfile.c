#include "cli/depfile.h"

#include "support/diagnostics.h"

static void write_path(Session *session, const char *path, Buffer *out) {
  if (strpbrk(path, "\n\r\t;|") || path[strlen(path) - 1] == '\\')
    report_error(session, NO_LOCATION, "a depfile has no way to spell the path '%s'", path);
  for (const char *at = path; *at; at++) {
    // Backslashes are doubled only where they would otherwise escape what follows them.
    const char after = at[strspn(at, "\\")];
    if (after && strchr(" #:", after))
      buffer_char(out, '\\');
    buffer_text(out, *at == '$' ? "$" : "");
    buffer_char(out, *at);
  }
}

static int compare_paths(const void *left, const void *right) {
  return strcmp(*(const char *const *)left, *(const char *const *)right);
}

// Sorted and without repeats, as llvm-tblgen lists them.
static void write_includes(Session *session, Buffer *out) {
  Words paths = {0};
  VEC_EACH (source, &session->sources.opened) {
    if ((*source)->is_file && (*source)->included_at)
      VEC_PUSH(&paths, (*source)->path);
  }
  if (paths.count)
    qsort(paths.items, paths.count, sizeof *paths.items, compare_paths);
  VEC_EACH (path, &paths) {
    if (path == paths.items || strcmp(path[-1], *path) != 0) {
      buffer_char(out, ' ');
      write_path(session, *path, out);
    }
  }
  VEC_FREE(&paths);
}

void write_depfile(Job *job, const char *path) {
  Words targets = {0};
  job_values(job, "o", &targets);
  Buffer *const out = job_output(job, path);
  VEC_EACH (target, &targets) {
    buffer_text(out, target == targets.items ? "" : " ");
    write_path(job->session, *target, out);
  }
  buffer_char(out, ':');
  write_includes(job->session, out);
  buffer_char(out, '\n');
  VEC_FREE(&targets);
}
