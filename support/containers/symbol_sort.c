// Comparing is slow where there are many names with long prefixes in common. So, for the order of
// bytes, they are first dealt into small piles by one byte after another.
#include "support/containers/symbol_sort.h"
#include "support/containers/sort.h"

enum { KEY_BYTES = sizeof(uint64_t), PILES = 256, SMALL_PILE = 16, MAX_DEALS = 64 };

typedef struct Sorter {
  const Symbols *symbols;
  SymbolOrder *order;
  SortedSymbol *spare;
  uint32_t *ranks;
} Sorter;

static int compare(const void *context, uint32_t left, uint32_t right) {
  const Sorter *const sorter = context;
  const SortedSymbol *const a = &sorter->spare[left];
  const SortedSymbol *const b = &sorter->spare[right];
  return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                          : sorter->order(sorter->symbols, a->symbol, b->symbol);
}

static void sort_by_comparing(Sorter *sorter, SortedSymbol *items, uint32_t count) {
  memcpy(sorter->spare, items, count * sizeof *items);
  for (uint32_t i = 0; i < count; i++)
    sorter->ranks[i] = i;
  sort_ids(sorter->ranks, count, compare, sorter);
  for (uint32_t i = 0; i < count; i++)
    items[i] = sorter->spare[sorter->ranks[i]];
}

static void load_keys(const Symbols *symbols, SortedSymbol *items, uint32_t count, size_t from) {
  for (SortedSymbol *item = items; item != items + count; item++) {
    const size_t length = symbol_length(symbols, item->symbol);
    const unsigned char *const text = (const unsigned char *)symbol_text(symbols, item->symbol);
    item->key = 0;
    for (size_t at = from; at < from + KEY_BYTES; at++)
      item->key = item->key << 8 | (at < length ? text[at] : 0);
  }
}

// The items agree in the bytes before `end`, except for those in their keys.
static void sort_pile(Sorter *sorter, SortedSymbol *items, uint32_t count, size_t end,
                      uint32_t deals) {
  if (count < 2)
    return;
  if (count <= SMALL_PILE || deals == MAX_DEALS) {
    sort_by_comparing(sorter, items, count);
    return;
  }
  uint64_t differences = 0;
  for (uint32_t i = 0; i < count; i++)
    differences |= items[i].key ^ items->key;
  if (!differences) {
    load_keys(sorter->symbols, items, count, end);
    sort_pile(sorter, items, count, end + KEY_BYTES, deals + 1);
    return;
  }
  const int shift = (63 - __builtin_clzll(differences)) / 8 * 8;
  uint32_t next[PILES + 1] = {0};
  for (uint32_t i = 0; i < count; i++)
    next[1 + (items[i].key >> shift) % PILES]++;
  for (uint32_t pile = 1; pile < PILES; pile++)
    next[pile] += next[pile - 1];
  for (uint32_t i = 0; i < count; i++)
    sorter->spare[next[(items[i].key >> shift) % PILES]++] = items[i];
  memcpy(items, sorter->spare, count * sizeof *items);
  for (uint32_t start = 0, after; start < count; start = after) {
    after = next[(items[start].key >> shift) % PILES];
    sort_pile(sorter, items + start, after - start, end, deals + 1);
  }
}

void symbols_sort(const Symbols *symbols, SymbolOrder *order, SortedSymbol *items, uint32_t count) {
  Sorter sorter = {symbols, order, memory_resize(NULL, count, sizeof *items),
                   memory_resize(NULL, count, sizeof(uint32_t))};
  sort_pile(&sorter, items, count, 0, order == symbol_compare ? 0 : MAX_DEALS);
  free(sorter.spare);
  free(sorter.ranks);
}
