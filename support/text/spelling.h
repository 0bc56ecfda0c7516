// Finds the name that the user most likely meant.
#ifndef DAGFOLD_SUPPORT_TEXT_SPELLING_H
#define DAGFOLD_SUPPORT_TEXT_SPELLING_H

#include "support/containers/arena.h"

#include <stdbool.h>

typedef struct Speller {
  const char *typed;
  const char *best; // null while no candidate is near enough
  unsigned best_distance;
} Speller;

Speller speller_for(const char *typed);
// The candidate must outlive the speller. Of equally near ones, the first stays.
void speller_consider(Speller *speller, const char *candidate);
// "; did you mean 'x'?", or "", for the end of a message.
const char *speller_hint(const Speller *speller, Arena *arena);

// Compares at most `length` characters.
bool same_but_for_case(const char *a, const char *b, size_t length);

#endif
