#include "records/print_record.h"

#include "records/print.h"
#include "records/values/values.h"

void write_short_location(const Records *records, Location at, Buffer *out) {
  const Position position = sources_position(&records->session->sources, at);
  const char *const slash = strrchr(position.source->path, '/');
  buffer_text(out, slash ? slash + 1 : position.source->path);
  buffer_char(out, ':');
  buffer_int(out, position.line);
}

void field_print_label(const Records *records, RecordField field, Init value, Buffer *out) {
  if (field.may_stay_unresolved)
    buffer_text(out, "field ");
  if (tag_of(value) == TAG_CODE && field.type == TYPE_STRING)
    buffer_text(out, "code");
  else
    type_print(records, field.type, out);
  buffer_char(out, ' ');
  buffer_write(out, text_of(records, field.name), symbol_length(records->symbols, field.name));
  buffer_text(out, " = ");
}

void field_print(const Records *records, const Record *record, RecordField field, Init value,
                 Buffer *out) {
  field_print_label(records, field, value, out);
  print_whole(records, value, record->location, out);
}

void record_print_name(const Records *records, const Record *record, Buffer *out) {
  buffer_text(out, text_of(records, name_text(records, record->name)));
  const uint32_t count = record->kind == RECORD_CLASS ? as_class(record)->signature.count : 0;
  for (uint32_t i = 0; i < count; i++) {
    const TemplateParameter *const parameter = &as_class(record)->signature.parameters[i];
    buffer_text(out, i ? ", " : "<");
    field_print(records, record, parameter->field, parameter->default_value, out);
  }
  if (count)
    buffer_char(out, '>');
}

void ancestors_print(const Records *records, const IndexedList *ancestors, Buffer *out) {
  buffer_text(out, " {");
  for (uint32_t i = 0; i < ancestors->count; i++) {
    buffer_text(out, i ? " " : "\t// ");
    buffer_text(out,
                record_name(records, records->classes.items[indexed_list_entry(ancestors, i).key]));
  }
  buffer_char(out, '\n');
}

void record_print_order(const Records *records, const Record *record, uint32_t *slots) {
  (void)records;
  for (int unresolved = 1; unresolved >= 0; unresolved--)
    for (uint32_t slot = 0; slot < record_field_count(record); slot++)
      if (record_field_at(record, slot).may_stay_unresolved == unresolved)
        *slots++ = slot;
}

void record_print(const Records *records, const Record *record, Buffer *out) {
  uint32_t *const slots = memory_zeroed(record_field_count(record), sizeof *slots);
  record_print_order(records, record, slots);
  record_print_name(records, record, out);
  ancestors_print(records, record->ancestors, out);
  for (uint32_t i = 0; i < record_field_count(record); i++) {
    buffer_text(out, "  ");
    field_print(records, record, record_field_at(record, slots[i]), record->values[slots[i]], out);
    buffer_text(out, ";\n");
  }
  buffer_text(out, "}\n");
  free(slots);
}
