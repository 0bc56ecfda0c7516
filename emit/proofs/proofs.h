// The report of --prove.
#ifndef DAGFOLD_EMIT_PROOFS_PROOFS_H
#define DAGFOLD_EMIT_PROOFS_PROOFS_H

#include "patterns/prove/prove.h"

// An error for each definition that is refuted, and if it is strict, for each that is undecided.
void report_failures(const PatternSet *set, const Proofs *proofs, bool is_strict);
// The numbers of queries are shown only if those are saved.
void write_proofs(const PatternSet *set, const Proofs *proofs, bool numbers_queries, Buffer *out);
void write_proofs_as_json(const PatternSet *set, const Proofs *proofs, Buffer *out);
// Writes each to FOLDER/N.smt2, from 1, and removes any later ones of an earlier run.
void save_queries(const SmtSolver *solver, const char *folder);

#endif
