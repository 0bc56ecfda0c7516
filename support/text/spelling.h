// Finds the name that the user most likely meant.
#ifndef DAGFOLD_SUPPORT_TEXT_SPELLING_H
#define DAGFOLD_SUPPORT_TEXT_SPELLING_H

#include "support/containers/arena.h"

#include <stdbool.h>

typedef struct SpellChecker {
  const char *typed;
  const char *best; // null while no candidate is near enough
  unsigned best_distance;
} SpellChecker;

SpellChecker spell_checker_for(const char *typed);
// The candidate must outlive the checker. Of equally near ones, the first stays.
void spell_checker_consider(SpellChecker *checker, const char *candidate);
// "; did you mean 'x'?", or "", for the end of a message.
const char *spell_checker_hint(const SpellChecker *checker, Arena *arena);
// The name that such a hint in the message proposes, or null.
const char *hinted_name(const char *message, Arena *arena);

// Compares at most `length` characters.
bool same_but_for_case(const char *a, const char *b, size_t length);

#endif
