// Puts entities and values into words, and the words into the markup that a client shows.
#ifndef DAGFOLD_CLI_LSP_FEATURES_DESCRIBE_H
#define DAGFOLD_CLI_LSP_FEATURES_DESCRIBE_H

#include "cli/lsp/features/answers.h"

// describe.c

// On one line, without comments, and cut short after so many bytes.
void write_brief_source(const SymbolIndex *index, Range range, size_t most, Buffer *out);
// Likewise. Bits that are all known are written as a binary number, and an instance of a class with
// its arguments.
void write_brief_value(const Records *records, Init value, size_t most, Buffer *out);
// A parameter or a field: its type, its name and its default.
void write_declaration(const SymbolIndex *index, EntityId id, Buffer *out);
// <parameters>, or nothing. With `may_wrap`, a long list takes a line for each.
void write_parameters(const SymbolIndex *index, EntityId id, bool may_wrap, Buffer *out);
// The direct parents, with commas between.
void write_parents(const Records *records, const Record *record, Buffer *out);
// The comment above the entity's declaration or else after it, without its marks.
void write_comment_on(const SymbolIndex *index, EntityId id, Buffer *out);

// markup.c

typedef struct Markup {
  const Sources *sources;
  bool is_markdown;
  Buffer text;
  Buffer part; // for the caller to fill; each function below adds it to the text, and empties it
} Markup;

// The capability is the path of the formats that the client can show there.
Markup markup_begin(const LspQuery *query, const char *capability);
void markup_code(Markup *markup);
// Text in columns. Paths of sources in it are cut to the names of their files.
void markup_report(Markup *markup);
// A sentence, in which names stand between backquotes.
void markup_sentence(Markup *markup);
void markup_comment(Markup *markup);
// A MarkupContent, or null if there is no text. It frees the rest.
json_t *markup_finish(Markup *markup);

#endif
