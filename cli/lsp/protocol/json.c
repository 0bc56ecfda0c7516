#include "cli/lsp/protocol/json.h"

#include "support/containers/symbols.h"
#include "support/text/buffer.h"
#include "support/text/utf8.h"

json_t *json_textn(const char *text, size_t length) {
  json_t *string = json_stringn(length ? text : "", length);
  if (string)
    return string;
  Buffer mended = {0};
  for (size_t at = 0, size; at < length; at += size) {
    bool is_valid;
    size = utf8_sequence(text + at, length - at, &is_valid);
    buffer_write(&mended, is_valid ? text + at : "\xef\xbf\xbd", is_valid ? size : 3);
  }
  string = json_stringn(mended.data, mended.length);
  buffer_free(&mended);
  return string;
}

json_t *json_text(const char *text) { return json_textn(text, strlen(text)); }

json_t *json_at(const json_t *value, const char *path) {
  for (;;) {
    const size_t length = strcspn(path, ".");
    json_t *const member = json_object_getn(value, path, length);
    if (!member || !path[length])
      return member;
    value = member;
    path += length + 1;
  }
}

bool json_holds(const json_t *array, const json_t *item) {
  for (size_t i = 0; i < json_array_size(array); i++)
    if (json_equal(json_array_get(array, i), item))
      return true;
  return false;
}

// Equal values get one symbol.
static Symbol symbol_for(Symbols *texts, const json_t *value) {
  char *const text = json_dumps(value, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);
  const Symbol symbol = symbol_of(texts, text);
  free(text);
  return symbol;
}

void json_unite(json_t *array, const json_t *more) {
  Symbols texts = {0};
  for (size_t i = 0; json_array_size(more) && i < json_array_size(array); i++)
    symbol_for(&texts, json_array_get(array, i));
  const uint32_t known = texts.texts.count;
  for (size_t i = 0; i < json_array_size(more); i++)
    if (!known || symbol_for(&texts, json_array_get(more, i)) > known)
      json_array_append(array, json_array_get(more, i));
  symbols_free(&texts);
}
