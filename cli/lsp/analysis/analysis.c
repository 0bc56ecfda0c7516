#include "cli/lsp/analysis/analysis.h"

#include "cli/lsp/features/features.h"
#include "cli/lsp/project/paths.h"
#include "emit/patterns/check/check.h"
#include "patterns/prelude/prelude.h"
#include "records/history.h"

// Errors that nobody sees may go on for longer, since each later def is of use.
enum { SILENT_ERROR_LIMIT = 2000 };

Analysis *analysis_create(const Loading *loading) {
  Analysis *const analysis = memory_zeroed(1, sizeof *analysis);
  Session *const session = session_create(collect_diagnostic, &analysis->diagnostics);
  analysis->session = session;
  analysis->cover = loading->cover;
  analysis->records = records_create(session);
  session->error_limit = ERROR_LIMIT;
  session->threads = os_core_count() > 1 ? 2 : 1;
  session->sources.embedded = embedded_prelude;
  session->sources.load = loading->load;
  session->sources.load_context = loading->context;
  VEC_EACH (folder, &loading->command->folders)
    VEC_PUSH(&session->sources.include_folders, arena_format(&session->arena, "%s", *folder));
  VEC_EACH (macro, loading->macros)
    VEC_PUSH(&session->macros, arena_format(&session->arena, "%s", *macro));
  return analysis;
}

void analysis_destroy(Analysis *analysis) {
  if (!analysis)
    return;
  features_destroy(analysis->features);
  patterns_destroy(analysis->patterns);
  records_destroy(analysis->records);
  session_destroy(analysis->session);
  diagnostic_list_free(&analysis->diagnostics);
  free(analysis);
}

const Source *analysis_source(const Analysis *analysis, const char *path) {
  const Sources *const sources = &analysis->session->sources;
  VEC_EACH (source, &sources->opened)
    if (os_same_name((*source)->path, path))
      return *source;
  const OsFile file = os_file_at(path);
  VEC_EACH (source, &sources->opened)
    if (os_same_file((*source)->file, file) && os_same_file(os_file_at((*source)->path), file))
      return *source;
  return NULL;
}

// Stages

void analysis_load(Analysis *analysis, const char *root) {
  Session *const session = analysis->session;
  const char *problem;
  analysis->root = sources_read(&session->sources, root, &problem);
  if (analysis->root)
    records_load(analysis->records, analysis->root);
  else
    report_error(session, NO_LOCATION, "cannot read %s: %s", root, problem);
  report_end(session);
  analysis->has_record_errors = session->error_count;
  // An error may have ended the load before it came to the rest.
  VEC_EACH (source, &session->sources.opened)
    if ((*source)->is_partial)
      sources_complete(&session->sources, *source);
}

static bool is_sound(const Session *session) {
  return !session->error_count && !session_is_cancelled(session);
}

void analysis_infer(Analysis *analysis) {
  if (is_sound(analysis->session) && describes_target(analysis->records))
    analysis->patterns = patterns_build(analysis->records, analysis->cover, NULL);
  report_end(analysis->session);
}

void analysis_check(Analysis *analysis) {
  if (!is_sound(analysis->session))
    return;
  CheckOptions options = {0};
  Buffer counts = {0};
  read_check_options(analysis->session, NULL, &options);
  for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++)
    options.is_on[kind] &= !is_about_bits(kind);
  if (analysis->patterns)
    check_patterns(analysis->patterns, &options, &counts);
  else
    check_lets(analysis->records, &options, &counts);
  buffer_free(&counts);
  report_end(analysis->session);
}

bool analysis_has_bits(const Analysis *analysis) {
  return is_sound(analysis->session) && analysis->patterns &&
         may_have_encodings(analysis->patterns->target);
}

void analysis_check_bits(Analysis *analysis) {
  CheckOptions options = {0};
  Buffer counts = {0};
  read_check_options(analysis->session, NULL, &options);
  check_bits(analysis->patterns, &options, &counts);
  buffer_free(&counts);
  report_end(analysis->session);
}

