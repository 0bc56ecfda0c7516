// Absolute paths in one spelling: with forward slashes, and without `.`, `..` or a last slash.
#ifndef DAGFOLD_CLI_LSP_PROJECT_PATHS_H
#define DAGFOLD_CLI_LSP_PROJECT_PATHS_H

#include "support/source/sources.h"

bool path_has_drive(const char *path);
bool path_is_absolute(const char *path);
// The folder is absolute, and counts only if the name is not.
const char *path_join(Arena *arena, const char *folder, const char *name);
// Null for the top of the file system, and for a path that is not absolute.
const char *path_parent(Arena *arena, const char *path);
const char *path_name(const char *path);
bool path_is_within(const char *path, const char *folder);
// Also if a link leads from one to the other.
bool path_is_same(const char *a, const char *b);

// Whether a file is as it was, or still missing.
bool file_is_unchanged(const char *path, OsFile earlier);
// Returns false unless it is a regular file that can be read. The text ends with a NUL.
bool read_whole_file(const char *path, Buffer *text);
// The files or the folders in a folder, as whole paths, in order.
void list_folder(Arena *arena, const char *folder, bool wants_folders, Words *paths);

bool words_hold(const Words *words, const char *word);
void words_add(Words *words, const char *word); // unless they hold it

#endif
