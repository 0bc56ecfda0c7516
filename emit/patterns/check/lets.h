// The words of the findings about lets.
#ifndef DAGFOLD_EMIT_PATTERNS_CHECK_LETS_H
#define DAGFOLD_EMIT_PATTERNS_CHECK_LETS_H

#include "patterns/check/check.h"

// Each has a message, and notes to follow its report. That of a drop goes on with the pattern.
void write_futile_let(const Records *records, const FutileLet *let, Buffer *out);
void note_futile_let(const Records *records, const FutileLet *let);
void write_drop(const Records *records, const Override *override, Buffer *out);
void note_drop(const Records *records, const Override *override);

// The member "let", if the finding is about one.
void write_json_let(const Records *records, const Finding *finding, Buffer *out);

#endif
