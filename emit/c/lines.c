// Lines, their indentation and wrapping, comments, and text that is copied in.
#include "emit/c/internal.h"
#include "support/source/embedded.h"

extern const EmbeddedFile embedded_engine[];

enum { INDENT = 2, CONTINUATION = 4 };

static size_t indentation(const CWriter *c) { return (size_t)INDENT * c->depth; }

Buffer *current_line(CWriter *c) {
  if (!c->line.length)
    buffer_repeat(&c->line, ' ', indentation(c));
  return &c->line;
}

static void put_line(CWriter *c, size_t length) {
  while (length && c->line.data[length - 1] == ' ')
    length--;
  buffer_write(c->out, c->line.data, length);
  buffer_char(c->out, '\n');
}

// The elements of an array fill its lines. Anything else goes on further to the right.
static void wrap(CWriter *c) {
  if (c->line.length <= LINE_WIDTH || !c->wrap_at)
    return;
  put_line(c, c->wrap_at);
  const size_t rest = c->line.length - c->wrap_at;
  const size_t margin = indentation(c) + (c->hangs ? CONTINUATION : 0);
  buffer_make_room(&c->line, margin);
  memmove(c->line.data + margin, c->line.data + c->wrap_at, rest);
  memset(c->line.data, ' ', margin);
  c->line.length = margin + rest;
}

void allow_break(CWriter *c) {
  wrap(c);
  c->wrap_at = c->line.length;
  c->hangs = innermost(c) != SCOPE_ARRAY;
}

void c_space(CWriter *c) {
  wrap(c);
  c->wrap_at = 0;
  buffer_char(&c->line, ' ');
  allow_break(c);
}

void c_end_line(CWriter *c) {
  wrap(c);
  if (c->line.length)
    put_line(c, c->line.length);
  c->line.length = c->wrap_at = 0;
}

void c_blank_line(CWriter *c) {
  c_end_line(c);
  buffer_char(c->out, '\n');
}

void c_continue(CWriter *c) {
  c_end_line(c);
  buffer_repeat(current_line(c), ' ', CONTINUATION);
}

void c_text(CWriter *c, const char *format, ...) { APPEND_FORMAT(current_line(c), format); }

void c_line(CWriter *c, const char *format, ...) {
  APPEND_FORMAT(*format == '#' ? &c->line : current_line(c), format);
  c_end_line(c);
}

void c_comment(CWriter *c, const char *format, ...) {
  if (c->is_packed)
    return;
  c_end_line(c);
  c->scratch.length = 0;
  APPEND_FORMAT(&c->scratch, format);
  buffer_text(current_line(c), "// ");
  escape_comment(&c->line, buffer_string(&c->scratch), LONGEST_COMMENT);
  c_end_line(c);
}

void c_verbatim(CWriter *c, const char *lines) {
  c_end_line(c);
  buffer_text(c->out, lines);
}

// The blank line ends a comment or a splice that the code leaves open.
void c_user_code(CWriter *c, const char *path, uint32_t line, uint32_t column, const char *code) {
  enum { WIDEST_INDENT = 200 };
  assert(line && column);
  c_end_line(c);
  buffer_format(c->out, "#line %u ", line);
  escape_string(c->out, path, strlen(path));
  buffer_char(c->out, '\n');
  buffer_repeat(c->out, ' ', column < WIDEST_INDENT ? column - 1 : 0);
  buffer_text(c->out, code);
  buffer_text(c->out, "\n\n");
}

const char *c_runtime_text(const char *file) {
  const EmbeddedFile *each = embedded_engine;
  while (each->name && strcmp(each->name, file) != 0)
    each++;
  assert(each->name);
  return each->text;
}

void c_copy_runtime(CWriter *c, const char *file) {
  static const char include[] = "#include \"";
  c_end_line(c);
  bool is_after_blank = false;
  for (const char *line = c_runtime_text(file), *next; *line; line = next) {
    next = strchr(line, '\n') + 1;
    if (strncmp(line, include, sizeof include - 1) == 0 || (*line == '\n' && is_after_blank))
      continue;
    buffer_write(c->out, line, (size_t)(next - line));
    is_after_blank = *line == '\n';
  }
  c_blank_line(c);
}

void c_finish(CWriter *c) {
  assert(!c->scopes.count);
  c_end_line(c);
  buffer_free(&c->line);
  buffer_free(&c->scratch);
  VEC_FREE(&c->scopes);
}
