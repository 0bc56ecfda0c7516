// A libFuzzer target for the scanner, the parser, the evaluator and the writers of records.
#include "emit/records/writers.h"
#include "support/source/printer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void discard(Buffer *buffer, const char *text, size_t length) {
  (void)buffer, (void)text, (void)length;
}

static void write_everything(const Records *records) {
  const Selection everything = {records_classes(records), records_defs(records), NULL};
  Buffer out = {.drain = discard};
  write_records(records, &everything, &out);
  write_details(records, &everything, &out);
  write_records_json(records, &everything, &out);
  buffer_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  // Inputs stay away from the machine's files.
  if (memmem(data, size, "include", strlen("include")))
    return 0;
  DiagnosticPrinter printer = {fopen("/dev/null", "w")};
  Session *const session = session_create(print_diagnostic, &printer);
  session->error_limit = 100;
  session->threads = 1 + size % 2;
  Records *const records = records_create(session);
  records_track_fields(records);
  const char *problem;
  Source *const source =
      sources_add_text(&session->sources, "fuzz.td", (const char *)data, size, &problem);
  if (source && records_load(records, source))
    write_everything(records);
  records_destroy(records);
  session_destroy(session);
  fclose(printer.stream);
  return 0;
}
