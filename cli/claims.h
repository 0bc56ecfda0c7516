// The files that a run reads and writes. They are compared by identity before anything is written,
// so that no output replaces an input or another output, however their paths are spelt.
#ifndef DAGFOLD_CLI_CLAIMS_H
#define DAGFOLD_CLI_CLAIMS_H

#include "support/text/output.h"

typedef struct Claim {
  const char *role; // for messages, such as "the depfile"
  Destination destination;
  bool writes;
} Claim;

typedef struct Claims {
  Session *session;
  VEC(Claim) files;
} Claims;

// The session's sources need no claim.
void claim_input(Claims *claims, const char *role, const char *path);
void claim_output(Claims *claims, const char *role, const char *path);
// Reports an error for each output that would destroy something.
void check_claims(const Claims *claims);

#endif
