// Runs the parser: feeds it tokens, and starts it again after a syntax error.
#include "grammar/reader.h"

#include "grammar/relay.h"

enum { FIRST_EXCERPT = 1024, MAX_OPEN_BRACKETS = 10000 };

static int closer_of(int token) {
  return token == '(' ? ')' : token == '[' ? ']' : token == '{' ? '}' : token == '<' ? '>' : 0;
}

// For a token that the parser has taken. Returns false if it opens one bracket too many.
static bool track_bracket(Reader *reader, int token, Location at) {
  if (reader->brackets.count && token == VEC_LAST(&reader->brackets).closer)
    reader->brackets.count--;
  if (!closer_of(token))
    return true;
  VEC_PUSH(&reader->brackets, (Bracket){token, closer_of(token), at});
  if (reader->brackets.count <= MAX_OPEN_BRACKETS)
    return true;
  report_error(reader->session, at, "brackets nest deeper than the limit of %d", MAX_OPEN_BRACKETS);
  reader->is_too_deep = true;
  return false;
}

int td_next_token(TDSTYPE *value, Location *location, Reader *reader) {
  if (reader->last_token < TOKEN_TDerror &&
      !track_bracket(reader, reader->last_token, reader->last_location))
    return TOKEN_TDerror;
  int token = reader->pending_token;
  if (token) {
    // A defm that is parsed again starts at one of its parents.
    reader->pending_token = reader->reads_one && token == TOKEN_DEFM ? ':' : 0;
  } else {
    token = reader->relay ? relay_next(reader->relay, value, &reader->last_location)
                          : scanner_next(reader->scanner, value, &reader->last_location);
    reader->open_braces += (token == '{') - (token == '}');
  }
  *location = reader->last_location;
  return reader->last_token = token;
}

bool reader_hand_over(Reader *reader, const Stmt *statement) {
  const bool goes_on = reader->has_failed || reader->handle_statement(reader->context, statement);
  arena_reset(&reader->trees);
  return goes_on && !reader->reads_one;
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
  while (!reader->is_too_deep && !is_last_token(reader->last_token)) {
    if (begins_top_level_statement(reader)) {
      reader->pending_token = reader->last_token;
      reader->open_braces = 0;
      reader->brackets.count = 0;
      return reader->session->error_count <= MAX_SHOWN_ERRORS;
    }
    reader->brackets.count = 0;
    td_next_token(&value, &location, reader);
  }
  return false;
}

static bool run_parser(Reader *reader) {
  while (tdparse(reader) != 0) {
    reader->has_failed = true;
    if (reader->reads_one || !resynchronise(reader))
      break;
  }
  arena_free(&reader->trees);
  buffer_free(&reader->joined);
  VEC_FREE(&reader->brackets);
  return !reader->has_failed;
}

static bool scan_and_parse(Reader *reader, const Source *source, bool is_alone) {
  Scanner scanner = {reader->session, is_alone};
  scanner_start(&scanner, source);
  reader->scanner = &scanner;
  const bool succeeded = run_parser(reader);
  reader->scanner = NULL;
  scanner_finish(&scanner);
  return succeeded;
}

bool parse_statements(Session *session, Source *source, StatementHandler *handle, void *context) {
  Reader reader = {session, handle, NULL, context};
  if (session->threads < 2)
    return scan_and_parse(&reader, source, false);
  reader.relay = relay_start(session, source);
  const bool succeeded = run_parser(&reader);
  relay_finish(reader.relay);
  return succeeded;
}

bool parse_value(Session *session, Source *source, ValueHandler *handle, void *context) {
  Reader reader = {session,          NULL, handle, context, .pending_token = TOKEN_VALUE_FOLLOWS,
                   .reads_one = true};
  return scan_and_parse(&reader, source, false);
}

// Whole lines from the location on: at least so many bytes, if the source has them.
static Source excerpt_of(const Source *source, Location at, size_t size) {
  const char *const start = source->text + (at - source->start);
  const size_t left = source->length - (at - source->start);
  const char *const cut = size < left ? memchr(start + size, '\n', left - size) : NULL;
  return (Source){source->path, start, (uint32_t)(cut ? (size_t)(cut - start) + 1 : left), at};
}

// The scanner copies its source, so it gets only an excerpt, and a longer one if that falls short.
Location parse_statement_at(Session *session, Location at, StmtKind kind, StatementHandler *handle,
                            void *context) {
  const Source *const source = sources_at(&session->sources, at);
  const int keyword = kind == STMT_CLASS ? TOKEN_CLASS : kind == STMT_DEF ? TOKEN_DEF : TOKEN_DEFM;
  Location end = NO_LOCATION;
  session->is_silent = true;
  for (size_t size = FIRST_EXCERPT; !end && size / 4 <= source->length + FIRST_EXCERPT; size *= 4) {
    const Source excerpt = excerpt_of(source, at, size);
    Reader reader = {session, handle, NULL, context, .pending_token = keyword, .reads_one = true};
    if (scan_and_parse(&reader, &excerpt, true))
      end = reader.last_location;
  }
  session->is_silent = false;
  return end;
}
