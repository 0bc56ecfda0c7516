// The scanner and the parser, run ahead on another thread while this one handles the statements.
#ifndef DAGFOLD_GRAMMAR_PARSER_THREAD_H
#define DAGFOLD_GRAMMAR_PARSER_THREAD_H

#include "grammar/reader.h"

typedef struct ParserThread ParserThread;

// Delivers the statements of the source. Returns false after reporting an error.
bool parse_on_thread(SyntaxReader *reader, const Source *source);
// For the parser on that thread, in place of reader_deliver.
bool parser_thread_send(ParserThread *thread, const Stmt *statement);

#endif
