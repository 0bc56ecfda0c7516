#include "records/values/errors/failure.h"
#include "records/values/init.h"

// Of a long chain of records, only so many at each end are shown.
enum { SHOWN_AT_EACH_END = 3 };

static const char *describe(const Records *records, const Record *record) {
  Arena *const arena = &records->session->arena;
  const uint32_t ancestors = record_ancestor_count(record);
  if (record->kind == RECORD_INSTANCE && ancestors)
    return arena_format(arena, "this instance of '%s'",
                        record_name(records, record_ancestor(records, record, ancestors - 1)));
  if (record_is_anonymous(record) || !is_string(record->name))
    return "this def";
  return arena_format(arena, "the %s '%s'", record->kind == RECORD_CLASS ? "class" : "def",
                      record_name(records, record));
}

void need_trace(Records *records) {
  records->needs_trace |= !records->trace && !records->is_abandoned;
}

static Location place_of(Records *records, const EvalFrame *frame) {
  if (frame->record->kind == RECORD_INSTANCE)
    need_trace(records);
  return frame->record->location;
}

static void note_frame(Records *records, const EvalFrame *frame, Location error_at) {
  const Record *const record = frame->record;
  const Location at = place_of(records, frame);
  if (frame->field)
    report_note(records->session, at == error_at ? NO_LOCATION : at, "in the field '%s' of %s",
                store_text(records, frame->field), describe(records, record));
  else if (at != error_at)
    report_note(records->session, at, "in %s", describe(records, record));
  record_note_origins(records, record);
}

// The nearest frame elsewhere, so that a class that instantiates itself is shown once.
static const EvalFrame *outer_frame(const EvalFrame *frame) {
  const Location location = frame->record->location;
  while (frame && frame->record->location == location)
    frame = frame->outer;
  return frame;
}

static void note_frames(Records *records, Location error_at) {
  if (!records->frame && records->multiclass && !records->location)
    report_note(records->session, records->statement, "in this use of the multiclass '%s'",
                store_text(records, records->multiclass));
  uint32_t count = 0;
  for (const EvalFrame *frame = records->frame; frame; frame = outer_frame(frame))
    count++;
  uint32_t position = 0;
  for (const EvalFrame *frame = records->frame; frame; frame = outer_frame(frame)) {
    if (position < SHOWN_AT_EACH_END || position + SHOWN_AT_EACH_END >= count)
      note_frame(records, frame, error_at);
    else if (position == SHOWN_AT_EACH_END)
      report_note(records->session, NO_LOCATION, "and so on, through %u more places",
                  count - 2 * SHOWN_AT_EACH_END);
    position++;
  }
}

static Location locate(Records *records, Location at) {
  if (at)
    return at;
  const EvalFrame *const frame = records->frame;
  if (frame && (frame->field || !records->location))
    return place_of(records, frame);
  return records->location ? records->location : records->statement;
}

// Returns whether the error is the first at its location, and so was reported.
VPRINTF_LIKE(3)
static bool report_once(Records *records, Range range, const char *format, va_list arguments) {
  if (int_map_get(&records->reported, range.begin))
    return false;
  int_map_put(&records->reported, range.begin, true);
  vreport(records->session, SEVERITY_ERROR, range, format, arguments);
  return true;
}

// What is merely being read needs no more context than its location.
VPRINTF_LIKE(3)
static void report_written(Records *records, Range range, const char *format, va_list arguments) {
  if (report_once(records, range, format, arguments) && !records->location)
    note_frames(records, range.begin);
}

void fail(Records *records, Location at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report_written(records, range_at(locate(records, at)), format, arguments);
  va_end(arguments);
  fail_quietly(records);
}

void fail_on(Records *records, Range range, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report_written(records, range, format, arguments);
  va_end(arguments);
  fail_quietly(records);
}

static bool is_on_one_line(const Records *records, Location first, Location second) {
  Sources *const sources = &records->session->sources;
  return sources_position(sources, first).line_text == sources_position(sources, second).line_text;
}

void fail_with_note(Records *records, Location note_at, const char *note, Range range,
                    const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (report_once(records, range, format, arguments)) {
    if (!records->location && records->frame)
      note_frames(records, range.begin);
    if (!is_on_one_line(records, note_at, range.begin))
      report_note(records->session, note_at, "%s", note);
  }
  va_end(arguments);
  fail_quietly(records);
}

static void end_any_speculation(Records *records) {
  if (!records->speculation.is_active)
    return;
  records->speculation.has_failed = true;
  fail_quietly(records);
}

void fail_evaluation(Records *records, Location at, const char *format, ...) {
  end_any_speculation(records);
  va_list arguments;
  va_start(arguments, format);
  need_trace(records);
  at = locate(records, at);
  const Range extent = records_extent(records, at);
  if (report_once(records, extent.begin == at ? extent : range_at(at), format, arguments))
    note_frames(records, at);
  va_end(arguments);
  fail_quietly(records);
}

void fail_quietly(Records *records) { session_unwind(records->session); }

void fail_fatally(Records *records, const char *message) {
  if (!records->is_abandoned) {
    records->is_abandoned = true;
    const Location at = locate(records, NO_LOCATION);
    report_error(records->session, at, "%s", message);
    note_frames(records, at);
  }
  fail_quietly(records);
}

void grant_work(Records *records) {
  enum { GRANT = 100000 };
  if (records->work > MAX_WORK)
    fail_fatally(records, "evaluation takes more than the limit of 250000000 steps");
  if (session_is_cancelled(records->session))
    fail_fatally(records, "evaluation was cancelled");
  records->work_granted = records->work + GRANT < MAX_WORK ? records->work + GRANT : MAX_WORK;
}

void fail_too_deep(Records *records) {
  records->speculation.runaways += records->speculation.is_active;
  if (records->recursion > MAX_RECURSION)
    fail_evaluation(records, NO_LOCATION,
                    "the recursion through %s does not end within the limit of %d levels",
                    describe(records, records->frame->record), MAX_RECURSION);
  fail_evaluation(records, NO_LOCATION, "evaluation nests deeper than the limit of %d steps",
                  MAX_DEPTH);
}

void report_assertion(Records *records, Location at, const char *message) {
  end_any_speculation(records);
  report_error(records->session, at, "assertion failed: %s", message);
  note_frames(records, at);
}

bool try_evaluating(Records *records, void (*work)(void *context), void *context) {
  EvalFrame *const frame = records->frame;
  const Location location = records->location;
  const Symbol multiclass = records->multiclass;
  const uint32_t depth = records->depth;
  const uint32_t recursion = records->recursion;
  const uint32_t height = stack_height(records);
  const uint32_t def_count = records->defs.count;
  if (session_protect(records->session, work, context))
    return true;
  records->frame = frame;
  records->location = location;
  records->multiclass = multiclass;
  records->depth = depth;
  records->recursion = recursion;
  records->text.length = 0;
  stack_pop_to(records, height);
  if (!records->speculation.has_failed)
    abandon_unfinished(records, def_count);
  records->is_abandoned |= session_has_too_many_errors(records->session);
  return false;
}
