// include, #define, #ifdef, #ifndef, #else and #endif.
#ifndef DAGFOLD_GRAMMAR_PREPROCESSOR_H
#define DAGFOLD_GRAMMAR_PREPROCESSOR_H

#include "grammar/scanner.h"

// Defines the macros of the command line.
void preprocessor_start(Scanner *scanner);
// The length of the directive at a '#', with the name after it if there is one; or 0.
size_t preprocessor_directive_length(const Scanner *scanner, const char *text);
// This and the next two return false or null after reporting an error.
bool preprocessor_handle_directive(Scanner *scanner, const char *text, size_t length);
// Checks that the current file has closed its conditionals.
bool preprocessor_end_file(Scanner *scanner, Location end);
const Source *preprocessor_include(Scanner *scanner, const char *name, Location at);
// Whether the text at this point is read or skipped.
bool preprocessor_is_live(const Scanner *scanner);

#endif