void analysis_recover(Analysis *analysis) {
  Session *const session = analysis->session;
  report_end(session);
  session->diagnostics.handle = NULL;
  session->error_limit = SILENT_ERROR_LIMIT;
  session->watch = NULL;
  session->recovers = session->has_syntax_errors;
  if (session->has_syntax_errors && !session_is_cancelled(session)) {
    records_destroy(analysis->records);
    analysis->records = records_create(session);
    records_keep_history(analysis->records);
    records_load(analysis->records, analysis->root);
  }
  if (!analysis->patterns && !session_is_cancelled(session) &&
      describes_target(analysis->records)) {
    session->recovers = true;
    analysis->patterns = patterns_build(analysis->records, analysis->cover, NULL);
    session->recovers = session->has_syntax_errors;
  }
  report_end(session);
  session->error_count = 0;
}

// Loading records alone

bool load_document(void *documents, const SourceRequest *request, SourceText *loaded) {
  if (request->kind == SOURCE_BUILT_IN)
    return load_source(request, loaded);
  // The server's working folder means nothing to a build.
  if (request->kind == SOURCE_INCLUDED && !path_is_absolute(request->path))
    return false;
  const OsFile file = os_file_at(request->path);
  const Document *const document = documents_find(documents, request->path, file);
  if (!document) // To read a pipe or a device might never end.
    return file.kind == OS_REGULAR && load_source(request, loaded);
  buffer_write(&loaded->text, document->raw.data, document->raw.length);
  loaded->is_file = true;
  loaded->file = file;
  loaded->path = document->path;
  return true;
}

static bool load_nothing(void *context, const SourceRequest *request, SourceText *loaded) {
  (void)context;
  (void)request;
  (void)loaded;
  return false;
}

void analysis_seal(Analysis *analysis) {
  analysis->session->sources.load = load_nothing;
  analysis->session->cancellation = NULL;
}

static Analysis *load_records(const Loading *loading) {
  Analysis *const analysis = analysis_create(loading);
  analysis_load(analysis, loading->command->root);
  analysis->session->diagnostics.handle = NULL;
  analysis_seal(analysis);
  return analysis;
}

Analysis *analysis_of_records(const Command *command, const Words *macros,
                              const Documents *documents) {
  return load_records(&(Loading){command, macros, load_document, (void *)documents});
}

typedef struct Replacer {
  const Analysis *original;
  const Replacement *replacements;
  uint32_t count;
} Replacer;

static int compare_replacements(const void *left, const void *right) {
  const Replacement *const a = left;
  const Replacement *const b = right;
  return (a->range.begin > b->range.begin) - (a->range.begin < b->range.begin);
}

static void write_replaced(const Replacer *replacer, const Source *source, Buffer *out) {
  VEC(Replacement) own = {0}; // by offsets
  for (uint32_t i = 0; i < replacer->count; i++) {
    const Range range = replacer->replacements[i].range;
    const Source *const holder = sources_at(&replacer->original->session->sources, range.begin);
    if (strcmp(holder->path, source->path) == 0)
      VEC_PUSH(&own, (Replacement){{range.begin - holder->start, range.end - holder->start},
                                   replacer->replacements[i].text});
  }
  if (own.count)
    qsort(own.items, own.count, sizeof *own.items, compare_replacements);
  uint32_t done = 0;
  VEC_EACH (each, &own) {
    if (each != own.items && each->range.begin == each[-1].range.begin)
      continue;
    assert(done <= each->range.begin && each->range.end <= source->length);
    buffer_write(out, source->text + done, each->range.begin - done);
    buffer_text(out, each->text);
    done = each->range.end;
  }
  buffer_write(out, source->text + done, source->length - done);
  VEC_FREE(&own);
}

static bool load_replaced(void *context, const SourceRequest *request, SourceText *loaded) {
  const Replacer *const replacer = context;
  if (request->kind == SOURCE_INCLUDED && !path_is_absolute(request->path))
    return false;
  const Source *const source = analysis_source(replacer->original, request->path);
  if (!source)
    return false;
  write_replaced(replacer, source, &loaded->text);
  loaded->is_file = source->is_file;
  loaded->file = source->file;
  loaded->path = source->path;
  return true;
}

Analysis *analysis_replace(const Analysis *analysis, const Replacement *replacements,
                           uint32_t count) {
  assert(analysis->root);
  const Words *const folders = &analysis->session->sources.include_folders;
  const Command command = {analysis->root->path, {folders->items, folders->count}};
  Replacer replacer = {analysis, replacements, count};
  return load_records(
      &(Loading){&command, &analysis->session->macros, load_replaced, &replacer, analysis->cover});
}
