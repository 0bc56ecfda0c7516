// An output file that appears whole or not at all. Text streams into a temporary file, which
// takes the output's place on success. A descriptor, a pipe or a device is written in place.
#ifndef DAGFOLD_SUPPORT_TEXT_OUTPUT_H
#define DAGFOLD_SUPPORT_TEXT_OUTPUT_H

#include "support/os/os.h"
#include "support/session.h"
#include "support/text/buffer.h"

// Where text for a path would go.
typedef struct Destination {
  const char *path; // as the user gave it; "-" is standard output
  OsPlace place;
  const char *folder;
  OsFile file;      // what is there now
  bool is_replaced; // or else written in place
  int failure;      // an errno, if the path leads nowhere
} Destination;

Destination destination_of(Arena *arena, const char *path);
// Whether writing both would lose one. Streams can be shared, since each text follows the last.
bool destinations_collide(const Destination *a, const Destination *b);

typedef struct Output {
  Buffer text; // first, so that the drain can find the rest
  Destination destination;
  const char *temporary; // the name that the text has until it is committed, if any
  FILE *stream;
  bool is_unchanged;
  int failure; // the errno of the first failed step
} Output;

// A failure to open or write is reported by output_finish.
Output *output_open(Session *session, const char *path);
void output_flush(Output *output);
// Writes out what is left, and makes sure that the file may be replaced. With `only_if_changed`, a
// file that has this text already is left alone. Returns false after reporting an error.
bool output_finish(Session *session, Output *output, bool only_if_changed);
// Puts a finished output in place.
bool output_commit(Session *session, Output *output);
// Drops an output that was not committed.
void output_close(Output *output);

#endif
