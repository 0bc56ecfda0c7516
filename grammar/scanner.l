/* Turns text into tokens. Includes and directives are handled here, unseen by the parser.
   No rule makes flex back up (`flex -b`), which keeps its inner loop short. */

%option reentrant prefix="td" extra-type="Scanner *"
%option 8bit full never-interactive nodefault warn
%option noinput nounput noyywrap noyyalloc noyyrealloc noyyfree
%option stack noyy_top_state

%top {
// The tables and the loop that flex writes do not pass these checks.
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-parameter"

#include "grammar/preprocessor.h"
#include "support/text/utf8.h"

#include <ctype.h>
}

%{
#define YY_DECL static int scan(TDSTYPE *value, Range *range, void *yyscanner)

// Every source is in memory, so flex never reads a file.
#define YY_INPUT(buffer, result, size) ((result) = 0)

// flex scans a copy, which it writes in. TEXT is the same place in the source itself.
#define OFFSET (yytext - YY_CURRENT_BUFFER_LVALUE->yy_ch_buf)
#define TEXT (scanner->current->text + OFFSET)
#define YY_USER_ACTION \
  range->begin = scanner->current->start + (Location)OFFSET; \
  range->end = range->begin + (Location)yyleng;

#define FAIL(...) return scanner_fail(scanner, __VA_ARGS__), TOKEN_TDerror
#define RESUME() BEGIN(preprocessor_is_live(scanner) ? INITIAL : SKIPPED)
// Ends the token at a later place in the source.
#define SKIP_TO(place) do { \
  const char *const end_ = (place); \
  yyg->yy_c_buf_p = yytext + (end_ - TEXT); \
  yyg->yy_hold_char = *end_; \
} while (0)

// At the end of what has arrived of a source, goes on with the rest.
#define READ_ON_IF_PARTIAL() \
  if (scanner->current->is_partial) { read_on(scanner, scanner->current->length); break; }

static void enter(Scanner *scanner, const Source *source);
static void read_on(Scanner *scanner, uint32_t offset);

static Symbol intern(Scanner *scanner, const char *text, size_t length) {
  return symbol_intern(&scanner->session->symbols, text, length);
}

static const char *end_of_text(const Scanner *scanner) {
  return scanner->current->text + scanner->current->length;
}

static const char *end_of_line(const Scanner *scanner, const char *text) {
  const char *const newline = memchr(text, '\n', (size_t)(end_of_text(scanner) - text));
  return newline ? newline : end_of_text(scanner);
}

// Returns the closing }], or null.
static const char *end_of_code(const Scanner *scanner, const char *text) {
  while ((text = memchr(text, '}', end_of_text(scanner) - text)) && text[1] != ']')
    text++;
  return text;
}

// Skips this line, and those after it that can begin no directive and no block comment.
static const char *skip_lines(const Scanner *scanner, const char *text) {
  while ((text = end_of_line(scanner, text)) != end_of_text(scanner)) {
    while (++text != end_of_text(scanner) && (*text == ' ' || *text == '\t'))
      continue;
    if (text == end_of_text(scanner) || *text == '#' || (*text == '/' && text[1] == '*'))
      break;
  }
  return text;
}

// Returns the word's end, past a space, which saves a round of the automaton.
static const char *scan_word(Scanner *scanner, const char *text, Symbol *word, Range *range) {
  size_t length = 1;
  while (scanner->is_in_word[(unsigned char)text[length]])
    length++;
  *word = intern(scanner, text, length);
  range->end = scanner_locate(scanner, text + length);
  return text + length + (text[length] == ' ');
}

static int scan_integer(Scanner *scanner, const char *text, size_t length, unsigned base,
                        int64_t *number) {
  const bool negative = *text == '-';
  const uint64_t largest = negative ? (uint64_t)1 << 63 : UINT64_MAX;
  uint64_t magnitude = 0;
  for (size_t at = base != 10 ? 2 : negative || *text == '+'; at < length; at++) {
    const unsigned digit = text[at] <= '9' ? text[at] - '0' : (text[at] | ' ') - 'a' + 10;
    if (magnitude > (largest - digit) / base)
      FAIL(scanner_locate(scanner, text), "this number does not fit in 64 bits");
    magnitude = magnitude * base + digit;
  }
  *number = (int64_t)(negative ? -magnitude : magnitude);
  return TOKEN_INTEGER;
}

