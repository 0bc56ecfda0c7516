// Turns any text into a word, a string literal or a comment.
#include "emit/c/internal.h"

static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

static bool is_word_letter(char letter) {
  return ((letter | 32) >= 'a' && (letter | 32) <= 'z') || is_digit(letter) || letter == '_';
}

static bool is_printable(char letter) { return letter >= ' ' && letter <= '~'; }

bool c_is_word(const char *text) {
  const char *end = text;
  while (is_word_letter(*end))
    end++;
  return !*end && end != text;
}

bool c_is_identifier(const char *text) { return c_is_word(text) && !is_digit(*text); }

bool c_is_header_name(const char *text) {
  return *text && !strpbrk(text, "\"\\\n\r") && !strstr(text, "??");
}

void c_word(Buffer *out, const char *text) {
  for (bool is_gap = false; *text; text++) {
    if (is_word_letter(*text)) {
      buffer_repeat(out, '_', is_gap);
      buffer_char(out, *text);
    }
    is_gap = !is_word_letter(*text);
  }
}

// A digit after a short octal escape would become part of it.
static void write_escape(Buffer *out, char letter, bool is_before_digit) {
  buffer_char(out, '\\');
  if (is_printable(letter))
    buffer_char(out, letter);
  else if (letter == '\t' || letter == '\n')
    buffer_text(out, letter == '\t' ? "t" : "n");
  else if (!letter && !is_before_digit)
    buffer_char(out, '0');
  else
    buffer_format(out, "%03o", (unsigned char)letter);
}

void escape_string(Buffer *out, const char *text, size_t length) {
  buffer_char(out, '"');
  size_t written = 0;
  for (size_t at = 0; at < length; at++) {
    const char letter = text[at];
    const bool could_be_trigraph = letter == '?' && at && text[at - 1] == '?';
    if (is_printable(letter) && letter != '"' && letter != '\\' && !could_be_trigraph)
      continue;
    buffer_write(out, text + written, at - written);
    written = at + 1;
    write_escape(out, letter, written < length && is_digit(text[written]));
  }
  buffer_write(out, text + written, length - written);
  buffer_char(out, '"');
}

static bool is_token(char first, char second) {
  return (first == '/' && second == '*') || (first == '*' && second == '/') ||
         (first == '?' && second == '?');
}

// A backslash or a trigraph could join the next line to the comment.
void escape_comment(Buffer *out, const char *text, size_t longest) {
  bool is_gap = false;
  char last = '\0';
  for (const size_t end = out->length + longest; *text && out->length < end; text++) {
    if (*text == ' ' || *text == '\\' || !is_printable(*text)) {
      is_gap = last;
      continue;
    }
    if (is_gap || is_token(last, *text))
      buffer_char(out, ' ');
    buffer_char(out, last = *text);
    is_gap = false;
  }
  buffer_text(out, *text ? " ..." : "");
}
