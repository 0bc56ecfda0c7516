// The actions that need a selector: generating one, and asking questions of it.
#include "cli/actions/generated_files.h"
#include "emit/isel/isel.h"
#include "support/source/diagnostics.h"

#define HEADER_ROLE "the selector's header"

// Whether the C compiler, given some folder to search, would find the host's header at this path.
static bool may_be_found_at(const char *host, const char *path) {
  const size_t folder = strlen(path) - strlen(host);
  return strlen(path) >= strlen(host) && strcmp(path + folder, host) == 0 &&
         (folder == 0 || strchr("/\\", path[folder - 1]));
}

static void claim_host_header(Job *job, const char *host, const char *source) {
  static const char role[] = "the host's header";
  const int folder = (int)os_folder_length(source);
  claim_input(&job->claims, role, host);
  claim_input(&job->claims, role,
              arena_format(&job->session->arena, "%.*s%s", folder, source, host));
  Words outputs = {0};
  job_values(job, "o", &outputs);
  job_values(job, "d", &outputs);
  VEC_EACH (output, &outputs)
    if (may_be_found_at(host, *output))
      claim_input(&job->claims, role, *output);
  VEC_FREE(&outputs);
}

static void claim_profile(Job *job, const Request *request) {
  (void)request;
  if (job_has(job, "profile"))
    claim_input(&job->claims, "the profile", job_value(job, "profile"));
}

static void claim_headers(Job *job, const Request *request) {
  claim_profile(job, request);
  const char *const header = header_beside(job, request->output);
  const char *const host = job_value(job, "host");
  if (host && *host == '<')
    report_error(job->session, NO_LOCATION, "--host takes the header's name without < and >");
  else if (host)
    claim_host_header(job, host, request->output);
  if (header)
    claim_output(&job->claims, HEADER_ROLE, header);
}

// Returns false after reporting an error.
static bool read_code_options(Job *job, CodeOptions *options) {
  enum { MOST_KIB = 1 << 20 };
  const size_t size = job_number(job, "code-budget", "a number of KiB", 0, MOST_KIB);
  *options = (CodeOptions){job_has(job, "code-budget"), size << 10, job_value(job, "profile")};
  return !job->session->error_count;
}

static void generate_selector(Job *job, const Request *request) {
  const char *const header = header_beside(job, request->output);
  SelectorOptions options = {{job_value(job, "prefix"), header, job_value(job, "host")}};
  if (!read_code_options(job, &options.code) || !may_replace_header(job, HEADER_ROLE, header) ||
      !job_wanted_patterns(job))
    return;
  Buffer *const source = job_output(job, request->output);
  job_words(job, "fields", &options.fields);
  write_selector(job_wanted_patterns(job), &options, header ? job_output(job, header) : source,
                 source);
  VEC_FREE(&options.fields);
}

static void explain_expression(Job *job, const Request *request) {
  PatternSet *const set = job_patterns(job);
  const struct SubtargetChoice *const choice = set ? job_choice(job) : NULL;
  if (job->session->error_count)
    return;
  timing_begin(&job->session->timing, "explain");
  Words features = {0}, attributes = {0};
  job_words(job, "features", &features);
  job_values(job, "mattr", &attributes);
  const ExplainOptions options = {.records = job->records,
                                  .choice = choice,
                                  .cpu = job_value(job, "mcpu"),
                                  .attributes = {attributes.items, attributes.count},
                                  .features = {features.items, features.count},
                                  .only = job_value(job, "only"),
                                  .shows_all = job_has(job, "all-candidates")};
  explain(set, request->value, &options, job_output(job, request->output));
  VEC_FREE(&features);
  VEC_FREE(&attributes);
}

static void claim_use_counts(Job *job, const Request *request) {
  claim_input(&job->claims, "the use counts", request->value);
}

static void list_unreached(Job *job, const Request *request) {
  if (job_wanted_patterns(job))
    report_unreached(job_wanted_patterns(job), request->value, job_output(job, request->output));
}

static void print_statistics(Job *job, const Request *request) {
  CodeOptions options;
  if (read_code_options(job, &options) && job_wanted_patterns(job))
    report_statistics(job_wanted_patterns(job), &options, job_output(job, request->output));
}

const Option selector_options[] = {
    {"gen-isel", NULL, "write an instruction selector: x.c and x.h for -o x.c", generate_selector,
     claim_headers, .prunes = true},
    {"prefix", "NAME", "start the generated names with this", .serves = "gen-isel gen-mc"},
    {"host", "HEADER", "take the selector's host functions from this header", .serves = "gen-isel"},
    {"fields", "CLASS.FIELD,...", "write a table of each of these fields, such as Instruction.Size",
     .serves = "gen-isel gen-mc", .accumulates = true},
    {"code-budget", "KIB", "write about this much of the selector as code, besides its tables",
     .serves = "gen-isel stats"},
    {"profile", "FILE", "spend the code budget by these use counts", .serves = "gen-isel stats"},
    {"explain", "DAG", "show what is selected for an expression or llc's dump, and why",
     explain_expression, .takes_subtarget = true},
    {"features", "A,-B", "turn Predicates on and off, after --mcpu and --mattr",
     .serves = "explain gen-isel gen-mc print-features stats unreached", .accumulates = true},
    {"all-candidates", NULL, "have --explain list all that is passed over, not the nearest",
     .serves = "explain"},
    {"unreached", "FILE", "list the patterns that a file of use counts never uses", list_unreached,
     claim_use_counts, .prunes = true},
    {"stats", NULL, "print counts, and the sizes of the selector's tables", print_statistics,
     claim_profile, .prunes = true},
    {0},
};
