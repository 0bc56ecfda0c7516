#include "grammar/relay.h"

#include <pthread.h>

enum { BATCHES = 4, TOKENS_TO_A_BATCH = 4096, TOKENS_PREFETCHED = 32 };

typedef struct Token {
  int kind;
  Location location;
  TDSTYPE value;
} Token;

// Any messages arose just before its last token.
typedef struct Batch {
  VEC(const SymbolText *) symbols;
  VEC(Source) sources;
  char *messages;
  size_t messages_size;
  unsigned errors, warnings;
  uint32_t count;
  Token tokens[TOKENS_TO_A_BATCH + TOKENS_PREFETCHED];
} Batch;

struct Relay {
  // The parser's side.
  Session *session;
  VEC(Symbol) translation; // by the scanner's Symbol less one
  Batch *batch;            // at hand
  const Token *next, *last;

  // The scanner's side.
  Session *mirror;
  Source *source;
  uint32_t symbols_sent, sources_sent;

  pthread_t thread;
  pthread_mutex_t lock; // guards the next three
  pthread_cond_t changed;
  uint32_t filled, emptied;
  bool is_cancelled;
  Batch batches[BATCHES];
};

// The other core had this memory last.
static void prefetch_after(const Token *token) { __builtin_prefetch(token + TOKENS_PREFETCHED); }

// The scanner's thread

static Source without_index(Source source) {
  memset(&source.line_offsets, 0, sizeof source.line_offsets);
  return source;
}

// Gives false if that was the last token.
static bool scan_batch(Scanner *scanner, Batch *batch) {
  Session *const session = scanner->session;
  session->error_count = session->warning_count = 0;
  session->messages = open_memstream(&batch->messages, &batch->messages_size);
  if (!session->messages)
    memory_exhausted();
  Token *token = batch->tokens;
  do {
    prefetch_after(token);
    token->kind = scanner_next(scanner, &token->value, &token->location);
  } while (!is_last_token(token++->kind) && !session->warning_count &&
           token != batch->tokens + TOKENS_TO_A_BATCH);
  fclose(session->messages);
  batch->count = (uint32_t)(token - batch->tokens);
  batch->errors = session->error_count;
  batch->warnings = session->warning_count;
  return !is_last_token(token[-1].kind);
}

static void add_news(Relay *relay, Batch *batch) {
  const Session *const session = relay->mirror;
  batch->symbols.count = batch->sources.count = 0;
  while (relay->symbols_sent < session->symbols.texts.count)
    VEC_PUSH(&batch->symbols, session->symbols.texts.items[relay->symbols_sent++]);
  while (relay->sources_sent < session->sources.opened.count)
    VEC_PUSH(&batch->sources, without_index(*session->sources.opened.items[relay->sources_sent++]));
}

// Waits until the next batch is free. Gives false if no more are wanted.
static bool send_batch(Relay *relay) {
  pthread_mutex_lock(&relay->lock);
  relay->filled++;
  pthread_cond_signal(&relay->changed);
  while (!relay->is_cancelled && relay->filled - relay->emptied == BATCHES)
    pthread_cond_wait(&relay->changed, &relay->lock);
  const bool is_wanted = !relay->is_cancelled;
  pthread_mutex_unlock(&relay->lock);
  return is_wanted;
}

static void *scan_ahead(void *context) {
  Relay *const relay = context;
  Scanner scanner = {relay->mirror};
  scanner_start(&scanner, relay->source);
  for (bool goes_on = true; goes_on;) {
    Batch *const batch = &relay->batches[relay->filled % BATCHES];
    free(batch->messages);
    goes_on = scan_batch(&scanner, batch);
    add_news(relay, batch);
    goes_on &= send_batch(relay);
  }
  scanner_finish(&scanner);
  return NULL;
}

// The parser's thread

static void adopt(Relay *relay, Batch *batch) {
  VEC_RESERVE(&relay->translation, batch->symbols.count);
  symbols_adopt(&relay->session->symbols, batch->symbols.items, batch->symbols.count,
                relay->translation.items + relay->translation.count);
  relay->translation.count += batch->symbols.count;
  Sources *const sources = &relay->session->sources;
  VEC_EACH (source, &batch->sources) {
    VEC_PUSH(&sources->opened, ARENA_COPY(&sources->arena, source, 1));
  }
  relay->batch = batch;
  relay->next = batch->tokens;
  relay->last = batch->tokens + batch->count - 1;
}

static void receive_batch(Relay *relay) {
  pthread_mutex_lock(&relay->lock);
  relay->emptied += relay->batch != NULL;
  pthread_cond_signal(&relay->changed);
  while (relay->filled == relay->emptied)
    pthread_cond_wait(&relay->changed, &relay->lock);
  pthread_mutex_unlock(&relay->lock);
  adopt(relay, &relay->batches[relay->emptied % BATCHES]);
}

static void pass_on_messages(Session *session, const Batch *batch) {
  fwrite(batch->messages, 1, batch->messages_size, session->messages);
  session->error_count += batch->errors;
  session->warning_count += batch->warnings;
}

int relay_next(Relay *relay, TDSTYPE *value, Location *location) {
  if (!relay->next)
    receive_batch(relay);
  const Token *const token = relay->next++;
  prefetch_after(token);
  if (token == relay->last) {
    pass_on_messages(relay->session, relay->batch);
    relay->next = NULL;
  }
  *location = token->location;
  *value = token->value;
  if (token_has_symbol(token->kind))
    value->TOKEN_NAME = relay->translation.items[token->value.TOKEN_NAME - 1];
  return token->kind;
}

// A session that reads what this one would, and numbers locations as it would.
static Session *mirror_of(const Session *session, const Source *source, Source **mirrored) {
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

Relay *relay_start(Session *session, const Source *source) {
  Relay *const relay = memory_zeroed(1, sizeof *relay);
  relay->session = session;
  relay->mirror = mirror_of(session, source, &relay->source);
  relay->sources_sent = session->sources.opened.count;
  pthread_mutex_init(&relay->lock, NULL);
  pthread_cond_init(&relay->changed, NULL);
  if (pthread_create(&relay->thread, NULL, scan_ahead, relay) != 0)
    memory_exhausted();
  return relay;
}

// The texts of the symbols, and of the sources that were adopted, now belong to the session.
static void destroy_mirror(Session *session, Session *mirror) {
  for (uint32_t i = 0; i < session->sources.opened.count; i++)
    mirror->sources.opened.items[i]->text = NULL;
  arena_absorb(&session->symbols.arena, &mirror->symbols.arena);
  arena_absorb(&session->sources.arena, &mirror->sources.arena);
  session_destroy(mirror);
}

void relay_finish(Relay *relay) {
  pthread_mutex_lock(&relay->lock);
  relay->is_cancelled = true;
  pthread_cond_signal(&relay->changed);
  pthread_mutex_unlock(&relay->lock);
  pthread_join(relay->thread, NULL);
  destroy_mirror(relay->session, relay->mirror);
  for (Batch *batch = relay->batches; batch != relay->batches + BATCHES; batch++) {
    VEC_FREE(&batch->symbols);
    VEC_FREE(&batch->sources);
    free(batch->messages);
  }
  VEC_FREE(&relay->translation);
  free(relay);
}
