// Tokens, and errors that point at them.
#include "parser.h"
#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>

void complain(Parser *parser, const Token *where, const char *format, ...) {
  char message[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  dfg_fail(parser->session, DFG_INVALID, "%s:%u:%u: %s", parser->path, where->line, where->column,
           message);
  parser->token = (Token){.kind = END};
}

static void skip_space(Parser *parser) {
  for (;; parser->at++) {
    if (strncmp(parser->at, "//", 2) == 0)
      parser->at += strcspn(parser->at, "\n");
    if (!isspace((unsigned char)*parser->at))
      return;
    if (*parser->at == '\n') {
      parser->line++;
      parser->line_start = parser->at + 1;
    }
  }
}

static size_t token_length(const char *at) {
  static const char *const pairs[] = {"<<", ">>", "<=", ">=", "==", "!=", "&&", "||"};
  size_t length = 0;
  while (isalnum((unsigned char)at[length]) || at[length] == '_')
    length++;
  for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
    if (strncmp(at, pairs[i], 2) == 0)
      return 2;
  return length ? length : 1;
}

static void read_number(Parser *parser) {
  char *end;
  errno = 0;
  parser->token.number = (int64_t)strtoull(parser->token.text, &end, 10);
  if (*end || errno)
    complain(parser, &parser->token, "'%s' is not a number of 64 bits", parser->token.text);
}

Token advance(Parser *parser) {
  const Token passed = parser->token;
  skip_space(parser);
  const unsigned char first = (unsigned char)*parser->at;
  Token *const token = &parser->token;
  *token = (Token){.line = parser->line, .column = (unsigned)(parser->at - parser->line_start) + 1};
  if (!first || dfg_status(parser->session) != DFG_OK)
    return passed;
  const size_t length = token_length(parser->at);
  if (length > LONGEST_NAME) {
    complain(parser, token, "a word has at most %d characters", LONGEST_NAME);
    return passed;
  }
  memcpy(token->text, parser->at, length);
  parser->at += length;
  token->kind = isdigit(first) ? NUMBER : isalpha(first) || first == '_' ? NAME : PUNCTUATION;
  if (token->kind == NUMBER)
    read_number(parser);
  return passed;
}

bool next_is(const Parser *parser, const char *text) {
  return strcmp(parser->token.text, text) == 0;
}

bool accept(Parser *parser, const char *text) {
  if (!next_is(parser, text))
    return false;
  advance(parser);
  return true;
}

void expect(Parser *parser, const char *text) {
  if (!accept(parser, text))
    complain(parser, &parser->token, "expected '%s'", text);
}

Token expect_name(Parser *parser) {
  if (parser->token.kind != NAME)
    complain(parser, &parser->token, "expected a name");
  return advance(parser);
}

void descend(Parser *parser) {
  if (++parser->depth > DEEPEST_NESTING)
    complain(parser, &parser->token, "nesting goes deeper than %d levels", DEEPEST_NESTING);
}
