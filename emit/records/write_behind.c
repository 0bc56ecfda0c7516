// This is here for speed alone: the system takes a third of the time of writing a large listing.
#include "emit/records/write_behind.h"

#include "support/containers/memory.h"
#include "support/os/os.h"

#include <stdlib.h>

enum { STACK_SIZE = 1 << 20 };

struct WriteBehind {
  Buffer *out;
  OsThread *thread;   // or null
  OsMonitor *monitor; // guards the next
  bool is_busy;       // whether the rest is the thread's to use
  const char *text;   // a null one ends the thread
  size_t length;
};

static void await(WriteBehind *writer, bool is_busy) {
  os_monitor_enter(writer->monitor);
  while (writer->is_busy != is_busy)
    os_monitor_wait(writer->monitor);
  os_monitor_leave(writer->monitor);
}

static void announce(WriteBehind *writer, bool is_busy) {
  os_monitor_enter(writer->monitor);
  writer->is_busy = is_busy;
  os_monitor_notify(writer->monitor);
  os_monitor_leave(writer->monitor);
}

static void *write_texts(void *context) {
  WriteBehind *const writer = context;
  for (await(writer, true); writer->text; await(writer, true)) {
    buffer_send(writer->out, writer->text, writer->length);
    announce(writer, false);
  }
  return NULL;
}

WriteBehind *write_behind_start(Buffer *out, unsigned threads) {
  WriteBehind *const writer = memory_zeroed(1, sizeof *writer);
  writer->out = out;
  writer->monitor = os_monitor_create();
  if (threads > 1)
    writer->thread = os_thread_start(STACK_SIZE, write_texts, writer);
  return writer;
}

void write_behind_send(WriteBehind *writer, const char *text, size_t length) {
  if (!writer->thread) {
    buffer_send(writer->out, text, length);
    return;
  }
  await(writer, false);
  writer->text = text;
  writer->length = length;
  announce(writer, true);
}

void write_behind_finish(WriteBehind *writer) {
  if (writer->thread) {
    write_behind_send(writer, NULL, 0);
    os_thread_join(writer->thread);
  }
  os_monitor_destroy(writer->monitor);
  free(writer);
}
