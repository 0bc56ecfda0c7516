// Errors in a description. Definitions are read one at a time: an error abandons the current one,
// and reading goes on with the next.
#ifndef DAGFOLD_PATTERNS_TARGET_DESCRIPTION_REPORTER_H
#define DAGFOLD_PATTERNS_TARGET_DESCRIPTION_REPORTER_H

#include "patterns/target/description/dialect.h"
#include "patterns/target/description/limits.h"
#include "patterns/target/description/place.h"
#include "patterns/target/description/schema.h"
#include "support/source/diagnostics.h"

// The definition being read, and how much of its limits it has used.
typedef struct Definition {
  const Record *record; // null for a dag from the command line, which is at `location`
  Location location;
  uint32_t depth, node_count;
  uint64_t operation_count;
  void (*before_message)(void *listener); // or null
  void *listener;
} Definition;

typedef struct Reporter {
  Session *session;
  const Schema *schema;
  const Dialect *dialect;
  Definition current;
  Arena scratch; // lives for one outermost definition
  Paths paths;
  struct History *history; // of the messages so far, or null
  Location last_location;  // of the last message
} Reporter;

void reporter_init(Reporter *reporter, const Schema *schema, const Dialect *dialect);
void reporter_free(Reporter *reporter);

typedef void Task(void *context, const Record *record);
// Makes the record the current definition while the task runs. Returns false if it was abandoned.
bool try_task(Reporter *reporter, Task *task, void *context, const Record *record);

// Starts an error, unless the same text has had it already. Notes may follow; abandon ends it.
PRINTF_LIKE(3) void diagnose(Reporter *reporter, Place place, const char *format, ...);
_Noreturn void abandon(Reporter *reporter);
PRINTF_LIKE(3) _Noreturn void fail_at(Reporter *reporter, Place place, const char *format, ...);
// For a fault in a def that the current definition only uses.
PRINTF_LIKE(3)
_Noreturn void fail_in(Reporter *reporter, const Record *def, const char *format, ...);
PRINTF_LIKE(3) void warn_at(Reporter *reporter, Place place, const char *format, ...);
// For text that has no effect. The dialect says which it is.
PRINTF_LIKE(3) void error_or_warn_at(Reporter *reporter, Place place, const char *format, ...);
_Noreturn void fail_too_large(Reporter *reporter);
// Says how many repeats were held back.
void report_repeats(Reporter *reporter);

// Every walk over a tree that a description can make deep or large goes through these two.
static inline void enter_level(Reporter *reporter) {
  Definition *const current = &reporter->current;
  if (++current->depth > MAX_PATTERN_DEPTH || ++current->node_count > MAX_PATTERN_NODES)
    fail_too_large(reporter);
}

static inline void leave_level(Reporter *reporter) {
  assert(reporter->current.depth > 0);
  reporter->current.depth--;
}

static inline const char *plural(uint32_t count) { return count == 1 ? "" : "s"; }

static inline Range locate(const Reporter *reporter, Place place) {
  return place_range(&reporter->paths, reporter->schema, reporter->current.record,
                     reporter->current.location, place);
}

#endif
