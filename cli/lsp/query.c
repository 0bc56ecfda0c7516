#include "cli/lsp/project/paths.h"
#include "cli/lsp/query_context.h"

Places *query_places(const LspQuery *query) {
  Places *const places = &query->context->places;
  if (places->sources != &query->analysis->session->sources) {
    places->known.count = 0;
    places->sources = &query->analysis->session->sources;
    places->documents = &query->context->answerer->workspace->documents;
  }
  return places;
}

json_t *query_position(const LspQuery *query, Location location) {
  return places_position(query_places(query), location);
}

json_t *query_range(const LspQuery *query, Range range) {
  return places_range(query_places(query), range);
}

const char *query_uri(const LspQuery *query, const Source *source) {
  return places_uri(query_places(query), source);
}

json_t *query_location(const LspQuery *query, Range range) {
  return places_location(query_places(query), range);
}

json_t *query_text_range(const LspQuery *query, uint32_t begin, uint32_t end) {
  const Document *const document = query->context->document;
  return json_pack("{so so}", "start", document_position(document, begin), "end",
                   document_position(document, end));
}

Location query_locate(const LspQuery *query, const json_t *position) {
  uint32_t offset;
  return document_offset(query->context->document, position, &offset)
             ? places_locate(query_places(query), query->source, offset)
             : NO_LOCATION;
}

bool query_client_has(const LspQuery *query, const char *path, const char *item) {
  const json_t *const value = json_at(query->context->answerer->capabilities, path);
  json_t *const wanted = item ? json_string(item) : NULL;
  const bool has = json_is_true(value) || json_holds(value, wanted);
  json_decref(wanted);
  return has;
}

Commands query_roots(const LspQuery *query, const Source *source) {
  Workspace *const workspace = query->context->answerer->workspace;
  Commands found = {0};
  Commands others = {0};
  if (source->is_file)
    project_dependents(&workspace->project, source->path, query->arena, &found);
  VEC_EACH (unit, &workspace->units)
    if ((*unit)->analysis && analysis_source((*unit)->analysis, source->path))
      VEC_PUSH(&found, (*unit)->command);
  VEC_EACH (command, &found) {
    bool is_known = path_is_same(command->root, query->analysis->root->path);
    VEC_EACH (other, &others)
      is_known |= path_is_same(command->root, other->root);
    if (!is_known)
      VEC_PUSH(&others, *command);
  }
  VEC_FREE(&found);
  return others;
}

Analysis *query_load(const LspQuery *query, const Command *command) {
  const Workspace *const workspace = query->context->answerer->workspace;
  // The new analysis may come to lie where one that was destroyed did.
  query->context->places.sources = NULL;
  return analysis_of_records(command, &workspace->project.macros, &workspace->documents);
}
