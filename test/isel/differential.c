// Holds a compiled selector against the plain one, on a witness for every pattern and on near
// misses of it.
//
// usage: differential hooks|prelude[,cheapest] COMPILE ROUNDS FILE [FOLDER...]
//
// COMPILE is a command that compiles C, and the FOLDERs are searched for includes. With `hooks`,
// the selector has hooks even on the prelude, so that the test can choose what the code answers.
// With `prelude`, it is the one that --host gives a user, and both selectors run the description's
// C. The variable CODE_BUDGET, if set, does what --code-budget does. With `cheapest`, it takes the
// cheapest cover.
#include "patterns/check/check.h"
#include "patterns/prelude/prelude.h"
#include "support/source/printer.h"
#include "test/isel/compiled.h"
#include "test/isel/plain.h"

#include <dlfcn.h>

enum { SHOWN_FAULTS = 5, MOST_WITNESSES = 60 };

typedef struct Test {
  Trial trial;
  Plain plain;
  Matcher *matcher;
  DagfoldHook **hooks;
  IntMap list_of_root; // the patterns to try, by opcode and intrinsic
  VEC(WordVec) lists;
  const Pattern **shadows;
  unsigned trials, faults, outcomes[DAGFOLD_EXPANDED + 1], unmatchable;
  bool *has_won;
  bool has_dead_winner; // in this trial, among the rules too
} Test;

// Coded.td calls this by name.
DagfoldHook select_named;
bool select_named(const DagfoldCall *call) {
  call->results[0] = dagfold_use(call->value);
  return call->immediate % 3 != 1;
}

static uint64_t root_key(const Node *root, bool by_intrinsic) {
  const Node *const callee = by_intrinsic && root->operand_count ? root->operands[0].node : NULL;
  return key_pair(root->opcode, callee ? (uint32_t)callee->constant : 0);
}

static const WordVec *list_at(const Test *test, uint64_t key) {
  return &test->lists.items[int_map_get(&test->list_of_root, key)];
}

static void add_to_list(Test *test, uint64_t key, uint32_t rank) {
  if (!int_map_get(&test->list_of_root, key)) {
    int_map_put(&test->list_of_root, key, test->lists.count);
    VEC_PUSH(&test->lists, (WordVec){0});
  }
  VEC_PUSH(&test->lists.items[int_map_get(&test->list_of_root, key)], rank);
}

// The one liberty that the plain selector takes: it skips other opcodes' and intrinsics' patterns.
static void list_patterns(Test *test) {
  Trial *const trial = &test->trial;
  VEC_PUSH(&test->lists, (WordVec){0});
  for (uint32_t rank = 0; rank < trial->set->patterns.count; rank++) {
    const Tree *const source = trial->set->patterns.items[rank].source;
    const Intrinsic *const intrinsic = tree_intrinsic(source);
    const unsigned callee = intrinsic ? number_of(trial, DAGFOLD_INTRINSICS, intrinsic->record) : 0;
    const bool is_node = source->term->kind == TERM_NODE;
    add_to_list(test, is_node ? key_pair(opcode_of(trial, source->term->node), callee) : UINT64_MAX,
                rank);
  }
}

static void note_winners(Test *test, const Plain *plain) {
  test->has_won[plain->pattern - plain->trial->set->patterns.items + 1] = true;
  test->has_dead_winner |=
      test->shadows[plain->pattern - plain->trial->set->patterns.items] != NULL;
  VEC_EACH (visit, &plain->visits)
    if (visit->derivation)
      note_winners(test, &visit->derivation->plain);
}

// Of an expansion only the choice is compared; test/expand checks its nodes.
static DagfoldOutcome apply_choice(Test *test) {
  const Pattern *const pattern = test->plain.pattern;
  if (!pattern->expansion)
    plain_rewrite(&test->plain);
  return (DagfoldOutcome){pattern->expansion ? DAGFOLD_EXPANDED : DAGFOLD_SELECTED, 0,
                          (unsigned)(pattern - test->trial.set->patterns.items) + 1, NULL};
}

