#include "support/source/diagnostics.h"

#include "support/session.h"

#include <assert.h>

void report_end(Session *session) {
  DiagnosticEngine *const engine = &session->diagnostics;
  if (!engine->pending.message)
    return;
  engine->pending.notes = engine->notes.items;
  engine->pending.note_count = engine->notes.count;
  if (engine->handle)
    engine->handle(engine->context, &session->sources, &engine->pending);
  engine->pending = (Diagnostic){0};
  VEC_FREE(&engine->notes);
  arena_free(&engine->texts);
}

bool report_wants_notes(const Session *session) {
  return session->diagnostics.pending.message && !session_has_too_many_errors(session);
}

// Text that an include cuts in two has no range within one source, so its first token stands in.
static Range proper_range(const Sources *sources, Range range) {
  if (!range.begin)
    return (Range){0};
  const Source *const source = sources_at(sources, range.begin);
  const bool is_proper = range.begin < range.end && range.end <= source->start + source->length;
  return is_proper ? range : sources_token_at(sources, range.begin);
}

void vreport(Session *session, Severity severity, Range range, const char *format,
             va_list arguments) {
  DiagnosticEngine *const engine = &session->diagnostics;
  report_end(session);
  session->error_count += severity == SEVERITY_ERROR;
  session->warning_count += severity == SEVERITY_WARNING;
  engine->pending = (Diagnostic){severity, proper_range(&session->sources, range),
                                 arena_vformat(&engine->texts, format, arguments)};
}

VPRINTF_LIKE(3)
static void add_note(Session *session, Range range, const char *format, va_list arguments) {
  DiagnosticEngine *const engine = &session->diagnostics;
  if (engine->pending.message)
    VEC_PUSH(&engine->notes, (Note){proper_range(&session->sources, range),
                                    arena_vformat(&engine->texts, format, arguments)});
}

#define WITH_ARGUMENTS(function, ...)                                                              \
  va_list arguments;                                                                               \
  va_start(arguments, format);                                                                     \
  function(__VA_ARGS__, format, arguments);                                                        \
  va_end(arguments)

void report(Session *session, Severity severity, Range range, const char *format, ...) {
  WITH_ARGUMENTS(vreport, session, severity, range);
}

void report_error(Session *session, Location at, const char *format, ...) {
  WITH_ARGUMENTS(vreport, session, SEVERITY_ERROR, range_at(at));
}

void report_warning(Session *session, Location at, const char *format, ...) {
  WITH_ARGUMENTS(vreport, session, SEVERITY_WARNING, range_at(at));
}

void report_remark(Session *session, Location at, const char *format, ...) {
  WITH_ARGUMENTS(vreport, session, SEVERITY_REMARK, range_at(at));
}

void report_note(Session *session, Location at, const char *format, ...) {
  WITH_ARGUMENTS(add_note, session, range_at(at));
}

void report_note_on(Session *session, Range range, const char *format, ...) {
  WITH_ARGUMENTS(add_note, session, range);
}

void report_cast(Session *session, const char *type) {
  DiagnosticEngine *const engine = &session->diagnostics;
  if (engine->pending.message)
    engine->pending.cast = arena_format(&engine->texts, "%s", type);
}

void collect_diagnostic(void *list, Sources *sources, const Diagnostic *diagnostic) {
  (void)sources;
  DiagnosticList *const kept = list;
  Note *const notes = ARENA_COPY(&kept->arena, diagnostic->notes, diagnostic->note_count);
  for (uint32_t i = 0; i < diagnostic->note_count; i++)
    notes[i].message = arena_format(&kept->arena, "%s", notes[i].message);
  Diagnostic copy = *diagnostic;
  copy.message = arena_format(&kept->arena, "%s", copy.message);
  copy.notes = notes;
  copy.cast = copy.cast ? arena_format(&kept->arena, "%s", copy.cast) : NULL;
  VEC_PUSH(kept, copy);
}

void report_collected(Session *session, const DiagnosticList *list) {
  assert(session->diagnostics.context != list);
  VEC_EACH (diagnostic, list) {
    report(session, diagnostic->severity, diagnostic->range, "%s", diagnostic->message);
    for (uint32_t i = 0; i < diagnostic->note_count; i++)
      report_note_on(session, diagnostic->notes[i].range, "%s", diagnostic->notes[i].message);
    if (diagnostic->cast)
      report_cast(session, diagnostic->cast);
    report_end(session);
  }
}

void diagnostic_list_free(DiagnosticList *list) {
  VEC_FREE(list);
  arena_free(&list->arena);
}

SavedDiagnostics diagnostics_redirect(Session *session, DiagnosticHandler *handle, void *context) {
  const SavedDiagnostics saved = {session->diagnostics, session->error_count,
                                  session->warning_count};
  session->diagnostics = (DiagnosticEngine){handle, context};
  session->error_count = session->warning_count = 0;
  return saved;
}

void diagnostics_restore(Session *session, const SavedDiagnostics *saved) {
  report_end(session);
  session->diagnostics = saved->engine;
  session->error_count = saved->error_count;
  session->warning_count = saved->warning_count;
}
