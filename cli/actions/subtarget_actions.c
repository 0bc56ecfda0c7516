// --mcpu and --mattr, and the listings that go with them.
#include "cli/job.h"
#include "emit/target/subtarget_listing.h"
#include "patterns/patterns.h"
#include "support/source/diagnostics.h"

Subtarget *job_subtarget(Job *job) {
  Subtarget *const subtarget = job_patterns(job) ? subtarget_of(job->patterns->meanings) : NULL;
  return job->session->error_count ? NULL : subtarget;
}

static bool makes_a_choice(const Job *job) { return job_has(job, "mcpu") || job_has(job, "mattr"); }

const SubtargetChoice *job_choice(Job *job) {
  return makes_a_choice(job) ? job_choice_in(job, job_subtarget(job)) : NULL;
}

const SubtargetChoice *job_choice_in(Job *job, Subtarget *subtarget) {
  if (!makes_a_choice(job) || !subtarget)
    return NULL;
  Words values = {0};
  Buffer attributes = {0};
  job_values(job, "mattr", &values);
  VEC_EACH (value, &values)
    buffer_format(&attributes, "%s,", *value);
  const SubtargetChoice *const choice =
      subtarget_choose(subtarget, job_value(job, "mcpu"), buffer_string(&attributes));
  buffer_free(&attributes);
  VEC_FREE(&values);
  return choice;
}

static void print_features(Job *job, const Request *request) {
  const SubtargetChoice *const choice = job_choice(job);
  if (!job->session->error_count && job_subtarget(job))
    print_subtarget(job_subtarget(job), choice, job_output(job, request->output));
}

bool asks_for_subtarget_names(const Job *job) {
  Words words = {0};
  job_words(job, "mattr", &words);
  bool asks = job_has(job, "mcpu") && !strcmp(job_value(job, "mcpu"), "help");
  VEC_EACH (word, &words)
    asks |= !strcmp(*word + (**word == '+'), "help");
  VEC_FREE(&words);
  return asks;
}

void list_subtarget_names(Job *job) {
  if (job_subtarget(job))
    print_subtarget_names(job_subtarget(job), job_output(job, "-"));
}

// Output that looks as if it were cut down to one processor would mislead, so a warning is too
// weak.
void check_subtarget_options(Job *job) {
  const char *const name = job_has(job, "mcpu") ? "mcpu" : job_has(job, "mattr") ? "mattr" : NULL;
  VEC_EACH (given, &job->given) {
    const Option *const option = given->option;
    if (name && option->action && !option->takes_subtarget)
      report_error(job->session, NO_LOCATION, "--%s does not take --%s%s", option->name, name,
                   !strcmp(option->name, "gen-isel")
                       ? "; the selector's PREFIX_choose_features picks one at run time"
                   : !strcmp(option->name, "gen-mc")
                       ? "; PREFIX_mc_choose_features picks one at run time"
                       : "");
  }
}

const Option subtarget_options[] = {
    {"mcpu", "NAME", "take the features of this processor; help lists the names"},
    {"mattr", "+A,-B", "then turn these features on and off, as llc does", .accumulates = true},
    {"print-features", NULL, "list features, Predicates and modes, and which are on",
     print_features, .takes_subtarget = true},
    {0},
};
