// Runs both sides of a pattern on the same inputs, and gathers the ways in which they may differ.
#include "patterns/prove/goal.h"

// In trees run, and in terms.
enum { MOST_WORK = 200000, MOST_TERMS = 200000, DEEPEST_MEANING = 16 };

const char *goal_text(Goal *goal, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *const text = arena_vformat(&goal->pool.arena, format, arguments);
  va_end(arguments);
  return text;
}

const char *title_of(Goal *goal, const Record *def) {
  const Records *const records = goal->target->records;
  const uint32_t count = record_ancestor_count(def);
  if (!record_is_anonymous(def) || !count)
    return record_name(records, def);
  Buffer place = {0};
  location_print(&records_session(records)->sources, record_location(def), WHOLE_PATH, &place);
  const char *const title =
      goal_text(goal, "%s at %s", record_name(records, record_ancestor(records, def, count - 1)),
                buffer_string(&place));
  buffer_free(&place);
  return title;
}

void assume(Goal *goal, const char *assumption) {
  VEC_EACH (known, &goal->assumptions)
    if (!strcmp(*known, assumption))
      return;
  VEC_PUSH(&goal->assumptions, assumption);
}

void doubt(Goal *goal, const char *guess) {
  goal->tally.guess = goal->tally.guess ? goal->tally.guess : guess;
}

void suppose(Goal *goal, const char *guess) {
  assume(goal, guess);
  doubt(goal, guess);
}

void rely_on(Goal *goal, const Bv *truth, const char *reason) {
  BvPool *const pool = &goal->pool;
  const Bv *const excuse = bv_variable(pool, 1, BV_UNKNOWN, reason);
  goal->tally.within = bv_and(pool, goal->tally.within, truth);
  goal->tally.reliable = bv_and(pool, goal->tally.reliable, bv_or(pool, truth, excuse));
}

void take_for_granted(Goal *goal, const Bv *premise) {
  goal->tally.premises = bv_and(&goal->pool, goal->tally.premises, premise);
}

void obstruct(Goal *goal, const char *obstacle) {
  goal->tally.obstacle = goal->tally.obstacle ? goal->tally.obstacle : obstacle;
}

void rest_on(Goal *goal, const Record *subject, const Record *definer) {
  VEC_PUSH(&goal->bases, (Basis){subject, definer});
}

void add_fault(Goal *goal, Fault fault) {
  if (!bv_is(fault.occurs, false))
    VEC_PUSH(&goal->faults, fault);
}

void add_limit(Goal *goal, MeaningLimit limit) {
  if (!bv_is(limit.is_passed, false))
    VEC_PUSH(&goal->limits, limit);
}

void claim_limits(Goal *goal, uint32_t first, const char *reason, const Record *definer) {
  for (uint32_t i = first; i < goal->limits.count; i++) {
    MeaningLimit *const limit = &goal->limits.items[i];
    limit->definer = limit->reason ? limit->definer : definer;
    limit->reason = limit->reason ? limit->reason : reason;
  }
}

const char *narrower_range(Goal *goal, const char *name) {
  return goal_text(goal, "'%s' is known only on a narrower range", name);
}

bool is_exhausted(Goal *goal) {
  goal->work += goal->pool.terms.count > MOST_TERMS ? MOST_WORK : 1;
  goal->work = goal->work < MOST_WORK ? goal->work : MOST_WORK;
  return goal->work == MOST_WORK;
}

bool open_subject(Goal *goal, const Record *subject) {
  VEC_EACH (open, &goal->open_subjects)
    if (*open == subject)
      return false;
  if (goal->open_subjects.count == DEEPEST_MEANING) {
    goal->work = MOST_WORK;
    return false;
  }
  VEC_PUSH(&goal->open_subjects, subject);
  return true;
}

bool is_implied(Goal *goal, const Formula *truth) {
  Conditions *const conditions = &goal->prover->conditions;
  const Formula *const holds = requirements_hold(conditions, goal->pattern->requirements);
  return never_holds(conditions, but_not(conditions, holds, truth));
}

static const Bv *has_defined_lane(BvPool *pool, const Value *value) {
  const Bv *any = bv_truth(pool, false);
  for (uint32_t i = 0; i < value->layout.count; i++)
    any = bv_or(pool, any, value->lanes[i].defined);
  return any;
}

