// What --mcpu=help and --print-features show.
#ifndef DAGFOLD_EMIT_TARGET_SUBTARGET_LISTING_H
#define DAGFOLD_EMIT_TARGET_SUBTARGET_LISTING_H

#include "patterns/subtarget/subtarget.h"

// The names that --mcpu and --mattr take.
void print_subtarget_names(const Subtarget *subtarget, Buffer *out);
// Each feature, Predicate and mode, and what is settled about it in the target that is pruned to
// the choice. Both are null if there is no choice.
void print_subtarget(const Subtarget *subtarget, const SubtargetChoice *choice,
                     const Target *pruned, Buffer *out);

#endif
