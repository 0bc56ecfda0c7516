#include "support/containers/symbols.h"

#include "support/containers/hash.h"
#include "support/containers/sort.h"

enum { PREFIX_LENGTH = sizeof ANONYMOUS_PREFIX - 1, MAX_DIGITS = 6 };

// Where a text is filed: under its number, if it has one, or else under its hash.
typedef struct Entry {
  uint32_t number;
  HashProbe probe;
} Entry;

// The N of anonymous_N, or 0. Such names are up to half of all, and are made in order. To keep them
// in that order spares each a miss in the processor's cache: 10% of loading RISCV.
static inline uint32_t number_of(const char *text, size_t length) {
  if (length <= PREFIX_LENGTH || memcmp(text, ANONYMOUS_PREFIX, PREFIX_LENGTH) != 0 ||
      length > PREFIX_LENGTH + MAX_DIGITS || text[PREFIX_LENGTH] == '0')
    return 0;
  uint32_t number = 0;
  for (size_t at = PREFIX_LENGTH; at < length; at++) {
    if (text[at] < '0' || text[at] > '9')
      return 0;
    number = 10 * number + (uint32_t)(text[at] - '0');
  }
  return number;
}

__attribute__((always_inline)) static inline Symbol search(const Symbols *symbols, Entry *entry,
                                                           const char *text, size_t length) {
  *entry = (Entry){number_of(text, length)};
  if (entry->number)
    return VEC_GET(&symbols->numbered, entry->number);
  entry->probe = hash_index_probe(&symbols->index, hash_bytes(text, length));
  for (Symbol symbol; (symbol = hash_index_next(&symbols->index, &entry->probe));)
    if (symbol_length(symbols, symbol) == length &&
        memcmp(symbol_text(symbols, symbol), text, length) == 0)
      return symbol;
  return NO_SYMBOL;
}

static Symbol add(Symbols *symbols, Entry entry, const SymbolText *text) {
  VEC_PUSH(&symbols->texts, text);
  if (entry.number)
    VEC_SET(&symbols->numbered, entry.number, symbols->texts.count);
  else
    hash_index_insert(&symbols->index, &entry.probe, symbols->texts.count);
  return symbols->texts.count;
}

Symbol symbol_find(const Symbols *symbols, const char *text, size_t length) {
  return search(symbols, &(Entry){0}, text, length);
}

Symbol symbol_intern(Symbols *symbols, const char *text, size_t length) {
  if (length == 0)
    text = "";
  Entry entry;
  const Symbol known = search(symbols, &entry, text, length);
  if (known)
    return known;
  SymbolText *const copy = arena_alloc(&symbols->arena, sizeof *copy + length + 1);
  copy->length = (uint32_t)length;
  memcpy(copy->text, text, length);
  copy->text[length] = '\0';
  return add(symbols, entry, copy);
}

// The slots of all the texts are first fetched from memory, side by side: 4 to 9% of a load.
void symbols_adopt(Symbols *symbols, const SymbolText *const *texts, uint32_t count,
                   Symbol *adopted) {
  for (uint32_t i = 0; i < count; i++)
    hash_index_prefetch(&symbols->index, hash_bytes(texts[i]->text, texts[i]->length));
  for (uint32_t i = 0; i < count; i++) {
    Entry entry;
    const Symbol known = search(symbols, &entry, texts[i]->text, texts[i]->length);
    adopted[i] = known ? known : add(symbols, entry, texts[i]);
  }
}

void symbols_free(Symbols *symbols) {
  VEC_FREE(&symbols->texts);
  VEC_FREE(&symbols->numbered);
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
