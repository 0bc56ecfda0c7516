#include "cli/actions/generated_files.h"

#include "emit/target/file_names.h"
#include "support/source/diagnostics.h"

const char *header_beside(Job *job, const char *source) {
  const char *const dot = strrchr(source, '.');
  if (!dot || strcmp(dot, ".c") != 0)
    return NULL;
  return arena_format(&job->session->arena, "%.*s.h", (int)(dot - source), source);
}

bool may_replace_header(Job *job, const char *role, const char *header) {
  if (!header || os_file_at(header).kind != OS_REGULAR)
    return true;
  char start[4096] = ""; // a build may have put a licence before the mark
  FILE *const file = fopen(header, "rb");
  const bool is_ours =
      file && (!fread(start, 1, sizeof start - 1, file) || strstr(start, GENERATED_MARK));
  if (file)
    fclose(file);
  if (!is_ours)
    report_error(job->session, NO_LOCATION,
                 "%s would overwrite %s, which dagfold did not write; remove it, or give -o "
                 "another name",
                 role, header);
  return is_ours;
}
