#include "emit/patterns/json.h"

void json_quoted(Buffer *out, const char *prefix, const char *text) {
  buffer_text(out, prefix);
  buffer_json_string(out, text, strlen(text));
}

void json_number(Buffer *out, const char *prefix, int64_t number) {
  buffer_text(out, prefix);
  buffer_int(out, number);
}

void json_location(Buffer *out, const Records *records, Location location) {
  const Position position = sources_position(&records_session(records)->sources, location);
  json_quoted(out, ",\"file\":", position.source->path);
  json_number(out, ",\"line\":", position.line);
}

static void json_origin(Buffer *out, const Records *records, const Origin *origin) {
  json_quoted(out, origin->kind == ORIGIN_DEFM ? "{\"defm\":" : "{\"foreach\":",
              origin->name ? symbol_text(&records_session(records)->symbols, origin->name) : "");
  if (origin->kind == ORIGIN_FOREACH && origin->value) {
    Buffer value = {0};
    init_print(records, origin->value, &value);
    json_quoted(out, ",\"value\":", buffer_string(&value));
    buffer_free(&value);
  }
  json_location(out, records, origin->location);
  buffer_char(out, '}');
}

void json_definition(Buffer *out, const Records *records, const Record *record) {
  json_quoted(out, "\"name\":", record_name(records, record));
  json_location(out, records, record_location(record));
  buffer_text(out, ",\"through\":[");
  Origins origins = {0};
  record_origins(records, record, &origins);
  const char *separator = "";
  VEC_EACH (origin, &origins)
    if (origin->kind != ORIGIN_DEF) {
      buffer_text(out, separator);
      json_origin(out, records, origin);
      separator = ",";
    }
  buffer_char(out, ']');
  VEC_FREE(&origins);
}
