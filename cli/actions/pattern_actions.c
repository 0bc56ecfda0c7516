// The actions that show and check patterns.
#include "cli/actions/byte_order.h"
#include "cli/job.h"
#include "emit/isel/isel.h"
#include "emit/patterns/check/check.h"
#include "emit/patterns/dump.h"
#include "emit/patterns/listing.h"
#include "emit/patterns/trace.h"
#include "support/source/diagnostics.h"

// Reports an error if --cover names none.
static CoverKind read_cover(Job *job) {
  const char *const name = job_value(job, "cover");
  if (name && !strcmp(name, "cheapest"))
    return COVER_CHEAPEST;
  if (name && strcmp(name, "ranked") != 0)
    report_error(job->session, NO_LOCATION, "--cover takes ranked or cheapest, not '%s'", name);
  return COVER_RANKED;
}

// A stage that failed has reported its errors, and is not tried again.
PatternSet *job_patterns(Job *job) {
  if (!job->patterns && !job->session->error_count)
    job->patterns = patterns_build(job->records, read_cover(job), NULL);
  report_end(job->session);
  return job->patterns;
}

const Target *job_target(Job *job) {
  if (!job->patterns && !job->target && !job->session->error_count)
    job->target = target_load(job->records);
  report_end(job->session);
  return job->patterns ? job->patterns->target : job->target;
}

PatternSet *job_wanted_patterns(Job *job) {
  if (!job_names_machine(job))
    return job_patterns(job);
  if (!job->pruned_patterns) {
    const CoverKind cover = read_cover(job);
    job->pruned_patterns = patterns_of_target(job_load_pruned(job), cover, NULL);
  }
  report_end(job->session);
  return job->pruned_patterns;
}

const Target *job_wanted_target(Job *job) {
  if (!job_names_machine(job))
    return job_target(job);
  if (!job->pruned_patterns && !job->pruned_target)
    job->pruned_target = job_load_pruned(job);
  report_end(job->session);
  return job->pruned_patterns ? job->pruned_patterns->target : job->pruned_target;
}

void job_release_patterns(Job *job) {
  patterns_destroy(job->pruned_patterns);
  target_destroy(job->pruned_target);
  patterns_destroy(job->patterns);
  target_destroy(job->target);
  job->patterns = job->pruned_patterns = NULL;
  job->target = job->pruned_target = NULL;
}

#define INPUT_Records(job) (job)->records
#define INPUT_Target(job) job_target(job)
#define INPUT_PatternSet(job) job_patterns(job)

#define LISTING_ACTION(print, Input, option, help)                                                 \
  static void run_##print(Job *job, const Request *request) {                                      \
    const Input *const input = INPUT_##Input(job);                                                 \
    timing_begin(&job->session->timing, option);                                                   \
    if (input)                                                                                     \
      print(input, job_output(job, request->output));                                              \
  }
LISTINGS(LISTING_ACTION)

// Reports an error if --format names none.
static DumpFormat read_format(Job *job) {
  const char *const name = job_has(job, "format") ? job_value(job, "format") : "text";
  if (!strcmp(name, "json"))
    return DUMP_JSON;
  if (!strcmp(name, "dot"))
    return DUMP_DOT;
  if (strcmp(name, "text") != 0)
    report_error(job->session, NO_LOCATION, "--format takes text, json or dot, not '%s'", name);
  return DUMP_TEXT;
}

bool job_wants_json(Job *job, const char *action) {
  const DumpFormat format = read_format(job);
  if (format == DUMP_DOT && !job_has(job, "dump"))
    report_error(job->session, NO_LOCATION, "--%s writes text or json, not dot", action);
  return format == DUMP_JSON;
}

static void dump(Job *job, const Request *request) {
  DumpFormat format = read_format(job);
  if (format == DUMP_TEXT && output_wants_colour(request->output))
    format = DUMP_COLOURED_TEXT;
  const EncodingOptions order = job_byte_order(job);
  if (format == DUMP_DOT && reorders_bytes(&order))
    report_warning(job->session, NO_LOCATION, "--format=dot draws no bits, in any byte order");
  if (job->session->error_count || !job_patterns(job))
    return;
  timing_begin(&job->session->timing, "dump");
  static const char decisions[] = "opcode:";
  Buffer *const out = job_output(job, request->output);
  if (!request->value || strncmp(request->value, decisions, sizeof decisions - 1) != 0)
    dump_patterns(job->patterns, request->value, format, order, out);
  else if (format == DUMP_DOT)
    draw_decisions(job->patterns, request->value + sizeof decisions - 1, out);
  else
    report_error(job->session, NO_LOCATION, "--dump=opcode:NODE needs --format=dot");
}

// The account is written while the patterns are built, so this builds them anew.
static void trace_inference(Job *job, const Request *request) {
  job_release_patterns(job);
  job->patterns = build_with_trace(job->records, read_cover(job), request->value,
                                   job_output(job, request->output));
}

static void narrow_findings(void *job, Findings *findings) { keep_new_findings(job, findings); }

// Without instructions there is no pattern, but an option that needs some must get its error.
bool job_checks_only_lets(const Job *job) {
  return !describes_target(job->records) && !records_class(job->records, "Instruction") &&
         !job_names_machine(job);
}

static void check(Job *job, const Request *request) {
  CheckOptions options = {.are_errors = job_has(job, "werror"),
                          .is_json = job_wants_json(job, "check"),
                          .filter = job_value(job, "only"),
                          .keep_new = job->older ? narrow_findings : NULL,
                          .context = job};
  read_check_options(job->session, request->value, &options);
  if (!job->session->error_count && !options.lists_uncovered && job_checks_only_lets(job)) {
    check_lets(job->records, &options, job_output(job, request->output));
    return;
  }
  if (job->session->error_count || !job_patterns(job))
    return;
  options.choice = job_choice(job);
  if (job->session->error_count)
    return;
  timing_begin(&job->session->timing, "check");
  check_patterns(job->patterns, &options, job_output(job, request->output));
}

#define LISTING_OPTION(print, Input, option, help) {option, NULL, help, run_##print},

const Option pattern_options[] = {
    LISTINGS(LISTING_OPTION) // from listing.h
    {"dump", "[FILTER]", "show patterns, picked by name, glob or file:line", dump},
    {"format", "FORMAT", "text or json for --dump, --check, --prove and --diff; dot for --dump",
     .serves = "dump check prove diff"},
    {"trace-types", "[FILTER]", "show how the types of patterns are inferred", trace_inference},
    {"check", "[KINDS]", "report dead patterns and unfit operands; e.g. --check=redundant", check,
     .takes_subtarget = true},
    {"only", "FILTER", "have --check or --explain report on these patterns alone",
     .serves = "check explain"},
    {"cover", "RULE", "ranked (the largest pattern wins) or cheapest (the least total Cost)",
     .serves = "gen-isel explain dump check prove diff stats unreached print-patterns trace-types"},
    {"werror", NULL, "fail on a finding of --check, a change in --diff, or an undecided proof",
     .serves = "check diff prove"},
    {0},
};
