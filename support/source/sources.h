// The text of every input, and 32-bit locations within it. A zeroed Sources is empty.
#ifndef DAGFOLD_SUPPORT_SOURCE_SOURCES_H
#define DAGFOLD_SUPPORT_SOURCE_SOURCES_H

#include "support/containers/arena.h"
#include "support/containers/int_map.h"
#include "support/containers/vec.h"
#include "support/source/loader.h"
#include "support/text/buffer.h"

#include <stdbool.h>

// An offset into all sources laid end to end, in the order of their opening.
typedef uint32_t Location;
enum { NO_LOCATION = 0 };

// The text from `begin` up to, but without, `end`.
typedef struct Range {
  Location begin, end;
} Range;

static inline Range range_at(Location at) { return (Range){at, at}; }

static inline bool range_holds(Range range, Location at) {
  return range.begin <= at && at < range.end;
}

// Its text has LF at each line's end and no byte order mark, which changes no line or column.
typedef struct Source {
  const char *path;
  const char *text; // a NUL follows it
  uint32_t length;
  Location start;
  Location included_at; // the file's name after `include`; NO_LOCATION for a root
  bool is_file;         // neither built in nor given as text
  OsFile file;          // what it was read from, if anything
  uint32_t room;        // locations that are kept free after the text
  bool is_partial;      // until sources_complete
  // These two are filled on the first need.
  VEC(uint32_t) line_offsets;
  VEC(uint32_t) block_characters; // how many lie before each block of bytes
} Source;

typedef VEC(const char *) Words;

typedef struct Sources {
  // For the host to set.
  Words include_folders;
  const EmbeddedFile *embedded; // what `include` finds when no folder has the file
  SourceLoader *load;           // null for load_source
  void *load_context;

  VEC(Source *) opened;
  IntMap by_include; // indexes plus one, by `included_at`
  VEC(char *) texts; // those that are freed with it
  Arena arena;
} Sources;

typedef struct Position {
  const Source *source;
  uint32_t line, column; // from 1; the column counts characters
  const char *line_text;
  uint32_t line_length, line_offset; // in bytes
} Position;

// These three return null on failure, and then set `*problem` to its cause.
Source *sources_read(Sources *sources, const char *path, const char **problem);
// Each include is loaded once, so a root that is parsed again meets the same text and locations.
Source *sources_include(Sources *sources, const char *name, Location at, const char **problem);
// For text that is no file, such as an option's value.
Source *sources_add_text(Sources *sources, const char *name, const char *text, size_t length,
                         const char **problem);

// Appends the rest of a source that the loader gave in part. Its text does not move.
void sources_complete(Sources *sources, const Source *partial);
// Does the same for a shared source, whose original has been completed.
void sources_share_rest(Sources *sources, const Source *completed);
// Drops a byte order mark, and ends every line with LF alone.
void normalise_text(Buffer *text);

// Adds a source that another Sources has opened, at the same locations. The text stays the other's.
void sources_share(Sources *sources, const Source *source);
// Takes over the other's texts and paths.
void sources_absorb(Sources *sources, Sources *other);

typedef enum PathStyle { WHOLE_PATH, FILE_NAME_ONLY } PathStyle;

// file:line.
void location_print(Sources *sources, Location location, PathStyle style, Buffer *out);

void sources_free(Sources *sources);

const Source *sources_at(const Sources *sources, Location location);
// The word, number, string or else the one character that begins there; empty at a line's end.
Range sources_token_at(const Sources *sources, Location location);
// Not for concurrent use: it indexes a source's lines on the first call.
Position sources_position(Sources *sources, Location location);

#endif
