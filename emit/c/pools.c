// Writes pools of words and of strings.
#include "emit/c/internal.h"
#include "support/containers/hash.h"

void c_word_pool(CWriter *c, CTable table, const WordPool *pool, const CEnum *names) {
  enum { WORDS_PER_LINE = 8 };
  const uint32_t lines = pool->words.count / WORDS_PER_LINE;
  c_open_table(c, pool->starts.count > lines ? pool->starts.count : lines, table);
  if (c->is_packed)
    c_numbers(c, &pool->words);
  for (uint32_t at = 0, run = 0; !c->is_packed && at < pool->words.count; at++) {
    if (run < pool->starts.count && pool->starts.items[run] == at)
      c_at(c, NULL, pool->starts.items[run++]);
    c_constant(c, NULL, names, pool->words.items[at]);
  }
  c_close(c);
}

// Compilers read string literals far faster than numbers, but need not take a long one. So the
// array has rows, each a literal, and only a text that is too long for a row spans several. Texts
// are read through a union, so that a compiler does not expect each to end within its row.
enum { ROW = C_STRING_LIMIT + 1 };

uint32_t c_text_pool_add(CTextPool *pool, const char *text) {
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

void c_text_offset(CWriter *c, const char *name, const CTextPool *pool, uint32_t offset) {
  c_number(c, name, offset);
  if (offset && !c->is_packed)
    c_note(c, "%s", pool->bytes.data + offset);
}

// As many whole texts as fit on a line, or else the start of one.
static size_t piece_length(const char *text, size_t length) {
  enum { LONGEST = 80 };
  if (length <= LONGEST)
    return length;
  size_t piece = LONGEST;
  while (piece && text[piece - 1])
    piece--;
  return piece ? piece : LONGEST;
}

// A row that a text runs through has no room for the NUL of a literal.
static void write_row(CWriter *c, const char *row, size_t length) {
  if (row[length - 1]) {
    write_characters(c, NULL, "", row, length);
    return;
  }
  while (length && !row[length - 1])
    length--;
  c_end_line(c);
  c_element(c, NULL);
  do {
    const size_t piece = piece_length(row, length);
    escape_string(current_line(c), row, piece);
    row += piece;
    if (length -= piece)
      c_end_line(c);
  } while (length);
  c_close(c);
}

void c_text_pool_finish(CWriter *c, CTextPool *pool, const char *name) {
  c_text_pool_add(pool, "");
  const size_t length = pool->bytes.length;
  const size_t width = length < ROW ? length : ROW, rows = (length + ROW - 1) / ROW;
  c_comment(c, "The strings that the tables refer to by offset, packed into the longest literals "
               "that C allows.");
  c_open_struct(c, "static const union { char rows[%zu][%zu], whole[%zu]; } %s", rows, width,
                rows * width, name);
  c_open_subarray(c, "rows");
  for (size_t at = 0; at < length; at += ROW)
    write_row(c, pool->bytes.data + at, length - at < ROW ? length - at : ROW);
  c_close(c);
  c_close(c);
  buffer_free(&pool->bytes);
  hash_index_free(&pool->index);
}
