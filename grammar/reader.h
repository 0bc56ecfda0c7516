// The state that the scanner, the preprocessor and the parser share.
#ifndef DAGFOLD_GRAMMAR_READER_H
#define DAGFOLD_GRAMMAR_READER_H

#include "grammar/parse.h"
#include "support/buffer.h"
#include "support/diagnostics.h"
#include "support/int_map.h"

typedef struct OpenFile {
  const Source *source;
  uint32_t outer_conditionals; // how many were open when the file began
} OpenFile;

typedef struct Conditional {
  Location location;
  bool is_live; // whether the text under it is read
  bool has_else;
} Conditional;

typedef struct Reader {
  Session *session;
  Trees trees;
  // Gets each top-level statement, and then null. Gives false to end the parse.
  bool (*take)(struct Reader *reader, Stmt *statement);
  StatementHandler *handle_statement;
  ValueHandler *handle_value;
  void *context;

  void *scanner;
  VEC(OpenFile) files;
  const Source *current; // the last of them
  Buffer literal;        // the string being read
  Location opening;      // where the string or comment being read began
  uint32_t comments;     // how deep in comments the scanner is
  bool line_has_token;
  VEC(int) keywords;    // their tokens, by Symbol
  bool is_in_word[256]; // by byte

  IntMap macros;
  VEC(Conditional) conditionals;

  int pending_token; // handed to the parser before the next one is read
  int last_token;
  Location last_location;
  int32_t open_braces;
  bool failed;     // an error was reported
  bool unreadable; // the scanner cannot go on
} Reader;

// For a place in the text of the current source.
static inline Location reader_locate(const Reader *reader, const char *text) {
  return reader->current->start + (Location)(text - reader->current->text);
}

// Reports a fault that ends the parse.
PRINTF_LIKE(3) void reader_abandon(Reader *reader, Location at, const char *format, ...);
// Opens the file named by the literal just read. Gives null after reporting an error.
Source *reader_include(Reader *reader, Location at);
// Parses the source. Gives false after reporting an error.
bool reader_run(Reader *reader, const Source *source);

// From scanner.l.
void scanner_create(Reader *reader);
void scanner_enter(Reader *reader, const Source *source);
void scanner_destroy(Reader *reader);

#endif
