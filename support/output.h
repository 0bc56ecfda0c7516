// An output file that appears whole or not at all. Text streams into a temporary file, which
// takes the output's place on success. A pipe or a device is written in place.
#ifndef DAGFOLD_SUPPORT_OUTPUT_H
#define DAGFOLD_SUPPORT_OUTPUT_H

#include "support/buffer.h"
#include "support/session.h"

typedef struct Output {
  Buffer text;           // first, so that the drain can find the rest
  const char *path;      // as the user gave it; "-" is standard output
  const char *final;     // the file to replace, past any links; null when writing in place
  const char *temporary; // the name that the text has until then, if any
  int file;
  int failure; // the errno of the first failed step
} Output;

// A failure to open or write is reported by output_finish.
Output *output_open(Session *session, const char *path);
void output_flush(Output *output);
// Writes out what is left. Gives false after reporting an error.
bool output_finish(Session *session, Output *output);
// Puts a finished output in place, unless `only_if_changed` and the file already has its text.
bool output_commit(Session *session, Output *output, bool only_if_changed);
// Drops an output that was not committed.
void output_close(Output *output);

#endif
