// Turns a source and its includes into tokens.
#ifndef DAGFOLD_GRAMMAR_SCANNER_H
#define DAGFOLD_GRAMMAR_SCANNER_H

#include "grammar/parser.h"
#include "support/containers/int_map.h"

#include <assert.h>

typedef struct Token {
  int kind;
  Range range;
  TDSTYPE value;
} Token;

typedef struct OpenFile {
  const Source *source;
  uint32_t outer_conditionals; // how many were open when the file began
} OpenFile;

typedef struct Conditional {
  Location location;
  bool is_live; // whether the text under it is read
  Location else_location;
} Conditional;

// Start with `session` set and the rest zero.
typedef struct Scanner {
  Session *session;

  void *flex;
  VEC(OpenFile) files;
  const Source *current;   // the last of them
  const Source *completed; // one that was partial until the scanner came to its end
  Buffer literal;          // the string being read
  Location opening;        // where the string or comment being read began
  uint32_t comments;       // how deep in comments the scanner is
  bool line_has_token;
  bool has_failed;
  VEC(int) keywords;    // their tokens, by Symbol
  bool is_in_word[256]; // by byte

  uint32_t include_count;
  IntMap macros;
  VEC(Conditional) conditionals;
} Scanner;

void scanner_start(Scanner *scanner, const Source *source);
// The last token is TOKEN_END or, after an error is reported, TOKEN_TDerror.
int scanner_next(Scanner *scanner, TDSTYPE *value, Range *range);
// After TOKEN_TDerror, goes on past the fault.
void scanner_resume(Scanner *scanner);
void scanner_finish(Scanner *scanner);

static inline bool is_last_token(int token) { return token == TOKEN_END || token == TOKEN_TDerror; }

// For the scanner's own parts.

PRINTF_LIKE(3) void scanner_fail(Scanner *scanner, Location at, const char *format, ...);

// For a place in the text of the current source.
static inline Location scanner_locate(const Scanner *scanner, const char *text) {
  assert(text >= scanner->current->text &&
         text <= scanner->current->text + scanner->current->length);
  return scanner->current->start + (Location)(text - scanner->current->text);
}

#endif
