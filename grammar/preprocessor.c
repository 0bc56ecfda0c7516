#include "grammar/preprocessor.h"

#include <ctype.h>

typedef struct Directive {
  const char *text; // from the '#'
  int word_length;
  Symbol macro;
  Location location;
} Directive;

void preprocessor_start(Reader *reader) {
  VEC_EACH (name, &reader->session->macros) {
    int_map_put(&reader->macros, symbol_of(&reader->session->symbols, *name), true);
  }
}

bool preprocessor_is_live(const Reader *reader) {
  return reader->conditionals.count == 0 || VEC_LAST(&reader->conditionals).is_live;
}

static bool file_has_open_conditional(const Reader *reader) {
  return reader->conditionals.count > VEC_LAST(&reader->files).outer_conditionals;
}

static bool is(const Directive *directive, const char *word) {
  return strncmp(directive->text, word, strlen(word)) == 0;
}

static void define(Reader *reader, const Directive *directive) {

  if (int_map_get(&reader->macros, directive->macro))
    report_warning(reader->session, directive->location, "the macro '%s' is already defined",
                   symbol_text(&reader->session->symbols, directive->macro));
  int_map_put(&reader->macros, directive->macro, true);
}

static void open_conditional(Reader *reader, const Directive *directive) {
  const bool holds =
      (int_map_get(&reader->macros, directive->macro) != 0) == is(directive, "#ifdef");
  VEC_PUSH(&reader->conditionals,
           (Conditional){directive->location, holds && preprocessor_is_live(reader), false});
}

static void continue_conditional(Reader *reader, const Directive *directive) {
  const Conditional last = VEC_POP(&reader->conditionals);
  if (is(directive, "#endif"))
    return;
  if (last.has_else) {
    reader_abandon(reader, directive->location, "this conditional already has an #else");
    report_note(reader->session, last.location, "the first #else is here");
  }
  VEC_PUSH(&reader->conditionals,
           (Conditional){directive->location, !last.is_live && preprocessor_is_live(reader), true});
}

size_t preprocessor_directive_length(const Reader *reader, const char *text) {
  static const char *const words[] = {"#else", "#endif", "#ifdef", "#ifndef", "#define"};
  enum { FIRST_WITH_NAME = 2 };
  // In skipped text, #define is text like the rest.
  for (size_t i = 0; i < COUNT_OF(words) - !preprocessor_is_live(reader); i++) {
    const size_t length = strlen(words[i]);
    if (strncmp(text, words[i], length) != 0 || !strchr(" \t\n/", text[length]))
      continue;
    size_t end = length + strspn(text + length, " \t");
    if (i < FIRST_WITH_NAME || !(isalpha((unsigned char)text[end]) || text[end] == '_'))
      return length;
    while (isalnum((unsigned char)text[end]) || text[end] == '_')
      end++;
    return end;
  }
  return 0;
}

static Directive read_directive(Reader *reader, const char *text, size_t length) {
  const size_t word = 1 + strspn(text + 1, "defilns");
  const size_t name = word < length ? word + strspn(text + word, " \t") : length;
  Symbols *const symbols = &reader->session->symbols;
  return (Directive){text, (int)word,
                     name < length ? symbol_intern(symbols, text + name, length - name) : NO_SYMBOL,
                     reader_locate(reader, text)};
}

bool preprocessor_obey(Reader *reader, const char *text, size_t length) {
  const Directive directive = read_directive(reader, text, length);
  const bool continues = is(&directive, "#else") || is(&directive, "#endif");
  if (continues && !file_has_open_conditional(reader))
    reader_abandon(reader, directive.location, "%.*s has no #ifdef or #ifndef in this file",
                   directive.word_length, text);
  else if (continues)
    continue_conditional(reader, &directive);
  else if (!directive.macro)
    reader_abandon(reader, directive.location, "expected a macro name after %.*s",
                   directive.word_length, text);
  else if (is(&directive, "#define"))
    define(reader, &directive);
  else
    open_conditional(reader, &directive);
  return !reader->unreadable;
}

bool preprocessor_end_file(Reader *reader, Location end) {
  if (!file_has_open_conditional(reader))
    return true;
  reader_abandon(reader, VEC_LAST(&reader->conditionals).location,
                 "this conditional has no #endif");
  report_note(reader->session, end, "its file ends here");
  return false;
}
