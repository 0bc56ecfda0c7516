// The members that the JSON of --dump and of --check share.
#ifndef DAGFOLD_EMIT_PATTERNS_JSON_H
#define DAGFOLD_EMIT_PATTERNS_JSON_H

#include "records/records.h"

// The prefix holds the key with its punctuation.
void json_quoted(Buffer *out, const char *prefix, const char *text);
void json_number(Buffer *out, const char *prefix, int64_t number);
// The members `name`, `file`, `line` and `through`: a definition, and where it came from.
void json_definition(Buffer *out, const Records *records, const Record *record);

// The members "file" and "line", after a comma.
void json_location(Buffer *out, const Records *records, Location location);

#endif
