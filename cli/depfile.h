// The rule that tells Make or Ninja which files the outputs depend on.
#ifndef DAGFOLD_CLI_DEPFILE_H
#define DAGFOLD_CLI_DEPFILE_H

#include "cli/job.h"

void write_depfile(Job *job, const char *path);

#endif
