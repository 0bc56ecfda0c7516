#include "support/containers/symbols.h"

#include "support/containers/hash.h"

enum { MAX_SERIAL_DIGITS = 6, PREFIX_LENGTH = sizeof SERIAL_PREFIX - 1, NO_SERIAL = 0 };

// Where a text is to be found: by its serial number if it has one, or else by its hash.
typedef struct Place {
  uint32_t serial;
  HashProbe probe;
} Place;

static uint32_t serial_of(const char *text, size_t length) {
  if (length <= PREFIX_LENGTH || length > PREFIX_LENGTH + MAX_SERIAL_DIGITS ||
      memcmp(text, SERIAL_PREFIX, PREFIX_LENGTH) != 0 || text[PREFIX_LENGTH] == '0')
    return NO_SERIAL;
  uint32_t serial = 0;
  for (size_t i = PREFIX_LENGTH; i < length; i++) {
    if (text[i] < '0' || text[i] > '9')
      return NO_SERIAL;
    serial = 10 * serial + (uint32_t)(text[i] - '0');
  }
  return serial;
}

static inline Symbol search(const Symbols *symbols, Place *place, const char *text, size_t length) {
  place->serial = serial_of(text, length);
  if (place->serial != NO_SERIAL)
    return VEC_GET(&symbols->by_serial, place->serial);
  place->probe = hash_index_probe(&symbols->index, hash_bytes(text, length));
  for (Symbol symbol; (symbol = hash_index_next(&symbols->index, &place->probe));)
    if (symbol_length(symbols, symbol) == length &&
        memcmp(symbol_text(symbols, symbol), text, length) == 0)
      return symbol;
  return NO_SYMBOL;
}

static Symbol add(Symbols *symbols, const Place *place, const SymbolText *text) {
  VEC_PUSH(&symbols->texts, text);
  const Symbol symbol = symbols->texts.count;
  if (place->serial == NO_SERIAL)
    hash_index_insert(&symbols->index, &place->probe, symbol);
  else
    VEC_SET(&symbols->by_serial, place->serial, symbol);
  return symbol;
}

Symbol symbol_find(const Symbols *symbols, const char *text, size_t length) {
  return search(symbols, &(Place){0}, text, length);
}

Symbol symbol_intern(Symbols *symbols, const char *text, size_t length) {
  if (length == 0)
    text = "";
  Place place = {0};
  const Symbol known = search(symbols, &place, text, length);
  if (known)
    return known;
  SymbolText *const copy = arena_alloc(&symbols->arena, sizeof *copy + length + 1);
  copy->length = (uint32_t)length;
  memcpy(copy->text, text, length);
  copy->text[length] = '\0';
  return add(symbols, &place, copy);
}

Symbol symbol_adopt(Symbols *symbols, const SymbolText *text) {
  Place place = {0};
  const Symbol known = search(symbols, &place, text->text, text->length);
  return known ? known : add(symbols, &place, text);
}

void symbols_free(Symbols *symbols) {
  VEC_FREE(&symbols->texts);
  VEC_FREE(&symbols->by_serial);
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
