// Values as text, spelt as llvm-tblgen spells them.
#ifndef DAGFOLD_RECORDS_PRINT_H
#define DAGFOLD_RECORDS_PRINT_H

#include "records/records.h"
#include "support/text/window.h"

enum { BYTES_TO_AN_ITEM = 16 }; // of a string

// Values share their parts, so a small one can have a vast text. A budget bounds it.
typedef struct Printer {
  const Records *records;
  Buffer *out;
  int64_t budget;      // in items; below zero, the text is cut short
  Phrasebook *phrases; // of values, if `out` is a window's text; or null
  bool is_in_json;     // whether the text stands inside a JSON string
} Printer;

void print_value(Printer *printer, Init value);
// With the largest budget. Past that, reports an error at the location.
void print_whole(const Records *records, Init value, Location at, Buffer *out);
void refuse_to_print(const Records *records, Location at);

// Has `spell` write the key's text, unless the book, which may be null, can repeat it.
static inline void print_phrase(Printer *printer, Phrasebook *book, uint32_t key,
                                void (*spell)(Printer *printer, uint32_t key)) {
  const Phrase *const known = book ? phrase_repeat(book, key) : NULL;
  if (known) {
    printer->budget -= known->cost;
    return;
  }
  const int64_t budget = printer->budget;
  const size_t position = book ? window_position(book->window) : 0;
  spell(printer, key);
  if (book && printer->budget >= 0)
    phrase_note(book, key, position, (uint32_t)(budget - printer->budget));
}

#endif
