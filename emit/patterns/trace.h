// --trace-types: each change that inference made to a definition, and why.
#ifndef DAGFOLD_EMIT_PATTERNS_TRACE_H
#define DAGFOLD_EMIT_PATTERNS_TRACE_H

#include "patterns/patterns.h"

// As patterns_build, with an account of the definitions that the filter picks. It may be null.
PatternSet *build_with_trace(Records *records, CoverKind cover, const char *filter_text,
                             Buffer *out);

#endif
