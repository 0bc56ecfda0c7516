// Holds pruned selectors against the whole one, on a witness for each of its patterns and on near
// misses. The whole one takes its flags from its own PREFIX_choose_features.
//
// usage: selectors ranked|cheapest COMPILE ROUNDS MACHINES FILE [FOLDER...]
//
// MACHINES has a CPU/ATTRIBUTES for each, with spaces between.
#include "patterns/prelude/prelude.h"
#include "patterns/prune/pruning.h"
#include "support/source/printer.h"
#include "test/isel/compiled.h"

#include <dlfcn.h>

enum { SHOWN_FAULTS = 5, FEWEST_ROUNDS = 2 };

typedef const char *Chooser(const char *cpu, const char *attributes, bool *features, bool *is_open);

typedef struct Selector {
  PatternSet *set;
  Matcher *matcher;
  Compiled compiled;
  Chooser *choose;
  Trial numbers; // of its hooks
  DagfoldHook **hooks;
  bool *features, *is_open;
} Selector;

typedef struct Comparison {
  Trial trial;
  Selector *whole, *pruned;
  unsigned trials, selected, faults;
  bool omits_flags; // in this trial
} Comparison;

static bool open_selector(Selector *selector, PatternSet *set, const char *compile) {
  *selector = (Selector){set, .numbers.set = set};
  if (!set)
    return false;
  ((Target *)set->target)->dialect = &llvm_dialect; // so that all code is hooks
  Matcher *const matcher = selector->matcher = matcher_build(set);
  selector->compiled = matcher ? compile_selector(matcher, compile) : (Compiled){0};
  if (!selector->compiled.library)
    return false;
  void *const chooser = dlsym(selector->compiled.library, "t_choose_features");
  memcpy(&selector->choose, &chooser, sizeof chooser);
  Arena *const arena = &matcher->session->arena;
  const unsigned limit = selector->compiled.target->names[DAGFOLD_FEATURES].limit;
  learn_numbers(&selector->numbers, matcher, arena);
  selector->hooks = ARENA_ARRAY(arena, DagfoldHook *, matcher->hooks.count + 1);
  selector->features = ARENA_ARRAY(arena, bool, limit);
  selector->is_open = ARENA_ARRAY(arena, bool, limit);
  return chooser != NULL;
}

static void close_selector(Selector *selector) {
  if (selector->compiled.library)
    dlclose(selector->compiled.library);
  int_map_free(&selector->numbers.numbers);
  int_map_free(&selector->numbers.understood);
  matcher_destroy(selector->matcher);
  patterns_destroy(selector->set);
}

static void fail(Comparison *test, const char *what, const char *name) {
  if (++test->faults <= SHOWN_FAULTS)
    printf("%s %s\n", what, name);
}

// What does not depend on a graph

static unsigned feature_limit(const Comparison *test) {
  return test->whole->compiled.target->names[DAGFOLD_FEATURES].limit;
}

// Pruning may also turn off a flag that the whole selector leaves open.
static void choose_features(Comparison *test, const MachineOptions *machine) {
  Selector *const whole = test->whole, *const pruned = test->pruned;
  memset(whole->features, false, feature_limit(test) * sizeof(bool));
  if (whole->choose(machine->cpu, machine->attributes, whole->features, whole->is_open) ||
      pruned->choose(machine->cpu, machine->attributes, pruned->features, pruned->is_open))
    fail(test, "a selector refuses", machine->attributes);
  for (unsigned i = 1; i < feature_limit(test); i++)
    if (whole->features[i] != pruned->features[i] || whole->is_open[i] < pruned->is_open[i])
      fail(test, "the flags differ at", dagfold_name(whole->compiled.target, DAGFOLD_FEATURES, i));
}

static bool are_alike(DagfoldInstruction a, DagfoldInstruction b) {
  unsigned i = 0;
  while (a.implicit_defs[i] && a.implicit_defs[i] == b.implicit_defs[i])
    i++;
  return !strcmp(a.name, b.name) && !strcmp(a.assembly, b.assembly) && a.flags == b.flags &&
         a.operand_count == b.operand_count && a.output_count == b.output_count &&
         a.implicit_defs[i] == b.implicit_defs[i];
}

