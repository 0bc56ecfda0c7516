#include "support/source/printer.h"

#include "support/text/buffer.h"
#include "support/text/utf8.h"

// How much of a long line is shown on each side of the caret, in bytes.
enum { CONTEXT_WIDTH = 120, MAX_SHOWN_INCLUDES = 10 };

typedef struct Style {
  const char *text, *colour;
} Style;

static const Style caret_style = {"^", "\033[1;32m"};
static const Style severity_styles[] = {
    [SEVERITY_ERROR] = {"error", "\033[1;31m"},
    [SEVERITY_WARNING] = {"warning", "\033[1;35m"},
    [SEVERITY_REMARK] = {"note", "\033[1;36m"},
};

typedef struct Writer {
  Sources *sources;
  bool colour;
  Buffer out;
} Writer;

static void write_styled(Writer *writer, Style style) {
  buffer_format(&writer->out, "%s%s%s", writer->colour ? style.colour : "", style.text,
                writer->colour ? "\033[0m" : "");
}

static void write_includes(Writer *writer, Location at, unsigned depth) {
  if (!at || depth == MAX_SHOWN_INCLUDES)
    return;
  const Position position = sources_position(writer->sources, at);
  const Location outer = position.source->included_at;
  // A file that includes itself is shown once.
  if (outer && strcmp(position.source->path, sources_at(writer->sources, outer)->path) != 0)
    write_includes(writer, outer, depth + 1);
  buffer_text(&writer->out, "Included from ");
  location_print(writer->sources, at, WHOLE_PATH, &writer->out);
  buffer_text(&writer->out, ":\n");
}

static uint32_t character_start(const Position *position, uint32_t offset) {
  while (offset && offset < position->line_length &&
         utf8_is_continuation(position->line_text[offset]))
    offset--;
  return offset;
}

static void write_line_with_caret(Writer *writer, const Position *position) {
  Buffer *const out = &writer->out;
  const char *const line = position->line_text;
  const uint32_t caret = position->line_offset;
  const uint32_t from =
      character_start(position, caret > CONTEXT_WIDTH ? caret - CONTEXT_WIDTH : 0);
  const bool cut = position->line_length > caret + CONTEXT_WIDTH;
  const uint32_t to =
      cut ? character_start(position, caret + CONTEXT_WIDTH) : position->line_length;
  buffer_text(out, from ? "..." : "");
  for (uint32_t i = from; i < to; i++)
    buffer_write(out, (unsigned char)line[i] < ' ' && line[i] != '\t' ? "?" : &line[i], 1);
  buffer_text(out, cut ? "...\n" : "\n");
  buffer_text(out, from ? "   " : "");
  for (uint32_t i = from; i < caret; i++)
    if (!utf8_is_continuation(line[i]))
      buffer_char(out, line[i] == '\t' ? '\t' : ' ');
  write_styled(writer, caret_style);
  buffer_char(out, '\n');
}

static void write_message(Writer *writer, Severity severity, Location at, const char *message) {
  const Position position = at ? sources_position(writer->sources, at) : (Position){0};
  if (at && severity != SEVERITY_REMARK)
    write_includes(writer, position.source->included_at, 0);
  if (at) {
    location_print(writer->sources, at, WHOLE_PATH, &writer->out);
    buffer_format(&writer->out, ":%u: ", position.column);
  } else {
    buffer_text(&writer->out, "dagfold: ");
  }
  write_styled(writer, severity_styles[severity]);
  buffer_format(&writer->out, ": %s\n", message);
  if (at)
    write_line_with_caret(writer, &position);
}

// Counts the diagnostic, and returns whether it is within the limit.
static bool admit(DiagnosticPrinter *printer, Severity severity) {
  printer->error_count += severity == SEVERITY_ERROR;
  if (!printer->error_limit || printer->error_count <= printer->error_limit)
    return true;
  if (severity == SEVERITY_ERROR && printer->error_count == printer->error_limit + 1)
    fputs("dagfold: note: further errors are not shown\n", printer->stream);
  return false;
}

void print_diagnostic(void *printer, Sources *sources, const Diagnostic *diagnostic) {
  DiagnosticPrinter *const own = printer;
  if (!admit(own, diagnostic->severity))
    return;
  Writer writer = {sources, own->colour};
  write_message(&writer, diagnostic->severity, diagnostic->range.begin, diagnostic->message);
  for (uint32_t i = 0; i < diagnostic->note_count; i++)
    write_message(&writer, SEVERITY_REMARK, diagnostic->notes[i].range.begin,
                  diagnostic->notes[i].message);
  fwrite(writer.out.data, 1, writer.out.length, own->stream);
  buffer_free(&writer.out);
}
