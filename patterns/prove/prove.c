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

static InputSearch new_search(Goal *goal, const BvList *inputs, const Bv *sure,
                              const Bv *possible) {
  return (InputSearch){goal, inputs, ARENA_ARRAY(&goal->pool.arena, BvBits, goal->pool.terms.count),
                       sure, possible};
}

// If it is not known that the source's tests pass, nothing else is to blame yet.
static const Bv *find_culprit(const Goal *goal, Valuation values) {
  const Bv *const of_tests = bv_culprit(&goal->pool, goal->passes, values);
  if (of_tests && of_tests->value == BV_UNKNOWN)
    return of_tests;
  const Bv *const of_failure = bv_culprit(&goal->pool, goal->failure, values);
  return of_failure ? of_failure : bv_culprit(&goal->pool, goal->tally.reliable, values);
}

static const char *why_unconfirmed(Court *court, InputSearch search) {
  Goal *const goal = search.goal;
  const BvBits failure = search.values[goal->failure->index];
  if (!failure.unknown && !failure.value) {
    report_error(court->solver->session, record_location(goal->pattern->record),
                 "the solver '%s' finds this pattern wrong on inputs for which it is right",
                 court->solver->options.command[0]);
    return "";
  }
  const Bv *const culprit = find_culprit(goal, search.values);
  const char *const reason = culprit ? culprit->label : "";
  VEC_EACH (limit, &goal->limits)
    if (limit->reason && !strcmp(limit->reason, reason) &&
        search.values[limit->is_passed->index].value) {
      search.sure = limit->is_passed;
      search.possible = goal->failure;
      shrink_inputs(&search);
      return describe_limit(goal, search.values, &court->proofs->texts, limit);
    }
  return reason;
}

// Makes the operands that complex patterns give unknown, if the goal fails whatever they are. If
// not, returns the guess that they can be as they are.
static const char *forget_parts(InputSearch *search) {
  Goal *const goal = search->goal;
  InputSearch blind = *search;
  blind.values =
      arena_copy(&goal->pool.arena, search->values, goal->pool.terms.count * sizeof(BvBits));
  VEC_EACH (input, &goal->inputs) {
    if (!input->value.complex)
      continue;
    for (uint32_t i = 0; i < input->value.layout.count; i++)
      blind.values[input->value.lanes[i].bits->index] =
          (BvBits){0, bv_mask(input->value.layout.width)};
    if (!is_example(&blind))
      return goal_text(goal, "'%s' can give such operands",
                       title_of(goal, input->value.complex->record));
  }
  *search = blind;
  return NULL;
}

static void show_failure(Court *court, InputSearch search, Proof *proof) {
  Goal *const goal = search.goal;
  const char *const guess = goal->tally.guess, *const of_parts = forget_parts(&search);
  shrink_inputs(&search);
  describe_failure(goal, search.values, &court->proofs->texts, &proof->counterexample);
  proof->outcome = guess || of_parts ? PROOF_UNDECIDED : PROOF_REFUTED;
  proof->reason =
      guess || of_parts
          ? kept_text(court, goal_text(goal, "it is wrong if %s%s%s", guess ? guess : "",
                                       guess && of_parts ? ", and " : "", of_parts ? of_parts : ""))
          : proof->counterexample.fault;
}

// For a query that is not unsatisfiable.
static void weigh_answer(Court *court, Goal *goal, const SmtQuery *query, const BvList *inputs,
                         Proof *proof) {
  const InputSearch search = new_search(goal, inputs, goal->sure_failure, goal->tally.premises);
  for (uint32_t i = 0; query->answer == SMT_SAT && i < inputs->count; i++)
    search.values[inputs->items[i]->index].value =
        query->model[i] & bv_mask(inputs->items[i]->width);
  if (query->answer == SMT_SAT ? is_example(&search) : sample_inputs(&search))
    show_failure(court, search, proof);
  else if (query->answer == SMT_SAT)
    leave_undecided(court, proof, why_unconfirmed(court, search));
  else
    leave_undecided(court, proof,
                    query->answer == SMT_GAVE_UP
                        ? "the solver has reached its limit; see --solver-limit"
                        : "the solver has run out of time, and was stopped; see --solver-timeout");
}

