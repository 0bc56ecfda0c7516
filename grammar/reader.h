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

typedef struct SyntaxReader {
  Session *session;
  StatementHandler *handle_statement;
  ValueHandler *handle_value; // if set, the parse ends at the first error
  void *context;

  struct Scanner *scanner; // tokens come from one of these three
  struct ScannerThread *thread;
  struct Repairer *repairer;
  int pending_token; // handed to the parser before the next one is read
  int last_token;
  Range last_range, earlier_range; // of that token, and of the one before it
  VEC(Bracket) brackets;           // the first `depth` are open
  int32_t depth;

  Arena trees;
  Buffer joined;    // adjacent strings
  bool has_failed;  // an error was reported
  bool is_too_deep; // so the parse cannot go on
} SyntaxReader;

// For a syntax error at the last token: the innermost bracket that was open before it, or null.
const Bracket *reader_open_bracket(const SyntaxReader *reader);
// How many braces are open after it; -1 if it is one that closes nothing.
int32_t reader_open_braces(const SyntaxReader *reader);

// Hands over a top-level statement, and frees it. Returns false to end the parse.
bool reader_hand_over(SyntaxReader *reader, const Stmt *statement, bool has_lookahead);
void reader_release(SyntaxReader *reader);

#endif
