// The header that goes with a generated source.
#ifndef DAGFOLD_CLI_ACTIONS_GENERATED_FILES_H
#define DAGFOLD_CLI_ACTIONS_GENERATED_FILES_H

#include "cli/job.h"

// x.h for x.c. Any other output, such as a pipe, takes the header's text too, and this is null.
const char *header_beside(Job *job, const char *source);
// The user names only the source, so the header must not take the place of a file of theirs. The
// header may be null. `role` is as for claim_output. Returns false after reporting an error.
bool may_replace_header(Job *job, const char *role, const char *header);

#endif
