// --mcpu and --mattr, and the listings that go with them.
#include "cli/job.h"
#include "emit/target/subtarget_listing.h"
#include "patterns/patterns.h"
#include "patterns/prune/pruning.h"
#include "support/source/diagnostics.h"

Subtarget *job_subtarget(Job *job) {
  Subtarget *const subtarget = job_patterns(job) ? subtarget_of(job->patterns->meanings) : NULL;
  return job->session->error_count ? NULL : subtarget;
}

bool job_names_machine(const Job *job) { return job_has(job, "mcpu") || job_has(job, "mattr"); }

// Those of every --mattr, with commas between.
static const char *joined_attributes(const Job *job) {
  Words words = {0};
  Buffer text = {0};
  job_words(job, "mattr", &words);
  VEC_EACH (word, &words)
    buffer_format(&text, "%s%s", text.length ? "," : "", *word);
  const char *const joined = arena_text(&job->session->arena, buffer_string(&text), text.length);
  buffer_free(&text);
  VEC_FREE(&words);
  return joined;
}

const SubtargetChoice *job_choice(Job *job) {
  return job_names_machine(job) ? job_choice_in(job, job_subtarget(job)) : NULL;
}

const SubtargetChoice *job_choice_in(Job *job, Subtarget *subtarget) {
  return job_names_machine(job) && subtarget
             ? subtarget_choose(subtarget, job_value(job, "mcpu"), joined_attributes(job))
             : NULL;
}

const Target *job_load_pruned(Job *job) {
  if (job->session->error_count)
    return NULL;
  Words overrides = {0};
  job_words(job, "features", &overrides);
  const MachineOptions options = {job_has(job, "mcpu") ? job_value(job, "mcpu") : "",
                                  joined_attributes(job),
                                  {overrides.items, overrides.count}};
  const Target *const target = target_load_pruned(job->records, &options);
  VEC_FREE(&overrides);
  return target;
}

static void print_features(Job *job, const Request *request) {
  const SubtargetChoice *const choice = job_choice(job);
  const Target *const pruned = choice ? job_wanted_target(job) : NULL;
  if (!job->session->error_count && job_subtarget(job))
    print_subtarget(job_subtarget(job), choice, pruned, job_output(job, request->output));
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

// A build's variable that is not set would otherwise leave out nearly all.
static void refuse_empty_machine(Job *job) {
  const bool has_cpu = job_has(job, "mcpu");
  if (!*(has_cpu ? job_value(job, "mcpu") : joined_attributes(job)))
    report_error(job->session, NO_LOCATION,
                 "--%s is empty, so it names no machine to write code for",
                 has_cpu ? "mcpu" : "mattr");
}

// Output that looks as if it were cut down to one processor would mislead, so a warning is too
// weak.
void check_subtarget_options(Job *job) {
  const char *const name = job_has(job, "mcpu") ? "mcpu" : job_has(job, "mattr") ? "mattr" : NULL;
  bool prunes = false;
  VEC_EACH (given, &job->given) {
    const Option *const option = given->option;
    prunes |= option->prunes;
    if (name && option->action && !option->takes_subtarget && !option->prunes)
      report_error(job->session, NO_LOCATION, "--%s does not take --%s", option->name, name);
  }
  if (prunes && name && (job_has(job, "mcpu") || !job_has(job, "features")))
    refuse_empty_machine(job);
  if ((prunes || job_has(job, "print-features")) && !name && job_has(job, "features") &&
      !job_has(job, "explain"))
    report_warning(job->session, NO_LOCATION, "--features has no effect without --mcpu or --mattr");
}

const Option subtarget_options[] = {
    {"mcpu", "NAME", "take this processor's features; help lists the names"},
    {"mattr", "+A,-B", "then turn these on and off; generated code omits what either rules out",
     .accumulates = true},
    {"print-features", NULL, "list features, Predicates and modes, and which are on",
     print_features, .takes_subtarget = true},
    {0},
};
