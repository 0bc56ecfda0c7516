// Proves that the result of a pattern computes what its source does, or finds inputs on which it
// does not. docs/proofs.md says what that means; goal.h is the way into the code.
#ifndef DAGFOLD_PATTERNS_PROVE_PROVE_H
#define DAGFOLD_PATTERNS_PROVE_PROVE_H

#include "patterns/infer/pattern_set.h"
#include "patterns/smt/solver.h"

// The later is the worse.
typedef enum ProofOutcome { PROOF_PROVED, PROOF_UNDECIDED, PROOF_REFUTED } ProofOutcome;

// An instruction, node, register or nonterminal, and the def that says what it means.
typedef struct Basis {
  const Record *subject, *definer;
} Basis;

// An input, or what an instruction or a node gives.
typedef struct ShownValue {
  const char *what, *value; // the value is null for a step without one
  const Record *definer;    // or null
} ShownValue;

typedef struct Counterexample {
  VEC(ShownValue) inputs, steps;
  const char *source; // what that does, as a predicate: "gives 0"
  const char *fault;  // a clause; null if there is no counterexample
} Counterexample;

// About one definition: the worst that any of its patterns has come to.
typedef struct Proof {
  const Pattern *pattern; // that one
  uint32_t position;      // among all that are checked; of equally bad ones, the first stands
  ProofOutcome outcome;
  bool is_vacuous;    // it is undecided because no input meets its source
  const char *reason; // a clause; null if it is proved
  VEC(Basis) bases;
  VEC(const char *) assumptions; // clauses
  VEC(uint32_t) queries;         // indexes into the solver's
  Counterexample counterexample; // if it is refuted, or wrong on a guess
} Proof;

typedef struct Proofs {
  VEC(Proof) all; // in the order of definition
  Symbols texts;
} Proofs;

typedef bool ProofFilter(void *context, const Pattern *pattern);

// Leaves out the definitions that only say what something means, unless they are refuted. Returns
// false after reporting errors in the description or of the solver.
bool prove_patterns(PatternSet *set, SmtSolver *solver, ProofFilter *is_wanted, void *context,
                    Proofs *proofs);
void proofs_free(Proofs *proofs);

#endif
