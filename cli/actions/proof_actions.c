// --prove, and its settings.
#include "cli/job.h"
#include "emit/patterns/filter.h"
#include "emit/proofs/proofs.h"

// About two seconds of z3's time.
enum { USUAL_LIMIT = 5000000, GREATEST_LIMIT = 2000000000 };

static void show_progress(uint32_t done, uint32_t total) {
  fputs("\r\033[K", stderr);
  if (done < total)
    fprintf(stderr, "solving: %u of %u queries", done, total);
}

static uint32_t read_limit(Job *job, const char *option, uint32_t usual) {
  return job_has(job, option) ? job_number(job, option, "a number", 1, GREATEST_LIMIT) : usual;
}

static bool lacks_input_flag(Words words) {
  VEC_EACH (word, &words)
    if (!strcmp(*word, "-in"))
      return false;
  return !strncmp(words.items[0] + os_folder_length(words.items[0]), "z3", 2);
}

// Ends with a null. A file's name stays whole, spaces and all. z3 must be told to read its input.
static Words read_command(Job *job) {
  const char *text = job_has(job, "solver") ? job_value(job, "solver") : "z3";
  const char *const separators = os_file_at(text).kind == OS_REGULAR ? "" : " ";
  Words words = {0};
  for (size_t length; (length = strcspn(text += strspn(text, separators), separators));
       text += length)
    VEC_PUSH(&words, arena_text(&job->session->arena, text, length));
  if (!words.count)
    report_error(job->session, NO_LOCATION, "--solver needs a command");
  else if (lacks_input_flag(words))
    VEC_PUSH(&words, "-in");
  VEC_PUSH(&words, NULL);
  return words;
}

static bool is_picked(void *filter, const Pattern *pattern) {
  return filter_picks_pattern(filter, pattern);
}

// A filter that picks nothing is an error before any time is spent.
static Filter *read_filter(Job *job, const char *text) {
  Filter *const filter = filter_create(job->records, text);
  VEC_EACH (pattern, &job->patterns->patterns)
    is_picked(filter, pattern);
  VEC_EACH (pattern, &job->patterns->swaps)
    is_picked(filter, pattern);
  filter_report_idle_terms(filter);
  return filter;
}

// The queries are saved even if the solver fails, since that is when they are wanted.
static void run_solver(Job *job, const Request *request, SmtSolver *solver, bool is_json) {
  Filter *const filter = read_filter(job, request->value);
  const char *const folder = job_value(job, "save-queries");
  Proofs proofs = {0};
  if (!job->session->error_count && smt_try_out(job->session, &solver->options)) {
    prove_patterns(job->patterns, solver, is_picked, filter, &proofs);
    if (folder)
      save_queries(solver, folder);
  }
  if (!job->session->error_count) {
    report_failures(job->patterns, &proofs, job_has(job, "werror"));
    Buffer *const out = job_report(job, request->output);
    if (is_json)
      write_proofs_as_json(job->patterns, &proofs, out);
    else
      write_proofs(job->patterns, &proofs, folder != NULL, out);
  }
  proofs_free(&proofs);
  filter_destroy(filter);
}

static void prove(Job *job, const Request *request) {
  const bool is_json = job_wants_json(job, "prove");
  Words command = read_command(job);
  SmtSolver solver = {job->session,
                      {command.items, read_limit(job, "solver-limit", USUAL_LIMIT),
                       os_shows_colour(stderr) ? show_progress : NULL}};
  solver.options.seconds = read_limit(job, "solver-timeout", 0);
  if (!job->session->error_count && job_patterns(job)) {
    timing_begin(&job->session->timing, "prove");
    run_solver(job, request, &solver, is_json);
  }
  smt_free(&solver);
  VEC_FREE(&command);
}

const Option proof_options[] = {
    {"prove", "[FILTER]", "prove that patterns compute the right values, or show where not", prove},
    {"solver", "COMMAND", "the SMT solver, which reads standard input (default: z3)",
     .serves = "prove"},
    {"solver-limit", "STEPS", "how far the solver may go on one query", .serves = "prove"},
    {"solver-timeout", "SECONDS", "when to stop a solver that runs on", .serves = "prove"},
    {"save-queries", "DIR", "write each query there, in SMT-LIB", .serves = "prove"},
    {0},
};
