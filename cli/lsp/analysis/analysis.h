// All that is known about one root file and its includes, as they were at one moment.
//
// An analysis is built on a thread of its own, and then belongs to the main thread alone. So
// whoever has it may fill its caches without a lock.
#ifndef DAGFOLD_CLI_LSP_ANALYSIS_ANALYSIS_H
#define DAGFOLD_CLI_LSP_ANALYSIS_ANALYSIS_H

#include "cli/lsp/documents.h"
#include "cli/lsp/project/compile_commands.h"
#include "patterns/patterns.h"

enum { ERROR_LIMIT = 100 };

typedef struct Analysis {
  Session *session; // a source's path is absolute, unless the source is built in
  Source *root;     // null if it cannot be read
  Records *records; // after errors, all that could still be evaluated
  // Null without a target. After errors, those patterns that are sound, or null.
  PatternSet *patterns;
  CoverKind cover;
  DiagnosticList diagnostics;
  bool has_record_errors; // in syntax or evaluation
  struct FeatureData *features;
} Analysis;

// The words are copied.
typedef struct Loading {
  const Command *command;
  const Words *macros;
  SourceLoader *load;
  void *context;
  CoverKind cover;
} Loading;

// With no sources yet.
Analysis *analysis_create(const Loading *loading);
void analysis_destroy(Analysis *analysis); // takes null too

// These report what `dagfold --check` would.
void analysis_load(Analysis *analysis, const char *root);
void analysis_infer(Analysis *analysis);
void analysis_check(Analysis *analysis);
// The findings about encodings are a step of their own, so that the others need not wait for them.
bool analysis_has_bits(const Analysis *analysis);
void analysis_check_bits(Analysis *analysis);
// Then this makes up, in silence, for what errors have kept from being evaluated or typed.
void analysis_recover(Analysis *analysis);
// Lets it outlive its loader and its flag of cancellation.
void analysis_seal(Analysis *analysis);

// A SourceLoader for which open documents take the place of files. Its context is a Documents.
bool load_document(void *documents, const SourceRequest *request, SourceText *loaded);
// Loads the records, and no more.
Analysis *analysis_of_records(const Command *command, const Words *macros,
                              const Documents *documents);

// The first source with this path, or null. A file that is included twice has two.
const Source *analysis_source(const Analysis *analysis, const char *path);

typedef struct Replacement {
  Range range;
  const char *text;
} Replacement;

// Loads the records, and no more, from the same text with some parts replaced. Ranges do not
// overlap, though one may be given twice, and count for every source of their file.
Analysis *analysis_replace(const Analysis *analysis, const Replacement *replacements,
                           uint32_t count);

#endif
