// Picks definitions: by their name, by the name of an instruction, node or other def that they
// mention, with globs; or by file:line.
#ifndef DAGFOLD_EMIT_PATTERNS_FILTER_H
#define DAGFOLD_EMIT_PATTERNS_FILTER_H

#include "patterns/patterns.h"

typedef struct Filter Filter;

// The text holds terms with commas between, any of which may match. Null picks everything.
Filter *filter_create(const Records *records, const char *text);
void filter_destroy(Filter *filter);

bool filter_picks_definition(Filter *filter, const Record *record);
// Also looks at what fragments brought into the pattern.
bool filter_picks_pattern(Filter *filter, const Pattern *pattern);
// Lets a term that names a whole file of the description pick nothing.
void filter_excuse_files(Filter *filter);
// Reports an error, with near names, for each term that has picked nothing.
void filter_report_idle_terms(Filter *filter);

#endif
