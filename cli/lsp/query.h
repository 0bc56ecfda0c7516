// What a language feature is given to answer one request, and how it names places in its answer.
#ifndef DAGFOLD_CLI_LSP_QUERY_H
#define DAGFOLD_CLI_LSP_QUERY_H

#include "cli/lsp/analysis/analysis.h"
#include "cli/lsp/protocol/json.h"

typedef struct LspQuery {
  struct QueryContext *context;
  const json_t *params;
  Arena *arena; // lasts until the answer is sent
  Analysis *analysis;

  // The rest is zero for a request that names no document.
  const Source *source; // the document, as the analysis read it
  const char *text;     // the document as it is now, in the form of a Source's text
  uint32_t length;
  // If the request has a position: as an offset in `text`, and as a location in `source`. For a
  // position in text that is newer than the analysis, `at` is where that text begins.
  uint32_t offset;
  Location at;

  const char *refusal; // if the handler sets it, the request fails with this message
} LspQuery;

// Whether a request may be answered from the analysis of older text, rather than wait for a slow
// new one.
typedef enum Freshness {
  NEEDS_CURRENT,
  NEEDS_POSITION, // if the line of its position is not new
  NEEDS_ANY,
} Freshness;

typedef struct Handler {
  const char *method;
  // Returns a new reference; null stands for JSON's null. A request without a document is put to
  // each analysis, and the arrays are joined without repeats.
  json_t *(*answer)(LspQuery *query);
  Freshness freshness;
} Handler;

// Places. Those in an answer are in the editor's present text and its position encoding, even if
// the analysis is older. Each json_t is a new reference.

json_t *query_position(const LspQuery *query, Location location);
json_t *query_range(const LspQuery *query, Range range);
// A built-in file is first written to the user's cache folder, so that the editor can open it.
const char *query_uri(const LspQuery *query, const Source *source);
// {uri, range}
json_t *query_location(const LspQuery *query, Range range);
// For offsets in `query->text`.
json_t *query_text_range(const LspQuery *query, uint32_t begin, uint32_t end);
// The location in `query->source` of a Position of the protocol; NO_LOCATION if it is malformed.
Location query_locate(const LspQuery *query, const json_t *position);

// Whether the client's capabilities have `true`, or an array that holds `item`, at a path such as
// "textDocument.hover.contentFormat". The item may be null.
bool query_client_has(const LspQuery *query, const char *path, const char *item);

// The other roots that include the source's file, whether they are open or not. The caller frees
// the vector.
Commands query_roots(const LspQuery *query, const Source *source);
// Loads the records of a root, and no more, from the present text. The caller destroys the result.
Analysis *query_load(const LspQuery *query, const Command *command);

#endif
