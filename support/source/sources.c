#include "support/source/sources.h"

#include "support/text/names.h"
#include "support/text/utf8.h"

#include <assert.h>

static Location next_start(const Sources *sources) {
  if (sources->opened.count == 0)
    return 1;
  const Source *const last = VEC_LAST(&sources->opened);
  return last->start + last->length + last->room + 1;
}

static bool starts_with(const char *text, size_t length, const char *prefix) {
  return length >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_wide_text(const char *text, size_t length) {
  return starts_with(text, length, "\xff\xfe") || starts_with(text, length, "\xfe\xff") ||
         (length >= 4 && ((!text[0] && text[1] && !text[2]) || (text[0] && !text[1] && !text[3])));
}

void normalise_text(Buffer *text) {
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

static Source *append(Sources *sources, Source source) {
  assert(source.start == next_start(sources));
  VEC_PUSH(&sources->opened, ARENA_COPY(&sources->arena, &source, 1));
  if (source.included_at)
    int_map_put(&sources->by_include, source.included_at, sources->opened.count);
  return VEC_LAST(&sources->opened);
}

static const char *problem_of(const Sources *sources, const SourceText *loaded) {
  if (loaded->problem)
    return loaded->problem;
  if (is_wide_text(loaded->text.data, loaded->text.length))
    return "it is saved as UTF-16; save it as UTF-8";
  if (loaded->text.length + loaded->room + next_start(sources) > MAX_TOTAL_TEXT)
    return "the input would pass the limit of 512 MiB in all";
  return NULL;
}

// Takes the text's memory.
static Source *add_source(Sources *sources, const char *path, Location included_at,
                          SourceText *loaded, const char **problem) {
  Buffer *const text = &loaded->text;
  if ((*problem = problem_of(sources, loaded))) {
    buffer_free(text);
    return NULL;
  }
  buffer_make_room(text, loaded->room);
  normalise_text(text);
  buffer_string(text);
  VEC_PUSH(&sources->texts, text->data);
  path = arena_format(&sources->arena, "%s", loaded->path ? loaded->path : path);
  return append(sources,
                (Source){path, text->data, (uint32_t)text->length, next_start(sources), included_at,
                         loaded->is_file, loaded->file, loaded->room, loaded->room > 0});
}

Source *sources_add_text(Sources *sources, const char *name, const char *text, size_t length,
                         const char **problem) {
  SourceText loaded = {0};
  buffer_write(&loaded.text, text, length);
  return add_source(sources, name, NO_LOCATION, &loaded, problem);
}

static bool load(const Sources *sources, SourceKind kind, const char *path, SourceText *loaded) {
  const SourceRequest request = {kind, path, sources->embedded};
  return sources->load ? sources->load(sources->load_context, &request, loaded)
                       : load_source(&request, loaded);
}

Source *sources_read(Sources *sources, const char *path, const char **problem) {
  SourceText loaded = {0};
  if (!load(sources, SOURCE_ROOT, path, &loaded))
    loaded.problem = "there is no such file";
  return add_source(sources, path, NO_LOCATION, &loaded, problem);
}

// Returns the path under which the file was found.
static const char *search(Sources *sources, const char *name, SourceText *loaded) {
  if (load(sources, SOURCE_INCLUDED, name, loaded))
    return name;
  VEC_EACH (folder, &sources->include_folders) {
    const char *const slash = os_folder_length(*folder) == strlen(*folder) ? "" : "/";
    const char *const path = arena_format(&sources->arena, "%s%s%s", *folder, slash, name);
    if (load(sources, SOURCE_INCLUDED, path, loaded))
      return path;
  }
  if (!load(sources, SOURCE_BUILT_IN, name, loaded))
    loaded->problem = "it is not in the working folder or in any -I folder";
  return name;
}

Source *sources_include(Sources *sources, const char *name, Location at, const char **problem) {
  assert(at != NO_LOCATION);
  const uint32_t known = int_map_get(&sources->by_include, at);
  if (known)
    return sources->opened.items[known - 1];
  SourceText loaded = {0};
  const char *const path = search(sources, name, &loaded);
  return add_source(sources, path, at, &loaded, problem);
}

void sources_share(Sources *sources, const Source *source) {
  append(sources,
         (Source){source->path, source->text, source->length, source->start, source->included_at,
                  source->is_file, source->file, source->room, source->is_partial});
}

static void free_indexes(Source *source) {
  VEC_FREE(&source->line_offsets);
  VEC_FREE(&source->block_characters);
}

void sources_absorb(Sources *sources, Sources *other) {
  VEC_EACH (text, &other->texts)
    VEC_PUSH(&sources->texts, *text);
  VEC_FREE(&other->texts);
  VEC_EACH (source, &other->opened)
    free_indexes(*source);
  VEC_FREE(&other->opened);
  arena_absorb(&sources->arena, &other->arena);
}

void sources_free(Sources *sources) {
  VEC_EACH (source, &sources->opened)
    free_indexes(*source);
  VEC_EACH (text, &sources->texts)
    free(*text);
  VEC_FREE(&sources->opened);
  VEC_FREE(&sources->texts);
  VEC_FREE(&sources->include_folders);
  int_map_free(&sources->by_include);
  arena_free(&sources->arena);
}

static Source *source_at(const Sources *sources, Location location) {
  assert(location != NO_LOCATION && location < next_start(sources));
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

static void lengthen(Source *source, uint32_t length) {
  assert(length >= source->length && length - source->length <= source->room);
  source->room -= length - source->length;
  source->length = length;
  source->is_partial = false;
  free_indexes(source);
}

void sources_complete(Sources *sources, const Source *partial) {
  assert(partial->is_partial);
  SourceText rest = {0};
  load(sources, SOURCE_REST, partial->path, &rest);
  assert(rest.text.length < partial->room);
  memcpy((char *)partial->text + partial->length, buffer_string(&rest.text), rest.text.length + 1);
  lengthen(source_at(sources, partial->start), partial->length + (uint32_t)rest.text.length);
  buffer_free(&rest.text);
}

void sources_share_rest(Sources *sources, const Source *completed) {
  lengthen(source_at(sources, completed->start), completed->length);
}

static size_t token_length(const char *text) {
  size_t length = 1;
  if (*text == '"') {
    while (text[length] && text[length] != '"' && text[length] != '\n')
      length +=
          text[length] == '\\' && (text[length + 1] == '"' || text[length + 1] == '\\') ? 2 : 1;
    return length + (text[length] == '"');
  }
  const bool is_word = is_in_name(*text) || strchr("!#$+-", *text);
  while (is_word ? is_in_name(text[length]) : utf8_is_continuation(text[length]))
    length++;
  return length;
}

Range sources_token_at(const Sources *sources, Location location) {
  const Source *const source = source_at(sources, location);
  const char *const text = source->text + (location - source->start);
  return (Range){location, location + (*text && *text != '\n' ? (Location)token_length(text) : 0)};
}

// The last offset lies past the text, so that every line has a successor.
static void index_lines(Source *source) {
  const char *const end = source->text + source->length;
  VEC_PUSH(&source->line_offsets, 0);
  for (const char *at = source->text; (at = memchr(at, '\n', (size_t)(end - at)));)
    VEC_PUSH(&source->line_offsets, (uint32_t)(++at - source->text));
  VEC_PUSH(&source->line_offsets, source->length + 1);
}

static uint32_t count_characters(const char *text, uint32_t length) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < length; i++)
    count += !utf8_is_continuation(text[i]);
  return count;
}

// Counts from the nearest block, so that a column costs no more in a long line.
static uint32_t characters_before(Source *source, uint32_t offset) {
  enum { BLOCK = 128 };
  const uint32_t block = offset / BLOCK;
  for (size_t next; (next = source->block_characters.count) <= block;)
    VEC_PUSH(&source->block_characters,
             next ? VEC_LAST(&source->block_characters) +
                        count_characters(source->text + (next - 1) * BLOCK, BLOCK)
                  : 0);
  return source->block_characters.items[block] +
         count_characters(source->text + (size_t)block * BLOCK, offset % BLOCK);
}

// From 0.
static uint32_t line_at(Source *source, uint32_t offset) {
  if (!source->line_offsets.items)
    index_lines(source);
  uint32_t line = 0;
  for (uint32_t high = source->line_offsets.count - 1; high - line > 1;) {
    const uint32_t middle = line + (high - line) / 2;
    *(source->line_offsets.items[middle] <= offset ? &line : &high) = middle;
  }
  return line;
}

void location_print(Sources *sources, Location location, PathStyle style, Buffer *out) {
  Source *const source = source_at(sources, location);
  const char *const slash = style == FILE_NAME_ONLY ? strrchr(source->path, '/') : NULL;
  buffer_text(out, slash ? slash + 1 : source->path);
  buffer_char(out, ':');
  buffer_int(out, line_at(source, location - source->start) + 1);
}

Position sources_position(Sources *sources, Location location) {
  Source *const source = source_at(sources, location);
  const uint32_t offset = location - source->start, line = line_at(source, offset);
  const uint32_t *const offsets = source->line_offsets.items;
  return (Position){.source = source,
                    .line = line + 1,
                    .column = 1 + characters_before(source, offset) -
                              characters_before(source, offsets[line]),
                    .line_text = source->text + offsets[line],
                    .line_length = offsets[line + 1] - offsets[line] - 1,
                    .line_offset = offset - offsets[line]};
}
