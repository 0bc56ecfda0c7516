// Interned text: equal strings are the same Symbol. A zeroed table is empty.
#ifndef DAGFOLD_SUPPORT_CONTAINERS_SYMBOLS_H
#define DAGFOLD_SUPPORT_CONTAINERS_SYMBOLS_H

#include "support/containers/arena.h"
#include "support/containers/hash_index.h"
#include "support/containers/vec.h"

// Numbered densely from 1, in the order of first use.
typedef uint32_t Symbol;
enum { NO_SYMBOL = 0 };

typedef struct SymbolText {
  uint32_t length;
  char text[]; // ends with a NUL
} SymbolText;

#define ANONYMOUS_PREFIX "anonymous_"

typedef struct Symbols {
  VEC(const SymbolText *) texts;
  VEC(Symbol) numbered; // by the number after that prefix
  HashIndex index;      // the rest
  Arena arena;
} Symbols;

Symbol symbol_intern(Symbols *symbols, const char *text, size_t length);
// Interns texts of another table, whose memory must last as long as this one's, and fills in their
// symbols.
void symbols_adopt(Symbols *symbols, const SymbolText *const *texts, uint32_t count,
                   Symbol *adopted);
// NO_SYMBOL if the text was never interned.
Symbol symbol_find(const Symbols *symbols, const char *text, size_t length);
void symbols_free(Symbols *symbols);

static inline Symbol symbol_of(Symbols *symbols, const char *text) {
  return symbol_intern(symbols, text, strlen(text));
}

static inline const SymbolText *symbol_entry(const Symbols *symbols, Symbol symbol) {
  assert(symbol != NO_SYMBOL && symbol <= symbols->texts.count);
  return symbols->texts.items[symbol - 1];
}

static inline const char *symbol_text(const Symbols *symbols, Symbol symbol) {
  return symbol_entry(symbols, symbol)->text;
}

static inline uint32_t symbol_length(const Symbols *symbols, Symbol symbol) {
  return symbol_entry(symbols, symbol)->length;
}

// Orders by bytes, as strcmp does.
int symbol_compare(const Symbols *symbols, Symbol left, Symbol right);
// As symbol_compare, but a longer run of digits is greater: R2 comes before R10.
int symbol_compare_numeric(const Symbols *symbols, Symbol left, Symbol right);

typedef int SymbolOrder(const Symbols *symbols, Symbol left, Symbol right);

// Fills in the indexes of the names, in that order. Equal names keep theirs.
void symbols_rank(const Symbols *symbols, SymbolOrder *order, const Symbol *names, uint32_t count,
                  uint32_t *indexes);

#endif