// What remains has the same number and description. What is left out has an empty one.
static void compare_instructions(Comparison *test) {
  const DagfoldTarget *const whole = test->whole->compiled.target;
  const DagfoldTarget *const pruned = test->pruned->compiled.target;
  VEC_EACH (each, &test->pruned->set->target->instructions) {
    const unsigned number = instruction_number(*each);
    const bool remains = !is_left_out(test->pruned->set->target, *each);
    if (dagfold_has_instruction(pruned, number) != remains ||
        !are_alike(dagfold_instruction(whole, remains ? number : 0),
                   dagfold_instruction(pruned, number)))
      fail(test, "the descriptions differ for", (*each)->name);
  }
}

// A host may not change a settled flag.
static void contradict_features(Comparison *test) {
  const Selector *const pruned = test->pruned;
  const DagfoldSelector given = {.features = pruned->features};
  for (unsigned i = 1; i < feature_limit(test); i++) {
    if (pruned->is_open[i])
      continue;
    pruned->features[i] = !pruned->features[i];
    const DagfoldOutcome outcome = pruned->compiled.target->select(&given, NULL);
    pruned->features[i] = !pruned->features[i];
    if (outcome.status != DAGFOLD_WRONG_FEATURES || outcome.hook != i)
      fail(test, "it does not refuse", dagfold_name(pruned->compiled.target, DAGFOLD_FEATURES, i));
  }
}

// One trial

// Open flags are random. Or they are all off, and the pruned selector is given none.
static void vary_features(Comparison *test) {
  test->omits_flags = !random_below(&test->trial, 4);
  for (unsigned i = 1; i < feature_limit(test); i++)
    if (test->pruned->is_open[i])
      test->whole->features[i] = test->pruned->features[i] =
          !test->omits_flags && random_below(&test->trial, 2);
}

static bool is_intrinsic(const DagfoldTarget *target, const Node *node) {
  static const char stem[] = "intrinsic_";
  return node->operand_count && node->operands[0].node &&
         !strncmp(dagfold_name(target, DAGFOLD_OPCODES, node->opcode), stem, strlen(stem));
}

// As a host would, gives each intrinsic the number that the pruned selector has for its name.
static void renumber_intrinsics(Comparison *test) {
  const DagfoldTarget *const whole = test->whole->compiled.target;
  VEC_EACH (node, &test->trial.graph.nodes)
    if (is_intrinsic(whole, *node)) {
      Node *const callee =
          ARENA_COPY(&test->trial.graph.arena, (Node *)(*node)->operands[0].node, 1);
      const bool is_number = callee->constant == (unsigned)callee->constant;
      callee->constant = dagfold_find(
          test->pruned->compiled.target, DAGFOLD_INTRINSICS,
          dagfold_name(whole, DAGFOLD_INTRINSICS, is_number ? (unsigned)callee->constant : 0));
      (*node)->operands[0].node = callee;
    }
}

// No answer may be an intrinsic's number, which differs between the two selectors.
static bool answer_alike(const DagfoldCall *call) {
  const Trial *const trial = call->host;
  const Hook *const hook = &trial->hooks[call->hook - 1];
  const bool answer = answer_hook(call);
  if (hook->kind == HOOK_COMPLEX && is_intrinsic(trial->graph.target, call->value.node))
    call->results[0] = dagfold_immediate(0, call->type);
  return answer;
}

// Returns an account of all that it did, which is empty if there was no pattern.
static const char *run(Comparison *test, const Selector *selector, bool runs_own_hooks) {
  Trial *const trial = &test->trial;
  Graph *const graph = &trial->graph;
  const DagfoldTarget *const target = graph->target = selector->compiled.target;
  trial->hooks = selector->numbers.hooks;
  trial->hook_owners = selector->numbers.hook_owners;
  for (uint32_t i = 0; i < selector->numbers.hook_count; i++) {
    const bool has_it = int_map_get(&test->whole->numbers.understood, trial->hooks[i].code + 1);
    selector->hooks[i + 1] = runs_own_hooks && has_it ? NULL : answer_alike;
  }
  graph_clear_log(graph);
  VEC_EACH (node, &graph->nodes)
    (*node)->label = 0;
  const bool *const flags =
      test->omits_flags && selector == test->pruned ? NULL : selector->features;
  const DagfoldSelector given = {trial, flags, selector->hooks, trial->pointer_type};
  const DagfoldOutcome outcome = target->select(&given, trial->root);
  if (outcome.status == DAGFOLD_NO_PATTERN)
    return "";
  if (outcome.pattern) {
    const Pattern *const pattern = &selector->set->patterns.items[outcome.pattern - 1];
    buffer_format(&graph->log, "by %s, alternative %u, variant %u, ",
                  record_name(selector->set->target->records, pattern->record),
                  pattern->alternative, pattern->variant);
  }
  return arena_format(&graph->arena, "%sstatus %d, in mode %u", buffer_string(&graph->log),
                      outcome.status, dagfold_size_mode(target, flags));
}

