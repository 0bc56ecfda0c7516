// One text serves Make, Ninja and CMake, so a path is spelt in the way that all of them read.
#include "cli/depfile.h"

#include "cli/older_tree.h"
#include "support/source/diagnostics.h"

static char last_of(const char *path) { return path[strlen(path) - (*path != '\0')]; }

// In a target, Make takes % for a pattern and = for an assignment. Ninja does not know the escapes
// for those two, but it can do without the name of the output.
static void write_path(const char *path, bool is_output, Buffer *out) {
  for (const char *at = path; *at; at++) {
    // Backslashes are doubled only where they would otherwise escape what follows them.
    const char after = at[strspn(at, "\\")];
    if (after && strchr(is_output ? " #:%" : " #:", after))
      buffer_char(out, '\\');
    if (*at == '$')
      buffer_text(out, "$$");
    else if (*at == '=' && is_output)
      buffer_text(out, "$(or =)");
    else
      buffer_char(out, *at);
  }
}

static void check_paths(Session *session, const Words *paths) {
  VEC_EACH (path, paths)
    if (strpbrk(*path, "\n\r\t;|") || strchr("\\:", last_of(*path)))
      report_error(session, NO_LOCATION, "a depfile has no way to spell the path '%s'", *path);
}

static int compare_paths(const void *left, const void *right) {
  return strcmp(*(const char *const *)left, *(const char *const *)right);
}

// Sorted and without repeats, as llvm-tblgen lists them.
static Words included_files(const Job *job) {
  Words paths = {0};
  VEC_EACH (source, &job->session->sources.opened)
    if ((*source)->is_file && (*source)->included_at)
      VEC_PUSH(&paths, (*source)->path);
  if (job->older)
    VEC_EACH (source, &job->older->job.session->sources.opened)
      if ((*source)->is_file)
        VEC_PUSH(&paths, (*source)->path);
  if (paths.count)
    qsort(paths.items, paths.count, sizeof *paths.items, compare_paths);
  uint32_t kept = 0;
  VEC_EACH (path, &paths)
    if (!kept || strcmp(paths.items[kept - 1], *path) != 0)
      paths.items[kept++] = *path;
  paths.count = kept;
  return paths;
}

static void write_rule(const Words *outputs, const Words *includes, Buffer *out) {
  VEC_EACH (output, outputs) {
    buffer_text(out, output == outputs->items ? "" : " ");
    write_path(*output, true, out);
  }
  buffer_text(out, last_of(VEC_LAST(outputs)) == '&' ? " :" : ":");
  // Make would take a first word with = for an assignment. To it $^ is empty here, and Ninja skips
  // it.
  if (includes->count && strchr(includes->items[0], '='))
    buffer_text(out, " $^");
  VEC_EACH (include, includes) {
    buffer_char(out, ' ');
    write_path(*include, false, out);
  }
  buffer_char(out, '\n');
}

// An empty rule lets Make go on when the file has been removed.
static void write_empty_rule(const char *path, Buffer *out) {
  if (strchr(path, '='))
    return; // no spelling of such a target suits Ninja too
  write_path(path, false, out);
  buffer_text(out, last_of(path) == '&' ? " :" : ":");
  // With a % it is a pattern rule, which counts only if it has a recipe.
  buffer_text(out, strchr(path, '%') ? " ;\n" : "\n");
}

void write_depfile(Job *job, const char *path) {
  Words outputs = {0};
  job_values(job, "o", &outputs);
  Words includes = included_files(job);
  if (job_has(job, "profile"))
    VEC_PUSH(&includes, job_value(job, "profile"));
  check_paths(job->session, &outputs);
  check_paths(job->session, &includes);
  if (!job->session->error_count) {
    Buffer *const out = job_output(job, path);
    write_rule(&outputs, &includes, out);
    VEC_EACH (include, &includes)
      write_empty_rule(*include, out);
  }
  VEC_FREE(&includes);
  VEC_FREE(&outputs);
}