// Its choice is made with all the code present. A selector that lacks some must say so, or agree.
static DagfoldOutcome select_by_score(Test *test) {
  Trial *const trial = &test->trial;
  const unsigned missing_share = trial->missing_share;
  DagfoldOutcome outcome = {DAGFOLD_NO_PATTERN, 0, 0, NULL};
  trial->missing_share = 0;
  if (plain_choose(&test->plain, NULL)) {
    note_winners(test, &test->plain);
    outcome = apply_choice(test);
  }
  forget_derivations(trial);
  trial->missing_share = missing_share;
  return outcome;
}

static DagfoldOutcome plain_select(Test *test) {
  Trial *const trial = &test->trial;
  if (has_scores(trial->set))
    return select_by_score(test);
  const WordVec *const lists[] = {list_at(test, root_key(trial->root, true)),
                                  list_at(test, root_key(trial->root, false)),
                                  list_at(test, UINT64_MAX)};
  uint32_t best = UINT32_MAX;
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    VEC_EACH (rank, lists[i]) {
      const Pattern *const pattern = &trial->set->patterns.items[*rank];
      if (*rank >= best)
        break;
      if (plain_match(&test->plain, pattern) && plain_has_features(trial, pattern->requirements))
        best = *rank;
    }
  if (best == UINT32_MAX)
    return (DagfoldOutcome){DAGFOLD_NO_PATTERN, 0, 0, NULL};
  plain_match(&test->plain, &trial->set->patterns.items[best]);
  if (test->plain.missing.count)
    return (DagfoldOutcome){DAGFOLD_MISSING_HOOK, 0, best + 1, NULL};
  return apply_choice(test);
}

static void print_pattern(const Test *test, const char *role, unsigned number, Buffer *out) {
  const PatternSet *const set = test->trial.set;
  buffer_format(out, "%s pattern %u: ", role, number);
  if (number) {
    tree_print(set, set->patterns.items[number - 1].source, out);
    buffer_text(out, "\n  to ");
    tree_print(set, set->patterns.items[number - 1].result, out);
  }
  buffer_char(out, '\n');
}

static void report_fault(Test *test, const char *fault, unsigned got, unsigned wanted,
                         const char *logs) {
  if (++test->faults > SHOWN_FAULTS)
    return;
  Buffer out = {0};
  buffer_format(&out, "%s, at n%u of\n", fault, test->trial.root->id);
  graph_print(&test->trial.graph, &out);
  print_pattern(test, "compiled", got, &out);
  print_pattern(test, "plain", wanted, &out);
  printf("%s%s\n", buffer_string(&out), logs);
  buffer_free(&out);
}

static bool names_missing_code(const Test *test, DagfoldOutcome got) {
  VEC_EACH (code, &test->plain.missing)
    if (got.hook && test->trial.hooks[got.hook - 1].code == *code)
      return true;
  return false;
}

static void compare(Test *test) {
  Trial *const trial = &test->trial;
  Graph *const graph = &trial->graph;
  const DagfoldSelector selector = {trial, trial->features, test->hooks, trial->pointer_type,
                                    .glued_users_depend =
                                        trial->knows_glued_users ? glued_users_depend : NULL};
  graph_clear_log(graph);
  VEC_EACH (node, &graph->nodes)
    (*node)->label = 0;
  const DagfoldOutcome got = graph->target->select(&selector, trial->root);
  const char *const log = arena_text(&graph->arena, buffer_string(&graph->log), graph->log.length);
  graph_clear_log(graph);
  test->has_dead_winner = false;
  const DagfoldOutcome wanted = plain_select(test);
  const char *fault = NULL;
  if (has_scores(trial->set) && got.status == DAGFOLD_MISSING_HOOK)
    fault =
        *log || test->hooks[got.hook] ? "no hook is missing, or it has built without one" : NULL;
  else if (got.status != wanted.status || got.pattern != wanted.pattern)
    fault = "the choices differ";
  else if (got.status != DAGFOLD_EXPANDED && strcmp(log, buffer_string(&graph->log)) != 0)
    fault = "the results differ";
  else if (got.status == DAGFOLD_MISSING_HOOK && !names_missing_code(test, got))
    fault = "the hook named is not one that is missing";
  else if (got.pattern &&
           (test->shadows[got.pattern - 1] || test->has_dead_winner ||
            why_unmatchable(&trial->set->patterns.items[got.pattern - 1], &graph->arena)))
    fault = "a pattern that --check calls dead has won";
  if (fault)
    report_fault(test, fault, got.pattern, wanted.pattern,
                 arena_format(&graph->arena, "compiled, status %d:\n%splain, status %d:\n%s",
                              got.status, log, wanted.status, buffer_string(&graph->log)));
  test->trials++;
  test->outcomes[got.status]++;
  test->has_won[got.pattern] = true;
}

