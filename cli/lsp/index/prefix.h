// The text before the cursor, cut down to what is still open there: the enclosing statements, the
// variables and members that they have so far, and the brackets. It may have any errors.
#ifndef DAGFOLD_CLI_LSP_INDEX_PREFIX_H
#define DAGFOLD_CLI_LSP_INDEX_PREFIX_H

#include "cli/lsp/index/tokens.h"
#include "support/containers/vec.h"

#include <string.h>

// What a statement or a member begins with.
typedef enum Head {
  HEAD_NONE,
  HEAD_DECLARATION, // or anything else that is no keyword
  // These may stand in a record's body,
  HEAD_LET,
  HEAD_DEFVAR,
  HEAD_ASSERT,
  HEAD_DUMP,
  // and these may not.
  HEAD_CLASS,
  HEAD_DEF,
  HEAD_DEFM,
  HEAD_DEFSET,
  HEAD_DEFTYPE,
  HEAD_FOREACH,
  HEAD_IF,
  HEAD_MULTICLASS,
  HEAD_INCLUDE,
  HEAD_COUNT,
} Head;

// Null for the first two.
const char *head_keyword(Head head);

typedef enum NestKind { NEST_STATEMENTS, NEST_MEMBERS, NEST_BRACKET } NestKind;

// The file, or a bracket that is open.
typedef struct Nest {
  NestKind kind;
  char closer;
  // For a bracket in a value. The first lexeme is of the operator, for a dag or a call.
  Lexeme callee, argument_name;
  uint32_t comma_count;
  // For statements or members.
  Head head;        // of the innermost statement that is begun
  uint32_t head_at; // among the lexemes
  uint32_t start;   // of the outermost, among the lexemes
  bool awaits;      // after `in`, `then` or `else`
  bool has_colon;   // so parents follow
  bool has_ended;   // but an `else` may follow
} Nest;

typedef struct Prefix {
  const char *text;
  VEC(Lexeme) lexemes;
  VEC(Nest) nests; // the file's first
  // The word, $name or operator that is being typed; else the string, comment or directive that
  // holds the cursor; else an empty word there. It may reach past the cursor.
  Lexeme cursor;
  bool keeps_declarations;
  Lexeme last_bang;
} Prefix;

Prefix prefix_read(const char *text, uint32_t length, uint32_t offset, bool keeps_declarations);
void prefix_free(Prefix *prefix);
// The innermost nest that is no bracket.
const Nest *prefix_block(const Prefix *prefix);
// Forgets the innermost statement or member, so that another would begin at the cursor.
void prefix_drop_statement(Prefix *prefix);
// Whether a statement or a member would begin at the cursor.
bool prefix_is_at_start(const Prefix *prefix);

#endif
