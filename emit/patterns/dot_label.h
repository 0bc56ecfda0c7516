// Labels for Graphviz, in which any text stays text.
#ifndef DAGFOLD_EMIT_PATTERNS_DOT_LABEL_H
#define DAGFOLD_EMIT_PATTERNS_DOT_LABEL_H

#include "support/text/buffer.h"

// What ends a line says where it goes.
typedef enum DotLines { DOT_CENTRED = 'n', DOT_FLUSH_LEFT = 'l' } DotLines;

// Writes `label="..."`, and empties the label.
void write_dot_label(Buffer *label, DotLines lines, Buffer *out);

#endif
