/* The part of C and C++ that code in descriptions is mostly written in. */

%require "3.8"
%define api.pure full
%define api.prefix {code}
%define api.token.prefix {CODE_TOKEN_}
%define api.value.type union
%define api.location.type {CodeSpan}
%locations
%param {CodeScanner *scanner}
%expect 0

%code requires {
#include "grammar/code/syntax.h"

typedef struct CodeSpan { uint32_t begin, end; } CodeSpan;
typedef struct SyntaxList { Syntax *first, *last; } SyntaxList;

typedef struct CodeScanner {
  CodeParser *parser;
  const char *text;
  void *flex;
  int pending_token;     // handed to the parser before the first is read
  CodeSpan last, before; // the last two tokens
  bool is_after_name, is_at_name;
  const Syntax *result;
} CodeScanner;
}

%code provides {
int codelex(CODESTYPE *value, CodeSpan *span, CodeScanner *scanner);
}

%code {
// The parser that bison writes does not pass these checks.
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"

#define YYLLOC_DEFAULT(result, parts, count) \
  ((result) = (CodeSpan){(count) ? YYRHSLOC(parts, 1).begin : YYRHSLOC(parts, 0).end, \
                         YYRHSLOC(parts, count).end})

// A node gets the span of the whole rule: yyloc is bison's name for @$.
#define NEW(kind, ...) make(scanner, (Syntax){SYNTAX_##kind, yyloc.begin, yyloc.end, __VA_ARGS__})
#define UNARY(name, operand) NEW(UNARY, .operator_ = CODE_##name, .parts = {operand})
#define BINARY(code, left, right) NEW(BINARY, .operator_ = code, .parts = {left, right})
#define STEP(code, variable) NEW(ASSIGNMENT, .operator_ = code, .parts = {variable, \
  NEW(INTEGER, symbol_of(scanner->parser->symbols, "int32_t"), .number = 1)})
#define DECLARE(name, class) int_map_put(&scanner->parser->classes, name, class)

static Syntax *make(CodeScanner *scanner, Syntax node) {
  return ARENA_COPY(scanner->parser->arena, &node, 1);
}

static SyntaxList append(SyntaxList list, Syntax *item) {
  if (list.last)
    list.last->next = item;
  return (SyntaxList){list.first ? list.first : item, item};
}

#define ONLY(item) append((SyntaxList){0}, item)

static void codeerror(const CodeSpan *span, CodeScanner *scanner, const char *message) {
  (void)span, (void)scanner, (void)message;
}
}

%token STATEMENTS_FOLLOW EXPRESSION_FOLLOWS LIBRARY_FOLLOWS /* never in the text */
%token <Symbol> NAME TYPE_NAME TEMPLATE_NAME
%token <Syntax *> LITERAL
%token <CodeOperator> ASSIGN_WITH EQUALITY ORDER SHIFT DIVISION STEP
%token IF ELSE SWITCH CASE DEFAULT FOR WHILE BREAK RETURN SIZEOF STATIC_CAST
%token TYPEDEF STRUCT TEMPLATE TYPENAME BOTH EITHER ARROW

%nterm <Syntax *> type primary postfix unary arithmetic expression optional_expression
%nterm <Syntax *> statement block declaration variable condition definition function parameter
%nterm <Syntax *> template_argument template_parameter
%nterm <SyntaxList> statements cases variables arguments some_arguments template_arguments definitions
%nterm <SyntaxList> parameters some_parameters template_parameters members
%nterm <Symbol> function_name
%nterm <bool> selector

%precedence THEN
%precedence ELSE
%right '=' ASSIGN_WITH '?' ':'
%left EITHER
%left BOTH
%left '|'
%left '^'
%left '&'
%left EQUALITY
%left '<' '>' ORDER
%left SHIFT
%left '+' '-'
%left '*' DIVISION

%%

text
  : STATEMENTS_FOLLOW statements    { scanner->result = NEW(BLOCK, .parts = {$2.first}); }
  | EXPRESSION_FOLLOWS expression   { scanner->result = $2; }
  | LIBRARY_FOLLOWS definitions     { scanner->result = NEW(BLOCK, .parts = {$2.first}); }
  ;

type
  : TYPE_NAME   { $$ = NEW(TYPE, $1); }
  | type '*'    { $$ = $1; $$->is_pointer = true; }
  | type '&'    { $$ = $1; $$->is_reference = true; }
  ;

/* Expressions */

