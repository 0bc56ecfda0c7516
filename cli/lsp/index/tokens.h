// Splits one file's text into words and signs. Unlike the scanner it follows no include, skips no
// conditional text and never fails, so it serves for text that is half typed or not in use.
#ifndef DAGFOLD_CLI_LSP_INDEX_TOKENS_H
#define DAGFOLD_CLI_LSP_INDEX_TOKENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum LexemeKind {
  LEXEME_END,
  LEXEME_WORD, // a name, a keyword or a number
  LEXEME_LABEL,
  LEXEME_BANG,
  LEXEME_STRING, // a code block too
  LEXEME_COMMENT,
  LEXEME_DIRECTIVE, // to the end of its line
  LEXEME_SIGN,
} LexemeKind;

typedef struct Lexeme {
  LexemeKind kind;
  uint32_t begin, end;
  bool is_open; // a string or a comment that whatever is typed at its end would join
} Lexeme;

// The first lexeme from that offset on. A NUL follows the text.
Lexeme next_lexeme(const char *text, uint32_t length, uint32_t at);
bool lexeme_is(const char *text, Lexeme lexeme, const char *spelling);

static inline bool is_word_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         (letter >= '0' && letter <= '9') || letter == '_';
}

// The next name that a string spells as $name or ${name}, or null.
const char *next_spelt_label(const char *text, const char *end, size_t *length);

#endif
