#include "emit/records/fields.h"

#include "records/values/store.h"

enum { KEPT_LAYOUTS = 1024, RECORDS_TO_A_FETCH = 3 };

typedef struct Line {
  uint32_t slot;
  Init value;
  size_t label_length, length; // the latter with the label, the value and the ending
} Line;

// The last record of one layout, as it was written.
typedef struct Page {
  const IndexedList *layout;
  VEC(Line) lines;
  size_t position; // in the window
} Page;

struct FieldWriter {
  Printer *printer;
  Window *window;
  const IntMap *wanted;
  FieldStyle style;
  const Record *record; // at hand
  Page pages[KEPT_LAYOUTS];
};

FieldWriter *field_writer_create(Printer *printer, const IntMap *wanted, FieldStyle style) {
  FieldWriter *const writer = memory_zeroed(1, sizeof *writer);
  *writer = (FieldWriter){printer, printer->phrases->window, wanted, style};
  return writer;
}

void field_writer_destroy(FieldWriter *writer) {
  for (size_t i = 0; i < KEPT_LAYOUTS; i++)
    VEC_FREE(&writer->pages[i].lines);
  free(writer);
}

static void lay_out(const FieldWriter *writer, Page *page) {
  const Record *const record = writer->record;
  uint32_t *const slots = memory_resize(NULL, record_field_count(record), sizeof *slots);
  writer->style.order(writer->printer->records, record, slots);
  page->layout = record->fields;
  page->lines.count = 0;
  VEC_RESERVE(&page->lines, record_field_count(record));
  for (uint32_t i = 0; i < record_field_count(record); i++)
    if (!writer->wanted || int_map_get(writer->wanted, record_field_at(record, slots[i]).name))
      VEC_PUSH(&page->lines, (Line){.slot = slots[i]});
  free(slots);
}

static void write_line(const FieldWriter *writer, Line *line, bool has_label) {
  Printer *const printer = writer->printer;
  const size_t start = printer->out->length - (has_label ? line->label_length : 0);
  line->value = writer->record->values[line->slot];
  if (!has_label)
    writer->style.write_label(printer->records, record_field_at(writer->record, line->slot),
                              line->value, printer->out);
  line->label_length = printer->out->length - start;
  printer->budget = MAX_PRINTED_ITEMS;
  writer->style.write_value(printer, line->value);
  if (printer->budget < 0)
    refuse_to_print(printer->records, writer->record->location);
  for (const char *letter = writer->style.ending; *letter; letter++)
    buffer_char(printer->out, *letter);
  line->length = printer->out->length - start;
}

static void amend_page(const FieldWriter *writer, Page *page, size_t from) {
  const Init *const values = writer->record->values;
  size_t to = from; // between the two is what stays, and is still to be copied
  VEC_EACH (line, &page->lines) {
    const size_t start = to;
    to += line->length;
    if (line->value == values[line->slot])
      continue;
    const bool keeps_label =
        (tag_of(line->value) == TAG_CODE) == (tag_of(values[line->slot]) == TAG_CODE);
    window_repeat(writer->window, from, start - from + (keeps_label ? line->label_length : 0));
    from = to;
    write_line(writer, line, keeps_label);
  }
  window_repeat(writer->window, from, to - from);
}

void write_fields(FieldWriter *writer, const Record *record) {
  Page *const page = &writer->pages[record->fields->id % KEPT_LAYOUTS];
  const size_t earlier = page->position;
  const bool is_known = page->layout == record->fields;
  writer->record = record;
  page->position = window_position(writer->window);
  if (!is_known)
    lay_out(writer, page);
  if (is_known && window_holds(writer->window, earlier))
    amend_page(writer, page, earlier);
  else
    VEC_EACH (line, &page->lines) {
      write_line(writer, line, false);
    }
}

void prefetch_after(const Records *records, RecordList list, const Record *const *at_hand) {
  if (list.items + list.count - at_hand <= (ptrdiff_t)3 * RECORDS_TO_A_FETCH)
    return;
  const Record *const near = at_hand[RECORDS_TO_A_FETCH];
  const Record *const further = at_hand[(size_t)2 * RECORDS_TO_A_FETCH];
  __builtin_prefetch(at_hand[(size_t)3 * RECORDS_TO_A_FETCH]);
  __builtin_prefetch(&records->symbols->texts.items[record_symbol(further) - 1]);
  __builtin_prefetch(further->values);
  __builtin_prefetch(text_of(records, record_symbol(near)));
}
