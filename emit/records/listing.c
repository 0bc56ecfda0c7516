// --print-records and --print-enums.
#include "emit/records/window.h"
#include "emit/records/writers.h"

typedef struct Listing {
  const Records *records;
  Window *window;
  Buffer *out; // the window's text
} Listing;

static void order_fields(void *context, const Record *record, uint32_t *slots) {
  (void)context;
  record_print_order(record, slots);
}

static void write_label(void *context, RecordField field, Init value) {
  const Listing *const listing = context;
  buffer_text(listing->out, "  ");
  record_print_label(listing->records, field, value, listing->out);
}

static void write_value(void *context, const Record *record, Init value) {
  const Listing *const listing = context;
  record_print_value(listing->records, record, value, listing->out);
  buffer_text(listing->out, ";\n");
}

static void write_ancestors(const Listing *listing, const Record *record) {
  const size_t position = window_position(listing->window);
  if (window_recall(listing->window, record_ancestry_id(record), &(uint32_t){0}))
    return;
  record_print_ancestors(listing->records, record, listing->out);
  window_remember(listing->window, record_ancestry_id(record), position, 0);
}

static void write_each(const Listing *listing, RecordList list, const char *keyword) {
  VEC_EACH (record, &list) {
    records_prefetch(listing->records, list, (uint32_t)(record - list.items));
    buffer_text(listing->out, keyword);
    record_print_heading(listing->records, *record, listing->out);
    write_ancestors(listing, *record);
    window_write_fields(listing->window, *record);
    buffer_text(listing->out, "}\n");
    window_pause(listing->window);
  }
}

void write_records(const Records *records, const Selection *selection, Buffer *out) {
  Listing listing = {records};
  listing.window = window_open(
      records_session(records), out,
      (FieldStyle){&listing, order_fields, write_label, write_value, selection->fields});
  listing.out = window_text(listing.window);
  buffer_text(listing.out, "------------- Classes -----------------\n");
  write_each(&listing, selection->classes, "class ");
  buffer_text(listing.out, "------------- Defs -----------------\n");
  write_each(&listing, selection->defs, "def ");
  window_close(listing.window);
}

void write_enumerators(const Records *records, const Selection *selection, Buffer *out) {
  VEC_EACH (def, &selection->defs) {
    buffer_format(out, "%s, ", record_name(records, *def));
  }
  buffer_char(out, '\n');
}
