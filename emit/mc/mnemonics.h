// The instructions that have an encoding, by the word that their AsmString starts with.
#ifndef DAGFOLD_EMIT_MC_MNEMONICS_H
#define DAGFOLD_EMIT_MC_MNEMONICS_H

#include "emit/c/word_pool.h"
#include "patterns/encoding/encodings.h"

typedef struct Mnemonics {
  Symbols words;
  VEC(WordVec) instructions; // by a word, from 1: their indexes
  size_t longest;
  WordVec found;
} Mnemonics;

Mnemonics index_mnemonics(const Encodings *encodings);
// The instructions whose word starts the text, in order. An operand may go on with the word, as a
// condition does. The list lasts until the next call.
const WordVec *instructions_for_text(Mnemonics *mnemonics, const char *text);
void mnemonics_free(Mnemonics *mnemonics);

#endif
