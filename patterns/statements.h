// Finds the extent of statements and of their parts in source text, by brackets alone. Values
// carry no locations, so messages and filters look at the text again.
#ifndef DAGFOLD_PATTERNS_STATEMENTS_H
#define DAGFOLD_PATTERNS_STATEMENTS_H

#include "support/sources.h"

// Each of these takes text that ends with a NUL, and stops there at the latest.

// Past white space and comments.
const char *skip_blanks(const char *text);
// Past one word, string, code block or sign.
const char *skip_token(const char *text);
// Past one token, or one bracketed group.
const char *skip_group(const char *text);

const char *text_at(const Sources *sources, Location location);
// The location of the `;` or just past the `}` that ends the statement.
Location statement_end(const Sources *sources, Location start);

#endif
