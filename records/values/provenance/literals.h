// Where strings and code blocks were written. A string is no node, so it cannot carry its place.
// Selectors need these places in every run, so they are noted at once and not by a traced load.
#ifndef DAGFOLD_RECORDS_VALUES_PROVENANCE_LITERALS_H
#define DAGFOLD_RECORDS_VALUES_PROVENANCE_LITERALS_H

#include "records/records.h"

typedef struct Literal {
  Symbol text;
  Location at;       // of its first character
  Location let_end;  // if it stands before the `in` of a let, where that statement ends
  uint32_t previous; // of the same text: its index plus one
} Literal;

// Those that have been evaluated, in order. The index is made on demand.
typedef struct Literals {
  VEC(Literal) all;
  uint32_t indexed;
  VEC(uint32_t) last_by_text; // by Symbol: an index plus one
} Literals;

void literals_add(Literals *literals, Symbol text, Location at);
// Notes that those from `first` on are the values of a let statement.
void literals_end_let(Literals *literals, uint32_t first, Location end);
void literals_free(Literals *literals);

#endif