primary
  : LITERAL
  | NAME                                        { $$ = NEW(NAME, $1); }
  | TEMPLATE_NAME                               { $$ = NEW(NAME, $1); } %prec ':'
  | TEMPLATE_NAME '<' template_arguments '>'    { $$ = NEW(NAME, $1, .parts = {$3.first}); }
  | TYPE_NAME '(' arguments ')'                 { $$ = NEW(CAST, .parts = {NEW(TYPE, $1), $3.first}); }
  | STATIC_CAST '<' type '>' '(' expression ')' { $$ = NEW(CAST, .parts = {$3, $6}); }
  | SIZEOF '(' template_argument ')'            { $$ = NEW(SIZEOF, .parts = {$3}); }
  | '(' expression ')'                          { $$ = $2; }
  ;

template_arguments
  : template_argument                         { $$ = ONLY($1); }
  | template_arguments ',' template_argument  { $$ = append($1, $3); }
  ;

template_argument : type | arithmetic ;

postfix
  : primary
  | postfix '(' arguments ')'     { $$ = NEW(CALL, .parts = {$1, $3.first}); }
  | postfix '[' expression ']'    { $$ = NEW(INDEX, .parts = {$1, $3}); }
  | postfix selector NAME         { $$ = NEW(MEMBER, $3, .is_pointer = $2, .parts = {$1}); }
  | postfix selector TEMPLATE_NAME '<' template_arguments '>'
                                  { $$ = NEW(MEMBER, $3, .is_pointer = $2, .parts = {$1, $5.first}); }
  | postfix STEP                  { $$ = STEP($2, $1); }
  ;

selector
  : '.'     { $$ = false; }
  | ARROW   { $$ = true; }
  ;

arguments
  : %empty          { $$ = (SyntaxList){0}; }
  | some_arguments
  ;

some_arguments
  : expression                      { $$ = ONLY($1); }
  | some_arguments ',' expression   { $$ = append($1, $3); }
  ;

unary
  : postfix
  | '+' unary           { $$ = UNARY(PLUS, $2); }
  | '-' unary           { $$ = UNARY(MINUS, $2); }
  | '~' unary           { $$ = UNARY(COMPLEMENT, $2); }
  | '!' unary           { $$ = UNARY(NOT, $2); }
  | '*' unary           { $$ = UNARY(TIMES, $2); }
  | '&' unary           { $$ = UNARY(AND, $2); }
  | STEP unary          { $$ = STEP($1, $2); }
  | '(' type ')' unary  { $$ = NEW(CAST, .parts = {$2, $4}); }
  ;

/* What can stand between < and > as it is. */
arithmetic
  : unary
  | arithmetic '*' arithmetic       { $$ = BINARY(CODE_TIMES, $1, $3); }
  | arithmetic DIVISION arithmetic  { $$ = BINARY($2, $1, $3); }
  | arithmetic '+' arithmetic       { $$ = BINARY(CODE_PLUS, $1, $3); }
  | arithmetic '-' arithmetic       { $$ = BINARY(CODE_MINUS, $1, $3); }
  | arithmetic SHIFT arithmetic     { $$ = BINARY($2, $1, $3); }
  ;

expression
  : arithmetic
  | expression '<' expression         { $$ = BINARY(CODE_LESS, $1, $3); }
  | expression '>' expression         { $$ = BINARY(CODE_GREATER, $1, $3); }
  | expression ORDER expression       { $$ = BINARY($2, $1, $3); }
  | expression EQUALITY expression    { $$ = BINARY($2, $1, $3); }
  | expression '&' expression         { $$ = BINARY(CODE_AND, $1, $3); }
  | expression '^' expression         { $$ = BINARY(CODE_XOR, $1, $3); }
  | expression '|' expression         { $$ = BINARY(CODE_OR, $1, $3); }
  | expression BOTH expression        { $$ = BINARY(CODE_BOTH, $1, $3); }
  | expression EITHER expression      { $$ = BINARY(CODE_EITHER, $1, $3); }
  | expression '?' expression ':' expression  { $$ = NEW(CHOICE, .parts = {$1, $3, $5}); }
  | expression '=' expression         { $$ = NEW(ASSIGNMENT, .operator_ = CODE_ASSIGN, .parts = {$1, $3}); }
  | expression ASSIGN_WITH expression { $$ = NEW(ASSIGNMENT, .operator_ = $2, .parts = {$1, $3}); }
  ;

optional_expression
  : %empty      { $$ = NULL; }
  | expression
  ;

/* Statements */

