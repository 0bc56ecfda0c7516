#include "support/text/glob.h"

#include "support/containers/memory.h"

#include <ctype.h>
#include <string.h>

static unsigned char take_plain(const char **at) {
  *at += **at == '\\' && (*at)[1];
  return (unsigned char)*(*at)++;
}

// Passes over a name such as [:digit:], if there is one.
static bool take_named_class(const char **at, unsigned char letter, bool *is_member) {
  static const struct {
    const char *name;
    int (*has)(int letter);
  } classes[] = {{"[:alnum:]", isalnum}, {"[:alpha:]", isalpha},  {"[:digit:]", isdigit},
                 {"[:lower:]", islower}, {"[:punct:]", ispunct},  {"[:space:]", isspace},
                 {"[:upper:]", isupper}, {"[:xdigit:]", isxdigit}};
  for (size_t i = 0; i < COUNT_OF(classes); i++)
    if (strncmp(*at, classes[i].name, strlen(classes[i].name)) == 0) {
      *at += strlen(classes[i].name);
      *is_member |= classes[i].has(letter) != 0;
      return true;
    }
  return false;
}

// Returns what follows the class that opens at `at`, or null if it never closes.
static const char *match_class(const char *at, unsigned char letter, bool *matches) {
  const bool is_negated = at[1] == '!' || at[1] == '^';
  bool is_member = false;
  const char *const first = at += 1 + is_negated;
  while (*at && (*at != ']' || at == first)) {
    if (take_named_class(&at, letter, &is_member))
      continue;
    const unsigned char low = take_plain(&at);
    unsigned char high = low;
    if (*at == '-' && at[1] && at[1] != ']') {
      at++;
      high = take_plain(&at);
    }
    is_member |= low <= letter && letter <= high;
  }
  *matches = is_member != is_negated;
  return *at ? at + 1 : NULL;
}

// Returns the rest of the glob if its first item matches the letter, or else null.
static const char *match_item(const char *glob, char letter, char fence) {
  bool matches = true;
  const char *const rest = *glob == '?'   ? glob + 1
                           : *glob == '[' ? match_class(glob, (unsigned char)letter, &matches)
                                          : NULL;
  if (rest)
    return matches && letter != fence ? rest : NULL;
  return *glob && take_plain(&glob) == (unsigned char)letter ? glob : NULL;
}

// Only the last star is ever tried again, so the time is at most the product of the lengths.
static bool match(const char *glob, const char *text, char fence) {
  const char *after_star = NULL;
  const char *star_end = NULL;
  while (*text || *glob == '*') {
    if (*glob == '*') {
      after_star = ++glob;
      star_end = text;
    } else if ((glob = match_item(glob, *text, fence))) {
      text++;
    } else if (after_star && *star_end != fence) {
      glob = after_star;
      text = ++star_end;
    } else {
      return false;
    }
  }
  return !*glob;
}

bool glob_matches_path(const char *glob, const char *path) { return match(glob, path, '/'); }

bool glob_matches(const char *glob, const char *text) { return match(glob, text, '\0'); }
