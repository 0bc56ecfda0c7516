// The actions that show and check patterns.
#include "cli/job.h"
#include "emit/isel/isel.h"
#include "emit/patterns/check.h"
#include "emit/patterns/dump.h"
#include "emit/patterns/listing.h"
#include "emit/patterns/trace.h"
#include "support/source/diagnostics.h"

PatternSet *job_patterns(Job *job) {
  // A build that failed has reported its errors, and is not tried again.
  if (!job->patterns && !job->session->error_count)
    job->patterns = patterns_build(job->records, NULL);
  report_end(job->session);
  return job->patterns;
}

void job_release_patterns(Job *job) {
  patterns_destroy(job->patterns);
  job->patterns = NULL;
}

static void list_patterns(Job *job, const Request *request) {
  if (!job_patterns(job))
    return;
  timing_begin(&job->session->timing, "print patterns");
  print_patterns(job->patterns, job_output(job, request->output));
}

static void list_sets(Job *job, const Request *request) {
  print_sets(job->records, job_output(job, request->output));
}

// Reports an error if --format names none.
static DumpFormat read_format(Job *job, const Request *request) {
  const char *const name = job_has(job, "format") ? job_value(job, "format") : "text";
  if (!strcmp(name, "json"))
    return DUMP_JSON;
  if (!strcmp(name, "dot"))
    return DUMP_DOT;
  if (strcmp(name, "text") != 0)
    report_error(job->session, NO_LOCATION, "--format takes text, json or dot, not '%s'", name);
  return output_wants_colour(request->output) ? DUMP_COLOURED_TEXT : DUMP_TEXT;
}

static void dump(Job *job, const Request *request) {
  const DumpFormat format = read_format(job, request);
  if (job->session->error_count || !job_patterns(job))
    return;
  timing_begin(&job->session->timing, "dump");
  static const char decisions[] = "opcode:";
  Buffer *const out = job_output(job, request->output);
  if (!request->value || strncmp(request->value, decisions, sizeof decisions - 1) != 0)
    dump_patterns(job->patterns, request->value, format, out);
  else if (format == DUMP_DOT)
    draw_decisions(job->patterns, request->value + sizeof decisions - 1, out);
  else
    report_error(job->session, NO_LOCATION, "--dump=opcode:NODE needs --format=dot");
}

// The account is written while the patterns are built, so this builds them anew.
static void trace_inference(Job *job, const Request *request) {
  job_release_patterns(job);
  job->patterns = build_with_trace(job->records, request->value, job_output(job, request->output));
}

static void check(Job *job, const Request *request) {
  const DumpFormat format = read_format(job, request);
  if (format == DUMP_DOT && !job_has(job, "dump"))
    report_error(job->session, NO_LOCATION, "--check writes text or json, not dot");
  CheckOptions options = {.are_errors = job_has(job, "werror"),
                          .is_json = format == DUMP_JSON,
                          .filter = job_value(job, "only")};
  read_check_options(job->session, request->value, &options);
  if (job->session->error_count || !job_patterns(job))
    return;
  timing_begin(&job->session->timing, "check");
  check_patterns(job->patterns, &options, job_output(job, request->output));
}

const Option pattern_options[] = {
    {"print-patterns", NULL, "list the final patterns, best first", list_patterns},
    {"print-sets", NULL, "list the members of each def of class Set", list_sets},
    {"dump", "[FILTER]", "show patterns, picked by name, glob or file:line", dump},
    {"format", "FORMAT", "text, json or dot for --dump; text or json for --check",
     .serves = "dump check"},
    {"trace-types", "[FILTER]", "show how the types of patterns are inferred", trace_inference},
    {"check", "[KINDS]", "report dead and doubtful patterns; e.g. --check=order,-duplicate", check},
    {"only", "FILTER", "have --check report on these patterns alone", .serves = "check"},
    {"werror", NULL, "make the findings of --check errors", .serves = "check"},
    {0},
};
