// White space parts words, but not within quotes. A backslash escapes only what would be special,
// so that a Windows path can be written as it is.
#include "cli/response_file.h"

#include "support/source/diagnostics.h"
#include "support/text/buffer.h"

static const char spaces[] = " \t\n";

// Returns the word's end, or null if a quote is never closed.
static const char *read_word(const char *at, Buffer *word) {
  char quote = '\0';
  for (; *at && (quote || !strchr(spaces, *at)); at++) {
    if (*at == '\\' && at[1] && strchr(" \t\n\"'\\", at[1]))
      buffer_char(word, *++at);
    else if (quote ? *at == quote : *at == '"' || *at == '\'')
      quote = (char)(quote ? '\0' : *at);
    else
      buffer_char(word, *at);
  }
  return quote ? NULL : at;
}

static const char *read_words(Session *session, const Source *source, Words *words) {
  if (strlen(source->text) != source->length)
    return "it is not text";
  Buffer word = {0};
  const char *at = source->text;
  while (at && *(at += strspn(at, spaces))) {
    word.length = 0;
    at = read_word(at, &word);
    VEC_PUSH(words, arena_text(&session->arena, word.data, word.length));
  }
  buffer_free(&word);
  return at ? NULL : "a quote in it is never closed";
}

void read_response_file(Session *session, const char *path, Words *words) {
  Sources sources = {0};
  const char *problem;
  const Source *const source = sources_read(&sources, path, &problem);
  if (source)
    problem = read_words(session, source, words);
  if (problem)
    report_error(session, NO_LOCATION, "cannot read the response file %s: %s", path, problem);
  sources_free(&sources);
}
