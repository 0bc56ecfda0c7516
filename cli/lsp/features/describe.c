#include "cli/lsp/features/describe.h"

#include "emit/records/readable.h"
#include "support/text/utf8.h"

enum { LONGEST_DEFAULT = 60, LONGEST_HEADING = 80, MOST_COMMENT_LINES = 40 };

// Applies to what was written from `start` on.
static void put_on_one_line(Buffer *out, size_t start, size_t most) {
  size_t kept = start;
  bool is_in_break = false;
  for (size_t at = start; at < out->length; at++) {
    const char letter = out->data[at];
    const bool was_in_break = is_in_break;
    is_in_break = letter == '\n' || (is_in_break && (letter == ' ' || letter == '\t'));
    if (!is_in_break || !was_in_break)
      out->data[kept++] = (char)(is_in_break ? ' ' : letter);
  }
  out->length = kept;
  if (kept - start <= most)
    return;
  for (out->length = start + most;
       out->length > start && utf8_is_continuation(out->data[out->length]);)
    out->length--;
  buffer_text(out, "...");
}

void write_brief_source(const SymbolIndex *index, Range range, size_t most, Buffer *out) {
  int length;
  const char *const text = index_text(index, range, &length);
  const size_t start = out->length;
  uint32_t end = 0;
  for (Lexeme lexeme = next_lexeme(text, (uint32_t)length, 0);
       lexeme.kind && out->length - start <= most;
       lexeme = next_lexeme(text, (uint32_t)length, lexeme.end)) {
    if (lexeme.kind == LEXEME_COMMENT)
      continue;
    buffer_text(out, lexeme.begin > end ? " " : "");
    buffer_write(out, text + lexeme.begin, lexeme.end - lexeme.begin);
    end = lexeme.end;
  }
  put_on_one_line(out, start, most);
}

void write_brief_value(const Records *records, Init value, size_t most, Buffer *out) {
  const size_t start = out->length;
  write_readable_value(records, value, most, out);
  put_on_one_line(out, start, most);
}

void write_declaration(const SymbolIndex *index, EntityId id, Buffer *out) {
  const Entity *const entity = entity_of(index, id);
  write_brief_source(index, (Range){entity->extent.begin, entity->name_range.end}, LONGEST_HEADING,
                     out);
  if (entity->value.begin) {
    buffer_text(out, " = ");
    write_brief_source(index, entity->value, LONGEST_DEFAULT, out);
  }
}

static void write_parameter_list(const SymbolIndex *index, EntityId first, const char *opener,
                                 const char *separator, Buffer *out) {
  for (EntityId each = first; each; each = entity_of(index, each)->next) {
    buffer_text(out, each == first ? opener : separator);
    write_declaration(index, each, out);
  }
  buffer_text(out, first ? ">" : "");
}

void write_parameters(const SymbolIndex *index, EntityId id, bool may_wrap, Buffer *out) {
  const EntityId first = entity_of(index, id)->first_parameter;
  const size_t start = out->length;
  write_parameter_list(index, first, "<", ", ", out);
  if (may_wrap && out->length > LONGEST_HEADING) {
    out->length = start;
    write_parameter_list(index, first, "<\n    ", ",\n    ", out);
  }
}

void write_parents(const Records *records, const Record *record, Buffer *out) {
  uint32_t *const ids = memory_zeroed(record_ancestor_count(record) + 1, sizeof *ids);
  const uint32_t count = record_parents(record, ids);
  for (uint32_t i = 0; i < count; i++) {
    buffer_text(out, i ? ", " : "");
    buffer_text(out, record_name(records, records_classes(records).items[ids[i]]));
  }
  free(ids);
}

// Comments

static const char *start_of_line(const Source *source, const char *at) {
  while (at != source->text && at[-1] != '\n')
    at--;
  return at;
}

static const char *skip_blanks(const char *at) { return at + strspn(at, " \t"); }

static bool is_ruler(const char *text) {
  return strncmp(text, "===", 3) == 0 || strncmp(text, "----", 4) == 0;
}

static void write_comment_line(const char *text, const char *end, Buffer *out) {
  text = skip_blanks(text);
  const char *const after_marks = text + strspn(text, "/*");
  text = after_marks + (*after_marks == ' ');
  while (end > text && (end[-1] == ' ' || (end[-1] == '/' && end[-2] == '*')))
    end -= end[-1] == ' ' ? 1 : 2;
  if (end > text && !is_ruler(text))
    buffer_write(out, text, (size_t)(end - text));
  buffer_text(out, out->length ? "\n" : "");
}

// The first line of the comment that ends just above this line; without one, the line itself.
static const char *comment_above(const Source *source, const char *line) {
  const char *first = line;
  bool is_in_block = line - source->text > 3 && strncmp(line - 3, "*/\n", 3) == 0;
  for (int count = 0; first != source->text && count < MOST_COMMENT_LINES; count++) {
    const char *const above = start_of_line(source, first - 1);
    if (is_in_block && strncmp(skip_blanks(above), "/*", 2) == 0)
      return above;
    if (is_in_block ? memchr(above, ';', (size_t)(first - above)) && strstr(above, "/*") < first
                    : strncmp(skip_blanks(above), "//", 2) != 0)
      break;
    first = above;
  }
  return is_in_block ? line : first;
}

void write_comment_on(const SymbolIndex *index, EntityId id, Buffer *out) {
  const Range extent = entity_of(index, id)->extent;
  const Source *const source = sources_at(&index->session->sources, extent.begin);
  int length;
  const char *const text = index_text(index, extent, &length);
  const char *const line = start_of_line(source, text);
  if (skip_blanks(line) == text)
    for (const char *at = comment_above(source, line); at != line;) {
      const char *const end = memchr(at, '\n', (size_t)(line - at));
      write_comment_line(at, end, out);
      at = end + 1;
    }
  const char *const after = text + length + strspn(text + length, " \t,");
  if (!out->length && strncmp(after, "//", 2) == 0)
    write_comment_line(after, after + strcspn(after, "\n"), out);
}
