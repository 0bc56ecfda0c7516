/* Turns the code in a description into tokens. Whatever has no rule ends the parse. */

%option reentrant prefix="code_flex_" extra-type="CodeScanner *"
%option 8bit never-interactive nodefault warn
%option noinput nounput noyywrap noyyalloc noyyrealloc noyyfree

%top {
// The tables and the loop that flex writes do not pass these checks.
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-parameter"

#include "grammar/code/code_parser.h"
#include "grammar/code/words.h"

#include <ctype.h>
}

%{
#define YY_DECL static int scan(CODESTYPE *value, CodeSpan *span, void *yyscanner)
#define YY_USER_ACTION \
  span->begin = (uint32_t)(yytext - YY_CURRENT_BUFFER_LVALUE->yy_ch_buf); \
  span->end = span->begin + (uint32_t)yyleng;

#define WITH(token, name) \
  return value->CODE_TOKEN_##token = CODE_##name, CODE_TOKEN_##token

static int take_literal(CodeScanner *scanner, CODESTYPE *value, CodeSpan span, Syntax literal) {
  literal.begin = span.begin;
  literal.end = span.end;
  value->CODE_TOKEN_LITERAL = ARENA_COPY(scanner->parser->arena, &literal, 1);
  return literal.kind == SYNTAX_TYPE ? CODE_TOKEN_CODEUNDEF : CODE_TOKEN_LITERAL;
}

static int take_name(CodeScanner *scanner, CODESTYPE *value, Symbol name) {
  static const int tokens[] = {[NAME_IS_PLAIN] = CODE_TOKEN_NAME,
                               [NAME_IS_TYPE] = CODE_TOKEN_TYPE_NAME,
                               [NAME_IS_TEMPLATE] = CODE_TOKEN_TEMPLATE_NAME,
                               [NAME_IS_FOREIGN] = CODE_TOKEN_CODEUNDEF};
  value->CODE_TOKEN_NAME = name;
  return tokens[int_map_get(&scanner->parser->classes, name)];
}

#define LITERAL(syntax) return take_literal(yyextra, value, *span, syntax)
#define SYMBOLS (yyextra->parser->symbols)
%}

SPACE      [ \t\n\r\f\v]
WORD       [A-Za-z_][A-Za-z0-9_]*
QUALIFIED  {WORD}("<"{WORD}">::"{WORD}|{SPACE}*"::"{SPACE}*{WORD})*
SPECIFIER  "signed"|"unsigned"|"char"|"short"|"int"|"long"
EXPONENT   [eE][-+]?[0-9]+

%%

{SPACE}+                      ;
  /* A comment that ends in a backslash goes on, even if blanks follow it. */
"//"([^\n]*[^\\ \t\n\r\f\v])?[ \t\r\f\v]*\n  ;
"/*"([^*]|"*"+[^*/])*"*"+"/"  ;
"const"|"constexpr"           ;

"if"            return CODE_TOKEN_IF;
"else"          return CODE_TOKEN_ELSE;
"switch"        return CODE_TOKEN_SWITCH;
"case"          return CODE_TOKEN_CASE;
"default"       return CODE_TOKEN_DEFAULT;
"for"           return CODE_TOKEN_FOR;
"while"         return CODE_TOKEN_WHILE;
"break"         return CODE_TOKEN_BREAK;
"return"        return CODE_TOKEN_RETURN;
"sizeof"        return CODE_TOKEN_SIZEOF;
"static_cast"/"<"{WORD}">("  return CODE_TOKEN_STATIC_CAST;
"static_cast"   return CODE_TOKEN_STATIC_CAST;
"typedef"       return CODE_TOKEN_TYPEDEF;
"struct"        return CODE_TOKEN_STRUCT;
"template"      return CODE_TOKEN_TEMPLATE;
"typename"      return CODE_TOKEN_TYPENAME;

{SPECIFIER}({SPACE}+{SPECIFIER})*/[^A-Za-z0-9_] {
  return take_name(yyextra, value, integer_type_name(SYMBOLS, yytext));
}
{QUALIFIED}|"operator"[-+*/%&|^~!<>=]{1,2} {
  return take_name(yyextra, value, qualified_name(SYMBOLS, yytext, yyleng));
}
  /* Any name is a template if a call with one type follows. As trailing context, this would make
     flex keep its states in a buffer of fixed size, which a long token overruns. */
{WORD}("::"{WORD})*"<"{WORD}">(" {
  yyless((int)strcspn(yytext, "<"));
  span->end = span->begin + (uint32_t)yyleng;
  value->CODE_TOKEN_NAME = qualified_name(SYMBOLS, yytext, yyleng);
  return CODE_TOKEN_TEMPLATE_NAME;
}

