/* The TableGen grammar. Actions build the tree and evaluate nothing. */

%require "3.8"
%define api.pure full
%define api.prefix {td}
%define api.token.prefix {TOKEN_}
%define api.value.type union
%define api.location.type {Range}
%define parse.error custom
%locations
%param {SyntaxReader *reader}
%expect 0

%code requires {
#include "grammar/reader.h"

// A list under construction is a ring, known by its last item, so that it takes one word.
typedef Expr *Exprs;
typedef Stmt *Stmts;
}

%code provides {
int td_next_token(TDSTYPE *value, Range *range, SyntaxReader *reader);
}

%code {
// The parser that bison writes does not pass these checks.
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"

#define tdlex td_next_token
// Room for more levels than evaluation allows, at up to six symbols each.
#define YYMAXDEPTH 400000
// An empty rule ends where the symbol before it does. No action asks where it begins.
#define YYLLOC_DEFAULT(result, parts, count) \
  ((result) = (Range){YYRHSLOC(parts, (count) != 0).begin, YYRHSLOC(parts, count).end})

#define NEW(Type, ...) __extension__({ \
  Type *const node = arena_alloc(&reader->trees.arena, sizeof *node); \
  *node = (Type){__VA_ARGS__}; \
  if (node->name) \
    VEC_PUSH(&reader->trees.names, &node->name); \
  node; \
})
// A node gets the range of the whole rule: yyloc is bison's name for @$.
#define EXPR(kind, at, ...) NEW(Expr, EXPR_##kind, (at).begin, yyloc, __VA_ARGS__)
#define STMT(kind, at, ...) NEW(Stmt, STMT_##kind, (at).begin, yyloc, __VA_ARGS__)
#define TYPE(kind, ...) NEW(TypeExpr, TYPE_EXPR_##kind, yyloc, __VA_ARGS__)
// Makes a node of an inner rule stand for the whole of this one.
#define WIDEN(node) ((node)->range = yyloc, (node))
#define APPEND(last, item) \
  ((last) ? ((item)->next = (last)->next, (last)->next = (item)) : ONLY(item))
#define ONLY(item) ((item)->next = (item))
// Opens the ring, and returns its first item.
#define CLOSE(last) __extension__({ \
  __typeof__(last) const first = (last) ? (last)->next : NULL; \
  if (first) \
    (last)->next = NULL; \
  first; \
})
#define REFUSE(range, message) \
  do { report(reader->session, SEVERITY_ERROR, range, message); YYABORT; } while (0)

// Bison calls this only when its stack is full.
static void tderror(const Range *range, SyntaxReader *reader, const char *message) {
  (void)message;
  report_error(reader->session, range->begin, "this nests far deeper than the limit on evaluation");
  reader->is_too_deep = true;
}

static Expr *chain(Expr *first, Expr *rest) {
  first->next = rest;
  return first;
}

static void join(SyntaxReader *reader, Symbol text) {
  const Symbols *const symbols = &reader->session->symbols;
  buffer_write(&reader->joined, symbol_text(symbols, text), symbol_length(symbols, text));
}

static Symbol joined(SyntaxReader *reader) {
  return symbol_intern(&reader->session->symbols, reader->joined.data, reader->joined.length);
}

static bool is_word(const SyntaxReader *reader, Symbol name, const char *word) {
  return strcmp(symbol_text(&reader->session->symbols, name), word) == 0;
}
}

%token END 0 "the end of the file"
%token VALUE_FOLLOWS /* never in the text: it selects the grammar of one value */
%token INCLUDE       /* the scanner handles it, and never passes it on */

