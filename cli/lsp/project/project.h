// Works out how a file is built: which root includes it, and with which include folders.
#ifndef DAGFOLD_CLI_LSP_PROJECT_PROJECT_H
#define DAGFOLD_CLI_LSP_PROJECT_PROJECT_H

#include "cli/lsp/project/compile_commands.h"
#include "cli/lsp/project/includes.h"
#include "patterns/patterns.h"

// Start with `includes.documents` set and the rest zero. Paths are absolute.
typedef struct Project {
  // For the host to set.
  Words folders;   // for every root
  Words macros;    // likewise
  CoverKind cover; // likewise
  Words databases; // files of compile commands
  Words workspaces;
  Arena arena; // for those words

  IncludeCache includes;
  Words problems; // with the databases, each once
} Project;

void project_free(Project *project);

// Whether a root has no error. That costs a load, so it is seldom asked.
typedef bool LoadTest(const Project *project, const Command *command);

// Results live in the arena.
Command project_command(Project *project, const char *path, LoadTest *loads, Arena *arena);
// For the file as a root of its own.
Command project_root_command(Project *project, const char *root, Arena *arena);
// Appends every root that may include the file, near or far.
void project_dependents(Project *project, const char *path, Arena *arena, Commands *commands);

// For the folder's own parts.

// One question to the project.
typedef struct Search {
  Project *project;
  Arena *arena;
  Commands listed; // by the databases
} Search;

Search search_start(Project *project, const char *path, Arena *arena);
void search_end(Search *search);
// Also tells whether the root includes a file, which may be null.
Command search_command(Search *search, const char *root, const char *file, bool *is_included);

#endif
