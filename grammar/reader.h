// The state of one parse.
#ifndef DAGFOLD_GRAMMAR_READER_H
#define DAGFOLD_GRAMMAR_READER_H

#include "grammar/parse.h"
#include "support/source/diagnostics.h"
#include "support/text/buffer.h"

typedef struct Bracket {
  int token;
  Location location;
} Bracket;

// The statements that are parsed and not yet handled.
typedef struct SyntaxTrees {
  Arena arena;
  VEC(Symbol *) names; // all in them, so that they can move to another session
} SyntaxTrees;

void syntax_trees_clear(SyntaxTrees *trees);
void syntax_trees_free(SyntaxTrees *trees);

typedef struct SyntaxReader {
  Session *session;
  StatementHandler *handle_statement;
  ValueHandler *handle_value; // if set, the parse ends at the first error
  void *context;

  struct ParserThread *thread; // if set, statements go to another thread, and to no handler

  struct Scanner *scanner; // tokens come from one of these two
  struct Repairer *repairer;
  int pending_token; // handed to the parser before the next one is read
  int last_token;
  Range last_range, earlier_range; // of that token, and of the one before it
  VEC(Bracket) brackets;           // the first `depth` are open
  int32_t depth;

  SyntaxTrees trees;
  Buffer joined;    // adjacent strings
  bool has_failed;  // an error was reported
  bool is_too_deep; // so the parse cannot go on
} SyntaxReader;

// For a syntax error at the last token: the innermost bracket that was open before it, or null.
const Bracket *reader_open_bracket(const SyntaxReader *reader);
// How many braces are open after it; -1 if it is one that closes nothing.
int32_t reader_open_braces(const SyntaxReader *reader);

// Parses all that the scanner has, and starts again after each syntax error.
void reader_run(SyntaxReader *reader);
// Takes a top-level statement from the parser. Both return false to end the parse.
bool reader_hand_over(SyntaxReader *reader, const Stmt *statement, bool has_lookahead);
// Gives it to the handler.
bool reader_deliver(SyntaxReader *reader, const Stmt *statement);
void reader_release(SyntaxReader *reader);

#endif
