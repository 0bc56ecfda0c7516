// This is here for speed alone: on X86 and AArch64 it saves about 30% of a load.
//
// The parser works in a session of its own, so the two threads share only a bounded queue of
// batches of statements. A batch brings the sources, symbols and diagnostics that are new with it,
// so nothing depends on how far ahead the parser is.
#include "grammar/parser_thread.h"

#include "grammar/scanner.h"

#include <assert.h>

enum { QUEUE_LENGTH = 8, NAMES_IN_A_BATCH = 1024, STACK_SIZE = 8 << 20 };

typedef struct Batch {
  VEC(const SymbolText *) symbols;
  VEC(Source) sources;
  Source completed; // zero, or one that is no longer partial
  SyntaxTrees trees;
  VEC(const Stmt *) statements; // a null one ends the input
  DiagnosticList diagnostics;   // they arose just before the last statement
  bool has_failed;              // by then
} Batch;

struct ParserThread {
  SyntaxReader parser; // with the thread's own session
  const Source *root;
  DiagnosticList diagnostics;
  uint32_t symbols_sent, sources_sent;
  bool is_ended; // by the consumer

  Batch queue[QUEUE_LENGTH];
  OsMonitor *monitor; // guards the next three
  uint32_t produced, consumed;
  bool is_cancelled;
};

// The producer

// The batch's old memory goes to the parser, to be used again.
static void fill_batch(ParserThread *thread, Batch *batch) {
  SyntaxReader *const parser = &thread->parser;
  const Session *const session = parser->session;
  batch->symbols.count = batch->sources.count = 0;
  while (thread->symbols_sent < session->symbols.texts.count)
    VEC_PUSH(&batch->symbols, session->symbols.texts.items[thread->symbols_sent++]);
  while (thread->sources_sent < session->sources.opened.count)
    VEC_PUSH(&batch->sources, *session->sources.opened.items[thread->sources_sent++]);
  batch->completed = parser->scanner->completed ? *parser->scanner->completed : (Source){0};
  parser->scanner->completed = NULL;
  const SyntaxTrees spare = batch->trees;
  batch->trees = parser->trees;
  parser->trees = spare;
  batch->diagnostics = thread->diagnostics;
  thread->diagnostics = (DiagnosticList){0};
  batch->has_failed = parser->has_failed;
}

// Waits until there is room for another batch. Returns false if no more are wanted.
static bool send_batch(ParserThread *thread) {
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

bool parser_thread_send(ParserThread *thread, const Stmt *statement) {
  Batch *const batch = &thread->queue[thread->produced % QUEUE_LENGTH];
  VEC_PUSH(&batch->statements, statement);
  report_end(thread->parser.session);
  if (statement && !thread->diagnostics.count &&
      thread->parser.trees.names.count + batch->statements.count < NAMES_IN_A_BATCH)
    return true;
  fill_batch(thread, batch);
  thread->is_ended = !send_batch(thread);
  return !thread->is_ended;
}

static void *produce(void *context) {
  ParserThread *const thread = context;
  Scanner scanner = {thread->parser.session};
  scanner_start(&scanner, thread->root);
  thread->parser.scanner = &scanner;
  reader_run(&thread->parser);
  if (!thread->is_ended)
    parser_thread_send(thread, NULL);
  reader_release(&thread->parser);
  scanner_finish(&scanner);
  return NULL;
}

// The consumer

typedef struct Consumer {
  SyntaxReader *reader;
  VEC(Symbol) symbols; // by the producer's Symbol less one
} Consumer;

// Gives up the batch before, if there is one.
static Batch *receive_batch(ParserThread *thread, uint32_t number) {
  os_monitor_enter(thread->monitor);
  thread->consumed = number;
  if (thread->produced - number <= QUEUE_LENGTH / 4) // to wake the producer is dear
    os_monitor_notify(thread->monitor);
  while (thread->produced == number)
    os_monitor_wait(thread->monitor);
  os_monitor_leave(thread->monitor);
  return &thread->queue[number % QUEUE_LENGTH];
}

static void adopt_batch(Consumer *consumer, const Batch *batch) {
  Session *const session = consumer->reader->session;
  VEC_RESERVE(&consumer->symbols, batch->symbols.count);
  symbols_adopt(&session->symbols, batch->symbols.items, batch->symbols.count,
                consumer->symbols.items + consumer->symbols.count);
  consumer->symbols.count += batch->symbols.count;
  VEC_EACH (name, &batch->trees.names)
    **name = consumer->symbols.items[**name - 1];
  VEC_EACH (source, &batch->sources)
    sources_share(&session->sources, source);
  if (batch->completed.start)
    sources_share_rest(&session->sources, &batch->completed);
}

// Returns false at the end of the parse.
static bool deliver_batch(SyntaxReader *reader, Batch *batch) {
  VEC_EACH (statement, &batch->statements) {
    if (statement == &VEC_LAST(&batch->statements)) {
      report_collected(reader->session, &batch->diagnostics);
      reader->has_failed = batch->has_failed;
      reader->session->has_syntax_errors |= batch->has_failed;
    }
    if (!*statement || !reader_deliver(reader, *statement))
      return false;
  }
  batch->statements.count = 0;
  diagnostic_list_free(&batch->diagnostics);
  syntax_trees_clear(&batch->trees);
  return true;
}

static void consume(ParserThread *thread, SyntaxReader *reader) {
  Consumer consumer = {reader};
  for (uint32_t number = 0;; number++) {
    Batch *const batch = receive_batch(thread, number);
    adopt_batch(&consumer, batch);
    if (!deliver_batch(reader, batch))
      break;
  }
  VEC_FREE(&consumer.symbols);
  os_monitor_enter(thread->monitor);
  thread->is_cancelled = true;
  os_monitor_notify(thread->monitor);
  os_monitor_leave(thread->monitor);
}

// A session that reads what this one would, and numbers locations as it would.
static Session *copy_inputs(const Session *session, DiagnosticList *diagnostics) {
  Session *const copy = session_create(collect_diagnostic, diagnostics);
  copy->error_limit = session->error_limit;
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

static void free_thread(ParserThread *thread) {
  session_destroy(thread->parser.session);
  diagnostic_list_free(&thread->diagnostics);
  for (Batch *batch = thread->queue; batch != thread->queue + QUEUE_LENGTH; batch++) {
    VEC_FREE(&batch->symbols);
    VEC_FREE(&batch->sources);
    syntax_trees_free(&batch->trees);
    VEC_FREE(&batch->statements);
    diagnostic_list_free(&batch->diagnostics);
  }
  os_monitor_destroy(thread->monitor);
  free(thread);
}

bool parse_on_thread(SyntaxReader *reader, const Source *source) {
  Session *const session = reader->session;
  ParserThread *const thread = memory_zeroed(1, sizeof *thread);
  Session *const copy = copy_inputs(session, &thread->diagnostics);
  thread->parser = (SyntaxReader){copy, .thread = thread};
  thread->root = sources_at(&copy->sources, source->start);
  thread->sources_sent = copy->sources.opened.count;
  thread->monitor = os_monitor_create();
  OsThread *const producer = os_thread_start(STACK_SIZE, produce, thread);
  consume(thread, reader);
  os_thread_join(producer);
  arena_absorb(&session->symbols.arena, &copy->symbols.arena);
  sources_absorb(&session->sources, &copy->sources);
  free_thread(thread);
  return !reader->has_failed;
}
