// --dump: the patterns that a filter picks, for a person, a script or Graphviz.
#ifndef DAGFOLD_EMIT_PATTERNS_DUMP_H
#define DAGFOLD_EMIT_PATTERNS_DUMP_H

#include "patterns/encoding/encodings.h"
#include "patterns/patterns.h"

typedef enum DumpFormat { DUMP_TEXT, DUMP_COLOURED_TEXT, DUMP_JSON, DUMP_DOT } DumpFormat;

// The filter may be null. Reports an error, and writes nothing, if a term of it picks nothing.
void dump_patterns(const PatternSet *set, const char *filter_text, DumpFormat format,
                   EncodingOptions order, Buffer *out);

#endif