static void set_features(Trial *trial, const FeatureList *features, bool value) {
  VEC_EACH (feature, features)
    trial->features[feature_of(trial, *feature)] = value;
}

// Random features, of which the pattern's own are nearly always right.
static void choose_features(Trial *trial, const Requirements *requirements, bool is_exact) {
  const unsigned limit = trial->graph.target->names[DAGFOLD_FEATURES].limit;
  const unsigned share = random_below(trial, 4);
  for (unsigned i = 0, bits = 0; i < limit; i++, bits >>= 2) {
    bits = i % 15 ? bits : random_below(trial, 1U << 30);
    trial->features[i] = (bits & 3) < share;
  }
  if (!is_exact && random_below(trial, 8) == 0)
    return;
  VEC_EACH (mode, &requirements->excluded)
    set_features(trial, &(*mode)->features, false);
  set_features(trial, &requirements->features, true);
  if (requirements->mode)
    set_features(trial, &requirements->mode->features, true);
}

static void choose_answers(Test *test, bool all_yes) {
  Trial *const trial = &test->trial;
  const bool had_missing = trial->missing_share;
  trial->code_seed = random_below(trial, UINT32_MAX);
  trial->true_share = all_yes ? 16 : 8 + random_below(trial, 9);
  // The price of an input whose hook is missing is a guess.
  const bool may_lack = !all_yes && !trial->compiled_code && trial->set->cover == COVER_RANKED;
  trial->missing_share = may_lack && random_below(trial, 6) == 0 ? 4 : 0;
  for (uint32_t i = 0; (had_missing || trial->missing_share) && i < test->matcher->hooks.count; i++)
    test->hooks[i + 1] = code_is_missing(trial, trial->hooks[i].code) ? NULL : answer_hook;
}

// A pattern may hold for one width of pointer alone, real code for few constants, and a
// nonterminal for some rules and features.
static bool build_witness(Test *test, const Pattern *pattern) {
  static const char *const pointers[] = {"i32", "i64", "i16"};
  Trial *const trial = &test->trial;
  choose_answers(test, true);
  const unsigned limit = trial->compiled_code || has_nonterminal(pattern->source)
                             ? MOST_WITNESSES
                             : COUNT_OF(pointers);
  for (unsigned tries = 0, first = random_below(trial, 2); tries < limit; tries++) {
    graph_clear(&trial->graph);
    trial->graph.stand_in = trial->compiled_code ? graph_add(&trial->graph, 0, 1, 0) : NULL;
    trial->pointer_type = dagfold_find(trial->graph.target, DAGFOLD_TYPES,
                                       pointers[(first + tries) % COUNT_OF(pointers)]);
    add_witness(trial, pattern->source);
    const bool matches = plain_match(&test->plain, pattern);
    forget_derivations(trial);
    if (matches)
      return true;
  }
  return false;
}

static void test_pattern(Test *test, uint32_t rank, unsigned rounds) {
  Trial *const trial = &test->trial;
  const Pattern *const pattern = &trial->set->patterns.items[rank];
  for (unsigned round = 0; round < rounds; round++) {
    if (!build_witness(test, pattern) && round == 0) {
      if (why_unmatchable(pattern, &trial->graph.arena))
        test->unmatchable++;
      else if (!trial->compiled_code)
        report_fault(test, "the witness does not match", 0, rank + 1, "");
    }
    for (unsigned changes = round ? 1 + random_below(trial, 3) : 0; changes--;)
      mutate(trial);
    choose_features(trial, pattern->requirements, round == 0);
    choose_answers(test, round == 0 || random_below(trial, 2));
    trial->knows_glued_users = random_below(trial, 2);
    compare(test);
  }
}