static SmtAnswer ask(Court *court, Goal *goal, const Bv *truth, Proof *proof) {
  if (bv_is(truth, false))
    return SMT_UNSAT;
  BvList inputs = {0};
  const uint32_t index =
      smt_ask(court->solver, &goal->pool, truth, &inputs, record_location(goal->pattern->record));
  SmtQuery *const query = &court->solver->queries.items[index];
  query->seeks_fault = true;
  VEC_PUSH(&proof->queries, index);
  if (query->answer != SMT_PENDING && query->answer != SMT_UNSAT)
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
  if (answer != SMT_SAT || proof->counterexample.fault || goal->tally.obstacle ||
      within == goal->failure)
    return answer != SMT_PENDING;
  return ask(court, goal, within, proof) != SMT_PENDING;
}

// Vacuous proofs

// SMT_UNSAT if no input makes the truth hold. A few small ones settle most cases without a solver.
static SmtAnswer can_hold(Court *court, Goal *goal, const Bv *truth) {
  if (truth->op == BV_CONSTANT)
    return truth->value ? SMT_SAT : SMT_UNSAT;
  BvList inputs = {0};
  VEC_EACH (term, &goal->pool.terms)
    if ((*term)->op == BV_VARIABLE && (*term)->value == BV_INPUT)
      VEC_PUSH(&inputs, *term);
  const InputSearch search =
      new_search(goal, &inputs, truth->reads_any ? truth : bv_truth(&goal->pool, true), truth);
  SmtAnswer answer = SMT_SAT;
  if (!sample_inputs(&search)) {
    inputs.count = 0;
    const uint32_t index =
        smt_ask(court->solver, &goal->pool, truth, &inputs, record_location(goal->pattern->record));
    answer = court->solver->queries.items[index].answer;
  }
  VEC_FREE(&inputs);
  return answer;
}

// For a goal that cannot fail. Returns false if it waits for the solver.
static bool look_for_vacuity(Court *court, Goal *goal, Proof *proof) {
  const Bv *const premises = goal->tally.premises;
  const SmtAnswer is_met = can_hold(court, goal, bv_and(&goal->pool, premises, goal->given));
  if (is_met != SMT_UNSAT)
    return is_met != SMT_PENDING;
  const SmtAnswer passes = can_hold(court, goal, bv_and(&goal->pool, premises, goal->passes));
  proof->is_vacuous = true;
  leave_undecided(court, proof,
                  passes == SMT_UNSAT ? "no value passes its tests"
                  : goal->given->reads_any
                      ? "its undefined bits can always make its source undefined"
                      : "its source is never defined");
  return passes != SMT_PENDING;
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

// A definition is vacuous only if all its patterns are. A variant yields to its original.
static bool is_worse(const Proof *one, const Proof *other) {
  if (one->is_vacuous != other->is_vacuous)
    return other->is_vacuous;
  if (one->outcome != other->outcome)
    return one->outcome > other->outcome;
  return !one->pattern->variant != !other->pattern->variant ? !one->pattern->variant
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
    *proof =
        (Proof){own->pattern, own->position,      own->outcome,   own->is_vacuous,    own->reason,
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
  bool is_closed = (is_quiet && goal.tally.guess) || judge(court, &goal, &proof);
  if (is_closed && !is_quiet && proof.outcome == PROOF_PROVED)
    is_closed = look_for_vacuity(court, &goal, &proof);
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

// Whether a node is marked as commutative or associative, and its meaning may not bear that out.
static bool has_doubtful_properties(const Prover *prover, const Tree *tree) {
  for (uint32_t i = 0; i < tree->child_count; i++)
    if (has_doubtful_properties(prover, tree->children[i]))
      return true;
  return tree->term->kind == TERM_NODE &&
         tree_properties(tree) & (NODE_COMMUTATIVE | NODE_ASSOCIATIVE) &&
         (spec_of_node(&prover->specs, tree) || has_false_properties(prover->set->target, tree));
}

// Any other variant is as right as its pattern, and the swap that has made it.
static void add_cases(Court *court, const Patterns *patterns, ProofFilter *is_wanted,
                      void *context) {
  VEC_EACH (pattern, patterns)
    if ((!pattern->variant || has_doubtful_properties(&court->prover, pattern->source)) &&
        is_wanted(context, pattern))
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
