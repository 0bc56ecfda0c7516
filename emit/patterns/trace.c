// Writes the changes to each definition's types as a table.
#include "emit/patterns/trace.h"

#include "emit/patterns/filter.h"
#include "emit/patterns/labels.h"

// A column is as wide as its cells, but one cell that is wider than this only shifts its own line.
enum { WIDEST_VALUE = 44, WIDEST_TYPES = 24, GAP = 2 };

typedef struct Trace {
  const Records *records;
  Filter *filter;
  Buffer *out;
  Origins origins;
} Trace;

static bool is_picked(void *trace, const Record *record) {
  return filter_picks_definition(((Trace *)trace)->filter, record);
}

static void write_heading(Trace *trace, const Record *record) {
  Buffer *const out = trace->out;
  buffer_text(out, record_name(trace->records, record));
  buffer_text(out, "  ");
  write_location(trace->records, record_location(record), out);
  buffer_char(out, '\n');
  trace->origins.count = 0;
  record_origins(trace->records, record, &trace->origins);
  VEC_EACH (origin, &trace->origins)
    if (origin->kind != ORIGIN_DEF) {
      buffer_text(out, "  through ");
      write_origin(trace->records, origin, out);
      buffer_char(out, '\n');
    }
}

static size_t widen(size_t width, const char *cell, size_t widest) {
  const size_t length = strlen(cell);
  return length > width && length <= widest ? length : width;
}

static void write_cell(const char *cell, size_t width, Buffer *out) {
  const size_t length = strlen(cell);
  buffer_write(out, cell, length);
  buffer_repeat(out, ' ', GAP + (length < width ? width - length : 0));
}

static void write_changes(void *context, const Record *record, TypeChanges changes) {
  Buffer *const out = ((Trace *)context)->out;
  write_heading(context, record);
  size_t value_width = 0;
  size_t types_width = 0;
  VEC_EACH (change, &changes) {
    value_width = widen(value_width, change->value, WIDEST_VALUE);
    types_width = widen(types_width, change->types, WIDEST_TYPES);
  }
  VEC_EACH (change, &changes) {
    buffer_text(out, change->is_in_result ? "  result  " : "  source  ");
    write_cell(change->value, value_width, out);
    write_cell(change->types, types_width, out);
    buffer_text(out, change->reason);
    buffer_char(out, '\n');
  }
  buffer_char(out, '\n');
}

PatternSet *build_with_trace(Records *records, CoverKind cover, const char *filter_text,
                             Buffer *out) {
  Trace trace = {records, filter_create(records, filter_text), out, {0}};
  PatternSet *const set =
      patterns_build(records, cover, &(TypeTracer){is_picked, write_changes, &trace});
  if (set)
    filter_report_idle_terms(trace.filter);
  filter_destroy(trace.filter);
  VEC_FREE(&trace.origins);
  return set;
}
