// A fault in text that is expanded many times is reported once, with a count of the others at the
// end.
#include "patterns/target/description/reporter.h"

typedef struct Reported {
  Location at;
  const Record *first_repeat, *latest;
  uint32_t repeat_count;
} Reported;

typedef struct History {
  VEC(Reported) given;
  Symbols keys; // two for each
} History;

void reporter_init(Reporter *reporter, const Schema *schema, const Dialect *dialect) {
  Session *const session = records_session(schema->records);
  *reporter = (Reporter){session, schema, dialect};
}

void reporter_free(Reporter *reporter) {
  assert(!reporter->history); // report_repeats has run
  paths_free(&reporter->paths);
  arena_free(&reporter->scratch);
}

typedef struct TaskCall {
  Task *task;
  void *context;
  const Record *record;
} TaskCall;

static void run_task(void *context) {
  const TaskCall *const call = context;
  call->task(call->context, call->record);
}

bool try_task(Reporter *reporter, Task *task, void *context, const Record *record) {
  const Definition outer = reporter->current;
  reporter->current = (Definition){.record = record, .depth = outer.depth};
  const bool succeeded =
      session_protect(reporter->session, run_task, &(TaskCall){task, context, record});
  assert(!succeeded || reporter->current.depth == outer.depth);
  reporter->current = outer;
  return succeeded;
}

// A message repeats one at the same place if it has the same words, as when many defs use one
// class, or if it is of the same kind and about the same def statement, as in a multiclass.
static bool is_repeat(Reporter *reporter, Location at, const Record *def, const char *format,
                      const char *text) {
  if (!reporter->history)
    reporter->history = memory_zeroed(1, sizeof *reporter->history);
  History *const history = reporter->history;
  const Location definition = def ? record_location(def) : NO_LOCATION;
  const char *const keys[] = {arena_format(&reporter->scratch, "%u:%s", at, text),
                              arena_format(&reporter->scratch, "%u %u:%s", at, definition, format)};
  for (size_t i = 0; i < COUNT_OF(keys); i++) {
    const Symbol known = symbol_find(&history->keys, keys[i], strlen(keys[i]));
    Reported *const earlier = known ? &history->given.items[(known - 1) / COUNT_OF(keys)] : NULL;
    if (earlier && def == reporter->current.record && def != earlier->latest) {
      earlier->first_repeat = earlier->repeat_count++ ? earlier->first_repeat : def;
      earlier->latest = def;
    }
    if (earlier)
      return true;
  }
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    symbol_of(&history->keys, keys[i]);
  VEC_PUSH(&history->given, (Reported){at, NULL, def, 0});
  return false;
}

VPRINTF_LIKE(5)
static void start(Reporter *reporter, Severity severity, Range range, const Record *def,
                  const char *format, va_list arguments) {
  if (reporter->current.before_message)
    reporter->current.before_message(reporter->current.listener);
  Buffer text = {0};
  buffer_vformat(&text, format, arguments);
  if (is_repeat(reporter, range.begin, def, format, buffer_string(&text)))
    report_end(reporter->session);
  else
    report(reporter->session, severity, range, "%s", buffer_string(&text));
  buffer_free(&text);
  reporter->last_location = range.begin;
}

static void note_origins(Reporter *reporter, const Record *def) {
  Session *const session = reporter->session;
  if (!def || !report_wants_notes(session))
    return;
  if (reporter->last_location != record_location(def) &&
      !range_holds(records_extent(reporter->schema->records, record_location(def)),
                   reporter->last_location))
    report_note(session, record_location(def), "in the definition of %s",
                record_is_anonymous(def) ? "this pattern" : name_of(reporter->schema, def));
  record_note_origins(reporter->schema->records, def);
}

void diagnose(Reporter *reporter, Place place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  start(reporter, SEVERITY_ERROR, locate(reporter, place), reporter->current.record, format,
        arguments);
  va_end(arguments);
}

void abandon(Reporter *reporter) {
  note_origins(reporter, reporter->current.record);
  session_unwind(reporter->session);
}

void fail_at(Reporter *reporter, Place place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  start(reporter, SEVERITY_ERROR, locate(reporter, place), reporter->current.record, format,
        arguments);
  va_end(arguments);
  abandon(reporter);
}

void fail_in(Reporter *reporter, const Record *def, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  start(reporter, SEVERITY_ERROR, range_at(def ? record_location(def) : NO_LOCATION), def, format,
        arguments);
  va_end(arguments);
  note_origins(reporter, def);
  session_unwind(reporter->session);
}

void warn_at(Reporter *reporter, Place place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  start(reporter, SEVERITY_WARNING, locate(reporter, place), reporter->current.record, format,
        arguments);
  va_end(arguments);
  note_origins(reporter, reporter->current.record);
}

void error_or_warn_at(Reporter *reporter, Place place, const char *format, ...) {
  const bool is_fatal = reporter->dialect->rejects_ignored_text;
  va_list arguments;
  va_start(arguments, format);
  start(reporter, is_fatal ? SEVERITY_ERROR : SEVERITY_WARNING, locate(reporter, place),
        reporter->current.record, format, arguments);
  va_end(arguments);
  if (is_fatal)
    abandon(reporter);
  note_origins(reporter, reporter->current.record);
}

void fail_too_large(Reporter *reporter) {
  const bool is_deep = reporter->current.depth > MAX_PATTERN_DEPTH;
  reporter->current.before_message = NULL; // a trace would be as large
  if (is_deep)
    fail_at(reporter, (Place){0}, "this is nested more than %d deep, with its fragments",
            MAX_PATTERN_DEPTH);
  fail_at(reporter, (Place){0},
          "this pattern is too large: with its fragments and variants it has more than %d nodes",
          MAX_PATTERN_NODES);
}

void report_repeats(Reporter *reporter) {
  History *const history = reporter->history;
  if (!history)
    return;
  VEC_EACH (given, &history->given)
    if (given->first_repeat && given->at) {
      Buffer place = {0};
      location_print(&reporter->session->sources, given->at, WHOLE_PATH, &place);
      report_remark(reporter->session, NO_LOCATION,
                    "the message about %s holds for %u more definition%s, such as %s",
                    buffer_string(&place), given->repeat_count, plural(given->repeat_count),
                    name_of(reporter->schema, given->first_repeat));
      buffer_free(&place);
    }
  VEC_FREE(&history->given);
  symbols_free(&history->keys);
  free(history);
  reporter->history = NULL;
}
