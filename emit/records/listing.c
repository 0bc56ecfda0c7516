// --print-records and --print-enums.
#include "emit/records/writers.h"
#include "records/print.h"

static void write_each(const Records *records, RecordList list, const char *keyword,
                       const IntMap *fields, Buffer *out) {
  VEC_EACH (record, &list) {
    buffer_text(out, keyword);
    record_print(records, *record, fields, out);
  }
}

void write_records(const Records *records, const Selection *selection, Buffer *out) {
  buffer_text(out, "------------- Classes -----------------\n");
  write_each(records, selection->classes, "class ", selection->fields, out);
  buffer_text(out, "------------- Defs -----------------\n");
  write_each(records, selection->defs, "def ", selection->fields, out);
}

void write_enumerators(const Records *records, const Selection *selection, Buffer *out) {
  VEC_EACH (def, &selection->defs) {
    buffer_format(out, "%s, ", record_name(records, *def));
  }
  buffer_char(out, '\n');
}
