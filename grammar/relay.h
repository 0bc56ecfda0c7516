// Parsing ahead on another thread, while this one handles the statements.
//
// The parser works in a session of its own, so the two share only the batches that pass between
// them. A batch brings the sources, symbols and messages that are new, and its names are rewritten
// to the handler's symbols; so nothing depends on how far ahead the parser is.
#ifndef DAGFOLD_GRAMMAR_RELAY_H
#define DAGFOLD_GRAMMAR_RELAY_H

#include "grammar/parse.h"

// As parse_statements, which it is when the session allows only one thread.
bool parse_statements_ahead(Session *session, Source *source, StatementHandler *handle,
                            void *context);

#endif
