// Builds a case's graph, runs its passes, and checks the graph before and after each.
#include "trial.h"

static const DfgPass passes[PASS_COUNT] = {DFG_PASS(dfg_merge_identical), DFG_PASS(dfg_remove_dead),
                                           DFG_PASS(dfg_select), DFG_PASS(dfg_schedule)};

static void add_any_passes(Case *made, Random *random) {
  for (unsigned count = below(random, 4); count; count--)
    made->passes[made->pass_count++] = (Pass)below(random, PASS_COUNT);
}

void make_case(Case *made, Judge *judge, uint64_t seed) {
  Random random = {seed};
  made->seed = seed;
  made->pass_count = 0;
  const bool is_usual = chance(&random, 40);
  for (Pass pass = is_usual ? MERGE_IDENTICAL : SELECT; pass < PASS_COUNT; pass++) {
    if (!is_usual)
      add_any_passes(made, &random);
    made->passes[made->pass_count++] = pass;
  }
  if (!is_usual && chance(&random, 30))
    add_any_passes(made, &random);
  description.choose_features(judge->machine.features, &random);
  generate_program(&made->program, &judge->machine, &random);
}

typedef struct Trial {
  const Case *tried;
  Judge *judge;
  DfgSession *session;
  Graph graph;
  Order order; // the strictest that the passes so far must satisfy
  bool has_true_edges, has_run_pass;
} Trial;

static bool check_order(const Trial *trial, Order order) {
  static const char *const names[] = {"as listed", "in an order that its edges allow",
                                      "with physical flags", "as scheduled"};
  Judge *const judge = trial->judge;
  for (unsigned run = 0; run < RUNS; run++) {
    const Trace *const wanted = &judge->wanted[order != SHUFFLED][run];
    start_trace(&judge->got, wanted->seed, order != SHUFFLED);
    run_graph(&trial->graph, &judge->machine, order, &judge->got, &judge->census);
    if (!check_trace(&judge->got, wanted)) {
      if (judge->is_verbose)
        printf("It is wrong when run %s.\n", names[order]);
      return false;
    }
  }
  return true;
}

// Returns whether the trial goes on. If it has failed, the judge's trace has a fault.
static bool check_stage(const Trial *trial, const char *stage) {
  DfgSession *const session = trial->session;
  Judge *const judge = trial->judge;
  const bool is_done = dfg_status(session) == DFG_OK;
  if (judge->is_verbose) {
    printf("After %s:\n", stage);
    dfg_dump(session);
  }
  // Only the verifier can refuse a divisor that was changed after the graph was built.
  const bool is_valid = is_done && dfg_verify(session);
  if (!is_valid && (!is_done || !trial->has_run_pass) &&
      is_excused(session, &trial->tried->program)) {
    judge->census.sights[REFUSAL]++;
    if (judge->is_verbose)
      printf("Refused: %s\n", dfg_error(session));
    return false;
  }
  if (!is_valid)
    return note_fault(&judge->got, "%s: %s", is_done ? "dfg_verify" : stage, dfg_error(session));
  return check_order(trial, trial->order) &&
         (!trial->has_true_edges || check_order(trial, SHUFFLED));
}

static bool run_pass(Trial *trial, Pass pass) {
  uint64_t *const sights = trial->judge->census.sights;
  const size_t before = dfg_usage(trial->session).nodes;
  if (passes[pass].run(trial->session) != (dfg_status(trial->session) == DFG_OK))
    return note_fault(&trial->judge->got, "%s disagrees with dfg_status", passes[pass].name);
  const size_t after = dfg_usage(trial->session).nodes;
  sights[MERGE] += pass == MERGE_IDENTICAL && after < before;
  sights[REMOVAL] += pass == REMOVE_DEAD && after < before;
  sights[RECOMPUTATION] += pass == SCHEDULE && after > before;
  if (trial->order == LISTED ? pass == SELECT : pass == SCHEDULE)
    trial->order = pass == SELECT ? PHYSICAL : SCHEDULED;
  trial->has_run_pass = true;
  trial->has_true_edges |= pass != REMOVE_DEAD;
  return check_stage(trial, passes[pass].name);
}

// The chains know of such a change only once a pass has run that relies on them.
static bool changes_accesses(const Program *program) {
  for (unsigned i = 0; i < program->count; i++)
    if (program->statements[i].style == ACCESS_SET_LATER ||
        program->statements[i].style == ACCESS_SET_LAST)
      return true;
  return false;
}

bool try_case(const Case *tried, Judge *judge) {
  const Machine *const machine = &judge->machine;
  const DfgOptions options = {.target = machine->target,
                              .selector = {.features = machine->features,
                                           .hooks = machine->hooks,
                                           .pointer_type = machine->types[I64]},
                              .user = &judge->machine};
  Trial trial = {tried, judge, dfg_open(&options)};
  if (judge->is_verbose)
    show_program(&tried->program);
  judge->census.sights[GRAPH]++;
  start_trace(&judge->got, 0, false);
  for (unsigned run = 0; run < 2 * RUNS; run++) {
    Trace *const wanted = &judge->wanted[run % 2][run / 2];
    start_trace(wanted, mix(tried->seed, run), run % 2);
    run_program(&tried->program, wanted, &judge->census);
  }
  trial.has_true_edges = !changes_accesses(&tried->program);
  trial.graph = build_graph(trial.session, machine, &tried->program);
  bool goes_on = check_stage(&trial, "building");
  for (unsigned i = 0; goes_on && i < tried->pass_count; i++)
    goes_on = run_pass(&trial, tried->passes[i]);
  dfg_close(trial.session);
  return !judge->got.fault[0];
}
