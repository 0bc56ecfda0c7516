#include "support/source/loader.h"

#include "support/containers/memory.h"

#include <errno.h>

// Stops once the text is past the limit, so that an endless input is refused too.
static void read_stream(FILE *stream, SourceText *loaded) {
  Buffer *const text = &loaded->text;
  loaded->file = os_file_of(stream);
  // There is room for the read that finds the end, and for a NUL.
  const size_t room = (loaded->file.size < MAX_TOTAL_TEXT ? (size_t)loaded->file.size : 0) + 2;
  *text = (Buffer){memory_at_once(room), 0, room};
  while (!feof(stream) && !ferror(stream) && text->length <= MAX_TOTAL_TEXT) {
    buffer_make_room(text, 1);
    text->length += fread(text->data + text->length, 1, text->capacity - text->length - 1, stream);
  }
  if (ferror(stream))
    loaded->problem = strerror(errno);
}

static void read_file(const char *path, SourceText *loaded) {
  FILE *const stream = fopen(path, "rb");
  if (!stream) {
    loaded->problem = strerror(errno);
    return;
  }
  loaded->is_file = true;
  read_stream(stream, loaded);
  fclose(stream);
}

static bool is_there(const char *path) {
  const OsFileKind kind = os_file_at(path).kind;
  return kind != OS_MISSING && kind != OS_FOLDER;
}

static bool load_built_in(const SourceRequest *request, SourceText *loaded) {
  for (const EmbeddedFile *file = request->built_in; file && file->name; file++)
    if (strcmp(file->name, request->path) == 0) {
      buffer_write(&loaded->text, file->text, file->length);
      return true;
    }
  return false;
}

bool load_source(const SourceRequest *request, SourceText *loaded) {
  if (request->kind == SOURCE_BUILT_IN)
    return load_built_in(request, loaded);
  if (request->kind == SOURCE_INCLUDED && !is_there(request->path))
    return false;
  if (request->kind == SOURCE_ROOT && strcmp(request->path, "-") == 0) {
    loaded->path = "<stdin>";
    read_stream(stdin, loaded);
  } else {
    read_file(request->path, loaded);
  }
  return true;
}
