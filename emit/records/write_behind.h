// Output that another thread writes, while this one makes the next text.
#ifndef DAGFOLD_EMIT_RECORDS_WRITE_BEHIND_H
#define DAGFOLD_EMIT_RECORDS_WRITE_BEHIND_H

#include "support/text/buffer.h"

typedef struct WriteBehind WriteBehind;

// Until the end, nothing else may use `out`. With one thread, each text is written at once.
WriteBehind *write_behind_start(Buffer *out, unsigned threads);
// The text must not change before the next call returns.
void write_behind_send(WriteBehind *writer, const char *text, size_t length);
// Waits until all is written.
void write_behind_finish(WriteBehind *writer);

#endif
