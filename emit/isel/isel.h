// What dagfold can tell a person about a selector.
#ifndef DAGFOLD_EMIT_ISEL_ISEL_H
#define DAGFOLD_EMIT_ISEL_ISEL_H

#include "emit/isel/compile/matcher.h"

typedef struct ExplainOptions {
  Records *records; // in which the expression is evaluated
  SLICE(const char *) features;
  bool shows_all; // every candidate, not just the nearest
} ExplainOptions;

// All of these report their errors.

// What is selected for the expression, and why no better pattern is.
void explain(PatternSet *set, const char *expression, const ExplainOptions *options, Buffer *out);
// The patterns that the file, written by PREFIX_write_uses, has no use of.
void report_unreached(const Matcher *matcher, const char *path, Buffer *out);
void report_statistics(Matcher *matcher, Buffer *out);
// The decision graph under the SDNode of this name, in DOT.
void draw_decisions(PatternSet *set, const char *name, Buffer *out);

#endif
