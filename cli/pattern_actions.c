#include "cli/job.h"

void job_release_patterns(Job *job) { job->patterns = NULL; }

const Option pattern_options[] = {{0}};
