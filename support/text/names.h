// The names of C and of TableGen, whatever the locale.
#ifndef DAGFOLD_SUPPORT_TEXT_NAMES_H
#define DAGFOLD_SUPPORT_TEXT_NAMES_H

#include <stdbool.h>
#include <stddef.h>

// A letter, a digit or an underscore.
static inline bool is_in_name(char letter) {
  return ((letter | 32) >= 'a' && (letter | 32) <= 'z') || (letter >= '0' && letter <= '9') ||
         letter == '_';
}

// Of the run of those that the text starts with.
static inline size_t word_length(const char *text) {
  size_t length = 0;
  while (is_in_name(text[length]))
    length++;
  return length;
}

#endif