/* The keywords that begin a statement come first and together. */
%token ASSERT "'assert'" CLASS "'class'" DEF "'def'" DEFM "'defm'" DEFSET "'defset'"
%token DEFTYPE "'deftype'" DEFVAR "'defvar'" DUMP "'dump'" FOREACH "'foreach'" IF "'if'"
%token LET "'let'" MULTICLASS "'multiclass'"
%token BIT "'bit'" BITS "'bits'" CODE "'code'" DAG "'dag'" INT "'int'" LIST "'list'"
%token STRING "'string'" ELSE "'else'" FALSE "'false'" FIELD "'field'" IN "'in'" THEN "'then'"
%token TRUE "'true'" ELLIPSIS "'...'"
%token <Symbol> NAME "a name" LABEL "a $name" BANG "an operator"
%token <Symbol> TEXT "a string" CODE_BLOCK "a code block" BINARY "a binary number"
%token <int64_t> INTEGER "a number"

%type <TypeExpr *> type type_argument
%type <Expr *> value value_opt subscript record_name record_name_opt piece
%type <Expr *> class_with_arguments unbraced parent named_argument arm dag_head labelled
%type <Exprs> values pieces parents parents_opt arguments
%type <Exprs> call_operands operands dag_arguments
%type <Stmt *> statement check declaration member let_target let_item
%type <Stmts> statements block parameters parameters_opt body members let_items multiclass_body

/* No comma follows a dag's operator, so whatever can continue a value does. */
%precedence SHORTEST
%right '#'
%precedence '.' '[' '{' '(' '?' NAME BANG TEXT CODE_BLOCK INTEGER BINARY TRUE FALSE ELSE

%%

input
  : file
  | VALUE_FOLLOWS value END   { reader->handle_value(reader->context, $2); }
  ;

file
  : %empty
  | file statement            { if (!reader_hand_over(reader, $2, yychar != TOKEN_TDEMPTY)) YYACCEPT; }
  ;

/* Statements */

statement
  : CLASS NAME parameters_opt parents_opt body
      { $$ = STMT(CLASS, @2, .name = $2, .parameters = CLOSE($3), .parents = CLOSE($4), .body = CLOSE($5)); }
  | MULTICLASS NAME parameters_opt parents_opt multiclass_body
      { if (!$4 && !$5 && !reader->session->recovers)
          REFUSE(@5, "a multiclass needs a parent, or a body with at least one statement");
        $$ = STMT(MULTICLASS, @2, .name = $2, .parameters = CLOSE($3), .parents = CLOSE($4), .body = CLOSE($5)); }
  | DEF record_name_opt parents_opt body
      { $$ = STMT(DEF, $2 ? @2 : $3 ? @3 : @4, .value = $2, .parents = CLOSE($3), .body = CLOSE($4)); }
  | DEFM record_name_opt ':' parents ';'
      { $$ = STMT(DEFM, $2 ? @2 : @3, .value = $2, .parents = CLOSE($4)); }
  | DEFSET type NAME '=' '{' statements '}'
      { $$ = STMT(DEFSET, @3, .type = $2, .name = $3, .body = CLOSE($6)); }
  | DEFTYPE NAME '=' type ';'
      { $$ = STMT(DEFTYPE, @2, .name = $2, .type = $4); }
  | FOREACH NAME '=' piece IN block
      { $$ = STMT(FOREACH, @2, .name = $2, .value = $4, .body = CLOSE($6)); }
  | IF value THEN block %prec SHORTEST
      { $$ = STMT(IF, @2, .value = $2, .body = CLOSE($4)); }
  | IF value THEN block ELSE block
      { $$ = STMT(IF, @2, .value = $2, .body = CLOSE($4), .otherwise = CLOSE($6)); }
  | LET let_items IN block
      { $$ = STMT(LET_IN, @2, .assignments = CLOSE($2), .body = CLOSE($4)); }
  | check
  ;

/* What may stand both among statements and in a record's body. */
check
  : ASSERT value ',' value ';'  { $$ = STMT(ASSERT, @2, .value = chain($2, $4)); }
  | DUMP value ';'              { $$ = STMT(DUMP, @1, .value = $2); }
  | DEFVAR NAME '=' value ';'   { $$ = STMT(DEFVAR, @2, .name = $2, .value = $4); }
  ;

