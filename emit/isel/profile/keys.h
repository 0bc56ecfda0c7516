// Numbers that stand for patterns in use counts, and that outlast edits of the description.
#ifndef DAGFOLD_EMIT_ISEL_PROFILE_KEYS_H
#define DAGFOLD_EMIT_ISEL_PROFILE_KEYS_H

#include "emit/isel/compile/matcher.h"

// A key for each pattern, by rank.
WordVec pattern_keys(const PatternSet *set);

// What is left of a key when the pattern's result or its features change.
static inline uint32_t source_key(uint32_t key) { return key >> 8; }

#endif
