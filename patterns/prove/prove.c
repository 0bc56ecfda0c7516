// Goes through the patterns in rounds. One that needs an answer from the solver leaves its query,
// and is stated again in the next round, when the solver has answered all of them together.
#include "patterns/prove/goal.h"

typedef enum Scrutiny {
  CHECK_ALL,
  CHECK_QUIETLY, // it belongs to the definition of a meaning, so only a refutation is news
  CHECK_RANGES,  // likewise, and it is the meaning itself
} Scrutiny;

typedef struct OpenCase {
  const Pattern *pattern;
  Scrutiny scrutiny;
  uint32_t position;
} OpenCase;

typedef struct Court {
  Prover prover;
  SmtSolver *solver;
  Proofs *proofs;
  IntMap numbers; // of the proofs, by the id of a record, from 1
  VEC(OpenCase) cases;
} Court;

static void proof_free(Proof *proof) {
  VEC_FREE(&proof->bases);
  VEC_FREE(&proof->assumptions);
  VEC_FREE(&proof->queries);
  VEC_FREE(&proof->counterexample.inputs);
  VEC_FREE(&proof->counterexample.steps);
}

void proofs_free(Proofs *proofs) {
  VEC_EACH (proof, &proofs->all)
    proof_free(proof);
  VEC_FREE(&proofs->all);
  symbols_free(&proofs->texts);
}

static const char *kept_text(Court *court, const char *text) {
  return symbol_text(&court->proofs->texts, symbol_of(&court->proofs->texts, text));
}

// Judging one goal

static void leave_undecided(Court *court, Proof *proof, const char *reason) {
  proof->outcome = PROOF_UNDECIDED;
  proof->reason = proof->reason ? proof->reason : kept_text(court, reason);
}

static const char *why_unconfirmed(Court *court, Goal *goal, Valuation values) {
  const BvBits failure = values[goal->failure->index];
  if (!failure.unknown && !failure.value)
    report_error(court->solver->session, record_location(goal->pattern->record),
                 "the solver '%s' finds this pattern wrong on inputs for which it is right",
                 court->solver->options.command[0]);
  const Bv *const culprit =
      bv_culprit(&goal->pool, failure.unknown ? goal->failure : goal->tally.reliable, values);
  return culprit ? culprit->label : "";
}

// For a query that is not unsatisfiable.
static void weigh_answer(Court *court, Goal *goal, const SmtQuery *query, const BvList *inputs,
                         Proof *proof) {
  const Valuation values = ARENA_ARRAY(&goal->pool.arena, BvBits, goal->pool.terms.count);
  for (uint32_t i = 0; query->answer == SMT_SAT && i < inputs->count; i++)
    values[inputs->items[i]->index].value = query->model[i] & bv_mask(inputs->items[i]->width);
  if (query->answer == SMT_SAT ? !is_counterexample(goal, values)
                               : !sample_inputs(goal, inputs, values)) {
    leave_undecided(court, proof,
                    query->answer == SMT_SAT
                        ? why_unconfirmed(court, goal, values)
                        : "the solver has reached its limit; see --solver-limit");
  } else if (goal->tally.guess) {
    proof->reason = NULL;
    leave_undecided(court, proof, goal_text(goal, "it is wrong if %s", goal->tally.guess));
  } else {
    shrink_inputs(goal, inputs, values);
    proof->outcome = PROOF_REFUTED;
    describe_failure(goal, values, &court->proofs->texts, proof);
  }
}

static SmtAnswer ask(Court *court, Goal *goal, const Bv *truth, Proof *proof) {
  if (bv_is(truth, false))
    return SMT_UNSAT;
  BvList inputs = {0};
  const uint32_t index =
      smt_ask(court->solver, &goal->pool, truth, &inputs, record_location(goal->pattern->record));
  const SmtQuery *const query = &court->solver->queries.items[index];
  VEC_PUSH(&proof->queries, index);
  if (query->answer == SMT_SAT || query->answer == SMT_GAVE_UP)
    weigh_answer(court, goal, query, &inputs, proof);
  VEC_FREE(&inputs);
  return query->answer;
}

// Returns false if it waits for the solver. A first counterexample may lie where a meaning does not
// hold, so a second query looks within.
static bool judge(Court *court, Goal *goal, Proof *proof) {
  BvPool *const pool = &goal->pool;
  if (goal->tally.obstacle)
    leave_undecided(court, proof, goal->tally.obstacle);
  if (goal->tally.obstacle && goal->tally.guess)
    return true;
  const SmtAnswer answer = ask(court, goal, goal->failure, proof);
  const Bv *const within = bv_and(pool, goal->failure, goal->tally.within);
  if (answer != SMT_SAT || proof->outcome == PROOF_REFUTED || goal->tally.guess ||
      goal->tally.obstacle || within == goal->failure)
    return answer != SMT_PENDING;
  return ask(court, goal, within, proof) != SMT_PENDING;
}

// Gathering by definition

