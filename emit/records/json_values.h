// Values as JSON.
#ifndef DAGFOLD_EMIT_RECORDS_JSON_VALUES_H
#define DAGFOLD_EMIT_RECORDS_JSON_VALUES_H

#include "emit/records/window.h"

typedef struct RecordsJson {
  const Records *records;
  const Symbols *symbols;
  Window *window;
  Buffer *out;         // the window's text
  Buffer scratch;      // a text that is yet to be escaped
  InitPrinter printer; // into `scratch`; its budget is that of the whole value
} RecordsJson;

// What a key in the window stands for.
typedef enum JsonMemo { MEMO_VALUE, MEMO_LAYOUT, MEMO_ANCESTRY, MEMO_LOCATION } JsonMemo;

// Has `write` make the text for the id, unless the window can repeat it.
static inline void json_write_memoised(RecordsJson *json, JsonMemo kind, uint32_t id,
                                       void (*write)(RecordsJson *json, uint32_t id)) {
  uint32_t cost;
  if (window_recall(json->window, key_pair(kind, id), &cost)) {
    json->printer.budget -= cost;
    return;
  }
  const int64_t budget = json->printer.budget;
  const size_t position = window_position(json->window);
  write(json, id);
  if (json->printer.budget >= 0)
    window_remember(json->window, key_pair(kind, id), position,
                    (uint32_t)(budget - json->printer.budget));
}

// An error is reported at the record.
void json_write_init(RecordsJson *json, const Record *record, Init value);
// A string, or null for NO_SYMBOL.
void json_write_symbol(const RecordsJson *json, Symbol symbol, Buffer *out);
// Writes `scratch` as a string, and empties it.
void json_write_scratch(RecordsJson *json);

#endif
