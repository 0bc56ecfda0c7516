// Errors of evaluation: reporting them with their context, and unwinding to where work can go on.
#ifndef DAGFOLD_RECORDS_VALUES_ERRORS_FAILURE_H
#define DAGFOLD_RECORDS_VALUES_ERRORS_FAILURE_H

#include "records/values/store.h"
#include "support/source/diagnostics.h"

// Given NO_LOCATION, these use that of the record or the value being worked on. A location gets one
// error however often it is expanded.

// A fault in what is written.
PRINTF_LIKE(3) _Noreturn void fail(Records *records, Location at, const char *format, ...);
// The same, for the whole of a text, such as an expression.
PRINTF_LIKE(3) _Noreturn void fail_on(Records *records, Range range, const char *format, ...);
// The same, with a note at another place that it concerns, unless that is on the same line.
PRINTF_LIKE(5)
_Noreturn void fail_with_note(Records *records, Location note_at, const char *note, Range range,
                              const char *format, ...);
// A fault in what is computed, which does not count under an arm that is not taken.
PRINTF_LIKE(3)
_Noreturn void fail_evaluation(Records *records, Location at, const char *format, ...);
// The consequence of an error that is already reported.
_Noreturn void fail_quietly(Records *records);
// A limit on the whole run is passed, so loading ends.
_Noreturn void fail_fatally(Records *records, const char *message);
_Noreturn void fail_too_deep(Records *records);

// For an error that takes its location from a node, which equal expressions share: has it reported
// by a traced load instead. A limit on the whole run is not worth reaching twice.
void need_trace(Records *records);

// Reports a failed assertion and returns, unless under an arm that is not taken.
void report_assertion(Records *records, Location at, const char *message);

// Runs `work`, and returns false if it failed. The state of evaluation is then as it was before.
bool try_evaluating(Records *records, void (*work)(void *context), void *context);

// What things cost towards MAX_WORK, where the visit of one value costs 1.
enum { WORK_OF_A_RESOLVER = 8, WORDS_TO_A_STEP = 4, BYTES_TO_A_STEP = 32 };

__attribute__((cold)) void grant_work(Records *records);

static inline void spend(Records *records, size_t work) {
  if ((records->work += work) > records->work_granted)
    grant_work(records);
}

static inline void evaluation_descend(Records *records) {
  records->work++;
  if (++records->depth > MAX_DEPTH)
    fail_too_deep(records);
}

static inline void evaluation_ascend(Records *records) { records->depth--; }

static inline void frame_push(Records *records, EvalFrame *frame, const Record *record) {
  *frame = (EvalFrame){records->frame, record, NO_SYMBOL};
  records->frame = frame;
}

static inline void frame_pop(Records *records, const EvalFrame *frame) {
  records->frame = (EvalFrame *)frame->outer;
}

#endif
