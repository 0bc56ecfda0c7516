// Text under construction. A zeroed Buffer is empty and grows on the heap; one with a drain hands
// its text on whenever it fills, so a writer streams without knowing it.
#ifndef DAGFOLD_SUPPORT_TEXT_BUFFER_H
#define DAGFOLD_SUPPORT_TEXT_BUFFER_H

#include "support/os/format.h"

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct Buffer {
  char *data;
  size_t length, capacity;
  void (*drain)(struct Buffer *buffer, const char *text, size_t length);
} Buffer;

void buffer_make_room(Buffer *buffer, size_t size);
// Hands the text to the drain, if there is one.
void buffer_flush(Buffer *buffer);
// As buffer_write, for a long text, which a drain gets without a copy.
void buffer_send(Buffer *buffer, const char *text, size_t length);

// Adds bytes for the caller to fill.
static inline char *buffer_extend(Buffer *buffer, size_t length) {
  if (length >= buffer->capacity - buffer->length)
    buffer_make_room(buffer, length);
  buffer->length += length;
  return buffer->data + buffer->length - length;
}

__attribute__((always_inline)) static inline void buffer_write(Buffer *buffer, const char *text,
                                                               size_t length) {
  memcpy(buffer_extend(buffer, length), text, length);
}

static inline void buffer_char(Buffer *buffer, char letter) { buffer_write(buffer, &letter, 1); }

__attribute__((always_inline)) static inline void buffer_text(Buffer *buffer, const char *text) {
  buffer_write(buffer, text, strlen(text));
}

void buffer_int(Buffer *buffer, int64_t number);
void buffer_repeat(Buffer *buffer, char letter, size_t count);
PRINTF_LIKE(2) void buffer_format(Buffer *buffer, const char *format, ...);
VPRINTF_LIKE(2) void buffer_vformat(Buffer *buffer, const char *format, va_list arguments);
// Writes a quoted JSON string. Bytes that are not UTF-8 become U+FFFD.
void buffer_json_string(Buffer *buffer, const char *text, size_t length);
// The same, without the quotes.
void buffer_json_text(Buffer *buffer, const char *text, size_t length);

// The text so far, ending with a NUL. Valid until the next write.
const char *buffer_string(Buffer *buffer);
void buffer_free(Buffer *buffer);

#endif
