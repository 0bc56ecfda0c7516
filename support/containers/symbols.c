#include "support/containers/symbols.h"

#include "support/containers/hash.h"
#include "support/containers/sort.h"

static inline Symbol search(const Symbols *symbols, HashProbe *probe, const char *text,
                            size_t length) {
  *probe = hash_index_probe(&symbols->index, hash_bytes(text, length));
  for (Symbol symbol; (symbol = hash_index_next(&symbols->index, probe));)
    if (symbol_length(symbols, symbol) == length &&
        memcmp(symbol_text(symbols, symbol), text, length) == 0)
      return symbol;
  return NO_SYMBOL;
}

static Symbol add(Symbols *symbols, const HashProbe *probe, const SymbolText *text) {
  VEC_PUSH(&symbols->texts, text);
  hash_index_insert(&symbols->index, probe, symbols->texts.count);
  return symbols->texts.count;
}

Symbol symbol_find(const Symbols *symbols, const char *text, size_t length) {
  return search(symbols, &(HashProbe){0}, text, length);
}

Symbol symbol_intern(Symbols *symbols, const char *text, size_t length) {
  if (length == 0)
    text = "";
  HashProbe probe;
  const Symbol known = search(symbols, &probe, text, length);
  if (known)
    return known;
  SymbolText *const copy = arena_alloc(&symbols->arena, sizeof *copy + length + 1);
  copy->length = (uint32_t)length;
  memcpy(copy->text, text, length);
  copy->text[length] = '\0';
  return add(symbols, &probe, copy);
}

Symbol symbol_adopt(Symbols *symbols, const SymbolText *text) {
  HashProbe probe;
  const Symbol known = search(symbols, &probe, text->text, text->length);
  return known ? known : add(symbols, &probe, text);
}

void symbols_free(Symbols *symbols) {
  VEC_FREE(&symbols->texts);
  hash_index_free(&symbols->index);
  arena_free(&symbols->arena);
}

int symbol_compare(const Symbols *symbols, Symbol left, Symbol right) {
  const uint32_t left_length = symbol_length(symbols, left);
  const uint32_t right_length = symbol_length(symbols, right);
  const int order = memcmp(symbol_text(symbols, left), symbol_text(symbols, right),
                           left_length < right_length ? left_length : right_length);
  return order ? order : (left_length > right_length) - (left_length < right_length);
}

static size_t count_digits(const char *text) {
  size_t count = 0;
  while (text[count] >= '0' && text[count] <= '9')
    count++;
  return count;
}

int symbol_compare_numeric(const Symbols *symbols, Symbol left, Symbol right) {
  const char *const a = symbol_text(symbols, left);
  const char *const b = symbol_text(symbols, right);
  size_t at = 0;
  while (a[at] && a[at] == b[at])
    at++;
  const size_t a_digits = count_digits(a + at);
  const size_t b_digits = count_digits(b + at);
  const int within_numbers = (at && a[at - 1] >= '0' && a[at - 1] <= '9') || (a_digits && b_digits);
  if (within_numbers && a_digits != b_digits)
    return a_digits < b_digits ? -1 : 1;
  return (unsigned char)a[at] - (unsigned char)b[at];
}

typedef struct Ranking {
  const Symbols *symbols;
  SymbolOrder *order;
  const Symbol *names;
} Ranking;

static int compare_ranked(const void *context, uint32_t left, uint32_t right) {
  const Ranking *const ranking = context;
  return ranking->order(ranking->symbols, ranking->names[left], ranking->names[right]);
}

void symbols_rank(const Symbols *symbols, SymbolOrder *order, const Symbol *names, uint32_t count,
                  uint32_t *indexes) {
  for (uint32_t i = 0; i < count; i++)
    indexes[i] = i;
  sort_ids(indexes, count, compare_ranked, &(Ranking){symbols, order, names});
}
