// A listing mostly says again what it said a moment before, and to copy a text is far cheaper than
// to format it. The output itself is the cache: nothing is stored, and what is not used slides
// away.
//
// There are two uses. Without each, a whole run on X86 or RISCV takes so much longer:
//
//                                                          --print-records   --dump-json
//   a record copies the fields that it has in common
//   with the last one of its layout                           30 to 42%       16 to 21%
//   JSON copies recent values, by handle                                       9 to 11%
//   JSON copies recent lists of ancestors, and locations                       4 to 11%
#include "emit/records/window.h"

#include "emit/records/write_behind.h"
#include "support/containers/hash.h"

#include <assert.h>

enum { WINDOW_SIZE = 512 << 10, KEPT_LAYOUTS = 1024, MEMO_BITS = 13 };

typedef struct FieldText {
  uint32_t slot;
  Init value;
  size_t label_length, length; // the latter with the label
} FieldText;

// The last record of one layout, as it was written.
typedef struct RecordText {
  uint32_t layout;
  VEC(FieldText) fields;
  size_t position;
} RecordText;

typedef struct Memo {
  uint64_t key;
  uint32_t cost;
  size_t position, length;
} Memo;

struct Window {
  WriteBehind *out;
  FieldStyle style;
  Buffer text;
  Buffer earlier; // what `text` held before the last slide
  size_t start;   // the position of `text`
  RecordText records[KEPT_LAYOUTS];
  Memo memos[1 << MEMO_BITS];
};

Window *window_open(const Session *session, Buffer *out, FieldStyle style) {
  Window *const window = memory_zeroed(1, sizeof *window);
  window->out = write_behind_start(out, session->threads);
  window->style = style;
  return window;
}

Buffer *window_text(Window *window) { return &window->text; }

size_t window_position(const Window *window) { return window->start + window->text.length; }

static void slide(Window *window) {
  const Buffer full = window->text;
  write_behind_send(window->out, full.data, full.length);
  window->start += full.length;
  window->text = window->earlier;
  window->text.length = 0;
  window->earlier = full;
}

void window_pause(Window *window) {
  if (window->text.length >= WINDOW_SIZE)
    slide(window);
}

void window_close(Window *window) {
  if (window->text.length)
    slide(window);
  write_behind_finish(window->out);
  for (size_t i = 0; i < KEPT_LAYOUTS; i++)
    VEC_FREE(&window->records[i].fields);
  buffer_free(&window->text);
  buffer_free(&window->earlier);
  free(window);
}

static bool holds(const Window *window, size_t position) {
  return position >= window->start - window->earlier.length;
}

static void repeat(Window *window, size_t position, size_t length) {
  assert(holds(window, position));
  assert(position >= window->start || position + length <= window->start);
  char *const copy = buffer_extend(&window->text, length);
  memcpy(copy,
         position >= window->start
             ? window->text.data + (position - window->start)
             : window->earlier.data + window->earlier.length - (window->start - position),
         length);
}

// Texts by key

static Memo *memo_for(Window *window, uint64_t key) {
  return &window->memos[hash_word((uint32_t)key + hash_word((uint32_t)(key >> 32))) >>
                        (32 - MEMO_BITS)];
}

void window_remember(Window *window, uint64_t key, size_t position, uint32_t cost) {
  assert(key && position >= window->start);
  *memo_for(window, key) = (Memo){key, cost, position, window_position(window) - position};
}

bool window_recall(Window *window, uint64_t key, uint32_t *cost) {
  Memo *const memo = memo_for(window, key);
  if (memo->key != key || !holds(window, memo->position))
    return false;
  const size_t earlier = memo->position;
  memo->position = window_position(window);
  repeat(window, earlier, memo->length);
  *cost = memo->cost;
  return true;
}

// Fields

static void lay_out(const FieldStyle *style, const Record *record, RecordText *text) {
  uint32_t *const slots = memory_resize(NULL, record_field_count(record), sizeof *slots);
  style->order(style->context, record, slots);
  text->layout = record_layout_id(record);
  text->fields.count = 0;
  for (uint32_t i = 0; i < record_field_count(record); i++)
    if (!style->wanted || int_map_get(style->wanted, record_field_at(record, slots[i]).name))
      VEC_PUSH(&text->fields, (FieldText){.slot = slots[i]});
  free(slots);
}

static void write_field(Window *window, const Record *record, FieldText *field, bool has_label) {
  const FieldStyle *const style = &window->style;
  const size_t start = window->text.length - (has_label ? field->label_length : 0);
  field->value = record_values(record).items[field->slot];
  if (!has_label)
    style->write_label(style->context, record_field_at(record, field->slot), field->value);
  field->label_length = window->text.length - start;
  style->write_value(style->context, record, field->value);
  field->length = window->text.length - start;
}

// Formats the values that differ from the earlier record's, and copies all between them.
static void write_changes(Window *window, const Record *record, RecordText *text, size_t from) {
  const Init *const values = record_values(record).items;
  size_t to = from; // between the two is what stays, and is still to be copied
  VEC_EACH (field, &text->fields) {
    const size_t start = to;
    to += field->length;
    if (field->value == values[field->slot])
      continue;
    const bool keeps_label = init_is_code(field->value) == init_is_code(values[field->slot]);
    repeat(window, from, start - from + (keeps_label ? field->label_length : 0));
    from = to;
    write_field(window, record, field, keeps_label);
  }
  repeat(window, from, to - from);
}

void window_write_fields(Window *window, const Record *record) {
  RecordText *const text = &window->records[record_layout_id(record) % KEPT_LAYOUTS];
  const size_t earlier = text->position;
  const bool is_known = text->layout == record_layout_id(record);
  text->position = window_position(window);
  if (!is_known)
    lay_out(&window->style, record, text);
  if (is_known && holds(window, earlier))
    write_changes(window, record, text, earlier);
  else
    VEC_EACH (field, &text->fields) {
      write_field(window, record, field, false);
    }
}
