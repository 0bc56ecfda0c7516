// How names are matched against what a user has typed.
#include "cli/lsp/features/answers.h"

#include "support/text/spelling.h"

static char lower(char letter) {
  return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static bool has_in_order(const char *name, const char *typed, size_t length) {
  size_t found = 0;
  for (; *name && found < length; name++)
    found += lower(*name) == lower(typed[found]);
  return found == length;
}

Likeness likeness_of(const char *name, const char *typed, size_t length) {
  if (!has_in_order(name, typed, length))
    return UNLIKE;
  if (strncmp(name, typed, length) == 0)
    return name[length] ? BEGINS : EQUALS;
  for (const char *at = name; *at; at++)
    if (lower(*at) == lower(*typed) && same_but_for_case(at, typed, length))
      return at == name ? BEGINS_ALIKE : CONTAINS;
  return HAS_LETTERS;
}
