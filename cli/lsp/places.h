// Names the places of an analysis as the protocol does. Where a document has changed since the
// analysis read it, they move with the text.
#ifndef DAGFOLD_CLI_LSP_PLACES_H
#define DAGFOLD_CLI_LSP_PLACES_H

#include "cli/lsp/documents.h"

// Start with the first two set and the rest zero.
typedef struct Places {
  Sources *sources;
  const Documents *documents;
  VEC(struct PlacedSource *) known;
  Arena arena;
} Places;

void places_free(Places *places);

json_t *places_position(Places *places, Location location);
json_t *places_range(Places *places, Range range);
// A built-in file is first written to the user's cache folder, so that the editor can open it.
const char *places_uri(Places *places, const Source *source);
// {uri, range}
json_t *places_location(Places *places, Range range);

// The open document of a source, or null.
const Document *places_document(Places *places, const Source *source);
// For an offset in that document. In new text, it is where that text begins.
Location places_locate(Places *places, const Source *source, uint32_t offset);
// Whether the source has the line of that offset as it is now.
bool places_has_line(Places *places, const Source *source, uint32_t offset);

#endif
