#include "support/text/buffer.h"

#include "support/containers/memory.h"
#include "support/text/utf8.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 128, STREAM_CAPACITY = 128 << 10 };

void buffer_flush(Buffer *buffer) {
  if (buffer->drain && buffer->length) {
    buffer->drain(buffer, buffer->data, buffer->length);
    buffer->length = 0;
  }
}

void buffer_send(Buffer *buffer, const char *text, size_t length) {
  buffer_flush(buffer);
  if (buffer->drain)
    buffer->drain(buffer, text, length);
  else
    buffer_write(buffer, text, length);
}

// Leaves room for `size` bytes and a NUL.
void buffer_make_room(Buffer *buffer, size_t size) {
  buffer_flush(buffer);
  if (buffer->data && size < buffer->capacity - buffer->length)
    return;
  buffer->capacity =
      2 * buffer->capacity + size + (buffer->drain ? STREAM_CAPACITY : FIRST_CAPACITY);
  buffer->data = memory_resize(buffer->data, buffer->capacity, 1);
}

void buffer_int(Buffer *buffer, int64_t number) {
  char digits[20];
  size_t start = sizeof digits;
  uint64_t magnitude = number < 0 ? -(uint64_t)number : (uint64_t)number;
  do
    digits[--start] = (char)('0' + magnitude % 10);
  while (magnitude /= 10);
  if (number < 0)
    buffer_char(buffer, '-');
  buffer_write(buffer, digits + start, sizeof digits - start);
}

void buffer_repeat(Buffer *buffer, char letter, size_t count) {
  memset(buffer_extend(buffer, count), letter, count);
}

void buffer_vformat(Buffer *buffer, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  if (!buffer->data)
    buffer_make_room(buffer, 0);
  const size_t room = buffer->capacity - buffer->length;
  const size_t length = (size_t)vsnprintf(buffer->data + buffer->length, room, format, arguments);
  if (length >= room) {
    buffer_make_room(buffer, length);
    vsnprintf(buffer->data + buffer->length, length + 1, format, again);
  }
  va_end(again);
  buffer->length += length;
}

void buffer_format(Buffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(buffer, format, arguments);
  va_end(arguments);
}

// Writes one character that needs more than copying, and returns its length in `text`.
static size_t write_json_special(Buffer *buffer, const char *text, size_t available) {
  assert(available > 0);
  const unsigned char byte = (unsigned char)*text;
  if (byte >= 0x80) {
    bool valid;
    const size_t length = utf8_sequence(text, available, &valid);
    buffer_write(buffer, valid ? text : "\xef\xbf\xbd", valid ? length : 3);
    return length;
  }
  if (byte == '"' || byte == '\\')
    buffer_write(buffer, (char[]){'\\', *text}, 2);
  else if (byte == '\n' || byte == '\t' || byte == '\r')
    buffer_text(buffer, byte == '\n' ? "\\n" : byte == '\t' ? "\\t" : "\\r");
  else
    buffer_format(buffer, "\\u%04x", byte);
  return 1;
}

static bool is_plain_in_json(char letter) {
  return ((signed char)letter >= ' ') & (letter != '"') & (letter != '\\');
}

// Without a branch, so that the compiler can test many bytes together.
static bool is_all_plain(const char *text, size_t length) {
  unsigned char special = 0;
  for (size_t i = 0; i < length; i++)
    special |= !is_plain_in_json(text[i]);
  return !special;
}

void buffer_json_text(Buffer *buffer, const char *text, size_t length) {
  size_t start = 0;
  for (size_t at = is_all_plain(text, length) ? length : 0; at < length;) {
    if (is_plain_in_json(text[at])) {
      at++;
      continue;
    }
    buffer_write(buffer, text + start, at - start);
    start = at += write_json_special(buffer, text + at, length - at);
  }
  buffer_write(buffer, text + start, length - start);
}

void buffer_json_string(Buffer *buffer, const char *text, size_t length) {
  buffer_char(buffer, '"');
  buffer_json_text(buffer, text, length);
  buffer_char(buffer, '"');
}

const char *buffer_string(Buffer *buffer) {
  if (!buffer->data)
    buffer_make_room(buffer, 0);
  buffer->data[buffer->length] = '\0';
  return buffer->data;
}

void buffer_free(Buffer *buffer) {
  free(buffer->data);
  *buffer = (Buffer){0};
}
