// The scanner's reading of names and literals. An int has 32 bits, and a long 64.
#ifndef DAGFOLD_GRAMMAR_CODE_WORDS_H
#define DAGFOLD_GRAMMAR_CODE_WORDS_H

#include "grammar/code/syntax.h"

// Without spaces, and without `llvm::`.
Symbol qualified_name(Symbols *symbols, const char *text, size_t length);
// "uint16_t" for "short unsigned int". A plain char is left as it is, since its sign is not fixed.
Symbol integer_type_name(Symbols *symbols, const char *specifiers);
// These two return a node of kind SYNTAX_TYPE for what is no literal that dagfold can be sure of.
Syntax integer_literal(Symbols *symbols, const char *text);
Syntax real_literal(const char *text);
// Its type is __character, which the library defines for each language.
Syntax character_literal(Symbols *symbols, char letter);

#endif
