#include "grammar/relay.h"

#include "grammar/reader.h"

#include <pthread.h>

enum { BATCHES = 4, NAMES_TO_A_BATCH = 2000 };

typedef struct Batch {
  Trees trees;
  Stmts statements;
  VEC(const SymbolText *) symbols;
  VEC(Source) sources;
  char *messages;
  size_t messages_size;
  unsigned errors, warnings;
  bool is_last;
} Batch;

typedef struct Relay {
  // The parser's side.
  Session *session;
  Source *source;
  uint32_t symbols_sent, sources_sent;
  bool succeeded;

  pthread_mutex_t lock; // guards the next three
  pthread_cond_t changed;
  uint32_t filled, emptied;
  bool is_cancelled;
  Batch batches[BATCHES];
} Relay;

// The parser's thread

static void begin_batch(Relay *relay) {
  Batch *const batch = &relay->batches[relay->filled % BATCHES];
  relay->session->messages = open_memstream(&batch->messages, &batch->messages_size);
  if (!relay->session->messages)
    memory_exhausted();
  batch->errors = relay->session->error_count;
  batch->warnings = relay->session->warning_count;
}

static Source without_index(Source source) {
  memset(&source.line_offsets, 0, sizeof source.line_offsets);
  return source;
}

// Waits until the next batch is free. Gives false if no more are wanted.
static bool send_batch(Relay *relay, bool is_last) {
  Session *const session = relay->session;
  Batch *const batch = &relay->batches[relay->filled % BATCHES];
  while (relay->symbols_sent < session->symbols.texts.count)
    VEC_PUSH(&batch->symbols, session->symbols.texts.items[relay->symbols_sent++]);
  while (relay->sources_sent < session->sources.opened.count)
    VEC_PUSH(&batch->sources, without_index(*session->sources.opened.items[relay->sources_sent++]));
  fclose(session->messages);
  batch->errors = session->error_count - batch->errors;
  batch->warnings = session->warning_count - batch->warnings;
  batch->is_last = is_last;
  pthread_mutex_lock(&relay->lock);
  relay->filled++;
  pthread_cond_signal(&relay->changed);
  while (!is_last && relay->filled - relay->emptied == BATCHES)
    pthread_cond_wait(&relay->changed, &relay->lock);
  const bool is_wanted = !relay->is_cancelled;
  pthread_mutex_unlock(&relay->lock);
  return is_wanted;
}

static bool collect(Reader *reader, Stmt *statement) {
  Relay *const relay = reader->context;
  Batch *const batch = &relay->batches[relay->filled % BATCHES];
  if (statement)
    batch->statements = stmts_append(batch->statements, statement);
  const bool has_warned = relay->session->warning_count != batch->warnings;
  if (statement && !has_warned && reader->trees.names.count < NAMES_TO_A_BATCH)
    return true;
  const Trees spare = batch->trees;
  batch->trees = reader->trees;
  reader->trees = spare;
  const bool is_wanted = send_batch(relay, !statement);
  if (statement)
    begin_batch(relay);
  return is_wanted;
}

static void *parse_ahead(void *context) {
  Relay *const relay = context;
  begin_batch(relay);
  relay->succeeded = reader_run(
      &(Reader){.session = relay->session, .take = collect, .context = relay}, relay->source);
  return NULL;
}

// The handler's thread

typedef VEC(Symbol) Translation; // by the parser's Symbol

static void adopt(Session *session, Batch *batch, Translation *translation) {
  VEC_EACH (text, &batch->symbols) {
    VEC_PUSH(translation, symbol_adopt(&session->symbols, *text));
  }
  VEC_EACH (name, &batch->trees.names) {
    **name = translation->items[**name];
  }
  VEC_EACH (source, &batch->sources) {
    VEC_PUSH(&session->sources.opened, ARENA_COPY(&session->sources.arena, source, 1));
  }
}

static void pass_on_messages(Session *session, const Batch *batch) {
  fwrite(batch->messages, 1, batch->messages_size, session->messages);
  session->error_count += batch->errors;
  session->warning_count += batch->warnings;
}

