// Errors, warnings and remarks, as data. Each goes to the session's handler with its notes
// attached; printer.h has the handler that writes text. Any error makes the run fail.
#ifndef DAGFOLD_SUPPORT_SOURCE_DIAGNOSTICS_H
#define DAGFOLD_SUPPORT_SOURCE_DIAGNOSTICS_H

#include "support/source/sources.h"

#include <stdarg.h>

typedef struct Session Session;

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_REMARK } Severity;

typedef struct Note {
  Range range;
  const char *message;
} Note;

// A range lies within one source, whose `included_at` leads up the chain of includes. It is zero
// if the message is about no place.
typedef struct Diagnostic {
  Severity severity;
  Range range;
  const char *message;
  const Note *notes;
  uint32_t note_count;
  const char *cast; // or null: a type that would mend the fault if the range were cast to it
} Diagnostic;

// Gets the diagnostics in order, one call at a time. Each lasts until the call returns.
typedef void DiagnosticHandler(void *context, Sources *sources, const Diagnostic *diagnostic);

// A session's diagnostics. Without a handler they are only counted.
typedef struct DiagnosticEngine {
  DiagnosticHandler *handle;
  void *context;
  Diagnostic pending; // waits for its notes, if it has a message
  VEC(Note) notes;
  Arena texts;
} DiagnosticEngine;

// Reporting

// These are about the token at a location, which may be NO_LOCATION.
PRINTF_LIKE(3) void report_error(Session *session, Location at, const char *format, ...);
PRINTF_LIKE(3) void report_warning(Session *session, Location at, const char *format, ...);
PRINTF_LIKE(3) void report_remark(Session *session, Location at, const char *format, ...);
// Adds to the pending diagnostic, if there is one.
PRINTF_LIKE(3) void report_note(Session *session, Location at, const char *format, ...);

// These are about a range. An empty one stands for the token at its place.
PRINTF_LIKE(4)
void report(Session *session, Severity severity, Range range, const char *format, ...);
VPRINTF_LIKE(4)
void vreport(Session *session, Severity severity, Range range, const char *format,
             va_list arguments);
PRINTF_LIKE(3) void report_note_on(Session *session, Range range, const char *format, ...);

// Adds to the pending diagnostic, if there is one.
void report_cast(Session *session, const char *type);

// Hands the pending diagnostic to the handler, as the next report or the session's end would. Notes
// are dropped from then on, until there is another.
void report_end(Session *session);
// Whether a note would be of use now, for those that take long to work out.
bool report_wants_notes(const Session *session);

// Keeping diagnostics for later

// A zeroed list is empty.
typedef struct DiagnosticList {
  Diagnostic *items;
  uint32_t count, capacity;
  Arena arena;
} DiagnosticList;

// A handler that appends a copy to a DiagnosticList.
void collect_diagnostic(void *list, Sources *sources, const Diagnostic *diagnostic);
void report_collected(Session *session, const DiagnosticList *list);
void diagnostic_list_free(DiagnosticList *list);

typedef struct SavedDiagnostics {
  DiagnosticEngine engine;
  unsigned error_count, warning_count;
} SavedDiagnostics;

// Between these two, diagnostics go to another handler or to none, and are counted from zero.
SavedDiagnostics diagnostics_redirect(Session *session, DiagnosticHandler *handle, void *context);
void diagnostics_restore(Session *session, const SavedDiagnostics *saved);

#endif
