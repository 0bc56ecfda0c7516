// Turns any text into a word, a string literal or a comment.
#include "emit/c/internal.h"
#include "support/text/names.h"

static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

static bool is_printable(char letter) { return letter >= ' ' && letter <= '~'; }

bool c_is_word(const char *text) {
  const char *end = text;
  while (is_in_name(*end))
    end++;
  return !*end && end != text;
}

bool c_is_identifier(const char *text) { return c_is_word(text) && !is_digit(*text); }

bool c_is_header_name(const char *text) {
  return *text && !strpbrk(text, "\"\\\n\r") && !strstr(text, "??");
}

void c_word(Buffer *out, const char *text) {
  for (bool is_gap = false; *text; text++) {
    if (is_in_name(*text)) {
      buffer_repeat(out, '_', is_gap);
      buffer_char(out, *text);
    }
    is_gap = !is_in_name(*text);
  }
}

// An escape has three digits only before a digit, which would otherwise become part of it.
static char *write_octal(char *to, unsigned byte, bool is_before_digit) {
  if (byte >= 64 || is_before_digit)
    *to++ = (char)('0' + (byte >> 6));
  if (byte >= 8 || is_before_digit)
    *to++ = (char)('0' + (byte >> 3 & 7));
  *to++ = (char)('0' + (byte & 7));
  return to;
}

void escape_string(Buffer *out, const char *text, size_t length) {
  char *to = buffer_extend(out, 4 * length + 2);
  *to++ = '"';
  for (size_t at = 0; at < length; at++) {
    const char letter = text[at];
    const bool could_be_trigraph = letter == '?' && at && text[at - 1] == '?';
    if (!is_printable(letter) || letter == '"' || letter == '\\' || could_be_trigraph)
      *to++ = '\\';
    if (is_printable(letter))
      *to++ = letter;
    else if (letter == '\t' || letter == '\n')
      *to++ = letter == '\t' ? 't' : 'n';
    else
      to = write_octal(to, (unsigned char)letter, at + 1 < length && is_digit(text[at + 1]));
  }
  *to++ = '"';
  out->length = (size_t)(to - out->data);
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
