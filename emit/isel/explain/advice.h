// Says what a Predicate asks of the subtarget, and which --mattr would give it.
#ifndef DAGFOLD_EMIT_ISEL_EXPLAIN_ADVICE_H
#define DAGFOLD_EMIT_ISEL_EXPLAIN_ADVICE_H

#include "patterns/subtarget/subtarget.h"

typedef struct Adviser {
  Meanings *meanings;
  const SubtargetChoice *choice; // null without --mcpu and --mattr
  const char *cpu;               // may be null
  SLICE(const char *) attributes;
} Adviser;

// " (zbc or zbkc)"; or nothing, if the Predicate names no subtarget feature.
void write_subtarget_condition(Adviser *adviser, const Feature *predicate, Buffer *out);
// "--mattr=+zbc or --mattr=+zbkc": what to add to the options so that the Predicate is no longer as
// it is, but on, or at least open. Returns null if nothing would do.
const char *advise_attributes(Adviser *adviser, const Feature *predicate, Arena *arena);

#endif
