// Joins the parser to the evaluator.
#include "grammar/parse.h"
#include "records/loader.h"

static Loader loader_create(Records *records) {
  Loader loader = {.records = records, .name_word = symbol_of(records->symbols, "NAME")};
  index_operators(&loader);
  return loader;
}

static void loader_free(Loader *loader) {
  Records *const records = loader->records;
  records->location = NO_LOCATION;
  scopes_free(&loader->scopes);
  VEC_FREE(&loader->lets);
  int_map_free(&loader->opcodes);
  arena_free(&records->drafts);
  arena_free(&records->prototypes);
  VEC_FREE(&records->multiclasses);
  int_map_free(&records->multiclass_by_name);
}

static bool take_statement(void *context, const Stmt *statement) {
  Loader *const loader = context;
  run_statements(loader, statement);
  return !loader->records->is_abandoned;
}

bool records_load(Records *records, Source *source) {
  const unsigned errors = records->session->error_count;
  Loader loader = loader_create(records);
  parse_statements(records->session, source, take_statement, &loader);
  loader_free(&loader);
  return records->session->error_count == errors;
}

typedef struct Evaluation {
  Loader loader;
  const Expr *expr;
  Init value;
} Evaluation;

static void evaluate_value(void *context) {
  Evaluation *const evaluation = context;
  evaluation->value = evaluate(&evaluation->loader, evaluation->expr, NO_TYPE);
}

static void take_value(void *context, const Expr *expr) {
  Evaluation *const evaluation = context;
  evaluation->expr = expr;
  survives(evaluation->loader.records, evaluate_value, evaluation);
}

Init records_evaluate(Records *records, Source *source) {
  Evaluation evaluation = {.loader = loader_create(records)};
  parse_value(records->session, source, take_value, &evaluation);
  loader_free(&evaluation.loader);
  return evaluation.value;
}
