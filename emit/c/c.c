// Identifiers, strings, comments and tables in C.
#include "emit/c/c.h"

#include "support/source/embedded.h"

extern const EmbeddedFile embedded_engine[];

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

void c_string(Buffer *out, const char *text, size_t length) {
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

// A backslash or a trigraph could join the next line to the comment.
void c_comment(Buffer *out, const char *text) {
  enum { LONGEST = 100 };
  buffer_text(out, "//");
  char last = ' ';
  for (unsigned length = 0; *text && length < LONGEST; text++) {
    const bool is_safe = is_printable(*text) && *text != '\\' && !(*text == '?' && last == '?');
    const char letter = (char)(is_safe ? *text : ' ');
    if (letter != ' ') {
      buffer_repeat(out, ' ', last == ' ');
      buffer_char(out, letter);
      length++;
    }
    last = letter;
  }
  buffer_text(out, *text ? " ..." : "");
}

// Tables are most of a selector's text, so their lines are put together in place. A word with all
// bits set is -1.
static char *put_word(char *at, uint32_t word) {
  if (word == UINT32_MAX)
    return stpcpy(at, "-1");
  char *end = at + 1 + (word > 9) + (word > 99) + (word > 999) + (word > 9999);
  for (uint32_t rest = word / 100000; rest; rest /= 10)
    end++;
  for (char *digit = end; digit != at; word /= 10)
    *--digit = (char)('0' + word % 10);
  return end;
}

void c_table(Buffer *out, const char *type, const char *name, const WordVec *words,
             unsigned members) {
  enum { LINE_WORDS = 18 };
  char line[LINE_WORDS * sizeof "{4294967295},"];
  buffer_format(out, "static const %s df_%s[] = {\n", type, name);
  for (uint32_t at = 0; at < words->count;) {
    char *end = line;
    for (unsigned used = members; used <= LINE_WORDS && at < words->count; used += members) {
      if (members > 1)
        *end++ = '{';
      end = put_word(end, words->items[at++]);
      for (unsigned member = 1; member < members; member++) {
        *end++ = ',';
        end = put_word(end, words->items[at++]);
      }
      if (members > 1)
        *end++ = '}';
      *end++ = ',';
    }
    *end++ = '\n';
    buffer_write(out, line, (size_t)(end - line));
  }
  buffer_text(out, "};\n\n");
}

const char *engine_file_text(const char *name) {
  const EmbeddedFile *file = embedded_engine;
  while (strcmp(file->name, name) != 0)
    file++;
  return file->text;
}

void c_engine_file(Buffer *out, const char *name) {
  for (const char *line = engine_file_text(name), *next; *line; line = next) {
    next = strchr(line, '\n') + 1;
    if (strncmp(line, "#include \"", strlen("#include \"")) != 0)
      buffer_write(out, line, (size_t)(next - line));
  }
  buffer_char(out, '\n');
}