statements
  : %empty                      { $$ = NULL; }
  | statements statement        { $$ = APPEND($1, $2); }
  ;

block
  : statement                   { $$ = ONLY($1); }
  | '{' statements '}'          { $$ = $2; }
  ;

multiclass_body
  : ';'                         { $$ = NULL; }
  | '{' statements '}'          { $$ = $2; }
  ;

let_items
  : let_item                    { $$ = ONLY($1); }
  | let_items ',' let_item      { $$ = APPEND($1, $3); }
  ;

let_item
  : let_target '=' value                  { $$ = WIDEN($1); $$->value = $3; }
  | let_target '<' pieces '>' '=' value   { $$ = WIDEN($1); $$->bits = CLOSE($3); $$->value = $6; }
  | let_target '{' pieces '}' '=' value   { $$ = WIDEN($1); $$->bits = CLOSE($3); $$->value = $6; }
  ;

/* `append` and `prepend` are keywords only here, so fields can still have those names. */
let_target
  : NAME                        { $$ = STMT(ASSIGN, @1, .name = $1); }
  | NAME NAME
      { if (!is_word(reader, $1, "append") && !is_word(reader, $1, "prepend"))
          REFUSE(@2, "expected '=' after the name of the field");
        $$ = STMT(ASSIGN, @2, .name = $2, .mode = is_word(reader, $1, "append") ? LET_APPEND : LET_PREPEND); }
  ;

/* Records */

parameters_opt
  : %empty                      { $$ = NULL; }
  | '<' parameters '>'          { $$ = $2; }
  ;

parameters
  : declaration                 { $$ = ONLY($1); }
  | parameters ',' declaration  { $$ = APPEND($1, $3); }
  ;

declaration
  : type NAME value_opt         { $$ = STMT(DECLARE, @2, .type = $1, .name = $2, .value = $3); }
  | FIELD type NAME value_opt   { $$ = STMT(DECLARE, @3, .type = $2, .name = $3, .value = $4, .is_field = true); }
  ;

value_opt
  : %empty                      { $$ = NULL; }
  | '=' value                   { $$ = $2; }
  ;

parents_opt
  : %empty                      { $$ = NULL; }
  | ':' parents                 { $$ = $2; }
  ;

parents
  : parent                      { $$ = ONLY($1); }
  | parents ',' parent          { $$ = APPEND($1, $3); }
  ;

parent
  : NAME                        { $$ = EXPR(CLASS, @1, .name = $1); }
  | class_with_arguments
  ;

class_with_arguments
  : NAME '<' '>'                { $$ = EXPR(CLASS, @1, .name = $1); }
  | NAME '<' arguments '>'      { $$ = EXPR(CLASS, @1, .name = $1, .parts = CLOSE($3)); }
  ;

arguments
  : value                         { $$ = ONLY($1); }
  | named_argument                { $$ = ONLY($1); }
  | arguments ',' value           { $$ = APPEND($1, $3); }
  | arguments ',' named_argument  { $$ = APPEND($1, $3); }
  ;

named_argument
  : value '=' value             { $$ = EXPR(PAIR, @2, .parts = chain($1, $3)); }
  ;

body
  : ';'                         { $$ = NULL; }
  | '{' members '}'             { $$ = $2; }
  ;

members
  : %empty                      { $$ = NULL; }
  | members member              { $$ = APPEND($1, $2); }
  ;

member
  : declaration ';'                              { $$ = WIDEN($1); }
  | LET let_target '=' value ';'                 { $$ = WIDEN($2); $$->value = $4; }
  | LET let_target '{' pieces '}' '=' value ';'  { $$ = WIDEN($2); $$->bits = CLOSE($4); $$->value = $7; }
  | check
  ;

/* Types */