static int token_of(const Scanner *scanner, Symbol word) {
  const int keyword = VEC_GET(&scanner->keywords, word);
  return keyword ? keyword : TOKEN_NAME;
}

static int refuse_character(Scanner *scanner, const char *text) {
  const Location at = scanner_locate(scanner, text);
  bool valid;
  const size_t length = utf8_sequence(text, end_of_text(scanner) - text, &valid);
  if (!valid || (unsigned char)*text < ' ' || *text == 0x7f)
    FAIL(at, "the byte 0x%02x can stand only in a comment or a string", (unsigned char)*text);
  if (strncmp(text, "\xc2\xa0", 2) == 0)
    FAIL(at, "this is a no-break space; use a plain one");
  FAIL(at, "the character '%.*s' can stand only in a comment or a string", (int)length, text);
}
%}

%x COMMENT STRING INCLUDE DIRECTIVE_END SKIPPED

LETTER     [a-zA-Z_]
PLAIN      [^"\\\n]

%%
  Scanner *const scanner = yyextra;

<INITIAL,INCLUDE,DIRECTIVE_END,SKIPPED>{
  [ \t]+     ;
  "//"       SKIP_TO(end_of_line(scanner, TEXT));
  "/*"       { scanner->opening = range->begin; scanner->comments = 1; yy_push_state(COMMENT, yyscanner); }
}
<INITIAL,INCLUDE>\n[ \t\n]*  scanner->line_has_token = false;

<COMMENT>{
  "/*"       scanner->comments++;
  "*/"       if (--scanner->comments == 0) yy_pop_state(yyscanner);
  [^*/]+|.   ;
  <<EOF>>    { READ_ON_IF_PARTIAL() FAIL(scanner->opening, "this comment has no closing */ (comments nest)"); }
}

  /* A directive is first on its line; elsewhere '#' pastes. */
<INITIAL,SKIPPED>"#" {
  const size_t length = scanner->line_has_token ? 0 : preprocessor_directive_length(scanner, TEXT);
  if (length == 0 && YY_START == INITIAL)
    return '#';
  if (length && !preprocessor_handle_directive(scanner, TEXT, length))
    return TOKEN_TDerror;
  BEGIN(length ? DIRECTIVE_END : SKIPPED);
  SKIP_TO(length ? TEXT + length : end_of_line(scanner, TEXT));
}
<DIRECTIVE_END>\n   RESUME();
<DIRECTIVE_END>.    FAIL(range->begin, "only a comment may follow a directive on its line");
<SKIPPED>\n         ;
<SKIPPED>.          SKIP_TO(skip_lines(scanner, TEXT));

<INCLUDE>[^"]       FAIL(range->begin, "expected a file name in quotes after 'include'");
<INCLUDE><<EOF>>    { READ_ON_IF_PARTIAL() FAIL(scanner->opening, "expected a file name in quotes after 'include'"); }

<INITIAL,INCLUDE>\"{PLAIN}* {
  scanner->opening = range->begin;
  scanner->literal.length = 0;
  buffer_write(&scanner->literal, yytext + 1, yyleng - 1);
  yy_push_state(STRING, yyscanner);
}
<STRING>{
  {PLAIN}+   buffer_write(&scanner->literal, yytext, yyleng);
  \\[\\'"]   buffer_char(&scanner->literal, yytext[1]);
  \\t        buffer_char(&scanner->literal, '\t');
  \\n        buffer_char(&scanner->literal, '\n');
  \\         FAIL(range->begin, "unknown escape; a string can hold \\\\, \\', \\\", \\t and \\n");
  \n         FAIL(scanner->opening, "this string has no closing quote on its line");
  <<EOF>>    FAIL(scanner->opening, "this string has no closing quote");
  \" {
    yy_pop_state(yyscanner);
    range->begin = scanner->opening;
    if (YY_START == INITIAL) {
      value->TOKEN_TEXT = intern(scanner, scanner->literal.data, scanner->literal.length);
      return TOKEN_TEXT;
    }
    const Source *const source = preprocessor_include(scanner, buffer_string(&scanner->literal), range->begin);
    if (!source)
      return TOKEN_TDerror;
    enter(scanner, source);
  }
}

"[{" {
  const char *const start = TEXT + yyleng;
  const char *const end = end_of_code(scanner, start);
  if (!end && scanner->current->is_partial) {
    read_on(scanner, (uint32_t)OFFSET);
    break;
  }
  if (!end)
    FAIL(range->begin, "this code block has no closing }]");
  value->TOKEN_CODE_BLOCK = intern(scanner, start, end - start);
  range->end = scanner_locate(scanner, end + 2);
  SKIP_TO(end + 2);
  return TOKEN_CODE_BLOCK;
}

[-+]?[0-9]+     return scan_integer(scanner, TEXT, yyleng, 10, &value->TOKEN_INTEGER);
0x[0-9a-fA-F]+  return scan_integer(scanner, TEXT, yyleng, 16, &value->TOKEN_INTEGER);
0b[01]+ {
  if (scan_integer(scanner, TEXT, yyleng, 2, &value->TOKEN_INTEGER) == TOKEN_TDerror)
    return TOKEN_TDerror;
  value->TOKEN_BINARY = intern(scanner, TEXT + 2, yyleng - 2);
  return TOKEN_BINARY;
}

  /* Names are most of the text, and a plain loop finds their ends sooner than the automaton. */
"$"{LETTER} {
  SKIP_TO(scan_word(scanner, TEXT + 1, &value->TOKEN_LABEL, range));
  return TOKEN_LABEL;
}
[0-9]*{LETTER}|0x[0-9a-fA-F]+{LETTER}|0b[0-9]+{LETTER}? {
  SKIP_TO(scan_word(scanner, TEXT, &value->TOKEN_NAME, range));
  const int token = token_of(scanner, value->TOKEN_NAME);
  if (token != TOKEN_INCLUDE)
    return token;
  scanner->opening = range->begin;
  BEGIN(INCLUDE);
}
"!"[a-zA-Z]+  { value->TOKEN_BANG = intern(scanner, yytext + 1, yyleng - 1); return TOKEN_BANG; }

"..."                     return TOKEN_ELLIPSIS;
[-:;,<>{})\]=?][ \t]*     |
[.(\[]                    { range->end = range->begin + 1; return yytext[0]; }
".."                      FAIL(range->begin, "a range is written with three dots");
"$"                       FAIL(range->begin, "expected a name after '$'");
"!"                       FAIL(range->begin, "expected an operator's name after '!'");
.                         return refuse_character(scanner, TEXT);

<<EOF>> {
  READ_ON_IF_PARTIAL()
  const Source *const source = scanner->current;
  *range = range_at(source->start + source->length);
  if (!preprocessor_end_file(scanner, range->begin))
    return TOKEN_TDerror;
  if (scanner->files.count == 1)
    return TOKEN_END;
  scanner->current = scanner->files.items[--scanner->files.count - 1].source;
  scanner->line_has_token = true;
  yypop_buffer_state(yyscanner);
  BEGIN(INITIAL);
}

%%

static void fill_word_tables(Scanner *scanner) {
  static const struct { const char *word; int token; } keywords[] = {
    {"assert", TOKEN_ASSERT},   {"bit", TOKEN_BIT},         {"bits", TOKEN_BITS},
    {"class", TOKEN_CLASS},     {"code", TOKEN_CODE},       {"dag", TOKEN_DAG},
    {"def", TOKEN_DEF},         {"defm", TOKEN_DEFM},       {"defset", TOKEN_DEFSET},
    {"deftype", TOKEN_DEFTYPE}, {"defvar", TOKEN_DEFVAR},   {"dump", TOKEN_DUMP},
    {"else", TOKEN_ELSE},       {"false", TOKEN_FALSE},     {"field", TOKEN_FIELD},
    {"foreach", TOKEN_FOREACH}, {"if", TOKEN_IF},           {"in", TOKEN_IN},
    {"include", TOKEN_INCLUDE}, {"int", TOKEN_INT},         {"let", TOKEN_LET},
    {"list", TOKEN_LIST},       {"string", TOKEN_STRING},   {"multiclass", TOKEN_MULTICLASS},
    {"then", TOKEN_THEN},       {"true", TOKEN_TRUE},
  };
  for (size_t i = 0; i < COUNT_OF(keywords); i++) {
    const Symbol word = symbol_of(&scanner->session->symbols, keywords[i].word);
    VEC_SET(&scanner->keywords, word, keywords[i].token);
  }
  for (int letter = 0; letter < 0x80; letter++)
    scanner->is_in_word[letter] = isalnum(letter) || letter == '_';
}

void scanner_start(Scanner *scanner, const Source *source) {
  fill_word_tables(scanner);
  preprocessor_start(scanner);
  yylex_init_extra(scanner, &scanner->flex);
  enter(scanner, source);
}

int scanner_next(Scanner *scanner, TDSTYPE *value, Range *range) {
  const int token = scan(value, range, scanner->flex);
  scanner->line_has_token = true;
  return token;
}

void scanner_fail(Scanner *scanner, Location at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vreport(scanner->session, SEVERITY_ERROR, range_at(at), format, arguments);
  va_end(arguments);
  scanner->has_failed = true;
}

// yylex_destroy frees only the top buffer, and an error can leave more.
void scanner_finish(Scanner *scanner) {
  for (uint32_t i = 0; i < scanner->files.count; i++)
    yypop_buffer_state(scanner->flex);
  yylex_destroy(scanner->flex);
  VEC_FREE(&scanner->keywords);
  VEC_FREE(&scanner->files);
  VEC_FREE(&scanner->conditionals);
  buffer_free(&scanner->literal);
  int_map_free(&scanner->macros);
}

static void enter(Scanner *scanner, const Source *source) {
  struct yyguts_t *const yyg = scanner->flex;
  // yy_scan_bytes replaces the top of the stack, so push a second entry for it to replace.
  if (YY_CURRENT_BUFFER)
    yypush_buffer_state(YY_CURRENT_BUFFER, scanner->flex);
  yy_scan_bytes(source->text, source->length, scanner->flex);
  VEC_PUSH(&scanner->files, (OpenFile){source, scanner->conditionals.count});
  scanner->current = source;
  scanner->line_has_token = false;
  BEGIN(INITIAL);
}

// Has the source completed, and scans it from the offset on, in the same state.
static void read_on(Scanner *scanner, uint32_t offset) {
  struct yyguts_t *const yyg = scanner->flex;
  const Source *const source = scanner->completed = scanner->current;
  sources_complete(&scanner->session->sources, source);
  YY_BUFFER_STATE old = YY_CURRENT_BUFFER;
  yy_scan_bytes(source->text, source->length, scanner->flex);
  yy_delete_buffer(old, scanner->flex);
  yyg->yy_c_buf_p += offset;
  yyg->yy_hold_char = *yyg->yy_c_buf_p;
}

void scanner_resume(Scanner *scanner) {
  struct yyguts_t *const yyg = scanner->flex;
  scanner->has_failed = false;
  const bool is_at_end = YY_CURRENT_BUFFER->yy_ch_buf + scanner->current->length == yytext;
  if (YY_START == STRING && !is_at_end && *yytext == '\\')
    return;
  if (is_at_end)
    scanner->conditionals.count = VEC_LAST(&scanner->files).outer_conditionals;
  yyg->yy_start_stack_ptr = 0;
  RESUME();
}

void *yyalloc(size_t size, void *flex) { return memory_resize(NULL, size, 1); }
void *yyrealloc(void *block, size_t size, void *flex) { return memory_resize(block, size, 1); }
void yyfree(void *block, void *flex) { free(block); }
