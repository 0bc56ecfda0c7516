// A rename in progress.
//
// The index proposes the edits, but only a load can show that they are whole, since a name may be
// pasted together or spelt in a string. So each root that includes an edited file is loaded with
// the edits, and must bind every name as before and give the same records but for the name.
#ifndef DAGFOLD_CLI_LSP_FEATURES_RENAME_RENAMING_H
#define DAGFOLD_CLI_LSP_FEATURES_RENAME_RENAMING_H

#include "cli/lsp/features/answers.h"

typedef struct RenameEdit {
  Symbol path; // among `paths`
  uint32_t offset, length;
  const char *text;
} RenameEdit;

typedef struct StrayName {
  uint64_t key;
  const char *place;
} StrayName;

// A place in a file is keyed by its path and its offset, which are the same in every root.
typedef struct Renaming {
  LspQuery *query;
  EntityKind kind;
  const char *old_name, *new_name;
  // If the name is local, the part of one file that holds its scope.
  Symbol scope_path;
  uint32_t scope_begin, scope_end;

  Symbols paths;
  VEC(RenameEdit) edits;
  IntMap edit_by_place;   // positions plus one
  IntMap explained;       // the places of the old name that some root has bound
  VEC(StrayName) unbound; // those that some root has not
  Commands waiting;       // the roots that have yet to be checked
  json_t *changes;        // the edits, by URI
} Renaming;

// The rename as one root sees it.
typedef struct RootRenaming {
  Renaming *renaming;
  Analysis *analysis;
  SymbolIndex *index;
  bool *is_renamed;   // by entity
  bool *has_new_name; // by def
} RootRenaming;

// rename.c. Keeps the first reason, and returns false.
PRINTF_LIKE(2) bool refuse_rename(const Renaming *renaming, const char *format, ...);
// file:line.
const char *place_for_refusal(const RootRenaming *root, Location at);

// edits.c
Symbol path_of_source(Renaming *renaming, const Source *source);
// Finds the entities that are renamed, from the given one or else from the edits so far, and adds
// the edits of their mentions.
void gather_edits(RootRenaming *root, EntityId first);
void note_stray_names(const RootRenaming *root);
const char *new_name_of(const RootRenaming *root, const Record *def);

// The rest return false after a refusal.

// readers.c. Whether nothing outside the records depends on the name.
bool check_declaration(const RootRenaming *root, EntityId id);
bool check_readers(const RootRenaming *root);
// For a record of which a label is renamed, in the load with the edits or without.
bool check_label_is_absent(const Renaming *renaming, const Records *records, const Record *def,
                           const char *label, IntMap *known);

// compare.c
bool check_by_loading(const RootRenaming *root);

#endif