type
  : BIT                         { $$ = TYPE(BIT, .width = 0); }
  | INT                         { $$ = TYPE(INT, .width = 0); }
  | STRING                      { $$ = TYPE(STRING, .width = 0); }
  | CODE                        { $$ = TYPE(CODE, .width = 0); }
  | DAG                         { $$ = TYPE(DAG, .width = 0); }
  | BITS '<' INTEGER '>'        { $$ = TYPE(BITS, .width = $3); }
  | LIST '<' type '>'           { $$ = TYPE(LIST, .element = $3); }
  | NAME                        { $$ = TYPE(NAMED, .name = $1); }
  ;

type_argument
  : %empty %prec SHORTEST       { $$ = NULL; }
  | '<' type '>'                { $$ = $2; }
  ;

/* Values. Every step from one rule to another costs time at each token, so the rules are flat. */

value
  : NAME                        { $$ = EXPR(IDENTIFIER, @1, .name = $1); }
  | INTEGER                     { $$ = EXPR(INT, @1, .number = $1); }
  | unbraced
  | '{' '}'                     { $$ = EXPR(BRACES, @1, .parts = NULL); }
  | '{' pieces '}'              { $$ = EXPR(BRACES, @1, .parts = CLOSE($2)); }
  | value '.' NAME              { $$ = EXPR(FIELD, @3, .name = $3, .parts = $1); }
  | value '{' pieces '}'        { $$ = EXPR(BITS_OF, @2, .parts = chain($1, CLOSE($3))); }
  | value subscript             { $$ = WIDEN($2); $$->parts = chain($1, $2->parts); }
  | value '#' value             { $$ = EXPR(PASTE, @2, .parts = chain($1, $3)); }
  | value '#' %prec SHORTEST
      { if (yychar != ':' && yychar != ';')
          REFUSE(@2, "expected a value after '#'");
        $$ = EXPR(PASTE, @2, .parts = $1); }
  ;

subscript
  : '[' pieces ']'              { $$ = EXPR(SLICE, @1, .parts = CLOSE($2));
                                  $$->kind = $$->parts->next ? EXPR_SLICE : EXPR_INDEX; }
  | '[' pieces ',' ']'          { $$ = EXPR(SLICE, @1, .parts = CLOSE($2)); }
  ;

/* A record's name is a value in which '{' opens the body. */
record_name_opt
  : %empty                      { $$ = NULL; }
  | record_name
  ;

record_name
  : NAME                        { $$ = EXPR(IDENTIFIER, @1, .name = $1); }
  | INTEGER                     { $$ = EXPR(INT, @1, .number = $1); }
  | unbraced
  | record_name '.' NAME        { $$ = EXPR(FIELD, @3, .name = $3, .parts = $1); }
  | record_name subscript       { $$ = WIDEN($2); $$->parts = chain($1, $2->parts); }
  | record_name '#' record_name { $$ = EXPR(PASTE, @2, .parts = chain($1, $3)); }
  | record_name '#' %prec SHORTEST
      { if (yychar != ':' && yychar != ';' && yychar != '{')
          REFUSE(@2, "expected a value after '#'");
        $$ = EXPR(PASTE, @2, .parts = $1); }
  ;

unbraced
  : '?'                         { $$ = EXPR(UNSET, @1, .number = 0); }
  | TRUE                        { $$ = EXPR(INT, @1, .number = 1); }
  | FALSE                       { $$ = EXPR(INT, @1, .number = 0); }
  | BINARY                      { $$ = EXPR(BINARY, @1, .name = $1); }
  | TEXT %prec SHORTEST         { $$ = EXPR(STRING, @1, .name = $1); }
  | texts %prec SHORTEST        { $$ = EXPR(STRING, @1, .name = joined(reader)); }
  | CODE_BLOCK                  { $$ = EXPR(CODE, @1, .name = $1); }
  | class_with_arguments
  | '[' ']' type_argument       { $$ = EXPR(LIST, @1, .type = $3); }
  | '[' values ']' %prec SHORTEST { $$ = EXPR(LIST, @1, .parts = CLOSE($2)); }
  | '[' values ']' '<' type '>' { $$ = EXPR(LIST, @1, .parts = CLOSE($2), .type = $5); }
  | '[' values ',' ']' type_argument { $$ = EXPR(LIST, @1, .parts = CLOSE($2), .type = $5); }
  | '(' dag_head ')'            { $$ = EXPR(DAG, @1, .parts = $2); }
  | '(' dag_head dag_arguments ')'
      { $$ = EXPR(DAG, @1, .parts = chain($2, CLOSE($3))); }
  | BANG type_argument call_operands
      { $$ = EXPR(CALL, @1, .name = $1, .type = $2, .parts = CLOSE($3)); }
  ;

