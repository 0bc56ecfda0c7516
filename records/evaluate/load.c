// Joins the parser to the evaluator.
#include "grammar/parse.h"
#include "records/evaluate/evaluator.h"
#include "support/os/os.h"

// Room for the deepest recursion that the limits allow, whatever the stack of the caller.
enum { STACK_SIZE = 256 << 20 };

typedef struct Reading {
  Evaluator evaluator;
  Source *source;
  const Expr *expr;
  Init value;
} Reading;

static Init read_source(Records *records, Source *source, void *(*read)(void *reading)) {
  Reading reading = {{.records = records, .name_word = symbol_of(records->symbols, "NAME")},
                     source};
  Evaluator *const evaluator = &reading.evaluator;
  index_operators(evaluator);
  os_thread_join(os_thread_start(STACK_SIZE, read, &reading));
  records->location = NO_LOCATION;
  scopes_free(&evaluator->scopes);
  VEC_FREE(&evaluator->lets);
  int_map_free(&evaluator->opcodes);
  int_map_free(&evaluator->parameters);
  arena_free(&records->scratch);
  arena_free(&records->prototypes);
  VEC_FREE(&records->multiclasses);
  int_map_free(&records->multiclass_by_name);
  return reading.value;
}

static bool take_statement(void *context, const Stmt *statement) {
  Evaluator *const evaluator = context;
  run_statements(evaluator, statement);
  return !evaluator->records->is_abandoned;
}

static void *read_statements(void *context) {
  Reading *const reading = context;
  parse_statements(reading->evaluator.records->session, reading->source, take_statement,
                   &reading->evaluator);
  return NULL;
}

bool records_load(Records *records, Source *source) {
  const unsigned errors = records->session->error_count;
  read_source(records, source, read_statements);
  return records->session->error_count == errors;
}

static void evaluate_value(void *context) {
  Reading *const reading = context;
  reading->value = evaluate(&reading->evaluator, reading->expr, NO_INIT_TYPE);
}

static void take_value(void *context, const Expr *expr) {
  Reading *const reading = context;
  reading->expr = expr;
  try_evaluating(reading->evaluator.records, evaluate_value, reading);
}

static void *read_value(void *context) {
  Reading *const reading = context;
  parse_value(reading->evaluator.records->session, reading->source, take_value, reading);
  return NULL;
}

Init records_evaluate(Records *records, Source *source) {
  return read_source(records, source, read_value);
}
