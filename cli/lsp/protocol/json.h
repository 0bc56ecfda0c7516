// Reading and making JSON values, on top of jansson.
#ifndef DAGFOLD_CLI_LSP_PROTOCOL_JSON_H
#define DAGFOLD_CLI_LSP_PROTOCOL_JSON_H

#include <jansson.h>
#include <stdbool.h>

// As json_stringn, but bytes that are not UTF-8 become U+FFFD. Use these for users' text.
json_t *json_text(const char *text);
json_t *json_textn(const char *text, size_t length);

// The member at a path such as "textDocument.uri", or null. The value may be null.
json_t *json_at(const json_t *value, const char *path);
// Whether the array, which may be null, has an item that equals this one.
bool json_holds(const json_t *array, const json_t *item);
// Appends the items that the array did not have before.
void json_unite(json_t *array, const json_t *more);

#endif
