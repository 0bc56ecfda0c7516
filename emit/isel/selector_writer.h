// Writes a selector as C.
#ifndef DAGFOLD_EMIT_ISEL_SELECTOR_WRITER_H
#define DAGFOLD_EMIT_ISEL_SELECTOR_WRITER_H

#include "emit/isel/matcher.h"

typedef struct SelectorFiles {
  const char *prefix, *capital_prefix;
  const char *header;      // for the source to include; null if the two are one file
  const char *host_header; // or null
} SelectorFiles;

// Each of these may be null. Gives false after reporting an error.
bool name_selector_files(const Target *target, const char *prefix, const char *header_path,
                         const char *host_header, SelectorFiles *files);

void write_selector_header(const Matcher *matcher, const SelectorFiles *files, Buffer *out);
void write_selector_source(Matcher *matcher, const SelectorFiles *files, Buffer *out);

// Parts of the source.

// PREFIX_target, and all that it points to.
void write_descriptions(const Matcher *matcher, const SelectorFiles *files, Buffer *out);
// df_search, with the commonest patterns spelt out.
void write_search(Matcher *matcher, Buffer *out);
// df_hook, and on the prelude the description's code. It leaves line numbers pointing there.
void write_description_code(const Matcher *matcher, const SelectorFiles *files, Buffer *out);

// Tells these tables from others, so that counts of uses are not read against the wrong ones.
uint32_t matcher_fingerprint(const Matcher *matcher);

#endif
