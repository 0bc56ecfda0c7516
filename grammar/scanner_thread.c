// This is here for speed alone: on X86 and AArch64 it saves 20% of a load, and 8 to 12% of
// --gen-isel.
//
// The scanner works in a session of its own, so the two threads share only a bounded queue of
// batches of tokens. A batch brings the sources, symbols and diagnostics that are new with it, so
// nothing depends on how far ahead the scanner is.
#include "grammar/scanner_thread.h"

#include <assert.h>

enum { QUEUE_LENGTH = 4, BATCH_SIZE = 4096, STACK_SIZE = 8 << 20 };

typedef struct Batch {
  VEC(const SymbolText *) symbols;
  VEC(Source) sources;
  Source completed;           // zero, or one that is no longer partial
  DiagnosticList diagnostics; // they arose just before the last token
  uint32_t count;
  Token tokens[BATCH_SIZE];
} Batch;

// The scanner's side.
typedef struct Producer {
  Session *session;
  const Source *root;
  uint32_t symbols_sent, sources_sent;
} Producer;

// The parser's side.
typedef struct Consumer {
  Session *session;
  VEC(Symbol) symbols; // by the producer's Symbol less one
  const Batch *batch;
  const Token *next, *last; // `next` is null once the batch is used up
} Consumer;

struct ScannerThread {
  Consumer consumer;
  Batch queue[QUEUE_LENGTH];
  Producer producer;
  OsThread *thread;
  OsMonitor *monitor; // guards the next three
  uint32_t produced, consumed;
  bool is_cancelled;
};

// The producer

// Returns false if that was the last token.
static bool scan_batch(Scanner *scanner, Batch *batch) {
  Session *const session = scanner->session;
  diagnostic_list_free(&batch->diagnostics);
  const SavedDiagnostics saved =
      diagnostics_redirect(session, collect_diagnostic, &batch->diagnostics);
  Token *token = batch->tokens;
  do
    token->kind = scanner_next(scanner, &token->value, &token->range);
  while (!is_last_token(token++->kind) && !session->warning_count &&
         token != batch->tokens + BATCH_SIZE);
  diagnostics_restore(session, &saved);
  batch->completed = scanner->completed ? *scanner->completed : (Source){0};
  scanner->completed = NULL;
  batch->count = (uint32_t)(token - batch->tokens);
  return !is_last_token(token[-1].kind);
}

static void add_symbols_and_sources(Producer *producer, Batch *batch) {
  const Session *const session = producer->session;
  batch->symbols.count = batch->sources.count = 0;
  while (producer->symbols_sent < session->symbols.texts.count)
    VEC_PUSH(&batch->symbols, session->symbols.texts.items[producer->symbols_sent++]);
  while (producer->sources_sent < session->sources.opened.count)
    VEC_PUSH(&batch->sources, *session->sources.opened.items[producer->sources_sent++]);
}

// Waits until there is room for another batch. Returns false if no more are wanted.
static bool send_batch(ScannerThread *thread) {
  os_monitor_enter(thread->monitor);
  assert(thread->produced - thread->consumed < QUEUE_LENGTH);
  thread->produced++;
  os_monitor_notify(thread->monitor);
  while (!thread->is_cancelled && thread->produced - thread->consumed == QUEUE_LENGTH)
    os_monitor_wait(thread->monitor);
  const bool is_wanted = !thread->is_cancelled;
  os_monitor_leave(thread->monitor);
  return is_wanted;
}

static void *produce(void *context) {
  ScannerThread *const thread = context;
  Scanner scanner = {thread->producer.session};
  scanner_start(&scanner, thread->producer.root);
  for (bool goes_on = true; goes_on;) {
    Batch *const batch = &thread->queue[thread->produced % QUEUE_LENGTH];
    goes_on = scan_batch(&scanner, batch);
    add_symbols_and_sources(&thread->producer, batch);
    goes_on &= send_batch(thread);
  }
  scanner_finish(&scanner);
  return NULL;
}

// The consumer

static void open_batch(Consumer *consumer, const Batch *batch) {
  assert(batch->count > 0);
  Session *const session = consumer->session;
  VEC_EACH (text, &batch->symbols)
    VEC_PUSH(&consumer->symbols, symbol_adopt(&session->symbols, *text));
  VEC_EACH (source, &batch->sources)
    sources_share(&session->sources, source);
  if (batch->completed.start)
    sources_share_rest(&session->sources, &batch->completed);
  consumer->batch = batch;
  consumer->next = batch->tokens;
  consumer->last = batch->tokens + batch->count - 1;
}

static void receive_batch(ScannerThread *thread) {
  os_monitor_enter(thread->monitor);
  thread->consumed += thread->consumer.batch != NULL;
  os_monitor_notify(thread->monitor);
  while (thread->produced == thread->consumed)
    os_monitor_wait(thread->monitor);
  os_monitor_leave(thread->monitor);
  open_batch(&thread->consumer, &thread->queue[thread->consumed % QUEUE_LENGTH]);
}

int scanner_thread_next(ScannerThread *thread, TDSTYPE *value, Range *range) {
  Consumer *const consumer = &thread->consumer;
  if (!consumer->next)
    receive_batch(thread);
  assert(consumer->next);
  const Token *const token = consumer->next++;
  if (token == consumer->last) {
    report_collected(consumer->session, &consumer->batch->diagnostics);
    consumer->next = NULL;
  }
  *range = token->range;
  *value = token->value;
  if (token_has_symbol(token->kind))
    value->TOKEN_NAME = consumer->symbols.items[token->value.TOKEN_NAME - 1];
  return token->kind;
}

// A session that reads what this one would, and numbers locations as it would.
static Session *copy_inputs(const Session *session) {
  Session *const copy = session_create(NULL, NULL);
  copy->sources.embedded = session->sources.embedded;
  copy->sources.load = session->sources.load;
  copy->sources.load_context = session->sources.load_context;
  VEC_EACH (macro, &session->macros)
    VEC_PUSH(&copy->macros, *macro);
  VEC_EACH (folder, &session->sources.include_folders)
    VEC_PUSH(&copy->sources.include_folders, *folder);
  VEC_EACH (source, &session->sources.opened)
    sources_share(&copy->sources, *source);
  return copy;
}

ScannerThread *scanner_thread_start(Session *session, const Source *source) {
  ScannerThread *const thread = memory_zeroed(1, sizeof *thread);
  Session *const copy = copy_inputs(session);
  thread->consumer.session = session;
  thread->producer =
      (Producer){copy, sources_at(&copy->sources, source->start), 0, copy->sources.opened.count};
  thread->monitor = os_monitor_create();
  thread->thread = os_thread_start(STACK_SIZE, produce, thread);
  return thread;
}

void scanner_thread_finish(ScannerThread *thread) {
  os_monitor_enter(thread->monitor);
  thread->is_cancelled = true;
  os_monitor_notify(thread->monitor);
  os_monitor_leave(thread->monitor);
  os_thread_join(thread->thread);
  os_monitor_destroy(thread->monitor);
  Session *const session = thread->consumer.session;
  Session *const copy = thread->producer.session;
  arena_absorb(&session->symbols.arena, &copy->symbols.arena);
  sources_absorb(&session->sources, &copy->sources);
  session_destroy(copy);
  for (Batch *batch = thread->queue; batch != thread->queue + QUEUE_LENGTH; batch++) {
    VEC_FREE(&batch->symbols);
    VEC_FREE(&batch->sources);
    diagnostic_list_free(&batch->diagnostics);
  }
  VEC_FREE(&thread->consumer.symbols);
  free(thread);
}
