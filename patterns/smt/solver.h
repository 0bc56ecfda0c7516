// Puts scripts to an SMT solver. Each runs in a process of its own, under a limit that the solver
// counts in steps, so an answer depends neither on the others nor on the machine's speed.
#ifndef DAGFOLD_PATTERNS_SMT_SOLVER_H
#define DAGFOLD_PATTERNS_SMT_SOLVER_H

#include "patterns/smt/bv.h"
#include "support/session.h"

typedef enum SmtAnswer { SMT_PENDING, SMT_UNSAT, SMT_SAT, SMT_GAVE_UP, SMT_TIMED_OUT } SmtAnswer;

typedef struct SmtQuery {
  const char *script;
  Location location; // of the first pattern to ask it
  uint32_t input_count;
  SmtAnswer answer;
  uint64_t *model;  // a value for each input
  bool seeks_fault; // for the asker to set
} SmtQuery;

// The number of queries that are answered, and of all. Calls come one at a time, from any thread.
typedef void SmtProgress(uint32_t done, uint32_t total);

typedef struct SmtOptions {
  const char *const *command; // its words, and then null
  uint32_t limit;
  SmtProgress *progress; // or null
  uint32_t seconds; // after which a solver is stopped; 0 for far more than the limit should take
} SmtOptions;

// Start it zeroed but for the first two members.
typedef struct SmtSolver {
  Session *session;
  SmtOptions options;
  VEC(SmtQuery) queries;
  uint32_t answered_count;
  Symbols scripts;
} SmtSolver;

void smt_free(SmtSolver *solver);

// Whether the truth can hold. Returns the index of the query, which is pending if it is new, and
// appends the inputs that its model is about.
uint32_t smt_ask(SmtSolver *solver, const BvPool *pool, const Bv *truth, BvList *inputs,
                 Location at);
// Answers the pending queries, on the session's threads. Returns false after reporting an error.
bool smt_solve(SmtSolver *solver);
// Likewise, for two questions with known answers.
bool smt_try_out(Session *session, const SmtOptions *options);

#endif