/* Each list is spelt out with its brackets, so that an error in it can offer both ',' and them. */
call_operands
  : '(' ')'                     { $$ = NULL; }
  | '(' operands ')'            { $$ = $2; }
  | '(' operands ',' ')'        { $$ = $2; }
  ;

texts
  : TEXT TEXT                   { reader->joined.length = 0; join(reader, $1); join(reader, $2); }
  | texts TEXT                  { join(reader, $2); }
  ;

values
  : value                       { $$ = ONLY($1); }
  | values ',' value            { $$ = APPEND($1, $3); }
  ;

pieces
  : piece                       { $$ = ONLY($1); }
  | pieces ',' piece            { $$ = APPEND($1, $3); }
  ;

piece
  : value
  | value ELLIPSIS value        { $$ = EXPR(RANGE, @2, .parts = chain($1, $3)); }
  | value '-' value             { $$ = EXPR(RANGE, @2, .parts = chain($1, $3)); }
  /* A sign belongs to its literal, so 0-2 is two numbers. */
  | value INTEGER
      { Expr *const last = EXPR(INT, @2, .number = (int64_t)-(uint64_t)$2);
        last->range = @2;
        $$ = EXPR(RANGE, @2, .parts = chain($1, last)); }
  ;

operands
  : value                       { $$ = ONLY($1); }
  | arm                         { $$ = ONLY($1); }
  | operands ',' value          { $$ = APPEND($1, $3); }
  | operands ',' arm            { $$ = APPEND($1, $3); }
  ;

arm
  : value ':' value             { $$ = EXPR(PAIR, @2, .parts = chain($1, $3)); }
  ;

dag_head
  : value %prec SHORTEST
  | value ':' LABEL             { $$ = EXPR(NAMED, @1, .name = $3, .parts = $1); }
  ;

dag_arguments
  : value                       { $$ = ONLY($1); }
  | labelled                    { $$ = ONLY($1); }
  | dag_arguments ',' value     { $$ = APPEND($1, $3); }
  | dag_arguments ',' labelled  { $$ = APPEND($1, $3); }
  ;

labelled
  : value ':' LABEL             { $$ = EXPR(NAMED, @1, .name = $3, .parts = $1); }
  | LABEL
      { Expr *const unset = EXPR(UNSET, @1, .number = 0);
        $$ = EXPR(NAMED, @1, .name = $1, .parts = unset); }
  ;

%%

// Many tokens can begin a value, a type or a statement; one of them stands for all.
static const char *describe(yysymbol_kind_t token, const bool expected[YYNTOKENS]) {
  const bool begins_value = token == YYSYMBOL_TRUE || token == YYSYMBOL_FALSE ||
                            (token >= YYSYMBOL_NAME && token != YYSYMBOL_LABEL &&
                             token <= YYSYMBOL_INTEGER) ||
                            strchr("?([{", yysymbol_name(token)[1]);
  if (expected[YYSYMBOL_BANG] && begins_value)
    return token == YYSYMBOL_BANG ? "a value" : NULL;
  if (expected[YYSYMBOL_BIT] && ((token >= YYSYMBOL_BIT && token <= YYSYMBOL_STRING) ||
                                 token == YYSYMBOL_NAME || token == YYSYMBOL_FIELD))
    return token == YYSYMBOL_BIT ? "a type" : NULL;
  if (expected[YYSYMBOL_CLASS] && token <= YYSYMBOL_MULTICLASS)
    return token == YYSYMBOL_CLASS ? "a statement" : NULL;
  if (token == YYSYMBOL_YYEOF && !expected[YYTRANSLATE('.')])
    return expected[YYSYMBOL_CLASS] ? NULL : "a statement";
  // Nearly any value could go on with these, so naming them says nothing.
  if (expected[YYTRANSLATE('.')] && (token == YYSYMBOL_TEXT || token == YYSYMBOL_INTEGER ||
                                     token == YYSYMBOL_ELLIPSIS ||
                                     strchr(".[{#<-", yysymbol_name(token)[1])))
    return NULL;
  return yysymbol_name(token);
}

