// Records as text, spelt as llvm-tblgen spells them.
#include "records/values/values.h"

static void print_name(const Records *records, Symbol name, Buffer *out) {
  buffer_write(out, store_text(records, name), symbol_length(records->symbols, name));
}

void record_print_label(const Records *records, RecordField field, Init value, Buffer *out) {
  if (field.may_stay_unresolved)
    buffer_text(out, "field ");
  if (init_is_code(value) && field.type == TYPE_STRING)
    buffer_text(out, "code");
  else
    type_print(records, field.type, out);
  buffer_char(out, ' ');
  print_name(records, field.name, out);
  buffer_text(out, " = ");
}

void record_print_value(const Records *records, const Record *record, Init value, Buffer *out) {
  InitPrinter printer = init_printer_start(records, out);
  init_printer_write(&printer, value);
  init_printer_finish(&printer, record->location);
}

void record_print_heading(const Records *records, const Record *record, Buffer *out) {
  print_name(records, name_text(records, record->name), out);
  const ParameterList parameters = record_parameters(record);
  VEC_EACH (parameter, &parameters) {
    buffer_text(out, parameter == parameters.items ? "<" : ", ");
    record_print_label(records, parameter->field, parameter->default_value, out);
    record_print_value(records, record, parameter->default_value, out);
  }
  buffer_text(out, parameters.count ? "> {" : " {");
}

void record_print_ancestors(const Records *records, const Record *record, Buffer *out) {
  if (record_ancestor_count(record))
    buffer_text(out, "\t//");
  for (uint32_t i = 0; i < record_ancestor_count(record); i++) {
    buffer_char(out, ' ');
    print_name(records, record_symbol(record_ancestor(records, record, i)), out);
  }
  buffer_char(out, '\n');
}

// Those declared with `field` come first.
void record_print_order(const Record *record, uint32_t *slots) {
  for (int is_first = 1; is_first >= 0; is_first--)
    for (uint32_t slot = 0; slot < record_field_count(record); slot++)
      if (record_field_at(record, slot).may_stay_unresolved == is_first)
        *slots++ = slot;
}

void record_print(const Records *records, const Record *record, Buffer *out) {
  uint32_t *const slots = memory_zeroed(record_field_count(record), sizeof *slots);
  record_print_order(record, slots);
  record_print_heading(records, record, out);
  record_print_ancestors(records, record, out);
  for (uint32_t i = 0; i < record_field_count(record); i++) {
    buffer_text(out, "  ");
    record_print_label(records, record_field_at(record, slots[i]), record->values[slots[i]], out);
    record_print_value(records, record, record->values[slots[i]], out);
    buffer_text(out, ";\n");
  }
  buffer_text(out, "}\n");
  free(slots);
}
