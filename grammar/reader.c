// Runs the parser: feeds it tokens, and starts it again after a syntax error.
#include "grammar/reader.h"

#include "grammar/parser_thread.h"
#include "grammar/repair.h"
#include "grammar/scanner.h"

enum { MAX_OPEN_BRACKETS = 10000 };

static int nesting_of(int token) {
  static const int8_t changes[TOKEN_SHORTEST] = {
      ['('] = 1, ['['] = 1, ['{'] = 1, ['<'] = 1, [')'] = -1, [']'] = -1, ['}'] = -1, ['>'] = -1};
  return changes[token];
}

static inline int read_token(SyntaxReader *reader, TDSTYPE *value) {
  Range *const range = &reader->last_range;
  return reader->last_token = reader->scanner ? scanner_next(reader->scanner, value, range)
                                              : repairer_next(reader->repairer, value, range);
}

// Returns false if too many brackets are open.
static bool make_room_for_bracket(SyntaxReader *reader) {
  if (reader->depth > MAX_OPEN_BRACKETS) {
    report_error(reader->session, reader->last_range.begin,
                 "brackets nest deeper than the limit of %d", MAX_OPEN_BRACKETS);
    reader->is_too_deep = true;
    return false;
  }
  VEC_PUSH(&reader->brackets, (Bracket){0});
  return true;
}

// Every token is written above the open brackets, and one that opens another stays there. That
// takes no branch. A bracket that closes nothing is a syntax error, so no token follows it.
int td_next_token(TDSTYPE *value, Range *range, SyntaxReader *reader) {
  int token = reader->pending_token;
  if (token) {
    reader->pending_token = 0;
    reader->last_token = token;
  } else {
    if ((uint32_t)reader->depth == reader->brackets.count && !make_room_for_bracket(reader))
      return TOKEN_TDerror;
    assert(reader->depth >= 0);
    reader->earlier_range = reader->last_range;
    token = read_token(reader, value);
    reader->brackets.items[reader->depth] = (Bracket){token, reader->last_range.begin};
    reader->depth += nesting_of(token);
  }
  *range = reader->last_range;
  return token;
}

const Bracket *reader_open_bracket(const SyntaxReader *reader) {
  const int32_t depth = reader->depth - nesting_of(reader->last_token);
  return depth ? &reader->brackets.items[depth - 1] : NULL;
}

int32_t reader_open_braces(const SyntaxReader *reader) {
  int32_t count = (reader->last_token == '{') - (reader->last_token == '}');
  for (int32_t i = reader->depth - nesting_of(reader->last_token); i-- > 0;)
    count += reader->brackets.items[i].token == '{';
  return count;
}

void syntax_trees_clear(SyntaxTrees *trees) {
  arena_reset(&trees->arena);
  trees->names.count = 0;
}

void syntax_trees_free(SyntaxTrees *trees) {
  arena_free(&trees->arena);
  VEC_FREE(&trees->names);
}

bool reader_deliver(SyntaxReader *reader, const Stmt *statement) {
  Session *const session = reader->session;
  const bool goes_on = reader->has_failed || reader->handle_statement(reader->context, statement);
  report_end(session);
  if (session->watch)
    session->watch(session->watch_context, statement->location);
  return goes_on && !session_is_cancelled(session);
}

bool reader_hand_over(SyntaxReader *reader, const Stmt *statement, bool has_lookahead) {
  if (reader->thread)
    return parser_thread_send(reader->thread, statement);
  const bool goes_on = reader_deliver(reader, statement);
  if (reader->repairer)
    repairer_accept(reader->repairer, has_lookahead);
  syntax_trees_clear(&reader->trees);
  return goes_on;
}

void reader_release(SyntaxReader *reader) {
  report_end(reader->session);
  syntax_trees_free(&reader->trees);
  buffer_free(&reader->joined);
  VEC_FREE(&reader->brackets);
}

static bool begins_line_and_statement(SyntaxReader *reader) {
  return reader->last_token >= TOKEN_ASSERT && reader->last_token <= TOKEN_MULTICLASS &&
         sources_position(&reader->session->sources, reader->last_range.begin).column == 1;
}

// After a syntax error, finds a place where parsing can safely start again.
static bool resynchronise(SyntaxReader *reader) {
  TDSTYPE value;
  for (int32_t braces = reader_open_braces(reader);
       !reader->is_too_deep && !is_last_token(reader->last_token);) {
    if (braces <= 0 && begins_line_and_statement(reader)) {
      reader->pending_token = reader->last_token;
      reader->depth = 0;
      return !session_has_too_many_errors(reader->session);
    }
    const int token = read_token(reader, &value);
    braces += (token == '{') - (token == '}');
  }
  return false;
}

void reader_run(SyntaxReader *reader) {
  while (tdparse(reader) != 0) {
    reader->has_failed = reader->session->has_syntax_errors = true;
    if (reader->handle_value || !resynchronise(reader))
      break;
  }
}

static bool scan_and_parse(SyntaxReader *reader, const Source *source) {
  Scanner scanner = {reader->session};
  scanner_start(&scanner, source);
  reader->scanner = &scanner;
  reader_run(reader);
  reader->scanner = NULL;
  reader_release(reader);
  scanner_finish(&scanner);
  return !reader->has_failed;
}

bool parse_statements(Session *session, Source *source, StatementHandler *handle, void *context) {
  SyntaxReader reader = {session, handle, NULL, context};
  if (session->recovers)
    return parse_and_repair(&reader, source);
  return session->threads < 2 ? scan_and_parse(&reader, source) : parse_on_thread(&reader, source);
}

bool parse_value(Session *session, Source *source, ValueHandler *handle, void *context) {
  SyntaxReader reader = {session, NULL, handle, context, .pending_token = TOKEN_VALUE_FOLLOWS};
  return scan_and_parse(&reader, source);
}