[0-9][0-9A-Za-z_']*                   LITERAL(integer_literal(SYMBOLS, yytext));
[0-9]+"."[0-9]*{EXPONENT}?[fF]?       LITERAL(real_literal(yytext));
"'"[ -&(-\[\]-~]"'"                   LITERAL(character_literal(SYMBOLS, yytext[1]));
(\"([^"\\\n]|\\.)*\"{SPACE}*)+        LITERAL(((Syntax){SYNTAX_STRING}));

"+="    WITH(ASSIGN_WITH, PLUS);
"-="    WITH(ASSIGN_WITH, MINUS);
"*="    WITH(ASSIGN_WITH, TIMES);
"/="    WITH(ASSIGN_WITH, DIVIDE);
"%="    WITH(ASSIGN_WITH, REMAINDER);
"&="    WITH(ASSIGN_WITH, AND);
"|="    WITH(ASSIGN_WITH, OR);
"^="    WITH(ASSIGN_WITH, XOR);
"<<="   WITH(ASSIGN_WITH, SHIFT_LEFT);
">>="   WITH(ASSIGN_WITH, SHIFT_RIGHT);
"++"    WITH(STEP, PLUS);
"--"    WITH(STEP, MINUS);
"=="    WITH(EQUALITY, EQUAL);
"!="    WITH(EQUALITY, UNEQUAL);
"<="    WITH(ORDER, AT_MOST);
">="    WITH(ORDER, AT_LEAST);
"<<"    WITH(SHIFT, SHIFT_LEFT);
">>"    WITH(SHIFT, SHIFT_RIGHT);
"/"     WITH(DIVISION, DIVIDE);
"%"     WITH(DIVISION, REMAINDER);
"&&"    return CODE_TOKEN_BOTH;
"||"    return CODE_TOKEN_EITHER;
"->"    return CODE_TOKEN_ARROW;

[-+*&|^~!<>=?:;,.(){}\[\]]  return yytext[0];
.                           return CODE_TOKEN_CODEUNDEF;

%%

void *yyalloc(size_t size, void *yyscanner) { return memory_resize(NULL, size, 1); }
void *yyrealloc(void *memory, size_t size, void *yyscanner) { return memory_resize(memory, size, 1); }
void yyfree(void *memory, void *yyscanner) { free(memory); }

int codelex(CODESTYPE *value, CodeSpan *span, CodeScanner *scanner) {
  *span = (CodeSpan){0};
  const int token = scanner->pending_token ? scanner->pending_token : scan(value, span, scanner->flex);
  scanner->pending_token = 0;
  scanner->before = scanner->last;
  scanner->last = token ? *span : (CodeSpan){0};
  scanner->is_after_name = scanner->is_at_name;
  scanner->is_at_name = token == CODE_TOKEN_NAME;
  return token;
}

// Of two words in a row, the first is mostly a type that is not known, and the true cause. A mark
// alone would say little, so some of what follows it is quoted too.
static const char *obstacle_of(const CodeScanner *scanner) {
  enum { MOST_QUOTED = 24 };
  const char *const at = scanner->text + scanner->last.begin;
  if (!scanner->last.end)
    return "an unfinished statement";
  if (isalnum((unsigned char)*at) || *at == '_') {
    const CodeSpan word = scanner->is_after_name ? scanner->before : scanner->last;
    return arena_text(scanner->parser->arena, scanner->text + word.begin, word.end - word.begin);
  }
  int length = 0;
  while (length < MOST_QUOTED && at[length] >= ' ' && at[length] <= '~')
    length++;
  return length ? arena_format(scanner->parser->arena, "the syntax at `%.*s`", length, at)
                : "a character that is not printable ASCII";
}

const Syntax *parse_code(CodeParser *parser, CodeForm form, const char *text, size_t length,
                         const char **obstacle) {
  static const int first_tokens[] = {[AS_STATEMENTS] = CODE_TOKEN_STATEMENTS_FOLLOW,
                                     [AS_EXPRESSION] = CODE_TOKEN_EXPRESSION_FOLLOWS,
                                     [AS_LIBRARY] = CODE_TOKEN_LIBRARY_FOLLOWS};
  // flex writes in its text, which must end with two NULs. The newline ends a last comment.
  char *const copy = memory_zeroed(length + 3, 1);
  memcpy(copy, text, length);
  copy[length] = '\n';
  CodeScanner scanner = {parser, text, .pending_token = first_tokens[form]};
  yylex_init_extra(&scanner, &scanner.flex);
  yy_scan_buffer(copy, length + 3, scanner.flex);
  const bool is_read = codeparse(&scanner) == 0;
  yylex_destroy(scanner.flex);
  free(copy);
  *obstacle = is_read ? NULL : obstacle_of(&scanner);
  return is_read ? scanner.result : NULL;
}
