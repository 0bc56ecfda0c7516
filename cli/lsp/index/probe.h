// What may stand at the cursor, in text that is newer than the index or does not parse.
//
// A probe takes what is open before the cursor, puts a placeholder there and closes it all. The
// parser and the walk that built the index then read that, until they meet the placeholder.
#ifndef DAGFOLD_CLI_LSP_INDEX_PROBE_H
#define DAGFOLD_CLI_LSP_INDEX_PROBE_H

#include "cli/lsp/index/index.h"
#include "cli/lsp/index/prefix.h"

typedef enum Wanted {
  WANTS_NOTHING, // in a comment, or where a new name is declared
  WANTS_STATEMENT,
  WANTS_MEMBER,
  WANTS_TYPE,
  WANTS_CLASS,      // as a parent of `owner`, if there is one
  WANTS_MULTICLASS, // likewise
  WANTS_PARENT,     // either of those
  WANTS_VALUE,
  WANTS_ARGUMENT,  // a value, or the name of a parameter of `owner`
  WANTS_PARAMETER, // of `owner`
  WANTS_LOCAL,     // after '#', where any other name is plain text
  WANTS_FIELD,     // of `owner`, or of anything if there is none
  WANTS_LABEL,
  WANTS_OPERATOR,
} Wanted;

typedef struct Probe {
  SymbolIndex *index;
  Lexeme cursor; // see Prefix
  Wanted wanted;
  EntityId owner;
  StaticType hint;   // that a value there should have
  EntityId record;   // whose fields are in scope
  EntityIds visible; // the locals, innermost first; or the labels
  // The entities from this one on are the probe's own, and end with it.
  EntityId first_entity;
  Location start; // of the source
  Symbol placeholder;
} Probe;

// If the source is not one of the session's, the ranges of the probe's entities mean nothing.
Probe probe_begin(SymbolIndex *index, const Source *source, uint32_t offset);
void probe_end(Probe *probe);
// What a name would stand for at the cursor.
EntityId probe_find(const Probe *probe, Symbol name);

#endif
