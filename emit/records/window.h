// Output that can repeat what it wrote lately. window.c says why.
#ifndef DAGFOLD_EMIT_RECORDS_WINDOW_H
#define DAGFOLD_EMIT_RECORDS_WINDOW_H

#include "records/records.h"
#include "support/containers/int_map.h"

// How an output writes a record's fields. Each function gets the context.
typedef struct FieldStyle {
  void *context;
  // Lists the record's slots in the order of writing.
  void (*order)(void *context, const Record *record, uint32_t *slots);
  // Of the value, it may matter only whether it is code.
  void (*write_label)(void *context, RecordField field, Init value);
  // The text may depend only on the value; the record is for an error.
  void (*write_value)(void *context, const Record *record, Init value);
  const IntMap *wanted; // the names of the fields to write, or null for all
} FieldStyle;

typedef struct Window Window;

Window *window_open(const Session *session, Buffer *out, FieldStyle style);
// Where to write, in place of `out`.
Buffer *window_text(Window *window);
// Passes the text on if there is much of it. Not for use within a field or a remembered text.
void window_pause(Window *window);
void window_close(Window *window);

void window_write_fields(Window *window, const Record *record);

// Counts all the bytes written so far.
size_t window_position(const Window *window);
// Says that what was written from the position on is the text of the key, which is not 0.
void window_remember(Window *window, uint64_t key, size_t position, uint32_t cost);
// Writes the key's text again and yields its cost, or returns false if the text is not at hand.
bool window_recall(Window *window, uint64_t key, uint32_t *cost);

#endif