static void write_expected(const yypcontext_t *context, Buffer *out) {
  yysymbol_kind_t tokens[YYNTOKENS];
  const int count = yypcontext_expected_tokens(context, tokens, YYNTOKENS);
  bool expected[YYNTOKENS] = {0};
  for (int i = 0; i < count; i++)
    expected[tokens[i]] = true;
  const char *words[YYNTOKENS];
  int shown = 0;
  for (int i = 0; i < count; i++)
    if ((words[shown] = describe(tokens[i], expected)))
      shown++;
  for (int i = 0; i < shown; i++)
    buffer_format(out, "%s%s", i == 0 ? "" : i + 1 < shown ? ", " : " or ", words[i]);
}

static bool expects(const yypcontext_t *context, int token) {
  yysymbol_kind_t tokens[YYNTOKENS];
  for (int i = yypcontext_expected_tokens(context, tokens, YYNTOKENS); i-- > 0;)
    if (tokens[i] == YYTRANSLATE(token))
      return true;
  return false;
}

// Shows the innermost open bracket, if the error may be that it is not closed: the text goes on to
// another line, or to something that ends a construct or begins a statement.
static void note_open_bracket(const yypcontext_t *context, SyntaxReader *reader) {
  const Bracket *const bracket = reader_open_bracket(reader);
  if (!bracket)
    return;
  Sources *const sources = &reader->session->sources;
  const int closer = strchr("()[]{}<>", bracket->token)[1];
  const int found = reader->last_token;
  const bool moves_on = (found < TOKEN_TDerror && strchr(";)]}>", found)) ||
                        (found >= TOKEN_ASSERT && found <= TOKEN_MULTICLASS) ||
                        sources_position(sources, bracket->location).line_text !=
                            sources_position(sources, reader->last_range.begin).line_text;
  if (found == TOKEN_END || (moves_on && expects(context, closer)))
    report_note(reader->session, bracket->location, "this '%c' is still open", bracket->token);
}

// A statement may go on in another file, but one that breaks off there is far more likely unfinished.
static bool is_cut_by_include(const yypcontext_t *context, const SyntaxReader *reader) {
  const Sources *const sources = &reader->session->sources;
  return reader->earlier_range.begin && !expects(context, TOKEN_CLASS) &&
         !expects(context, TOKEN_END) &&
         sources_at(sources, reader->earlier_range.begin) !=
             sources_at(sources, reader->last_range.begin);
}

static int yyreport_syntax_error(const yypcontext_t *context, SyntaxReader *reader) {
  // After an error, a brace that closes nothing is likely to be its consequence.
  if (reader->has_failed && reader->last_token == '}' && reader_open_braces(reader) < 0)
    return 0;
  Buffer expected = {0};
  write_expected(context, &expected);
  const char *const found = yysymbol_name(yypcontext_token(context));
  if (is_cut_by_include(context, reader)) {
    report(reader->session, SEVERITY_ERROR, reader->earlier_range, "expected %s after this",
           buffer_string(&expected));
    report_note_on(reader->session, reader->last_range, "but found %s, in another file", found);
  } else {
    report(reader->session, SEVERITY_ERROR, *yypcontext_location(context),
           "expected %s, but found %s", buffer_string(&expected), found);
  }
  buffer_free(&expected);
  note_open_bracket(context, reader);
  return 0;
}
