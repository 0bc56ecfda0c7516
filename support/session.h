// What every stage of one run shares. Sessions share nothing with each other.
#ifndef DAGFOLD_SUPPORT_SESSION_H
#define DAGFOLD_SUPPORT_SESSION_H

#include "support/containers/int_map.h"
#include "support/containers/symbols.h"
#include "support/source/diagnostics.h"
#include "support/timing.h"

#include <setjmp.h>
#include <stdatomic.h>

struct Session {
  Arena arena; // lives as long as the session
  Symbols symbols;
  Sources sources;
  Words macros; // from -D
  // Where each number from 2^63 on is first written. As a value it is negative.
  IntMap unsigned_literals;
  Timing timing;
  unsigned threads; // the most that a stage may use

  DiagnosticEngine diagnostics;
  unsigned error_count, warning_count;
  unsigned error_limit; // past so many errors a stage need not look for more; 0 for no limit
  jmp_buf *recovery;    // where session_unwind goes

  // For an editor.
  bool has_syntax_errors;
  bool recovers; // whether stages mend or skip what is wrong, and deliver the rest
  // If another thread sets it, stages end early, and their results are fit only to be destroyed.
  const atomic_bool *cancellation;
  // If set, it is told of each top-level statement that has been dealt with.
  void (*watch)(void *context, Location statement);
  void *watch_context;
};

// The handler may be null, and must be usable until the session is destroyed.
Session *session_create(DiagnosticHandler *handle, void *context);
void session_destroy(Session *session);

static inline bool session_is_cancelled(const Session *session) {
  return session->cancellation && atomic_load(session->cancellation);
}

static inline bool session_has_too_many_errors(const Session *session) {
  return session->error_limit && session->error_count > session->error_limit;
}

// Runs `work`, and returns false if it was cut short by session_unwind. Whatever `work` holds at
// that moment must be in an arena or be reachable from `context`.
bool session_protect(Session *session, void (*work)(void *context), void *context);
_Noreturn void session_unwind(Session *session);

#endif
