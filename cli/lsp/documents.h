// The files that are open in the editor, and the protocol's positions in text: lines, and columns
// in UTF-16 code units.
#ifndef DAGFOLD_CLI_LSP_DOCUMENTS_H
#define DAGFOLD_CLI_LSP_DOCUMENTS_H

#include "cli/lsp/protocol/json.h"
#include "support/source/sources.h"

// The columns of some offsets in a text's long lines, so that no position is counted from afar.
typedef struct RulerMark {
  uint32_t offset, units;
} RulerMark;

typedef VEC(RulerMark) Ruler;

// One version of a file. It never changes, so any thread may read it; only the main thread counts
// references.
typedef struct Document {
  unsigned references;
  char *uri, *path;
  OsFile file; // what the path led to when this version was made
  json_int_t version;
  Buffer raw;  // as the editor has it
  Buffer text; // in the form of a Source's text
  VEC(uint32_t) line_offsets;
  Ruler ruler; // of `text`
} Document;

Document *document_create(const char *uri, json_int_t version, const char *text, size_t length);
// Applies an array of content changes. Returns null if they are malformed.
Document *document_change(const Document *document, json_int_t version, const json_t *changes);
Document *document_retain(Document *document);
void document_release(Document *document); // takes null too

// Returns false if the position is malformed. One past the end of its line stands for that end.
bool document_offset(const Document *document, const json_t *position, uint32_t *offset);
json_t *document_position(const Document *document, uint32_t offset);
// The ruler is that of the location's source. It starts empty, and is filled on the first need.
json_t *source_position(Sources *sources, Location location, Ruler *ruler);

// Each holds a reference.
typedef VEC(Document *) Documents;

// By path, or else by the file that the path leads to. Null if it is not open.
Document *documents_find(const Documents *documents, const char *path, OsFile file);
Documents documents_copy(const Documents *documents);
void documents_free(Documents *documents);

// Two texts differ only between `start` and these ends.
typedef struct Difference {
  uint32_t start, old_end, new_end;
} Difference;

Difference difference_of(const char *old, size_t old_length, const char *new, size_t new_length);
// From the old text to the new. What was inserted at the edge of a range stays outside it.
uint32_t difference_move(Difference difference, uint32_t offset, bool is_end);

#endif
