// The front end. It reads the text once, and builds the graph in SSA form as it goes.
#ifndef DAGFOLD_EXAMPLES_MINI_PARSER_H
#define DAGFOLD_EXAMPLES_MINI_PARSER_H

#include "mini.h"

enum { LONGEST_NAME = 63, MOST_NAMES = 4096, DEEPEST_NESTING = 256 };

typedef enum TokenKind { END, NAME, NUMBER, PUNCTUATION } TokenKind;

typedef struct Token {
  TokenKind kind;
  char text[LONGEST_NAME + 1];
  int64_t number;
  unsigned line, column;
} Token;

// A variable, which has a value at each point, or an array.
typedef struct Name {
  Token token;
  DfgValue value;
  DfgVariable *array;
} Name;

// A function may be called before it is defined.
typedef struct Callee {
  Token token;
  DfgFunction *function;
  unsigned parameter_count;
  bool is_defined;
} Callee;

typedef struct Parser {
  DfgSession *session;
  const char *path, *at, *line_start;
  unsigned line, depth;
  Token token;
  unsigned word;   // the type i64
  DfgBlock *block; // where code goes
  Name names[MOST_NAMES];
  unsigned name_count;
  Callee callees[MOST_NAMES];
  unsigned callee_count;
} Parser;

// lexer.c. After an error every token is END, so the parser unwinds by itself.
void complain(Parser *parser, const Token *where, const char *format, ...) DFG_PRINTF(3, 4);
Token advance(Parser *parser);
bool next_is(const Parser *parser, const char *text);
bool accept(Parser *parser, const char *text);
void expect(Parser *parser, const char *text);
Token expect_name(Parser *parser);
// Counts a level of nesting, which the caller takes off `depth` again.
void descend(Parser *parser);

// expression.c
Name *find_name(Parser *parser, const Token *token);
Callee *find_callee(Parser *parser, const Token *token, unsigned parameter_count);
DfgValue parse_expression(Parser *parser);
// Parses what follows a name. If that ends with an index, sets `is_element` and returns the
// address.
DfgValue parse_reference(Parser *parser, const Token *name, bool *is_element);
// Ends the current block. The blocks must have no other predecessor.
void branch_on(Parser *parser, DfgValue condition, DfgBlock *if_true, DfgBlock *if_false);

// statement.c
DfgBlock *new_block(Parser *parser, const char *label);
// Makes the block current and puts it last, so that blocks lie in the order of the source.
void start_block(Parser *parser, DfgBlock *block);

#endif
