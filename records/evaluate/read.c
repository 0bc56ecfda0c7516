// Joins the parser to the evaluator.
#include "grammar/parse.h"
#include "records/evaluate/evaluator.h"
#include "support/os/os.h"

typedef struct Reading {
  Evaluator evaluator;
  Source *source;
  const Expr *expr;
  Init value;
} Reading;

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

void read_input(Records *records, Input input) {
  Reading reading = {{.records = records, .name_word = symbol_of(records->symbols, "NAME")},
                     input.source};
  Evaluator *const evaluator = &reading.evaluator;
  index_operators(evaluator);
  os_thread_join(
      os_thread_start(STACK_SIZE, input.is_value ? read_value : read_statements, &reading));
  VEC_PUSH(&records->inputs, (Input){input.source, input.is_value, reading.value});
  records->location = NO_LOCATION;
  scopes_free(&evaluator->scopes);
  VEC_FREE(&evaluator->lets);
  int_map_free(&evaluator->opcodes);
  int_map_free(&evaluator->parameters);
  arena_free(&records->scratch);
  arena_free(&records->prototypes);
  VEC_FREE(&records->multiclasses);
  int_map_free(&records->multiclass_by_name);
}