// Nothing is asked where the source traps, as it does if an address or a condition is poison.
// Returns where it runs. If all its values are poison there, the result need only not trap.
static const Bv *run_source(Goal *goal) {
  BvPool *const pool = &goal->pool;
  NodeFrame frame =
      new_frame(goal, IN_SOURCE, &goal->names, "the source leaves some bits undefined");
  goal->source = interpret(&frame, goal->pattern->source);
  const Bv *runs = bv_and(pool, frame.passes, bv_not(pool, frame.traps));
  VEC_EACH (deed, &goal->source_deeds)
    if (deed->kind != DEED_OPAQUE)
      runs = bv_and(pool, runs, has_defined_lane(pool, deed->operands.items));
  const Bv *matters = bv_truth(pool, goal->source_deeds.count || !goal->source.count);
  VEC_EACH (value, &goal->source)
    matters = bv_or(pool, matters, has_defined_lane(pool, value));
  goal->passes = frame.passes;
  goal->given = bv_and(pool, runs, matters);
  return runs;
}

static Values run_expansion(Goal *goal) {
  BvPool *const pool = &goal->pool;
  NodeFrame frame = new_frame(goal, IN_EXPANSION, &goal->names, NULL);
  const Values values = interpret(&frame, goal->pattern->result);
  add_fault(goal, (Fault){FAULT_TRAP, frame.traps, "its nodes may trap, but the source does not"});
  add_fault(goal, (Fault){FAULT_OTHER, bv_not(pool, frame.passes),
                          "it makes a node on operands that the node's meaning rules out"});
  return values;
}

static void compare_values(Goal *goal, Values results) {
  if (results.count < goal->source.count)
    obstruct(goal, "the result has fewer values than the source");
  for (uint32_t i = 0; i < goal->source.count && i < results.count; i++) {
    const Value wanted = goal->source.items[i];
    const Value both[] = {reshaped(goal, results.items[i], wanted.layout), wanted};
    const char *const text =
        goal->source.count > 1 ? goal_text(goal, "its value %u is", i + 1) : "it gives";
    add_fault(goal, (Fault){FAULT_VALUE,
                            falls_short(goal, wanted, both[0]),
                            text,
                            {ARENA_COPY(&goal->pool.arena, both, 2), 2}});
  }
}

// Leaves each fault occurring only where it counts.
static const Bv *has_fault(Goal *goal, const Bv *runs, bool only_ranges) {
  BvPool *const pool = &goal->pool;
  const Bv *traps = bv_truth(pool, false), *errs = traps;
  VEC_EACH (fault, &goal->faults) {
    if (only_ranges && fault->kind != FAULT_RANGE)
      fault->occurs = bv_truth(pool, false);
    const bool is_trap = fault->kind == FAULT_TRAP;
    const Bv **const any = is_trap ? &traps : &errs;
    *any = bv_or(pool, *any, fault->occurs);
    fault->occurs = bv_and(pool, is_trap ? runs : goal->given, fault->occurs);
  }
  errs = bv_and(pool, goal->given, errs);
  return bv_or(pool, errs, bv_and(pool, runs, traps));
}

void goal_state(Goal *goal, Prover *prover, const Pattern *pattern, bool only_ranges) {
  *goal = (Goal){prover, prover->set->target, pattern, mode_of_pattern(prover, pattern)};
  BvPool *const pool = &goal->pool;
  goal->tally.within = goal->tally.reliable = goal->tally.premises = bv_truth(pool, true);
  const Bv *const runs = run_source(goal);
  const char *const guess_of_source = goal->tally.guess;
  goal->is_in_result = true;
  compare_values(goal, pattern->expansion ? run_expansion(goal) : build_result(goal));
  compare_deeds(goal);
  if (is_exhausted(goal)) {
    goal->tally.obstacle = "it is too large, with the meanings that it uses";
    goal->faults.count = 0;
  }
  const bool has_only_ranges = only_ranges || goal->tally.obstacle;
  const Bv *const fails = has_fault(goal, runs, has_only_ranges);
  goal->tally.guess = has_only_ranges ? guess_of_source : goal->tally.guess;
  goal->failure = bv_and(pool, goal->tally.premises, fails);
  goal->sure_failure = bv_and(pool, goal->tally.reliable, fails);
}

void goal_free(Goal *goal) {
  bv_pool_free(&goal->pool);
  VEC_FREE(&goal->names);
  VEC_FREE(&goal->inputs);
  VEC_FREE(&goal->source_deeds);
  VEC_FREE(&goal->result_deeds);
  VEC_FREE(&goal->steps);
  VEC_FREE(&goal->faults);
  VEC_FREE(&goal->limits);
  VEC_FREE(&goal->bases);
  VEC_FREE(&goal->assumptions);
  VEC_FREE(&goal->open_subjects);
  symbols_free(&goal->opaque_keys);
  VEC_FREE(&goal->opaques);
}
