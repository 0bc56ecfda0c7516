// Shell globs, the same on every system: *, ?, [a-z], [!a-z], and \ before a plain character.
#ifndef DAGFOLD_SUPPORT_TEXT_GLOB_H
#define DAGFOLD_SUPPORT_TEXT_GLOB_H

#include <stdbool.h>

// No wildcard matches a slash.
bool glob_matches_path(const char *glob, const char *path);
bool glob_matches(const char *glob, const char *text);

#endif
