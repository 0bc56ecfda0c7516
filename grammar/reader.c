#include "grammar/reader.h"

#include "grammar/parser.h"
#include "grammar/preprocessor.h"

enum { MAX_INCLUDE_DEPTH = 200, MAX_INCLUDES = 100000 };

void reader_abandon(Reader *reader, Location at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(reader->session, SEVERITY_ERROR, at, format, arguments);
  va_end(arguments);
  reader->failed = reader->unreadable = true;
}

static bool is_open(const Reader *reader, const Source *source) {
  VEC_EACH (file, &reader->files) {
    if (strcmp(file->source->path, source->path) == 0)
      return true;
  }
  return false;
}

Source *reader_include(Reader *reader, Location at) {
  Sources *const sources = &reader->session->sources;
  const char *const name = buffer_string(&reader->literal);
  const char *problem;
  Source *const source = sources_include(sources, name, at, &problem);
  if (!source)
    reader_abandon(reader, at, "cannot include '%s': %s", name, problem);
  else if (reader->files.count > MAX_INCLUDE_DEPTH && is_open(reader, source))
    reader_abandon(reader, at, "'%s' includes itself without end; guard it with #ifndef", name);
  else if (reader->files.count > MAX_INCLUDE_DEPTH)
    reader_abandon(reader, at, "includes nest deeper than the limit of %d", MAX_INCLUDE_DEPTH);
  else if (sources->opened.count > MAX_INCLUDES)
    reader_abandon(reader, at, "there are more includes than the limit of %d", MAX_INCLUDES);
  return reader->unreadable ? NULL : source;
}

int td_next_token(TDSTYPE *value, Location *location, Reader *reader) {
  if (reader->pending_token) {
    reader->last_token = reader->pending_token;
    reader->pending_token = 0;
  } else {
    reader->last_token = td_scan(value, &reader->last_location, reader->scanner);
    reader->line_has_token = true;
    reader->open_braces += (reader->last_token == '{') - (reader->last_token == '}');
  }
  *location = reader->last_location;
  return reader->last_token;
}

static bool begins_top_level_statement(Reader *reader) {
  return reader->last_token >= TOKEN_ASSERT && reader->last_token <= TOKEN_MULTICLASS &&
         reader->open_braces <= 0 &&
         sources_position(&reader->session->sources, reader->last_location).column == 1;
}

// After a syntax error, finds a place where parsing can safely start again.
static bool resynchronise(Reader *reader) {
  TDSTYPE value;
  Location location;
  while (!reader->unreadable && reader->last_token != TOKEN_END) {
    if (begins_top_level_statement(reader)) {
      reader->pending_token = reader->last_token;
      reader->open_braces = 0;
      return reader->session->error_count <= MAX_SHOWN_ERRORS;
    }
    td_next_token(&value, &location, reader);
  }
  return false;
}

bool reader_run(Reader *reader, const Source *source) {
  preprocessor_start(reader);
  scanner_create(reader);
  scanner_enter(reader, source);
  while (tdparse(reader) != 0) {
    reader->failed = true;
    if (!reader->take || !resynchronise(reader))
      break;
  }
  if (reader->take)
    reader->take(reader, NULL);
  scanner_destroy(reader);
  trees_free(&reader->trees);
  VEC_FREE(&reader->files);
  VEC_FREE(&reader->conditionals);
  buffer_free(&reader->literal);
  int_map_free(&reader->macros);
  return !reader->failed;
}

static bool hand_over(Reader *reader, Stmt *statement) {
  const bool goes_on = statement && reader->handle_statement(reader->context, statement);
  trees_clear(&reader->trees);
  return goes_on;
}

bool parse_statements(Session *session, Source *source, StatementHandler *handle, void *context) {
  Reader reader = {
      .session = session, .take = hand_over, .handle_statement = handle, .context = context};
  return reader_run(&reader, source);
}

bool parse_value(Session *session, Source *source, ValueHandler *handle, void *context) {
  Reader reader = {.session = session,
                   .handle_value = handle,
                   .context = context,
                   .pending_token = TOKEN_VALUE_FOLLOWS};
  return reader_run(&reader, source);
}
