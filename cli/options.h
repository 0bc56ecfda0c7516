// The command line. Options have one dash or two, as in llvm-tblgen, and may follow the input.
#ifndef DAGFOLD_CLI_OPTIONS_H
#define DAGFOLD_CLI_OPTIONS_H

#include "cli/job.h"

// Fills the job's `given` and `input`. Returns false after reporting an error.
bool read_options(Job *job, int argc, char **argv);
// Warns of each setting that makes no difference to this run.
void warn_of_idle_options(const Job *job);
void write_help(Buffer *out);

#endif
