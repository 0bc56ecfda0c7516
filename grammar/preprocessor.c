#include "grammar/preprocessor.h"
#include "support/text/names.h"

#include <ctype.h>

enum { MAX_INCLUDE_DEPTH = 200, MAX_INCLUDES = 100000 };

typedef struct Directive {
  const char *text; // from the '#'
  int word_length;
  Symbol macro;
  Location location;
} Directive;

void preprocessor_start(Scanner *scanner) {
  VEC_EACH (name, &scanner->session->macros) {
    int_map_put(&scanner->macros, symbol_of(&scanner->session->symbols, *name), true);
  }
}

bool preprocessor_is_live(const Scanner *scanner) {
  return scanner->conditionals.count == 0 || VEC_LAST(&scanner->conditionals).is_live;
}

static bool file_has_open_conditional(const Scanner *scanner) {
  return scanner->conditionals.count > VEC_LAST(&scanner->files).outer_conditionals;
}

static bool is(const Directive *directive, const char *word) {
  return strncmp(directive->text, word, strlen(word)) == 0;
}

static void define(Scanner *scanner, const Directive *directive) {
  if (int_map_get(&scanner->macros, directive->macro))
    report_warning(scanner->session, directive->location, "the macro '%s' is already defined",
                   symbol_text(&scanner->session->symbols, directive->macro));
  int_map_put(&scanner->macros, directive->macro, true);
}

static void open_conditional(Scanner *scanner, const Directive *directive) {
  const bool holds =
      (int_map_get(&scanner->macros, directive->macro) != 0) == is(directive, "#ifdef");
  VEC_PUSH(&scanner->conditionals,
           (Conditional){directive->location, holds && preprocessor_is_live(scanner)});
}

static void continue_conditional(Scanner *scanner, const Directive *directive) {
  const Conditional last = VEC_POP(&scanner->conditionals);
  if (is(directive, "#endif"))
    return;
  if (last.else_location) {
    scanner_fail(scanner, directive->location, "this conditional already has an #else");
    report_note(scanner->session, last.else_location, "the first #else is here");
  }
  VEC_PUSH(&scanner->conditionals,
           (Conditional){last.location, !last.is_live && preprocessor_is_live(scanner),
                         directive->location});
}

size_t preprocessor_directive_length(const Scanner *scanner, const char *text) {
  static const char *const words[] = {"#else", "#endif", "#ifdef", "#ifndef", "#define"};
  enum { FIRST_WITH_NAME = 2 };
  // In skipped text, #define is text like the rest.
  for (size_t i = 0; i < COUNT_OF(words) - !preprocessor_is_live(scanner); i++) {
    const size_t length = strlen(words[i]);
    if (strncmp(text, words[i], length) != 0 || !strchr(" \t\n/", text[length]))
      continue;
    const size_t end = length + strspn(text + length, " \t");
    if (i < FIRST_WITH_NAME || !(isalpha((unsigned char)text[end]) || text[end] == '_'))
      return length;
    return end + word_length(text + end);
  }
  return 0;
}

static Directive read_directive(Scanner *scanner, const char *text, size_t length) {
  const size_t word = 1 + strspn(text + 1, "defilns");
  const size_t name = word < length ? word + strspn(text + word, " \t") : length;
  Symbols *const symbols = &scanner->session->symbols;
  return (Directive){text, (int)word,
                     name < length ? symbol_intern(symbols, text + name, length - name) : NO_SYMBOL,
                     scanner_locate(scanner, text)};
}

bool preprocessor_handle_directive(Scanner *scanner, const char *text, size_t length) {
  assert(*text == '#' && length == preprocessor_directive_length(scanner, text));
  const Directive directive = read_directive(scanner, text, length);
  const bool continues = is(&directive, "#else") || is(&directive, "#endif");
  if (continues && !file_has_open_conditional(scanner))
    scanner_fail(scanner, directive.location, "%.*s has no #ifdef or #ifndef in this file",
                 directive.word_length, text);
  else if (continues)
    continue_conditional(scanner, &directive);
  else if (!directive.macro)
    scanner_fail(scanner, directive.location, "expected a macro name after %.*s",
                 directive.word_length, text);
  else if (is(&directive, "#define"))
    define(scanner, &directive);
  else
    open_conditional(scanner, &directive);
  return !scanner->has_failed;
}

bool preprocessor_end_file(Scanner *scanner, Location end) {
  if (!file_has_open_conditional(scanner))
    return true;
  scanner_fail(scanner, VEC_LAST(&scanner->conditionals).location,
               "this conditional has no #endif");
  report_note(scanner->session, end, "its file ends here");
  return false;
}

static bool is_open(const Scanner *scanner, const Source *source) {
  VEC_EACH (file, &scanner->files) {
    if (strcmp(file->source->path, source->path) == 0)
      return true;
  }
  return false;
}

const Source *preprocessor_include(Scanner *scanner, const char *name, Location at) {
  const char *problem;
  const Source *const source = sources_include(&scanner->session->sources, name, at, &problem);
  if (!source)
    scanner_fail(scanner, at, "cannot include '%s': %s", name, problem);
  else if (scanner->files.count > MAX_INCLUDE_DEPTH && is_open(scanner, source))
    scanner_fail(scanner, at, "'%s' includes itself without end; guard it with #ifndef", name);
  else if (scanner->files.count > MAX_INCLUDE_DEPTH)
    scanner_fail(scanner, at, "includes nest deeper than the limit of %d", MAX_INCLUDE_DEPTH);
  else if (++scanner->include_count > MAX_INCLUDES)
    scanner_fail(scanner, at, "there are more includes than the limit of %d", MAX_INCLUDES);
  return scanner->has_failed ? NULL : source;
}
