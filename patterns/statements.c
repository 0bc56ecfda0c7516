// Skips over TableGen text that is known to have parsed.
#include "patterns/statements.h"

#include <ctype.h>

static const char *skip_comment(const char *text) {
  unsigned depth = 0;
  do {
    const bool opens = text[0] == '/' && text[1] == '*';
    const bool closes = text[0] == '*' && text[1] == '/';
    depth = depth + opens - closes;
    text += opens || closes ? 2 : 1;
  } while (depth && *text);
  return text;
}

const char *skip_blanks(const char *text) {
  for (;;) {
    text += strspn(text, " \t\r\n");
    if (text[0] == '/' && text[1] == '/')
      text += strcspn(text, "\n");
    else if (text[0] == '/' && text[1] == '*')
      text = skip_comment(text);
    else
      return text;
  }
}

static bool is_word_letter(char letter) { return isalnum((unsigned char)letter) || letter == '_'; }

const char *skip_token(const char *text) {
  if (text[0] == '[' && text[1] == '{') {
    const char *const end = strstr(text, "}]");
    return end ? end + 2 : text + strlen(text);
  }
  if (*text == '"') {
    for (text++; *text && *text != '"'; text++)
      text += text[0] == '\\' && text[1];
    return text + (*text != '\0');
  }
  if (!is_word_letter(*text) && *text != '$' && *text != '!')
    return text + (*text != '\0');
  for (text++; is_word_letter(*text);)
    text++;
  return text;
}

const char *skip_group(const char *text) {
  int depth = 0;
  do {
    text = skip_blanks(text);
    const char *const end = skip_token(text);
    if (end == text + 1)
      depth += (strchr("([{<", *text) != NULL) - (strchr(")]}>", *text) != NULL);
    text = end;
  } while (depth > 0 && *text);
  return text;
}

const char *text_at(const Sources *sources, Location location) {
  const Source *const source = sources_at(sources, location);
  return source->text + (location - source->start);
}

Location statement_end(const Sources *sources, Location start) {
  const char *const first = text_at(sources, start);
  const char *text = first;
  for (bool is_body = false; !is_body && *(text = skip_blanks(text)) && *text != ';';) {
    is_body = *text == '{';
    text = skip_group(text);
  }
  return start + (Location)(text - first);
}
