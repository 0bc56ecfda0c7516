// Compilers read string literals far faster than numbers, but need not take a long one. So the
// array has rows, each a literal, and only a text that is too long for a row spans several. Texts
// are read through a union, so that a compiler does not expect each to end within its row.
#include "emit/c/text_pool.h"

#include "emit/c/c.h"
#include "support/containers/hash.h"

enum { ROW = C_STRING_LIMIT + 1 };

uint32_t text_pool_add(TextPool *pool, const char *text) {
  if (!pool->bytes.length)
    buffer_char(&pool->bytes, '\0');
  const size_t size = strlen(text) + 1;
  if (size == 1)
    return 0;
  HashProbe probe = hash_index_probe(&pool->index, hash_bytes(text, size));
  for (uint32_t at; (at = hash_index_next(&pool->index, &probe));)
    if (strcmp(pool->bytes.data + at, text) == 0)
      return at;
  const size_t room = ROW - pool->bytes.length % ROW;
  if (size > room)
    buffer_repeat(&pool->bytes, '\0', room);
  const uint32_t offset = (uint32_t)pool->bytes.length;
  buffer_write(&pool->bytes, text, size);
  hash_index_insert(&pool->index, &probe, offset);
  return offset;
}

static void write_row(const char *row, size_t length, Buffer *out) {
  enum { PIECE = 88 };
  if (row[length - 1]) {
    buffer_char(out, '{');
    for (size_t at = 0; at < length; at++)
      buffer_format(out, "'\\%o',%s", (unsigned char)row[at], at % 12 == 11 ? "\n" : "");
    buffer_char(out, '}');
    return;
  }
  while (length && !row[length - 1])
    length--;
  for (size_t at = 0; at == 0 || at < length; at += PIECE) {
    buffer_text(out, at ? "\n" : "");
    c_string(out, row + at, length - at < PIECE ? length - at : PIECE);
  }
}

void text_pool_finish(TextPool *pool, Buffer *out) {
  text_pool_add(pool, "");
  const size_t length = pool->bytes.length;
  const size_t width = length < ROW ? length : ROW, rows = (length + ROW - 1) / ROW;
  buffer_format(out, "static const union {\n  char rows[%zu][%zu], whole[%zu];\n} df_text = {{\n",
                rows, width, rows * width);
  for (size_t at = 0; at < length; at += ROW) {
    write_row(pool->bytes.data + at, length - at < ROW ? length - at : ROW, out);
    buffer_text(out, ",\n");
  }
  buffer_text(out, "}};\n\n#define DF_TEXT(offset) (df_text.whole + (offset))\n\n");
  buffer_free(&pool->bytes);
  hash_index_free(&pool->index);
}
