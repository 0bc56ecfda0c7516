// Where the text of a source comes from: one hook, which a host may replace to supply text from
// memory, such as an editor's unsaved buffers.
#ifndef DAGFOLD_SUPPORT_SOURCE_LOADER_H
#define DAGFOLD_SUPPORT_SOURCE_LOADER_H

#include "support/os/os.h"
#include "support/source/embedded.h"
#include "support/text/buffer.h"

enum { MAX_TOTAL_TEXT = 512 << 20 };

// An include asks for its name as written, then for that name in each include folder, and last for
// a built-in file of that name.
typedef enum SourceKind { SOURCE_ROOT, SOURCE_INCLUDED, SOURCE_BUILT_IN, SOURCE_REST } SourceKind;

typedef struct SourceRequest {
  SourceKind kind;
  const char *path;
  const EmbeddedFile *built_in; // the table of those, or null
} SourceRequest;

// It is zero when the hook gets it.
typedef struct SourceText {
  Buffer text;         // the bytes as they would be saved
  const char *problem; // if set, why there is no text
  const char *path;    // if set, what to call it in place of the path that was asked for
  bool is_file;        // so that a depfile lists it
  OsFile file;         // what it was read from, if anything
  // If set, `text` is only some whole lines, and the rest has fewer bytes than this. The hook is
  // asked for SOURCE_REST once those are read, and may wait before it answers. It may be asked
  // twice. A session can have one such source.
  uint32_t room;
} SourceText;

// Returns false if there is no such file. It may be called on the parser's thread, but is never
// called twice at once.
typedef bool SourceLoader(void *context, const SourceRequest *request, SourceText *loaded);

// The default, for a host's hook to fall back on: the file system and the built-in files. The root
// "-" is standard input.
bool load_source(const SourceRequest *request, SourceText *loaded);

#endif
