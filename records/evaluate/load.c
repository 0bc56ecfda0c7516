// Loading, and loading again with a trace when a message or a query needs to know where a value was
// written; see trace.h. The sources keep their text, so the second load makes the same records with
// the same ids.
#include "records/evaluate/evaluator.h"

#include <assert.h>

// Has the traced store read the first so many inputs, with no diagnostics.
static Records *traced_store(Records *records, uint32_t input_count) {
  assert(!records->trace && input_count <= records->inputs.count);
  if (!records->traced) {
    records->traced = records_create(records->session);
    records->traced->trace = memory_zeroed(1, sizeof(Trace));
    records->traced->follows_llvm19 = records->follows_llvm19;
    records->traced->warns_of_unused_arguments = records->warns_of_unused_arguments;
  }
  Records *const traced = records->traced;
  while (traced->inputs.count < input_count) {
    const SavedDiagnostics saved = diagnostics_redirect(records->session, NULL, NULL);
    read_input(traced, records->inputs.items[traced->inputs.count]);
    diagnostics_restore(records->session, &saved);
  }
  return traced;
}

// Passes on the diagnostics of the first load until one needs the trace, and the rest from the
// second.
typedef struct Splice {
  DiagnosticEngine host;
  const Records *reader;
  uint32_t seen, passed_on;
  unsigned error_count, warning_count;
} Splice;

static void pass_on(void *context, Sources *sources, const Diagnostic *diagnostic) {
  Splice *const splice = context;
  if (splice->reader->needs_trace || splice->seen++ < splice->passed_on)
    return;
  splice->passed_on++;
  splice->error_count += diagnostic->severity == SEVERITY_ERROR;
  splice->warning_count += diagnostic->severity == SEVERITY_WARNING;
  if (splice->host.handle)
    splice->host.handle(splice->host.context, sources, diagnostic);
}

static void read_through(Splice *splice, Records *reader, Input input) {
  splice->reader = reader;
  splice->seen = 0;
  const SavedDiagnostics saved = diagnostics_redirect(reader->session, pass_on, splice);
  read_input(reader, input);
  diagnostics_restore(reader->session, &saved);
}

// Returns false after reporting errors.
static bool load(Records *records, Input input) {
  Session *const session = records->session;
  report_end(session);
  Splice splice = {session->diagnostics};
  records->needs_trace = false;
  read_through(&splice, records, input);
  if (records->needs_trace && session->recovers)
    splice.error_count++; // the message is not wanted
  else if (records->needs_trace)
    read_through(&splice, traced_store(records, records->inputs.count - 1), input);
  assert(splice.error_count || !records->needs_trace || session_is_cancelled(session));
  session->error_count += splice.error_count;
  session->warning_count += splice.warning_count;
  return !splice.error_count;
}

bool records_load(Records *records, Source *source) { return load(records, (Input){source}); }

Init records_evaluate(Records *records, Source *source) {
  load(records, (Input){source, .is_value = true});
  return VEC_LAST(&records->inputs).value;
}

// A traced load that ran into a limit lacks some defs.
static Init traced_root(const Records *traced, const ValuePath *path) {
  if (path->def)
    return path->def->id < traced->defs.count
               ? record_field(traced->defs.items[path->def->id], path->field)
               : NO_INIT;
  VEC_EACH (input, &traced->inputs)
    if (input->source->start == path->source_start)
      return input->value;
  return NO_INIT;
}

Range records_locate(const Records *records, const ValuePath *path) {
  assert(!path->def || !record_is_class(path->def));
  const Records *const traced = traced_store((Records *)records, records->inputs.count);
  assert(traced->is_abandoned || records->is_abandoned || session_is_cancelled(records->session) ||
         traced->defs.count == records->defs.count);
  Init value = traced_root(traced, path);
  Range range = {0};
  for (uint32_t i = 0; i < path->step_count; i++) {
    const uint32_t step = path->steps[i];
    const InitNode *const dag = node_as(traced, value, INIT_DAG);
    const InitList parts = dag ? (InitList){dag->words, dag->size / 2} : init_items(traced, value);
    if (step >= parts.count)
      return (Range){0};
    if (dag)
      range = label_range(traced, dag->words[parts.count + step]);
    value = parts.items[step];
  }
  return range;
}
