// Joins the parser to the evaluator.
#include "grammar/parse.h"
#include "records/evaluate/evaluator.h"
#include "support/os/os.h"

// Room for the deepest recursion that the limits allow, whatever the stack of the caller.
enum { STACK_SIZE = 256 << 20 };

typedef struct Reading {
  Loader loader;
  Source *source;
  const Expr *expr;
  Init value;
} Reading;

static Init read_source(Records *records, Source *source, void *(*read)(void *reading)) {
  Reading reading = {{.records = records, .name_word = symbol_of(records->symbols, "NAME")},
                     source};
  Loader *const loader = &reading.loader;
  index_operators(loader);
  os_thread_join(os_thread_start(STACK_SIZE, read, &reading));
  records->location = NO_LOCATION;
  scopes_free(&loader->scopes);
  VEC_FREE(&loader->lets);
  int_map_free(&loader->opcodes);
  int_map_free(&loader->parameters);
  arena_free(&records->drafts);
  arena_free(&records->prototypes);
  VEC_FREE(&records->multiclasses);
  int_map_free(&records->multiclass_by_name);
  return reading.value;
}

static bool take_statement(void *context, const Stmt *statement) {
  Loader *const loader = context;
  run_statements(loader, statement);
  return !loader->records->is_abandoned;
}

static void *read_statements(void *context) {
  Reading *const reading = context;
  parse_statements(reading->loader.records->session, reading->source, take_statement,
                   &reading->loader);
  return NULL;
}

bool records_load(Records *records, Source *source) {
  const unsigned errors = records->session->error_count;
  read_source(records, source, read_statements);
  return records->session->error_count == errors;
}

static void evaluate_value(void *context) {
  Reading *const reading = context;
  reading->value = evaluate(&reading->loader, reading->expr, NO_TYPE);
}

static void take_value(void *context, const Expr *expr) {
  Reading *const reading = context;
  reading->expr = expr;
  survives(reading->loader.records, evaluate_value, reading);
}

static void *read_value(void *context) {
  Reading *const reading = context;
  parse_value(reading->loader.records->session, reading->source, take_value, reading);
  return NULL;
}

Init records_evaluate(Records *records, Source *source) {
  return read_source(records, source, read_value);
}
