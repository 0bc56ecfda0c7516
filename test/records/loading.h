// Loading descriptions from text.
#ifndef DAGFOLD_TEST_RECORDS_LOADING_H
#define DAGFOLD_TEST_RECORDS_LOADING_H

#include "records/records.h"
#include "test/unit.h"

static inline Source *source_of(Records *records, const char *text) {
  const char *problem;
  return sources_add_text(&records_session(records)->sources, "test.td", text, strlen(text),
                          &problem);
}

static inline Records *load(const char *text, bool succeeds) {
  Records *const records = records_create(session_create(NULL, NULL));
  assert_int_equal(records_load(records, source_of(records, text)), succeeds);
  return records;
}

static inline void unload(Records *records) {
  Session *const session = records_session(records);
  records_destroy(records);
  session_destroy(session);
}

static inline Init value_of(Records *records, const char *text) {
  return records_evaluate(records, source_of(records, text));
}

#endif
