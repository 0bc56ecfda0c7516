#include "cli/lsp/index/tokens.h"

#include <string.h>

static uint32_t end_of_word(const char *text, uint32_t at) {
  while (is_word_letter(text[at]))
    at++;
  return at;
}

static Lexeme to_end_of_line(LexemeKind kind, const char *text, uint32_t length, uint32_t begin) {
  const char *const newline = memchr(text + begin, '\n', length - begin);
  return (Lexeme){kind, begin, newline ? (uint32_t)(newline - text) : length, true};
}

static Lexeme block_comment(const char *text, uint32_t length, uint32_t begin) {
  uint32_t at = begin + 2, depth = 1;
  while (depth && at < length) {
    const bool opens = text[at] == '/' && text[at + 1] == '*';
    const bool closes = text[at] == '*' && text[at + 1] == '/';
    depth = depth + opens - closes;
    at += opens || closes ? 2 : 1;
  }
  return (Lexeme){LEXEME_COMMENT, begin, at, depth != 0};
}

static Lexeme string(const char *text, uint32_t length, uint32_t begin) {
  uint32_t at = begin + 1;
  while (at < length && text[at] != '"' && text[at] != '\n')
    at += text[at] == '\\' && (text[at + 1] == '"' || text[at + 1] == '\\') ? 2 : 1;
  return (Lexeme){LEXEME_STRING, begin, at + (text[at] == '"'), text[at] != '"'};
}

static Lexeme code_block(const char *text, uint32_t length, uint32_t begin) {
  for (uint32_t at = begin + 2; at < length; at++)
    if (text[at] == '}' && text[at + 1] == ']')
      return (Lexeme){LEXEME_STRING, begin, at + 2, false};
  return (Lexeme){LEXEME_STRING, begin, length, true};
}

static bool is_directive(const char *text, uint32_t at) {
  static const char *const words[] = {"define", "ifdef", "ifndef", "else", "endif"};
  const Lexeme word = {LEXEME_WORD, at + 1, end_of_word(text, at + 1), false};
  while (at && (text[at - 1] == ' ' || text[at - 1] == '\t'))
    at--;
  for (size_t i = 0; (!at || text[at - 1] == '\n') && i < sizeof words / sizeof *words; i++)
    if (lexeme_is(text, word, words[i]))
      return true;
  return false;
}

Lexeme next_lexeme(const char *text, uint32_t length, uint32_t at) {
  while (at < length && (text[at] == ' ' || text[at] == '\t' || text[at] == '\n'))
    at++;
  if (at >= length)
    return (Lexeme){LEXEME_END, length, length, false};
  const char first = text[at], second = text[at + 1];
  if (is_word_letter(first) || ((first == '-' || first == '+') && second >= '0' && second <= '9'))
    return (Lexeme){LEXEME_WORD, at, end_of_word(text, at + 1), false};
  if (first == '$' || first == '!')
    return (Lexeme){first == '$' ? LEXEME_LABEL : LEXEME_BANG, at, end_of_word(text, at + 1),
                    false};
  if (first == '"')
    return string(text, length, at);
  if (first == '[' && second == '{')
    return code_block(text, length, at);
  if (first == '/' && second == '/')
    return to_end_of_line(LEXEME_COMMENT, text, length, at);
  if (first == '/' && second == '*')
    return block_comment(text, length, at);
  if (first == '#' && is_directive(text, at))
    return to_end_of_line(LEXEME_DIRECTIVE, text, length, at);
  return (Lexeme){LEXEME_SIGN, at, at + (strncmp(text + at, "...", 3) == 0 ? 3 : 1), false};
}

bool lexeme_is(const char *text, Lexeme lexeme, const char *spelling) {
  const size_t length = lexeme.end - lexeme.begin;
  return text[lexeme.begin] == *spelling && strlen(spelling) == length &&
         memcmp(text + lexeme.begin, spelling, length) == 0;
}

const char *next_spelt_label(const char *text, const char *end, size_t *length) {
  while (text < end && (text = memchr(text, '$', (size_t)(end - text)))) {
    text += 1 + (text + 1 < end && text[1] == '{');
    for (*length = 0; text + *length < end && is_word_letter(text[*length]);)
      ++*length;
    if (*length)
      return text;
  }
  return NULL;
}
