#include "cli/lsp/places.h"

#include "cli/lsp/project/built_in.h"
#include "cli/lsp/project/paths.h"
#include "cli/lsp/protocol/uri.h"

typedef struct PlacedSource {
  const Source *source;
  const Document *document;
  Difference difference;
  const char *uri; // on the first need
  Ruler ruler;     // without a document
} PlacedSource;

void places_free(Places *places) {
  VEC_EACH (entry, &places->known)
    VEC_FREE(&(*entry)->ruler);
  VEC_FREE(&places->known);
  arena_free(&places->arena);
}

static PlacedSource *placed(Places *places, const Source *source) {
  for (uint32_t i = places->known.count; i-- > 0;)
    if (places->known.items[i]->source == source)
      return places->known.items[i];
  PlacedSource *const entry = ARENA_NEW(&places->arena, PlacedSource);
  const Document *const document = documents_find(places->documents, source->path, source->file);
  *entry = (PlacedSource){source, document};
  if (document)
    entry->difference =
        difference_of(source->text, source->length, document->text.data, document->text.length);
  VEC_PUSH(&places->known, entry);
  return entry;
}

static json_t *position_of(Places *places, Location location, bool is_end) {
  PlacedSource *const entry = placed(places, sources_at(places->sources, location));
  if (!entry->document)
    return source_position(places->sources, location, &entry->ruler);
  return document_position(
      entry->document, difference_move(entry->difference, location - entry->source->start, is_end));
}

json_t *places_position(Places *places, Location location) {
  return position_of(places, location, false);
}

json_t *places_range(Places *places, Range range) {
  // An include may cut a text in two.
  const Source *const source = sources_at(places->sources, range.begin);
  const Location last = source->start + source->length;
  const Location end = range.end < range.begin || range.end > last ? last : range.end;
  return json_pack("{so so}", "start", position_of(places, range.begin, false), "end",
                   position_of(places, end, end != range.begin));
}

const char *places_uri(Places *places, const Source *source) {
  PlacedSource *const entry = placed(places, source);
  Arena *const arena = &places->arena;
  if (!entry->uri)
    entry->uri = entry->document ? entry->document->uri
                                 : uri_of_path(path_is_absolute(source->path)
                                                   ? source->path
                                                   : write_built_in(source->path, arena),
                                               arena);
  return entry->uri;
}

json_t *places_location(Places *places, Range range) {
  return json_pack("{ss so}", "uri", places_uri(places, sources_at(places->sources, range.begin)),
                   "range", places_range(places, range));
}

const Document *places_document(Places *places, const Source *source) {
  return placed(places, source)->document;
}

Location places_locate(Places *places, const Source *source, uint32_t offset) {
  const Difference change = placed(places, source)->difference;
  const Difference back = {change.start, change.new_end, change.old_end};
  return source->start + difference_move(back, offset, false);
}

bool places_has_line(Places *places, const Source *source, uint32_t offset) {
  const PlacedSource *const entry = placed(places, source);
  const Difference change = entry->difference;
  const char *const text = entry->document->text.data;
  if (change.start == change.old_end && change.start == change.new_end)
    return true;
  if (offset < change.start)
    return memchr(text + offset, '\n', change.start - offset);
  return offset >= change.new_end && change.new_end &&
         memchr(text + change.new_end - 1, '\n', offset - change.new_end + 1);
}
