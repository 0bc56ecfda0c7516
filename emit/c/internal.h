// What the files of emit/c share.
#ifndef DAGFOLD_EMIT_C_INTERNAL_H
#define DAGFOLD_EMIT_C_INTERNAL_H

#include "emit/c/c.h"

#include <assert.h>

enum { LINE_WIDTH = 100, LONGEST_COMMENT = 140, LONGEST_NOTE = 50 };
// The longest string literal that C99 promises to take.
enum { C_STRING_LIMIT = 4095 };

typedef enum ScopeKind {
  SCOPE_BLOCK,
  SCOPE_SWITCH,
  SCOPE_ELEMENT, // one that is being composed
  // The rest are lists.
  SCOPE_ROW,
  SCOPE_CALL,
  SCOPE_ARRAY, // these two stand on lines of their own, with a comma after each element
  SCOPE_STRUCT
} ScopeKind;

typedef struct CScope {
  ScopeKind kind;
  bool needs_space; // before the next element
} CScope;

// escape.c

void escape_string(Buffer *out, const char *text, size_t length);
// Writes the start of the text, for either kind of comment.
void escape_comment(Buffer *out, const char *text, size_t longest);

// images.c

void add_to_image(CImage *image, uint64_t number);
// Follows the numbers of the table.
void write_image(CWriter *c);

// lines.c

// Indents the line if it is new.
Buffer *current_line(CWriter *c);
// Breaks the line if it has grown too long, and then allows a break at its end.
void allow_break(CWriter *c);

static inline ScopeKind innermost(const CWriter *c) {
  return c->scopes.count ? VEC_LAST(&c->scopes).kind : SCOPE_BLOCK;
}

// Appends to a buffer what the function's own format and arguments say.
#define APPEND_FORMAT(buffer, format)                                                              \
  do {                                                                                             \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    buffer_vformat(buffer, format, arguments);                                                     \
    va_end(arguments);                                                                             \
  } while (0)

// lists.c

static inline bool is_large_array(size_t entries) { return entries > 1024; }
// Follows the declaration.
void open_array(CWriter *c, size_t entries);
// An element that lists the characters one by one, after a cast.
void write_characters(CWriter *c, const char *name, const char *cast, const char *text,
                      size_t length);

#endif
