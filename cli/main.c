// The dagfold command: load once, run each action, and put the outputs in place together.
#include "cli/depfile.h"
#include "cli/options.h"
#include "patterns/prelude/prelude.h"
#include "support/source/printer.h"

#include <ctype.h>

enum { MAX_THREADS = 256, ERROR_LIMIT = 100 };

static bool is_identifier(const char *text) {
  const char *at = text;
  while (isalnum((unsigned char)*at) || *at == '_')
    at++;
  return !*at && at != text && !isdigit((unsigned char)*text);
}

static void configure(Job *job) {
  Session *const session = job->session;
  session->sources.embedded = embedded_prelude;
  job_values(job, "I", &session->sources.include_folders);
  job_values(job, "D", &session->macros);
  VEC_EACH (macro, &session->macros) {
    if (!is_identifier(*macro))
      report_error(session, NO_LOCATION, "-D takes the name of a macro, and '%s' is none", *macro);
  }
  const char *const threads = job_value(job, "j");
  char *end = NULL;
  const unsigned long count = threads ? strtoul(threads, &end, 10) : os_core_count();
  if (threads && (*end || count == 0 || count > MAX_THREADS))
    report_error(session, NO_LOCATION, "-j takes a number from 1 to %d, not '%s'", MAX_THREADS,
                 threads);
  session->threads = count < MAX_THREADS ? (unsigned)count : MAX_THREADS;
  if (job_has(job, "print-detailed-records"))
    records_track_fields(job->records);
  if (job_has(job, "llvm19"))
    records_follow_llvm19(job->records);
  records_warn_of_unused_arguments(job->records, !job_has(job, "no-warn-on-unused-template-args"));
}

// Makes sure of an action, and that each has its -o if any has.
static void check_outputs(Job *job, const Words *outputs) {
  uint32_t actions = 0;
  VEC_EACH (given, &job->given) {
    actions += given->option->action != NULL;
  }
  if (actions == 0) {
    VEC_PUSH(&job->given, (Given){record_options, NULL});
    actions = 1;
  }
  if (outputs->count && outputs->count != actions)
    report_error(job->session, NO_LOCATION,
                 "each action needs one -o, but there are %u of them for %u", outputs->count,
                 actions);
  if (job_has(job, "d") && outputs->count == 0)
    report_error(job->session, NO_LOCATION, "-d needs -o, to name the target of its rule");
}

static void load(Job *job) {
  timing_begin(&job->session->timing, "load records");
  const char *problem;
  Source *const source = sources_read(&job->session->sources, job->input, &problem);
  if (source)
    records_load(job->records, source);
  else
    report_error(job->session, NO_LOCATION, "cannot read %s: %s", job->input, problem);
}

static void claim_files(Job *job, const Option *option, const Request *request) {
  claim_output(&job->claims, "the output", request->output);
  if (option->claim)
    option->claim(job, request);
}

static void act(Job *job, const Option *option, const Request *request) {
  option->action(job, request);
  report_end(job->session);
}

// Goes through the actions, each with its output, until there is an error.
static void for_each_action(Job *job, const Words *outputs,
                            void (*step)(Job *, const Option *, const Request *)) {
  uint32_t done = 0;
  VEC_EACH (given, &job->given)
    if (given->option->action && !job->session->error_count)
      step(job, given->option,
           &(Request){given->value, outputs->count ? outputs->items[done++] : "-"});
}

static void run_actions(Job *job) {
  const Session *const session = job->session;
  const char *const depfile = job_value(job, "d");
  Words outputs = {0};
  job_values(job, "o", &outputs);
  configure(job);
  check_outputs(job, &outputs);
  check_subtarget_options(job);
  if (!session->error_count) {
    warn_of_idle_options(job);
    load(job);
  }
  for_each_action(job, &outputs, claim_files);
  if (depfile)
    claim_output(&job->claims, "the depfile", depfile);
  check_claims(&job->claims);
  for_each_action(job, &outputs, act);
  if (depfile && !session->error_count)
    write_depfile(job, depfile);
  VEC_FREE(&outputs);
}

static void show_subtarget_names(Job *job) {
  configure(job);
  if (!job->session->error_count)
    load(job);
  list_subtarget_names(job);
}

static void deliver_outputs(Job *job) {
  Session *const session = job->session;
  // A pipe may block or end the process, so no file gets a name before all is written.
  VEC_EACH (output, &job->outputs)
    output_flush(*output);
  VEC_EACH (output, &job->outputs)
    output_finish(session, *output, job_has(job, "write-if-changed"));
  VEC_EACH (output, &job->outputs) {
    if (!session->error_count)
      output_commit(session, *output);
    output_close(*output);
  }
}

static void run(Job *job) {
  if (job_has(job, "help") || job_has(job, "h")) {
    Buffer help = {0};
    write_help(&help);
    buffer_write(job_output(job, "-"), help.data, help.length);
    buffer_free(&help);
  } else if (job_has(job, "version")) {
    buffer_text(job_output(job, "-"), "dagfold " DAGFOLD_VERSION "\n");
  } else if (asks_for_subtarget_names(job)) {
    show_subtarget_names(job);
  } else {
    run_actions(job);
  }
  deliver_outputs(job);
  report_end(job->session);
  if (job_has(job, "time-phases"))
    timing_report(&job->session->timing, stderr);
}

int main(int argc, char **argv) {
  os_start();
  DiagnosticPrinter printer = {stderr, stream_wants_colour(stderr), ERROR_LIMIT};
  Session *const session = session_create(print_diagnostic, &printer);
  session->error_limit = ERROR_LIMIT;
  Job job = {.session = session, .records = records_create(session), .claims = {session}};
  if (read_options(&job, argc, argv))
    run(&job);
  const int status = session->error_count ? 1 : 0;
  job_release_patterns(&job);
  records_destroy(job.records);
  VEC_FREE(&job.given);
  VEC_FREE(&job.claims.files);
  VEC_FREE(&job.outputs);
  session_destroy(session);
  return status;
}
