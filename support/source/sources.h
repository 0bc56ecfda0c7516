// The text of every input, and 32-bit locations within it. A zeroed Sources is empty.
#ifndef DAGFOLD_SUPPORT_SOURCE_SOURCES_H
#define DAGFOLD_SUPPORT_SOURCE_SOURCES_H

#include "support/containers/arena.h"
#include "support/containers/vec.h"
#include "support/os/os.h"
#include "support/source/embedded.h"

#include <stdbool.h>

// An offset into all sources laid end to end, in the order of their opening.
typedef uint32_t Location;
enum { NO_LOCATION = 0 };

typedef struct Source {
  const char *path;
  const char *text; // with LF at each line's end, and no byte order mark; a NUL follows it
  uint32_t length;
  Location start;
  Location included_at;
  bool is_file;               // neither embedded nor given as text
  OsFile file;                // what it was read from, if anything
  VEC(uint32_t) line_offsets; // filled on the first need
} Source;

typedef VEC(const char *) Words;

typedef struct Sources {
  VEC(Source *) opened;
  Words include_folders;
  const EmbeddedFile *embedded; // what `include` finds when no folder has the file
  Arena arena;
} Sources;

typedef struct Position {
  const Source *source;
  uint32_t line, column; // from 1; the column counts characters
  const char *line_text;
  uint32_t line_length, line_offset; // in bytes
} Position;

// These three give null on failure, and then set `*problem` to its cause.
Source *sources_add_text(Sources *sources, const char *name, const char *text, size_t length,
                         const char **problem);
// "-" is standard input.
Source *sources_read(Sources *sources, const char *path, const char **problem);
// Looks in the working folder, then the include folders, then among the embedded files.
Source *sources_include(Sources *sources, const char *name, Location at, const char **problem);

const Source *sources_at(const Sources *sources, Location location);
// Not for concurrent use: it indexes a source's lines on the first call.
Position sources_position(Sources *sources, Location location);
void sources_free(Sources *sources);

#endif
