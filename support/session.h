// What every stage of one run shares. Sessions share nothing with each other.
#ifndef DAGFOLD_SUPPORT_SESSION_H
#define DAGFOLD_SUPPORT_SESSION_H

#include "support/containers/int_map.h"
#include "support/containers/symbols.h"
#include "support/source/sources.h"
#include "support/timing.h"

#include <setjmp.h>
#include <stdio.h>

typedef struct Session {
  Arena arena; // lives as long as the session
  Symbols symbols;
  Sources sources;
  Words macros; // from -D
  // Where each number from 2^63 on is first written. As a value it is negative.
  IntMap unsigned_literals;
  Timing timing;
  unsigned threads; // the most that a stage may use

  FILE *messages;
  bool colour;
  bool is_silent; // messages are dropped, and not counted
  bool muted;     // whether the notes that follow belong to a message that was left out
  unsigned error_count, warning_count;
  jmp_buf *recovery; // where session_unwind goes
} Session;

Session *session_create(FILE *messages);
void session_destroy(Session *session);

// Runs `work`, and gives false if it was cut short by session_unwind. Whatever `work` holds at
// that moment must be in an arena or be reachable from `context`.
bool session_protect(Session *session, void (*work)(void *context), void *context);
_Noreturn void session_unwind(Session *session);

#endif
