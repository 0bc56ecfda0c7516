// #define, #ifdef, #ifndef, #else and #endif.
#ifndef DAGFOLD_GRAMMAR_PREPROCESSOR_H
#define DAGFOLD_GRAMMAR_PREPROCESSOR_H

#include "grammar/reader.h"

// Defines the macros of the command line.
void preprocessor_start(Reader *reader);
// The length of the directive at a '#', with the name after it if there is one; or 0.
size_t preprocessor_directive_length(const Reader *reader, const char *text);
// Obeys a directive.
// This and the next give false after reporting an error.
bool preprocessor_obey(Reader *reader, const char *text, size_t length);
// Checks that the current file has closed its conditionals.
bool preprocessor_end_file(Reader *reader, Location end);
// Whether the text at this point is read or skipped.
bool preprocessor_is_live(const Reader *reader);

#endif
