#include "support/source/sources.h"

#include "support/text/buffer.h"
#include "support/text/utf8.h"

#include <errno.h>

enum { MAX_TOTAL_TEXT = 512 << 20 };

static Location next_start(const Sources *sources) {
  if (sources->opened.count == 0)
    return 1;
  const Source *const last = VEC_LAST(&sources->opened);
  return last->start + last->length + 1;
}

static bool starts_with(const char *text, size_t length, const char *prefix) {
  return length >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_wide_text(const char *text, size_t length) {
  return starts_with(text, length, "\xff\xfe") || starts_with(text, length, "\xfe\xff") ||
         (length >= 4 && ((!text[0] && text[1] && !text[2]) || (text[0] && !text[1] && !text[3])));
}

// Drops a byte order mark, and ends every line with LF alone.
static void clean(Buffer *text) {
  const char *const end = text->data + text->length;
  const char *in = text->data + (starts_with(text->data, text->length, "\xef\xbb\xbf") ? 3 : 0);
  char *out = text->data;
  for (const char *cr; (cr = memchr(in, '\r', (size_t)(end - in)));) {
    memmove(out, in, (size_t)(cr - in));
    out += cr - in;
    *out++ = '\n';
    in = cr + 1 + (cr + 1 < end && cr[1] == '\n');
  }
  memmove(out, in, (size_t)(end - in));
  text->length -= (size_t)(in - out);
}

// Takes the buffer's memory.
static Source *add_source(Sources *sources, const char *name, Buffer *text, const char **problem) {
  *problem = NULL;
  if (is_wide_text(text->data, text->length))
    *problem = "it is saved as UTF-16; save it as UTF-8";
  else if (text->length + next_start(sources) > MAX_TOTAL_TEXT)
    *problem = "the input would pass the limit of 512 MiB in all";
  if (*problem) {
    buffer_free(text);
    return NULL;
  }
  clean(text);
  Source *const source = ARENA_NEW(&sources->arena, Source);
  source->path = arena_text(&sources->arena, name, strlen(name));
  source->start = next_start(sources);
  source->text = buffer_string(text);
  source->length = (uint32_t)text->length;
  VEC_PUSH(&sources->opened, source);
  return source;
}

Source *sources_add_text(Sources *sources, const char *name, const char *text, size_t length,
                         const char **problem) {
  Buffer copy = {0};
  buffer_write(&copy, text, length);
  return add_source(sources, name, &copy, problem);
}

// Stops once the text is past the limit, so that an endless input is refused too.
static bool read_all(FILE *stream, uint64_t expected, Buffer *text) {
  // There is room for the read that finds the end, and for a NUL.
  const size_t room = (expected < MAX_TOTAL_TEXT ? (size_t)expected : 0) + 2;
  *text = (Buffer){memory_at_once(room), 0, room};
  while (!feof(stream) && !ferror(stream) && text->length <= MAX_TOTAL_TEXT) {
    buffer_make_room(text, 1);
    text->length += fread(text->data + text->length, 1, text->capacity - text->length - 1, stream);
  }
  return !ferror(stream);
}

static Source *read_stream(Sources *sources, const char *name, FILE *stream, const char **problem) {
  const OsFile file = os_file_of(stream);
  Buffer text = {0};
  if (!read_all(stream, file.size, &text)) {
    *problem = strerror(errno);
    buffer_free(&text);
    return NULL;
  }
  Source *const source = add_source(sources, name, &text, problem);
  if (source) {
    source->is_file = stream != stdin;
    source->file = file;
  }
  return source;
}

Source *sources_read(Sources *sources, const char *path, const char **problem) {
  if (strcmp(path, "-") == 0)
    return read_stream(sources, "<stdin>", stdin, problem);
  FILE *const stream = fopen(path, "rb");
  if (!stream) {
    *problem = strerror(errno);
    return NULL;
  }
  Source *const source = read_stream(sources, path, stream, problem);
  fclose(stream);
  return source;
}

static bool is_there(const char *path) {
  const OsFileKind kind = os_file_at(path).kind;
  return kind != OS_MISSING && kind != OS_FOLDER;
}

static Source *open_included(Sources *sources, const char *name, const char **problem) {
  if (is_there(name))
    return sources_read(sources, name, problem);
  VEC_EACH (folder, &sources->include_folders) {
    const char *const slash = os_folder_length(*folder) == strlen(*folder) ? "" : "/";
    const char *const path = arena_format(&sources->arena, "%s%s%s", *folder, slash, name);
    if (is_there(path))
      return sources_read(sources, path, problem);
  }
  for (const EmbeddedFile *file = sources->embedded; file && file->name; file++)
    if (strcmp(file->name, name) == 0)
      return sources_add_text(sources, name, file->text, file->length, problem);
  *problem = "it is not in the working folder or in any -I folder";
  return NULL;
}

Source *sources_include(Sources *sources, const char *name, Location at, const char **problem) {
  Source *const source = open_included(sources, name, problem);
  if (source)
    source->included_at = at;
  return source;
}

static Source *source_at(const Sources *sources, Location location) {
  uint32_t low = 0;
  for (uint32_t high = sources->opened.count; high - low > 1;) {
    const uint32_t middle = low + (high - low) / 2;
    *(sources->opened.items[middle]->start <= location ? &low : &high) = middle;
  }
  return sources->opened.items[low];
}

const Source *sources_at(const Sources *sources, Location location) {
  return source_at(sources, location);
}

// The last offset lies past the text, so that every line has a successor.
static void index_lines(Source *source) {
  const char *const end = source->text + source->length;
  VEC_PUSH(&source->line_offsets, 0);
  for (const char *at = source->text; (at = memchr(at, '\n', (size_t)(end - at)));)
    VEC_PUSH(&source->line_offsets, (uint32_t)(++at - source->text));
  VEC_PUSH(&source->line_offsets, source->length + 1);
}

Position sources_position(Sources *sources, Location location) {
  Source *const source = source_at(sources, location);
  if (!source->line_offsets.items)
    index_lines(source);
  const uint32_t *const offsets = source->line_offsets.items;
  const uint32_t offset = location - source->start;
  uint32_t line = 0;
  for (uint32_t high = source->line_offsets.count - 1; high - line > 1;) {
    const uint32_t middle = line + (high - line) / 2;
    *(offsets[middle] <= offset ? &line : &high) = middle;
  }
  Position position = {.source = source,
                       .line = line + 1,
                       .column = 1,
                       .line_text = source->text + offsets[line],
                       .line_length = offsets[line + 1] - offsets[line] - 1,
                       .line_offset = offset - offsets[line]};
  for (uint32_t i = 0; i < position.line_offset; i++)
    position.column += !utf8_is_continuation(position.line_text[i]);
  return position;
}

void sources_free(Sources *sources) {
  VEC_EACH (source, &sources->opened) {
    VEC_FREE(&(*source)->line_offsets);
    free((char *)(*source)->text);
  }
  VEC_FREE(&sources->opened);
  VEC_FREE(&sources->include_folders);
  arena_free(&sources->arena);
}
