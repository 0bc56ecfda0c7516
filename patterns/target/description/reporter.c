// Reports a fault against the definition at work, and goes on with the next definition. A fault in
// text that is expanded many times is reported once, with a count of the others at the end.
#include "patterns/builder.h"

typedef struct Reported {
  Location at;
  const Record *first_repeat, *latest;
  uint32_t repeat_count;
} Reported;

typedef struct History {
  VEC(Reported) given;
  Symbols keys; // two for each
} History;

typedef struct TaskCall {
  Builder *builder;
  Task *task;
  const Record *record;
} TaskCall;

static void run_task(void *context) {
  const TaskCall *const call = context;
  call->task(call->builder, call->record);
}

bool try_task(Builder *builder, Task *task, const Record *record) {
  const Work outer = builder->work;
  const uint32_t node_count = builder->node_stack.count;
  const uint32_t tree_count = builder->tree_stack.count;
  builder->work = (Work){.record = record, .depth = outer.depth};
  const bool succeeded =
      session_protect(builder->session, run_task, &(TaskCall){builder, task, record});
  builder->work = outer;
  builder->node_stack.count = node_count;
  builder->tree_stack.count = tree_count;
  return succeeded;
}

// A message repeats one at the same place if it has the same words, as when many defs use one
// class, or if it is of the same kind and about the same def statement, as in a multiclass.
static bool is_repeat(Builder *builder, Location at, const Record *def, const char *format,
                      const char *text) {
  if (!builder->history)
    builder->history = memory_zeroed(1, sizeof *builder->history);
  History *const history = builder->history;
  const Location definition = def ? record_location(def) : NO_LOCATION;
  const char *const keys[] = {arena_format(&builder->scratch, "%u:%s", at, text),
                              arena_format(&builder->scratch, "%u %u:%s", at, definition, format)};
  for (size_t i = 0; i < COUNT_OF(keys); i++) {
    const Symbol known = symbol_find(&history->keys, keys[i], strlen(keys[i]));
    Reported *const earlier = known ? &history->given.items[(known - 1) / COUNT_OF(keys)] : NULL;
    if (earlier && def == builder->work.record && def != earlier->latest) {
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

__attribute__((format(printf, 5, 0))) static void start(Builder *builder, Severity severity,
                                                        Location at, const Record *def,
                                                        const char *format, va_list arguments) {
  end_trace(builder);
  Buffer text = {0};
  buffer_vformat(&text, format, arguments);
  if (is_repeat(builder, at, def, format, buffer_string(&text)))
    report_end(builder->session);
  else
    (severity == SEVERITY_ERROR ? report_error : report_warning)(builder->session, at, "%s",
                                                                 buffer_string(&text));
  buffer_free(&text);
  builder->last_location = at;
}

static void note_origins(Builder *builder, const Record *def) {
  Session *const session = builder->session;
  if (!def || !report_wants_notes(session))
    return;
  if (!is_within_definition(builder, def, builder->last_location))
    report_note(session, record_location(def), "in the definition of %s",
                record_is_anonymous(def) ? "this pattern" : name_of(builder, def));
  record_note_origins(builder->schema.records, def);
}

void diagnose(Builder *builder, Place place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  start(builder, SEVERITY_ERROR, locate(builder, place), builder->work.record, format, arguments);
  va_end(arguments);
}

void abandon(Builder *builder) {
  note_origins(builder, builder->work.record);
  session_unwind(builder->session);
}

void fail_at(Builder *builder, Place place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  start(builder, SEVERITY_ERROR, locate(builder, place), builder->work.record, format, arguments);
  va_end(arguments);
  abandon(builder);
}

void fail_in(Builder *builder, const Record *def, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  start(builder, SEVERITY_ERROR, def ? record_location(def) : NO_LOCATION, def, format, arguments);
  va_end(arguments);
  note_origins(builder, def);
  session_unwind(builder->session);
}

void warn_at(Builder *builder, Place place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  start(builder, SEVERITY_WARNING, locate(builder, place), builder->work.record, format, arguments);
  va_end(arguments);
  note_origins(builder, builder->work.record);
}

void error_or_warn_at(Builder *builder, Place place, const char *format, ...) {
  const bool is_fatal = builder->target->is_on_prelude;
  va_list arguments;
  va_start(arguments, format);
  start(builder, is_fatal ? SEVERITY_ERROR : SEVERITY_WARNING, locate(builder, place),
        builder->work.record, format, arguments);
  va_end(arguments);
  if (is_fatal)
    abandon(builder);
  note_origins(builder, builder->work.record);
}

void fail_too_large(Builder *builder) {
  const bool is_deep = builder->work.depth > MAX_PATTERN_DEPTH;
  builder->work.is_traced = false;
  if (is_deep)
    fail_at(builder, (Place){0}, "this is nested more than %d deep, with its fragments",
            MAX_PATTERN_DEPTH);
  fail_at(builder, (Place){0},
          "this pattern is too large: with its fragments and variants it has more than %d nodes",
          MAX_PATTERN_NODES);
}

void report_repeats(Builder *builder) {
  History *const history = builder->history;
  if (!history)
    return;
  VEC_EACH (given, &history->given)
    if (given->first_repeat && given->at) {
      const Position position = sources_position(&builder->session->sources, given->at);
      report_remark(builder->session, NO_LOCATION,
                    "the message about %s:%u holds for %u more definition%s, such as %s",
                    position.source->path, position.line, given->repeat_count,
                    plural(given->repeat_count), name_of(builder, given->first_repeat));
    }
  VEC_FREE(&history->given);
  symbols_free(&history->keys);
  free(history);
  builder->history = NULL;
}
