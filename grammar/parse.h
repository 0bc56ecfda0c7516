// Reads TableGen text, with its includes and directives, into syntax trees.
#ifndef DAGFOLD_GRAMMAR_PARSE_H
#define DAGFOLD_GRAMMAR_PARSE_H

#include "grammar/syntax.h"
#include "support/session.h"

// A tree lasts until its handler returns. A handler returns false to end the parse early, and must
// not unwind through it.
typedef bool StatementHandler(void *context, const Stmt *statement);
typedef void ValueHandler(void *context, const Expr *value);

// Hands over each top-level statement as soon as it is complete. After a syntax error it hands over
// nothing, but reads on to report others. Both return false after reporting an error.
// If the session recovers, a broken statement is repaired or left out, and the rest follow.
bool parse_statements(Session *session, Source *source, StatementHandler *handle, void *context);
bool parse_value(Session *session, Source *source, ValueHandler *handle, void *context);

#endif
