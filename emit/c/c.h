// Writes pieces of C in such a way that no text from a description can change their meaning.
#ifndef DAGFOLD_EMIT_C_C_H
#define DAGFOLD_EMIT_C_C_H

#include "emit/c/word_pool.h"
#include "support/text/buffer.h"

#include <stdbool.h>

// The longest string literal that C99 promises to take.
enum { C_STRING_LIMIT = 4095 };

// Whether the text is letters, digits and underscores alone, and not empty.
bool c_is_word(const char *text);
bool c_is_identifier(const char *text);
// Whether the text can stand between the quotes of an #include, which knows no escapes.
bool c_is_header_name(const char *text);
// Writes the text with `_` for each run of other characters, but for one at the end.
void c_word(Buffer *out, const char *text);
void c_string(Buffer *out, const char *text, size_t length);
// Writes the start of the text as a comment, which the caller ends with a newline.
void c_comment(Buffer *out, const char *text);
// Writes `static const TYPE df_NAME[] = {...};`, in structs of `members` words if that is above 1.
void c_table(Buffer *out, const char *type, const char *name, const WordVec *words,
             unsigned members);
// Writes the embedded file of runtime/engine, without its includes of the others there.
void c_engine_file(Buffer *out, const char *name);
const char *engine_file_text(const char *name);

#endif