statements
  : %empty                { $$ = (SyntaxList){0}; }
  | statements statement  { $$ = append($1, $2); }
  ;

block : '{' statements '}'  { $$ = NEW(BLOCK, .parts = {$2.first}); } ;

statement
  : block
  | ';'                                           { $$ = NEW(BLOCK, 0); }
  | expression ';'
  | declaration ';'
  | IF '(' condition ')' statement %prec THEN     { $$ = NEW(IF, .parts = {$3, $5}); }
  | IF '(' condition ')' statement ELSE statement { $$ = NEW(IF, .parts = {$3, $5, $7}); }
  | SWITCH '(' expression ')' '{' cases '}'       { $$ = NEW(SWITCH, .parts = {$3, $6.first}); }
  | FOR '(' statement expression ';' optional_expression ')' statement
                                                  { $$ = NEW(LOOP, .parts = {$3, $4, $6, $8}); }
  | WHILE '(' expression ')' statement            { $$ = NEW(LOOP, .parts = {NULL, $3, NULL, $5}); }
  | BREAK ';'                                     { $$ = NEW(BREAK, 0); }
  | RETURN optional_expression ';'                { $$ = NEW(RETURN, .parts = {$2}); }
  ;

/* A label inside one of these statements would be a jump into it. */
cases
  : %empty                      { $$ = (SyntaxList){0}; }
  | cases statement             { $$ = append($1, $2); }
  | cases CASE expression ':'   { $$ = append($1, NEW(LABEL, .parts = {$3})); }
  | cases DEFAULT ':'           { $$ = append($1, NEW(LABEL, 0)); }
  ;

condition
  : expression
  | type variable   { $$ = NEW(DECLARATION, .parts = {$1, $2}); }
  ;

declaration : type variables  { $$ = NEW(DECLARATION, .parts = {$1, $2.first}); } ;

variables
  : variable                { $$ = ONLY($1); }
  | variables ',' variable  { $$ = append($1, $3); }
  ;

variable
  : NAME                          { $$ = NEW(VARIABLE, $1); }
  | NAME '=' expression           { $$ = NEW(VARIABLE, $1, .parts = {$3}); }
  | NAME '(' some_arguments ')'   { $$ = NEW(VARIABLE, $1, .parts = {NEW(CAST, .parts = {NULL, $3.first})}); }
  ;

/* The library */

definitions
  : %empty                  { $$ = (SyntaxList){0}; }
  | definitions definition  { $$ = append($1, $2); }
  ;

/* Each name is declared before the token after it is read. */
definition
  : TYPEDEF type NAME { DECLARE($3, NAME_IS_TYPE); } ';'  { $$ = NEW(TYPEDEF, $3, .parts = {$2}); }
  | STRUCT NAME { DECLARE($2, NAME_IS_TYPE); } '{' members '}' ';'
                                                          { $$ = NEW(STRUCT, $2, .parts = {$5.first}); }
  | declaration ';'
  | function
  | TEMPLATE '<' template_parameters '>' function
      { $$ = $5; $$->parts[3] = $3.first; DECLARE($$->name, NAME_IS_TEMPLATE); }
  ;

members
  : %empty                  { $$ = (SyntaxList){0}; }
  | members parameter ';'   { $$ = append($1, $2); }
  ;

function
  : type function_name '(' parameters ')' block { $$ = NEW(FUNCTION, $2, .parts = {$1, $4.first, $6}); }
  | type NAME '(' parameters ')' block          { $$ = NEW(FUNCTION, $2, .parts = {$1, $4.first, $6}); }
  ;

/* A function with the name of a type converts to it. */
function_name : TEMPLATE_NAME | TYPE_NAME ;

parameters
  : %empty            { $$ = (SyntaxList){0}; }
  | some_parameters
  ;

some_parameters
  : parameter                       { $$ = ONLY($1); }
  | some_parameters ',' parameter   { $$ = append($1, $3); }
  ;

parameter : type NAME  { $$ = NEW(DECLARATION, .parts = {$1, NEW(VARIABLE, $2)}); } ;

template_parameters
  : template_parameter                          { $$ = ONLY($1); }
  | template_parameters ',' template_parameter  { $$ = append($1, $3); }
  ;

/* A type here is a placeholder that the library has declared, or else a specialisation. */
template_parameter
  : parameter
  | TYPENAME TYPE_NAME  { $$ = NEW(TYPEDEF, $2); }
  | TYPE_NAME           { $$ = NEW(TYPE, $1); }
  ;
