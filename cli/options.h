// The command line. Options have one dash or two, as in llvm-tblgen.
#ifndef DAGFOLD_CLI_OPTIONS_H
#define DAGFOLD_CLI_OPTIONS_H

#include "cli/job.h"

// Fills the job's `given`, and gives the input's path, or null after reporting an error.
const char *read_options(Job *job, int argc, char **argv);
void write_help(Buffer *out);

#endif