#define ADD_NEW(vec, item)                                                                         \
  do {                                                                                             \
    bool is_there_ = false;                                                                        \
    VEC_EACH (known_, vec)                                                                         \
      is_there_ |= !memcmp(known_, &(item), sizeof *known_);                                       \
    if (!is_there_)                                                                                \
      VEC_PUSH(vec, item);                                                                         \
  } while (0)

static bool is_worse(const Proof *one, const Proof *other) {
  return one->outcome != other->outcome ? one->outcome > other->outcome
                                        : one->position < other->position;
}

// Takes over the proof of one pattern.
static void enter(Court *court, const Goal *goal, Proof *own) {
  const uint32_t id = record_id(own->pattern->record);
  if (!int_map_get(&court->numbers, id)) {
    VEC_PUSH(&court->proofs->all, (Proof){0});
    int_map_put(&court->numbers, id, court->proofs->all.count);
  }
  Proof *const proof = &court->proofs->all.items[int_map_get(&court->numbers, id) - 1];
  if (!proof->pattern || is_worse(own, proof)) {
    const Counterexample beaten = proof->counterexample;
    *proof = (Proof){own->pattern, own->position,      own->outcome,   own->reason,
                     proof->bases, proof->assumptions, proof->queries, own->counterexample};
    own->counterexample = beaten;
  }
  VEC_EACH (basis, &goal->bases)
    ADD_NEW(&proof->bases, *basis);
  VEC_EACH (assumption, &goal->assumptions) {
    const char *const text = kept_text(court, *assumption);
    ADD_NEW(&proof->assumptions, text);
  }
  VEC_EACH (query, &own->queries)
    ADD_NEW(&proof->queries, *query);
}

// Returns whether the case is closed.
static bool hear(Court *court, OpenCase open) {
  Goal goal;
  goal_state(&goal, &court->prover, open.pattern, open.scrutiny == CHECK_RANGES);
  Proof proof = {open.pattern, open.position};
  const bool is_quiet = open.scrutiny != CHECK_ALL;
  const bool is_closed = (is_quiet && goal.tally.guess) || judge(court, &goal, &proof);
  if (is_closed && (!is_quiet || proof.outcome == PROOF_REFUTED))
    enter(court, &goal, &proof);
  proof_free(&proof);
  goal_free(&goal);
  return is_closed;
}

// Which ranges the rules of a nonterminal must keep to shows only in the patterns that use it, and
// may pass from rule to rule.
static void gather_demands(Prover *prover) {
  for (uint32_t known = UINT32_MAX; known != prover->demands.count;) {
    const bool is_first = known == UINT32_MAX;
    known = prover->demands.count;
    VEC_EACH (pattern, &prover->set->patterns)
      if (!pattern->variant && (is_first || pattern_goal(pattern)) &&
          has_nonterminal(pattern->source)) {
        Goal goal;
        goal_state(&goal, prover, pattern, true);
        goal_free(&goal);
      }
  }
}

static Scrutiny scrutiny_of(Prover *prover, const Pattern *pattern) {
  const Pattern *const definer = leading_definer(prover, pattern);
  if (definer == pattern)
    return CHECK_RANGES;
  return definer && definer->record == pattern->record ? CHECK_QUIETLY : CHECK_ALL;
}

// A variant is as right as its pattern, and the swap that has made it.
static void add_cases(Court *court, const Patterns *patterns, ProofFilter *is_wanted,
                      void *context) {
  VEC_EACH (pattern, patterns)
    if (!pattern->variant && is_wanted(context, pattern))
      VEC_PUSH(&court->cases,
               (OpenCase){pattern, scrutiny_of(&court->prover, pattern), court->cases.count});
}

static void hold_rounds(Court *court) {
  const Session *const session = court->solver->session;
  while (court->cases.count && !session->error_count) {
    uint32_t kept = 0;
    VEC_EACH (open, &court->cases)
      if (!hear(court, *open))
        court->cases.items[kept++] = *open;
    court->cases.count = kept;
    if (kept && !session->error_count)
      smt_solve(court->solver);
  }
}

static int compare_proofs(const void *left, const void *right) {
  const Proof *const a = left, *const b = right;
  return record_id(a->pattern->record) < record_id(b->pattern->record) ? -1 : 1;
}

bool prove_patterns(PatternSet *set, SmtSolver *solver, ProofFilter *is_wanted, void *context,
                    Proofs *proofs) {
  Court court = {{set, conditions_of(set)}, solver, proofs};
  Prover *const prover = &court.prover;
  if (read_specs(set, &prover->specs)) {
    list_definers(prover);
    gather_demands(prover);
    add_cases(&court, &set->patterns, is_wanted, context);
    add_cases(&court, &set->swaps, is_wanted, context);
    hold_rounds(&court);
  }
  if (proofs->all.count)
    qsort(proofs->all.items, proofs->all.count, sizeof(Proof), compare_proofs);
  conditions_free(&prover->conditions);
  specs_free(&prover->specs);
  VEC_FREE(&prover->definers);
  int_map_free(&prover->first_definers);
  VEC_FREE(&prover->demands);
  int_map_free(&court.numbers);
  VEC_FREE(&court.cases);
  return !solver->session->error_count;
}
