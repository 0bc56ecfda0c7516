#include "emit/records/fields.h"

enum { KEPT_LAYOUTS = 256 };

typedef struct Line {
  uint32_t slot;
  Init value;
  size_t start; // in the text
} Line;

// The last record of one layout, as it was written.
typedef struct Page {
  const Roster *layout;
  VEC(Line) lines;
  Buffer text;
} Page;

struct FieldWriter {
  const Records *records;
  const IntMap *wanted;
  FieldStyle style;
  void *context;
  const Record *record; // being sorted
  Buffer next;
  Page pages[KEPT_LAYOUTS];
};

FieldWriter *field_writer_create(const Records *records, const IntMap *wanted, FieldStyle style,
                                 void *context) {
  FieldWriter *const writer = memory_zeroed(1, sizeof *writer);
  *writer = (FieldWriter){records, wanted, style, context};
  return writer;
}

void field_writer_destroy(FieldWriter *writer) {
  for (size_t i = 0; i < KEPT_LAYOUTS; i++) {
    VEC_FREE(&writer->pages[i].lines);
    buffer_free(&writer->pages[i].text);
  }
  buffer_free(&writer->next);
  free(writer);
}

static int compare_lines(const void *left, const void *right, void *context) {
  const FieldWriter *const writer = context;
  const uint32_t a = ((const Line *)left)->slot;
  const uint32_t b = ((const Line *)right)->slot;
  const int order = writer->style.compare(writer->records, field_at(writer->record, a),
                                          field_at(writer->record, b));
  return order ? order : (a > b) - (a < b);
}

static Page *page_for(FieldWriter *writer, const Record *record) {
  Page *const page = &writer->pages[record->fields->id % KEPT_LAYOUTS];
  if (page->layout == record->fields)
    return page;
  page->layout = record->fields;
  page->lines.count = 0;
  page->text.length = 0;
  for (uint32_t slot = 0; slot < field_count(record); slot++)
    if (!writer->wanted || int_map_get(writer->wanted, field_at(record, slot).name))
      VEC_PUSH(&page->lines, (Line){slot, NO_INIT, 0});
  writer->record = record;
  if (page->lines.count)
    qsort_r(page->lines.items, page->lines.count, sizeof(Line), compare_lines, writer);
  return page;
}

// Copies the lines from this one on that have not changed, and gives the first that has.
static Line *copy_unchanged(Page *page, Line *line, const Init *values, Buffer *out) {
  const Line *const end = page->lines.items + page->lines.count;
  const size_t from = line->start;
  for (; line != end && line->value == values[line->slot]; line++)
    line->start += out->length - from;
  buffer_write(out, page->text.data + from, (line == end ? page->text.length : line->start) - from);
  return line;
}

void write_fields(FieldWriter *writer, const Record *record, Buffer *out) {
  Page *const page = page_for(writer, record);
  Buffer *const next = &writer->next;
  if (page->lines.count == 0)
    return;
  next->length = 0;
  for (Line *line = page->lines.items; line != page->lines.items + page->lines.count;) {
    if (line->value == record->values[line->slot]) {
      line = copy_unchanged(page, line, record->values, next);
    } else {
      *line = (Line){line->slot, record->values[line->slot], next->length};
      writer->style.write(writer->context, record, line++->slot, next);
    }
  }
  buffer_write(out, next->data, next->length);
  const Buffer spare = page->text;
  page->text = *next;
  *next = spare;
}