static Batch *receive_batch(Relay *relay) {
  pthread_mutex_lock(&relay->lock);
  while (relay->filled == relay->emptied)
    pthread_cond_wait(&relay->changed, &relay->lock);
  pthread_mutex_unlock(&relay->lock);
  return &relay->batches[relay->emptied % BATCHES];
}

static void return_batch(Relay *relay, Batch *batch, bool is_cancelled) {
  trees_clear(&batch->trees);
  free(batch->messages);
  batch->statements = (Stmts){0};
  batch->symbols.count = batch->sources.count = 0;
  pthread_mutex_lock(&relay->lock);
  relay->emptied++;
  relay->is_cancelled = is_cancelled;
  pthread_cond_signal(&relay->changed);
  pthread_mutex_unlock(&relay->lock);
}

// A batch's messages arose in its last statement or, in the last batch, after that.
static bool handle_batch(Session *session, const Batch *batch, StatementHandler *handle,
                         void *context) {
  for (Stmt *next, *statement = batch->statements.first; statement; statement = next) {
    next = statement->next;
    statement->next = NULL;
    if (!next && !batch->is_last)
      pass_on_messages(session, batch);
    if (!handle(context, statement))
      return false;
  }
  if (batch->is_last)
    pass_on_messages(session, batch);
  return true;
}

static void handle_batches(Relay *relay, Session *session, StatementHandler *handle,
                           void *context) {
  Translation translation = {0};
  VEC_PUSH(&translation, NO_SYMBOL);
  for (bool goes_on = true, is_last = false; !is_last;) {
    Batch *const batch = receive_batch(relay);
    adopt(session, batch, &translation);
    goes_on = goes_on && handle_batch(session, batch, handle, context);
    is_last = batch->is_last;
    return_batch(relay, batch, !goes_on);
  }
  VEC_FREE(&translation);
}

// A session that reads what this one would, and numbers locations as it would.
static Session *mirror(const Session *session, const Source *source, Source **mirrored) {
  Session *const copy = session_create(NULL);
  copy->colour = session->colour;
  copy->sources.embedded = session->sources.embedded;
  VEC_EACH (macro, &session->macros) {
    VEC_PUSH(&copy->macros, *macro);
  }
  VEC_EACH (folder, &session->sources.include_folders) {
    VEC_PUSH(&copy->sources.include_folders, *folder);
  }
  VEC_EACH (opened, &session->sources.opened) {
    VEC_PUSH(&copy->sources.opened, ARENA_NEW(&copy->sources.arena, Source));
    *VEC_LAST(&copy->sources.opened) = without_index(**opened);
    if (*opened == source)
      *mirrored = VEC_LAST(&copy->sources.opened);
  }
  return copy;
}

bool parse_statements_ahead(Session *session, Source *source, StatementHandler *handle,
                            void *context) {
  if (session->threads < 2)
    return parse_statements(session, source, handle, context);
  Relay relay = {.sources_sent = session->sources.opened.count,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .changed = PTHREAD_COND_INITIALIZER};
  relay.session = mirror(session, source, &relay.source);
  pthread_t parser;
  if (pthread_create(&parser, NULL, parse_ahead, &relay) != 0)
    memory_exhausted();
  handle_batches(&relay, session, handle, context);
  pthread_join(parser, NULL);
  for (size_t i = 0; i < BATCHES; i++) {
    trees_free(&relay.batches[i].trees);
    VEC_FREE(&relay.batches[i].symbols);
    VEC_FREE(&relay.batches[i].sources);
  }
  // The texts of sources and symbols now belong to the handler's session.
  VEC_EACH (opened, &relay.session->sources.opened) {
    (*opened)->text = NULL;
  }
  arena_absorb(&session->symbols.arena, &relay.session->symbols.arena);
  arena_absorb(&session->sources.arena, &relay.session->sources.arena);
  session_destroy(relay.session);
  return relay.succeeded;
}
