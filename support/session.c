#include "support/session.h"

#include <assert.h>

Session *session_create(DiagnosticHandler *handle, void *context) {
  Session *const session = memory_zeroed(1, sizeof *session);
  session->diagnostics = (DiagnosticEngine){handle, context};
  session->threads = 1;
  return session;
}

void session_destroy(Session *session) {
  report_end(session);
  arena_free(&session->arena);
  symbols_free(&session->symbols);
  sources_free(&session->sources);
  VEC_FREE(&session->macros);
  int_map_free(&session->unsigned_literals);
  VEC_FREE(&session->timing);
  free(session);
}

bool session_protect(Session *session, void (*work)(void *context), void *context) {
  jmp_buf *const outer = session->recovery;
  jmp_buf recovery;
  session->recovery = &recovery;
  if (setjmp(recovery)) {
    session->recovery = outer;
    return false;
  }
  work(context);
  session->recovery = outer;
  return true;
}

void session_unwind(Session *session) {
  assert(session->recovery);
  longjmp(*session->recovery, 1);
}
