#include "emit/target/file_names.h"

#include "emit/c/c.h"
#include "support/source/diagnostics.h"
#include "support/text/spelling.h"

#include <ctype.h>

static const char *in_case(Arena *arena, const char *text, int convert(int)) {
  char *const copy = arena_text(arena, text, strlen(text));
  for (char *at = copy; *at; at++)
    *at = (char)convert((unsigned char)*at);
  return copy;
}

static bool is_usable_prefix(const char *prefix) {
  return c_is_identifier(prefix) && !same_but_for_case(prefix, "df", SIZE_MAX) &&
         !same_but_for_case(prefix, "dagfold", SIZE_MAX);
}

// The library has a dfg_select of its own.
static bool clashes_with_host(const char *prefix, const char *host_header) {
  return host_header && strcmp(host_header, "dagfold/graph_host.h") == 0 &&
         strcmp(prefix, "dfg") == 0;
}

static const char *default_prefix(Arena *arena, const Target *target, const GeneratedNames *files) {
  const char *const header = files->header;
  const char *name = target->name;
  if (!records_def(target->records, name))
    name = header ? arena_text(arena, header, strlen(header) - strlen(".h")) : "isel";
  Buffer word = {0};
  c_word(&word, name);
  const char *const prefix = in_case(arena, buffer_string(&word), tolower);
  buffer_free(&word);
  return is_usable_prefix(prefix) && !clashes_with_host(prefix, files->host_header)
             ? prefix
             : arena_format(arena, "isel_%s", prefix);
}

static bool can_include(Session *session, const char *name) {
  if (!name || c_is_header_name(name))
    return true;
  report_error(session, NO_LOCATION, "C cannot include a header named '%s'", name);
  return false;
}

bool name_generated_files(const Target *target, const FileOptions *options, GeneratedNames *files) {
  const char *const prefix = options->prefix, *const host_header = options->host_header;
  const char *const header_path = options->header_path;
  Session *const session = records_session(target->records);
  if (prefix && !is_usable_prefix(prefix)) {
    report_error(session, NO_LOCATION,
                 "--prefix must be a C identifier other than 'df' and 'dagfold', not '%s'", prefix);
    return false;
  }
  if (prefix && clashes_with_host(prefix, host_header)) {
    report_error(session, NO_LOCATION, "--prefix cannot be 'dfg', which is the graph library's");
    return false;
  }
  files->header = header_path ? header_path + os_folder_length(header_path) : NULL;
  files->host_header = host_header;
  files->prefix = prefix ? prefix : default_prefix(&session->arena, target, files);
  files->capital_prefix = in_case(&session->arena, files->prefix, toupper);
  return can_include(session, files->header) && can_include(session, host_header);
}
