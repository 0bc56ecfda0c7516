// How the other threads reach the main one.
#ifndef DAGFOLD_CLI_LSP_MAILBOX_H
#define DAGFOLD_CLI_LSP_MAILBOX_H

#include "cli/lsp/protocol/json.h"
#include "support/containers/vec.h"
#include "support/os/os.h"

typedef enum EventKind {
  EVENT_MESSAGE,   // from the client
  EVENT_MALFORMED, // a string that says what is wrong with one
  EVENT_END_OF_INPUT,
  EVENT_FIRST_ERRORS,  // a report of the errors that a run has met so far
  EVENT_NO_ERRORS,     // a report that lacks only the findings of --check
  EVENT_MOST_FINDINGS, // one that lacks only those about encodings
  EVENT_REPORT,        // its whole report
  EVENT_RUN_ENDED,     // its last event
} EventKind;

typedef struct Event {
  EventKind kind;
  json_t *json; // passes to the main thread
  struct Run *run;
} Event;

typedef VEC(Event) Events;

typedef struct Mailbox {
  OsMonitor *monitor;
  Events events;
} Mailbox;

enum { WAIT_FOREVER = -1 };

void mailbox_post(Mailbox *mailbox, Event event);
// Takes all that there is, after waiting up to so long for something. The caller frees the vector.
Events mailbox_take(Mailbox *mailbox, int milliseconds);

#endif
