// Evaluating text again, as it was evaluated for a def. A replay makes no instance: it finds those
// that the load made, and leaves any other unresolved.
#include "records/history/replay.h"

#include "support/os/os.h"

// Overridden values cost the load nothing, so a query may take more steps than that did.
enum { SPARE_WORK = 10000000 };

typedef struct Task {
  void (*work)(void *context);
  void *context;
} Task;

static void *run_task(void *context) {
  const Task *const task = context;
  task->work(task->context);
  return NULL;
}

void replay_run(Records *records, void (*work)(void *context), void *context) {
  const SavedDiagnostics saved = diagnostics_redirect(records->session, NULL, NULL);
  const size_t done = records->work, text_made = records->text_made;
  records->work = done + SPARE_WORK < MAX_WORK ? MAX_WORK - done - SPARE_WORK : 0;
  records->text_made = 0;
  os_thread_join(os_thread_start(STACK_SIZE, run_task, &(Task){work, context}));
  records->work = done;
  records->text_made = text_made;
  diagnostics_restore(records->session, &saved);
  arena_free(&records->scratch);
}

const Context *context_before(const Replay *replay, InstantiationStack frame,
                              const Context *after) {
  const SiteId site = replay->records->instantiations.steps.items[frame - 1].site;
  if (!site)
    return after;
  const Context context = {&replay->journal->expansions.items[site - 1], site, after};
  return ARENA_COPY(replay->arena, &context, 1);
}

typedef struct Evaluation {
  const Replay *replay;
  Init value;
  InitType type;
  const Context *context;
} Evaluation;

static void keep(Evaluation *evaluation, Init value) {
  const Init typed = evaluation->type
                         ? init_for_field(evaluation->replay->records, value, evaluation->type)
                         : NO_INIT;
  evaluation->value = typed ? typed : value;
}

// An unnamed def may have got another number than the one that its parents saw as NAME.
static Init first_name(const Replay *replay) {
  const Records *const records = replay->records;
  for (InstantiationStack frame = replay->def->stack; frame;
       frame = earlier_frame(records, frame)) {
    const uint32_t parent = journal_event(replay->journal, frame).parent;
    if (parent) {
      const Substitution *const substitution = &replay->journal->parents.items[parent - 1];
      return substitution->bindings[substitution->count - 1].value;
    }
  }
  return NO_INIT;
}

static void evaluate_again(void *context) {
  Evaluation *const evaluation = context;
  const Replay *const replay = evaluation->replay;
  Resolver resolver;
  keep(evaluation, evaluation->value);
  for (const Context *at = evaluation->context; at && is_unresolved(evaluation->value);
       at = at->next) {
    resolver_start(&resolver, replay->records, at->substitution->bindings, at->substitution->count,
                   at->substitution->free_vars);
    resolver.record = replay->def;
    keep(evaluation, substitute(&resolver, evaluation->value));
  }
  if (!is_unresolved(evaluation->value))
    return;
  resolver_start_final(&resolver, replay->records, replay->def);
  if (replay->def->kind == RECORD_UNNAMED_DEF) {
    resolver.old_name = first_name(replay);
    resolver.new_name = replay->def->name;
  }
  keep(evaluation, substitute(&resolver, evaluation->value));
}

// A failure leaves no mark on the store.
Init replay_value(const Replay *replay, Init value, InitType type, const Context *context) {
  Records *const records = replay->records;
  if (value == BROKEN_INIT || !value)
    return UNSET;
  if (!is_unresolved(value) && (!type || type == init_type(records, value)))
    return value;
  const IntMap reported = records->reported;
  const bool is_abandoned = records->is_abandoned, needs_trace = records->needs_trace;
  Evaluation evaluation = {replay, value, type, context};
  records->reported = (IntMap){0};
  records->replayed = replay->def;
  try_evaluating(records, evaluate_again, &evaluation);
  arena_reset(&records->scratch);
  int_map_free(&records->reported);
  records->replayed = NULL;
  records->reported = reported;
  records->is_abandoned = is_abandoned;
  records->needs_trace = needs_trace;
  return evaluation.value;
}
