// The dagfold command: load once, run each action, and put the outputs in place together.
#include "cli/depfile.h"
#include "cli/older_tree.h"
#include "cli/options.h"
#include "support/source/printer.h"

enum { ERROR_LIMIT = 100 };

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
  job_configure(job);
  settle_diff_option(job);
  check_outputs(job, &outputs);
  check_subtarget_options(job);
  if (!session->error_count && job_has(job, "diff"))
    job->older = older_tree_start(job, job_value(job, "diff"));
  if (!session->error_count) {
    warn_of_idle_options(job);
    job_load(job);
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
  job_configure(job);
  if (!job->session->error_count)
    job_load(job);
  list_subtarget_names(job);
}

static void deliver_outputs(Job *job) {
  Session *const session = job->session;
  // A pipe may block or end the process, so no file gets a name before all is written.
  VEC_EACH (output, &job->outputs)
    output_flush(*output);
  bool are_finished = true;
  VEC_EACH (output, &job->outputs)
    are_finished &= output_finish(session, *output, job_has(job, "write-if-changed"));
  VEC_EACH (output, &job->outputs) {
    if (!session->error_count || (are_finished && *output == job->report))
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
  older_tree_destroy(job.older);
  job_free(&job);
  return status;
}
