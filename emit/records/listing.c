// --print-records and --print-enums.
#include "emit/records/fields.h"
#include "emit/records/writers.h"
#include "records/print_record.h"
#include "records/values/store.h"

typedef struct Listing {
  Window window;
  Phrasebook values, superclass_lists;
  Printer printer;
  FieldWriter *fields;
} Listing;

static void write_label(const Records *records, RecordField field, Init value, Buffer *out) {
  buffer_text(out, "  ");
  field_print_label(records, field, value, out);
}

static void spell_superclasses(Printer *printer, uint32_t id) {
  ancestors_print(printer->records, indexed_list_with_id(&printer->records->superclass_lists, id),
                  printer->out);
}

static void write_each(Listing *listing, RecordList list, const char *keyword) {
  Printer *const printer = &listing->printer;
  VEC_EACH (record, &list) {
    prefetch_after(printer->records, list, record);
    buffer_text(printer->out, keyword);
    record_print_name(printer->records, *record, printer->out);
    print_phrase(printer, &listing->superclass_lists, (*record)->ancestors->id, spell_superclasses);
    write_fields(listing->fields, *record);
    buffer_text(printer->out, "}\n");
    window_pause(&listing->window);
  }
}

void write_records(const Records *records, const Selection *selection, Buffer *out) {
  Listing *const listing = memory_zeroed(1, sizeof *listing);
  listing->window.out = out;
  listing->values.window = listing->superclass_lists.window = &listing->window;
  listing->printer = (Printer){records, &listing->window.text, .phrases = &listing->values};
  listing->fields =
      field_writer_create(&listing->printer, selection->fields,
                          (FieldStyle){record_print_order, write_label, print_value, ";\n"});
  buffer_text(&listing->window.text, "------------- Classes -----------------\n");
  write_each(listing, selection->classes, "class ");
  buffer_text(&listing->window.text, "------------- Defs -----------------\n");
  write_each(listing, selection->defs, "def ");
  window_close(&listing->window);
  field_writer_destroy(listing->fields);
  free(listing);
}

void write_enumerators(const Records *records, const Selection *selection, Buffer *out) {
  VEC_EACH (def, &selection->defs) {
    buffer_format(out, "%s, ", record_name(records, *def));
  }
  buffer_char(out, '\n');
}
