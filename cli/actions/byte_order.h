// The options that say how an instruction lies in memory.
#ifndef DAGFOLD_CLI_ACTIONS_BYTE_ORDER_H
#define DAGFOLD_CLI_ACTIONS_BYTE_ORDER_H

#include "cli/job.h"
#include "patterns/encoding/encodings.h"

static inline EncodingOptions job_byte_order(const Job *job) {
  return (EncodingOptions){job_has(job, "big-endian"),
                           job_number(job, "unit", "a number of bytes", 1, DAGFOLD_MC_BYTES)};
}

#endif
