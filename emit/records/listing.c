// --print-records and --print-enums.
#include "emit/records/fields.h"
#include "emit/records/writers.h"
#include "records/print.h"

static int open_fields_first(const Records *records, Field left, Field right) {
  (void)records;
  return right.may_stay_open - left.may_stay_open;
}

static void write_line(void *records, const Record *record, uint32_t slot, Buffer *out) {
  field_print_line(records, record, slot, out);
}

static void write_each(const Records *records, RecordList list, const char *keyword,
                       FieldWriter *fields, Buffer *out) {
  VEC_EACH (record, &list) {
    buffer_text(out, keyword);
    record_print_heading(records, *record, out);
    write_fields(fields, *record, out);
    buffer_text(out, "}\n");
  }
}

void write_records(const Records *records, const Selection *selection, Buffer *out) {
  FieldWriter *const fields = field_writer_create(
      records, selection->fields, (FieldStyle){open_fields_first, write_line}, (void *)records);
  buffer_text(out, "------------- Classes -----------------\n");
  write_each(records, selection->classes, "class ", fields, out);
  buffer_text(out, "------------- Defs -----------------\n");
  write_each(records, selection->defs, "def ", fields, out);
  field_writer_destroy(fields);
}

void write_enumerators(const Records *records, const Selection *selection, Buffer *out) {
  VEC_EACH (def, &selection->defs) {
    buffer_format(out, "%s, ", record_name(records, *def));
  }
  buffer_char(out, '\n');
}
