#include "support/source/diagnostics.h"

#include "support/text/buffer.h"
#include "support/text/utf8.h"

// How much of a long line is shown on each side of the caret, in bytes.
enum { CONTEXT_WIDTH = 120, MAX_SHOWN_INCLUDES = 10 };

static const struct {
  const char *word, *colour;
} severities[] = {
    [SEVERITY_ERROR] = {"error", "\033[1;31m"},
    [SEVERITY_WARNING] = {"warning", "\033[1;35m"},
    [SEVERITY_REMARK] = {"note", "\033[1;36m"},
    [SEVERITY_NOTE] = {"note", "\033[1;36m"},
};

static void paint(const Session *session, Buffer *out, const char *colour, const char *text) {
  buffer_format(out, "%s%s%s", session->colour ? colour : "", text,
                session->colour ? "\033[0m" : "");
}

static void write_includes(Session *session, Buffer *out, Location at, unsigned depth) {
  if (!at || depth == MAX_SHOWN_INCLUDES)
    return;
  const Position position = sources_position(&session->sources, at);
  // A file that includes itself is shown once.
  if (!position.source->included_at ||
      strcmp(position.source->path,
             sources_at(&session->sources, position.source->included_at)->path) != 0)
    write_includes(session, out, position.source->included_at, depth + 1);
  buffer_format(out, "Included from %s:%u:\n", position.source->path, position.line);
}

static uint32_t character_start(const Position *position, uint32_t offset) {
  while (offset && offset < position->line_length &&
         utf8_is_continuation(position->line_text[offset]))
    offset--;
  return offset;
}

static void write_line_with_caret(const Session *session, Buffer *out, const Position *position) {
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
  paint(session, out, "\033[1;32m", "^");
  buffer_char(out, '\n');
}

// Counts the message, and says whether it is to be shown.
static bool admit(Session *session, Severity severity) {
  session->error_count += severity == SEVERITY_ERROR;
  session->warning_count += severity == SEVERITY_WARNING;
  if (severity == SEVERITY_ERROR && session->error_count == MAX_SHOWN_ERRORS + 1)
    fputs("dagfold: note: further errors are not shown\n", session->messages);
  if (severity != SEVERITY_NOTE)
    session->muted = session->error_count > MAX_SHOWN_ERRORS;
  return !session->muted;
}

void report(Session *session, Severity severity, Location at, const char *format,
            va_list arguments) {
  if (session->is_silent || !admit(session, severity))
    return;
  Buffer out = {0};
  const Position position = at ? sources_position(&session->sources, at) : (Position){0};
  if (at && severity < SEVERITY_REMARK)
    write_includes(session, &out, position.source->included_at, 0);
  if (at)
    buffer_format(&out, "%s:%u:%u: ", position.source->path, position.line, position.column);
  else
    buffer_text(&out, "dagfold: ");
  paint(session, &out, severities[severity].colour, severities[severity].word);
  buffer_text(&out, ": ");
  buffer_vformat(&out, format, arguments);
  buffer_char(&out, '\n');
  if (at)
    write_line_with_caret(session, &out, &position);
  fwrite(out.data, 1, out.length, session->messages);
  buffer_free(&out);
}

#define DEFINE_REPORTER(name, severity)                                                            \
  void name(Session *session, Location at, const char *format, ...) {                              \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    report(session, severity, at, format, arguments);                                              \
    va_end(arguments);                                                                             \
  }

DEFINE_REPORTER(report_error, SEVERITY_ERROR)
DEFINE_REPORTER(report_warning, SEVERITY_WARNING)
DEFINE_REPORTER(report_remark, SEVERITY_REMARK)
DEFINE_REPORTER(report_note, SEVERITY_NOTE)