static bool is_idle_rule(const Test *test, uint32_t rank) {
  if (test->has_won[rank + 1] || test->shadows[rank] ||
      test->trial.set->patterns.items[rank].variant)
    return false;
  Buffer out = {0};
  print_pattern(test, "no trial has used", rank + 1, &out);
  fputs(buffer_string(&out), stdout);
  buffer_free(&out);
  return true;
}

static unsigned run_trials(Matcher *matcher, const Compiled *compiled, unsigned rounds) {
  const uint32_t count = matcher->set->patterns.count;
  Test test = {.trial = {.graph = {.target = compiled->target},
                         .set = matcher->set,
                         .compiled_code = compiled->code},
               .matcher = matcher};
  test.plain.trial = &test.trial;
  test.shadows = find_shadows(matcher->set);
  test.has_won = ARENA_ARRAY(&matcher->session->arena, bool, count + 1);
  learn_numbers(&test.trial, matcher, &matcher->session->arena);
  test.hooks = ARENA_ARRAY(&matcher->session->arena, DagfoldHook *, matcher->hooks.count + 1);
  test.trial.missing_share = 1; // so that choose_answers fills them in
  list_patterns(&test);
  unsigned winners = 0, dead = 0;
  for (uint32_t rank = 0; rank < count; rank++)
    if (!pattern_goal(&matcher->set->patterns.items[rank]))
      test_pattern(&test, rank, rounds);
  for (uint32_t rank = 0; rank < count; rank++) {
    winners += test.has_won[rank + 1];
    dead += test.shadows[rank] != NULL;
    if (pattern_goal(&matcher->set->patterns.items[rank]) && !compiled->code &&
        matcher->set->cover == COVER_RANKED)
      test.faults += is_idle_rule(&test, rank);
  }
  printf("%u patterns, of which %u won and %u are called dead; %u trials: %u selected, %u with no "
         "pattern, %u with a missing hook; %u faults\n",
         count, winners, dead + test.unmatchable, test.trials, test.outcomes[DAGFOLD_SELECTED],
         test.outcomes[DAGFOLD_NO_PATTERN], test.outcomes[DAGFOLD_MISSING_HOOK], test.faults);
  if (compiled->code && 4 * (winners + dead) < 3 * count) {
    puts("too few witnesses get past the description's code");
    test.faults++;
  }
  VEC_EACH (list, &test.lists)
    VEC_FREE(list);
  VEC_FREE(&test.lists);
  int_map_free(&test.list_of_root);
  int_map_free(&test.trial.numbers);
  int_map_free(&test.trial.understood);
  VEC_FREE(&test.trial.derivations);
  graph_free(&test.trial.graph);
  plain_free(&test.plain);
  free(test.shadows);
  return test.faults;
}

static bool test_target(PatternSet *set, const char *compile, unsigned rounds) {
  Matcher *const matcher = matcher_build(set);
  const Compiled compiled = matcher ? compile_selector(matcher, compile) : (Compiled){0};
  const bool passes = compiled.library && !run_trials(matcher, &compiled, rounds);
  if (compiled.library)
    dlclose(compiled.library);
  else
    puts("the selector could not be generated, compiled or loaded");
  matcher_destroy(matcher);
  return passes;
}

int main(int count, char **words) {
  if (count < 5)
    return 2;
  DiagnosticPrinter printer = {stderr};
  Session *const session = session_create(print_diagnostic, &printer);
  session->sources.embedded = embedded_prelude;
  for (int i = 5; i < count; i++)
    VEC_PUSH(&session->sources.include_folders, words[i]);
  const char *problem = NULL;
  Source *const source = sources_read(&session->sources, words[4], &problem);
  Records *const records = records_create(session);
  const CoverKind cover = strstr(words[1], "cheapest") ? COVER_CHEAPEST : COVER_RANKED;
  PatternSet *const set =
      source && records_load(records, source) ? patterns_build(records, cover, NULL) : NULL;
  if (set && strstr(words[1], "hooks"))
    ((Target *)set->target)->dialect = &llvm_dialect;
  const bool passes = set && test_target(set, words[2], (unsigned)strtoul(words[3], NULL, 10));
  if (!source)
    printf("%s: %s\n", words[4], problem);
  if (set)
    patterns_destroy(set);
  records_destroy(records);
  session_destroy(session);
  return !passes;
}
