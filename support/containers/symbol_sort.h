// Sorts things by the text of a symbol.
#ifndef DAGFOLD_SUPPORT_CONTAINERS_SYMBOL_SORT_H
#define DAGFOLD_SUPPORT_CONTAINERS_SYMBOL_SORT_H

#include "support/containers/symbols.h"

typedef int SymbolOrder(const Symbols *symbols, Symbol left, Symbol right);

typedef struct SortedSymbol {
  Symbol symbol;
  uint32_t tag; // the caller's
  uint64_t key; // 0; the sort keeps some bytes of the text here
} SortedSymbol;

void symbols_sort(const Symbols *symbols, SymbolOrder *order, SortedSymbol *items, uint32_t count);

#endif
