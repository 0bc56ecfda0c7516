// The handlers of the language features, and what they share.
#ifndef DAGFOLD_CLI_LSP_FEATURES_ANSWERS_H
#define DAGFOLD_CLI_LSP_FEATURES_ANSWERS_H

#include "cli/lsp/index/probe.h"
#include "cli/lsp/query.h"

typedef struct FeatureData {
  SymbolIndex *index;
  // Each record's patterns are a list, best first, of ranks from 1.
  uint32_t *first_pattern; // by record
  uint32_t *next_pattern;  // by rank
} FeatureData;

static inline SymbolIndex *index_of(const LspQuery *query) {
  return query->analysis->features->index;
}

// The record's best pattern or, given one of them, the next; or null.
const Pattern *next_pattern_of(const Analysis *analysis, const Record *record, const Pattern *last);

json_t *answer_hover(LspQuery *query);
json_t *answer_definition(LspQuery *query);
json_t *answer_references(LspQuery *query);
json_t *answer_highlights(LspQuery *query);
json_t *answer_links(LspQuery *query);
json_t *answer_document_symbols(LspQuery *query);
json_t *answer_workspace_symbols(LspQuery *query);
json_t *answer_completion(LspQuery *query);
json_t *answer_signature_help(LspQuery *query);
json_t *answer_inlay_hints(LspQuery *query);
json_t *answer_prepare_rename(LspQuery *query);
json_t *answer_rename(LspQuery *query);

// subject.c

// The name at the position of a request. Its range is zero if there is none.
typedef struct CursorSubject {
  Mention mention;
  Probe probe; // finds the name if the index lacks it, as in a statement that does not parse
} CursorSubject;

CursorSubject subject_begin(const LspQuery *query);
void subject_end(CursorSubject *subject);
// The file that is included at the location, or null.
const Source *included_at(const LspQuery *query, Location at);

static inline bool source_holds(const Source *source, Location at) {
  return at >= source->start && at <= source->start + source->length;
}

// matching.c

typedef enum Likeness { UNLIKE, HAS_LETTERS, CONTAINS, BEGINS_ALIKE, BEGINS, EQUALS } Likeness;

// How well a name fits what was typed. Only the last two heed case.
Likeness likeness_of(const char *name, const char *typed, size_t length);

// operator_help.c

typedef struct OperatorHelp {
  const char *name;
  const char *operands; // with the type argument and the parentheses
  const char *summary;
} OperatorHelp;

typedef SLICE(OperatorHelp) OperatorHelps;

OperatorHelps operator_helps(void);
// Null for an unknown name.
const OperatorHelp *operator_help(const char *name, size_t length);

// pattern_notes.c

// What --dump says of the record's first pattern. Returns false if it has none.
bool write_pattern_of(const Analysis *analysis, const Record *record, Buffer *out);
// The types that a label has in the patterns of these records, as in "i32 | i64". Returns false if
// it has none.
bool write_label_types(const Analysis *analysis, const FoundRecords *records, Symbol label,
                       uint32_t most, Buffer *out);

#endif
