// The actions that show and check patterns.
#include "cli/job.h"
#include "emit/patterns/listing.h"

PatternSet *job_patterns(Job *job) {
  // A build that failed has reported its errors, and is not tried again.
  if (!job->patterns && !job->session->error_count)
    job->patterns = patterns_build(job->records, NULL);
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

const Option pattern_options[] = {
    {"print-patterns", NULL, "list the final patterns, best first", list_patterns},
    {"print-sets", NULL, "list the members of each def of class Set", list_sets},
    {0},
};