// Returns whether there was a pattern.
static bool try_witness(Comparison *test, const Pattern *pattern, bool is_exact) {
  static const char *const pointers[] = {"i64", "i32"};
  Trial *const trial = &test->trial;
  graph_clear(&trial->graph);
  trial->graph.target = test->whole->compiled.target;
  trial->graph.stand_in = graph_add(&trial->graph, 0, 1, 0);
  trial->pointer_type =
      dagfold_find(trial->graph.target, DAGFOLD_TYPES, pointers[random_below(trial, 2)]);
  add_witness(trial, pattern->source);
  for (unsigned changes = is_exact ? 0 : random_below(trial, 3); changes--;)
    mutate(trial);
  vary_features(test);
  trial->code_seed = random_below(trial, UINT32_MAX);
  trial->true_share = is_exact ? 16 : 8 + random_below(trial, 9);
  const bool runs_own_hooks = !is_exact && random_below(trial, 2);
  const char *const wanted = run(test, test->whole, runs_own_hooks);
  renumber_intrinsics(test);
  const char *const got = run(test, test->pruned, runs_own_hooks);
  if (strcmp(wanted, got) != 0)
    fail(test, "the selections differ:",
         arena_format(&trial->graph.arena, "\nwhole: %s\npruned: %s", wanted, got));
  test->trials++;
  test->selected += *wanted != '\0';
  return *wanted;
}

// A pattern that finds nothing on this machine gets only a few rounds.
static void compare_selections(Comparison *test, unsigned rounds) {
  VEC_EACH (pattern, &test->whole->set->patterns) {
    bool is_fruitful = false;
    for (unsigned round = 0;
         !pattern_goal(pattern) && round < (is_fruitful ? rounds : FEWEST_ROUNDS); round++)
      is_fruitful |= try_witness(test, pattern, !round);
  }
}

static bool compare(Selector *whole, Selector *pruned, const MachineOptions *machine,
                    unsigned rounds) {
  Comparison test = {{.set = whole->set}, whole, pruned};
  choose_features(&test, machine);
  compare_instructions(&test);
  contradict_features(&test);
  compare_selections(&test, rounds);
  printf("%s/%s: %u of %u patterns; %u trials, %u with a pattern; %u faults\n", machine->cpu,
         machine->attributes, pruned->set->patterns.count, whole->set->patterns.count, test.trials,
         test.selected, test.faults);
  int_map_free(&test.trial.numbers);
  graph_free(&test.trial.graph);
  return !test.faults && test.selected && pruned->set->patterns.count < whole->set->patterns.count;
}

static bool compare_machines(Records *records, char **words) {
  Arena *const arena = &records_session(records)->arena;
  const CoverKind cover = strcmp(words[1], "cheapest") ? COVER_RANKED : COVER_CHEAPEST;
  Selector whole, pruned;
  bool passes = open_selector(&whole, patterns_build(records, cover, NULL), words[2]);
  for (const char *at = words[4]; passes && *(at += strspn(at, " ")); at += strcspn(at, " ")) {
    const char *const slash = at + strcspn(at, "/");
    const MachineOptions machine = {arena_text(arena, at, (size_t)(slash - at)),
                                    arena_text(arena, slash + 1, strcspn(slash + 1, " "))};
    PatternSet *const set = patterns_of_target(target_load_pruned(records, &machine), cover, NULL);
    passes = open_selector(&pruned, set, words[2]) &&
             compare(&whole, &pruned, &machine, (unsigned)strtoul(words[3], NULL, 10));
    close_selector(&pruned);
  }
  close_selector(&whole);
  return passes;
}

int main(int count, char **words) {
  if (count < 6)
    return 2;
  DiagnosticPrinter printer = {stderr};
  Session *const session = session_create(print_diagnostic, &printer);
  session->sources.embedded = embedded_prelude;
  for (int i = 6; i < count; i++)
    VEC_PUSH(&session->sources.include_folders, words[i]);
  const char *problem = NULL;
  Source *const source = sources_read(&session->sources, words[5], &problem);
  Records *const records = records_create(session);
  const bool passes = source && records_load(records, source) && compare_machines(records, words);
  if (!source)
    printf("%s: %s\n", words[5], problem);
  records_destroy(records);
  session_destroy(session);
  return !passes;
}
