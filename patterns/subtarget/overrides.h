// What --features says: Predicates that are on or off by name, whatever the subtarget's features.
#ifndef DAGFOLD_PATTERNS_SUBTARGET_OVERRIDES_H
#define DAGFOLD_PATTERNS_SUBTARGET_OVERRIDES_H

#include "patterns/subtarget/subtarget.h"

// The overrides are a Truth by the Symbol of a condition.

// Takes `Name`, `+Name` or `-Name`, of a Predicate or a HwMode. Returns false after reporting an
// error.
bool override_by_name(const Target *target, IntMap *overrides, const char *word);
// A mode of several features can be turned off in several ways, so that returns false.
bool override_mode(const Target *target, IntMap *overrides, const Mode *mode, bool is_on);
// The override if there is one, and else what the choice decides.
Truth overridden_truth(const IntMap *overrides, const SubtargetChoice *choice,
                       const Feature *predicate);

// `!x` for `x` and the other way round, where x is one call or name; otherwise NO_SYMBOL.
Symbol opposite_condition(const Target *target, Symbol condition);

#endif
