#include "cli/lsp/documents.h"

#include "cli/lsp/project/paths.h"
#include "cli/lsp/protocol/uri.h"
#include "support/text/utf8.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { RULER_STRIDE = 256 };

// Positions

// Bytes that are not UTF-8 count as the U+FFFD that an editor shows for them.
static size_t step_over(const char *text, size_t available, size_t *units) {
  bool is_valid;
  const size_t size = utf8_sequence(text, available, &is_valid);
  *units += is_valid && size == 4 ? 2 : 1;
  return size;
}

static void mark_line(const char *text, size_t at, size_t end, Ruler *ruler) {
  for (size_t units = 0, last = at; at < end;) {
    if (at - last >= RULER_STRIDE) {
      VEC_PUSH(ruler, (RulerMark){(uint32_t)at, (uint32_t)units});
      last = at;
    }
    at += step_over(text + at, end - at, &units);
  }
}

static void mark_long_lines(const char *text, size_t length, Ruler *ruler) {
  for (size_t start = 0; start < length;) {
    const char *const newline = memchr(text + start, '\n', length - start);
    const size_t end = newline ? (size_t)(newline - text) : length;
    if (end - start > RULER_STRIDE)
      mark_line(text, start, end, ruler);
    start = end + 1;
  }
}

// The last mark of the line up to the offset, or else the line's start.
static RulerMark nearest_mark(const Ruler *ruler, uint32_t line_start, uint32_t offset) {
  uint32_t low = 0;
  for (uint32_t high = ruler->count; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    if (ruler->items[middle].offset <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low && ruler->items[low - 1].offset > line_start ? ruler->items[low - 1]
                                                          : (RulerMark){line_start, 0};
}

static json_t *position_in_line(size_t line, const char *text, RulerMark from, size_t offset) {
  size_t units = from.units;
  for (size_t at = from.offset; at < offset;)
    at += step_over(text + at, offset - at, &units);
  return json_pack("{sI sI}", "line", (json_int_t)line, "character", (json_int_t)units);
}

static bool is_line_end(char letter) { return letter == '\n' || letter == '\r'; }

static size_t offset_in_line(const Buffer *text, size_t at, size_t character) {
  for (size_t units = 0; at < text->length && !is_line_end(text->data[at]);) {
    const size_t size = step_over(text->data + at, text->length - at, &units);
    if (units > character)
      break;
    at += size;
  }
  return at;
}

static bool read_position(const json_t *position, size_t *line, size_t *character) {
  const json_t *const parts[] = {json_at(position, "line"), json_at(position, "character")};
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    if (!json_is_integer(parts[i]) || json_integer_value(parts[i]) < 0)
      return false;
  *line = (size_t)json_integer_value(parts[0]);
  *character = (size_t)json_integer_value(parts[1]);
  return true;
}

// The editor counts a byte order mark that `text` lacks.
static size_t hidden_units(const Document *document, size_t line) {
  return line == 0 && strncmp(document->raw.data, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0;
}

bool document_offset(const Document *document, const json_t *position, uint32_t *offset) {
  size_t line;
  size_t character;
  if (!read_position(position, &line, &character))
    return false;
  character -= character ? hidden_units(document, line) : 0;
  *offset = (uint32_t)(line < document->line_offsets.count
                           ? offset_in_line(&document->text, document->line_offsets.items[line],
                                            character)
                           : document->text.length);
  return true;
}

json_t *document_position(const Document *document, uint32_t offset) {
  assert(offset <= document->text.length);
  const uint32_t *const offsets = document->line_offsets.items;
  uint32_t line = 0;
  for (uint32_t high = document->line_offsets.count; high - line > 1;) {
    const uint32_t middle = line + (high - line) / 2;
    *(offsets[middle] <= offset ? &line : &high) = middle;
  }
  RulerMark from = nearest_mark(&document->ruler, offsets[line], offset);
  from.units += (uint32_t)hidden_units(document, line);
  return position_in_line(line, document->text.data, from, offset);
}

json_t *source_position(Sources *sources, Location location, Ruler *ruler) {
  const Position position = sources_position(sources, location);
  const Source *const source = position.source;
  const uint32_t offset = location - source->start;
  if (position.line_offset > 2 * RULER_STRIDE && !ruler->count)
    mark_long_lines(source->text, source->length, ruler);
  return position_in_line(position.line - 1, source->text,
                          nearest_mark(ruler, offset - position.line_offset, offset), offset);
}

// Versions

static char *copy_of(const char *text) {
  return memcpy(memory_resize(NULL, strlen(text) + 1, 1), text, strlen(text) + 1);
}

Document *document_create(const char *uri, json_int_t version, const char *text, size_t length) {
  Document *const document = memory_zeroed(1, sizeof *document);
  Arena arena = {0};
  *document = (Document){1, copy_of(uri), copy_of(path_of_uri(uri, &arena)), .version = version};
  arena_free(&arena);
  if (path_is_absolute(document->path))
    document->file = os_file_at(document->path);
  buffer_write(&document->raw, text, length);
  buffer_write(&document->text, buffer_string(&document->raw), length);
  normalise_text(&document->text);
  const char *const start = buffer_string(&document->text);
  const char *const end = start + document->text.length;
  VEC_PUSH(&document->line_offsets, 0);
  for (const char *at = start; (at = memchr(at, '\n', (size_t)(end - at)));)
    VEC_PUSH(&document->line_offsets, (uint32_t)(++at - start));
  mark_long_lines(start, document->text.length, &document->ruler);
  return document;
}

// In the editor's own text, where a line may end in three ways.
static bool raw_offset(const Buffer *text, const json_t *position, size_t *offset) {
  size_t line;
  size_t character;
  if (!read_position(position, &line, &character))
    return false;
  size_t at = 0;
  for (; line && at < text->length; at++)
    line -= text->data[at] == '\n' || (text->data[at] == '\r' && text->data[at + 1] != '\n');
  *offset = offset_in_line(text, at, character);
  return true;
}

static bool apply_change(Buffer *text, const json_t *change) {
  const json_t *const inserted = json_at(change, "text");
  const json_t *const range = json_at(change, "range");
  size_t begin = 0;
  size_t end = text->length;
  buffer_string(text);
  if (range && !json_is_null(range) &&
      !(raw_offset(text, json_at(range, "start"), &begin) &&
        raw_offset(text, json_at(range, "end"), &end)))
    return false;
  if (!json_is_string(inserted) || begin > end)
    return false;
  const size_t length = json_string_length(inserted);
  const size_t rest = text->length - end;
  buffer_extend(text, length);
  memmove(text->data + begin + length, text->data + end, rest);
  memcpy(text->data + begin, json_string_value(inserted), length);
  text->length = begin + length + rest;
  return text->length <= MAX_TOTAL_TEXT;
}

Document *document_change(const Document *document, json_int_t version, const json_t *changes) {
  Buffer text = {0};
  buffer_write(&text, document->raw.data, document->raw.length);
  bool is_sound = json_is_array(changes);
  for (size_t i = 0; is_sound && i < json_array_size(changes); i++)
    is_sound = apply_change(&text, json_array_get(changes, i));
  Document *const changed =
      is_sound ? document_create(document->uri, version, text.data, text.length) : NULL;
  buffer_free(&text);
  return changed;
}

Document *document_retain(Document *document) {
  document->references++;
  return document;
}

void document_release(Document *document) {
  if (!document || --document->references)
    return;
  free(document->uri);
  free(document->path);
  buffer_free(&document->raw);
  buffer_free(&document->text);
  VEC_FREE(&document->line_offsets);
  VEC_FREE(&document->ruler);
  free(document);
}

// Sets of documents

Document *documents_find(const Documents *documents, const char *path, OsFile file) {
  VEC_EACH (document, documents)
    if (os_same_name((*document)->path, path))
      return *document;
  // The number of a file that was replaced may have gone to another.
  VEC_EACH (document, documents)
    if (os_same_file((*document)->file, file) && os_same_file(os_file_at((*document)->path), file))
      return *document;
  return NULL;
}

Documents documents_copy(const Documents *documents) {
  Documents copy = {0};
  VEC_EACH (document, documents)
    VEC_PUSH(&copy, document_retain(*document));
  return copy;
}

void documents_free(Documents *documents) {
  VEC_EACH (document, documents)
    document_release(*document);
  VEC_FREE(documents);
}

Difference difference_of(const char *old, size_t old_length, const char *new, size_t new_length) {
  enum { STRIDE = 256 };
  const size_t most = old_length < new_length ? old_length : new_length;
  size_t start = 0;
  while (start + STRIDE <= most && memcmp(old + start, new + start, STRIDE) == 0)
    start += STRIDE;
  while (start < most && old[start] == new[start])
    start++;
  size_t tail = 0;
  while (start + tail + STRIDE <= most &&
         memcmp(old + old_length - tail - STRIDE, new + new_length - tail - STRIDE, STRIDE) == 0)
    tail += STRIDE;
  while (start + tail < most && old[old_length - tail - 1] == new[new_length - tail - 1])
    tail++;
  return (Difference){(uint32_t)start, (uint32_t)(old_length - tail),
                      (uint32_t)(new_length - tail)};
}

uint32_t difference_move(Difference difference, uint32_t offset, bool is_end) {
  if (offset < difference.start || (offset == difference.start && is_end))
    return offset;
  if (offset >= difference.old_end)
    return offset - difference.old_end + difference.new_end;
  return is_end ? difference.new_end : difference.start;
}
