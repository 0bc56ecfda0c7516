// Holds three forms of each understood piece of code against each other, on random graphs: its
// formulas, the C that is generated from them, and the original under a C++ compiler.
//
// usage: judge COMPILE_C COMPILE_CXX ROUNDS FILE [FOLDER...]
//
// COMPILE_CXX must include a stand-in for LLVM, and both must make undefined behaviour trap. The
// last line of the output has the counts.
#include "emit/isel/isel.h"
#include "runtime/engine/format.h"
#include "test/code/description.h"
#include "test/code/graphs.h"
#include "test/code/originals.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <setjmp.h>
#include <signal.h>
#include <unistd.h>

typedef struct Counts {
  unsigned bodies, refused, faults, trials, undefined;
  unsigned needless; // undefined trials in which the original is run, and does not trap
  unsigned untried;  // bodies that were never defined
  unsigned steady;   // those that read something, but always gave one result
} Counts;

typedef struct Judge {
  Matcher *matcher;
  TrialRunner *generated, *original;
  bool tries_undefined; // libLLVM has no assertions, so there such a trial may do harm
  GraphMaker maker;
  Trial trial;
  bool *features;
  Trees *uses;            // by hook: the nodes of patterns that it tests
  Symbol *opcode_symbols; // these two are by the selector's numbers
  uint32_t *condition_ids;
  Counts counts;
} Judge;

// The evaluator. A value is known by its node's index and its result.

static int64_t number_of_value(Judge *judge, DagfoldValue value) {
  uint32_t index = 0;
  while (judge->maker.nodes.items[index] != value.node)
    index++;
  return index * MOST_TRIAL_RESULTS + value.result;
}

static int64_t answer_about_access(FormulaOp op, DagfoldMemory memory) {
  const int64_t members[] = {memory.type,       memory.extension, memory.is_truncating,
                             memory.is_indexed, memory.ordering,  memory.address_space,
                             memory.alignment};
  return members[op - FORMULA_MEMORY_TYPE];
}

static int64_t answer_about_node(Judge *judge, FormulaOp op, int64_t value, uint64_t index) {
  const TrialNode *const node = judge->maker.nodes.items[value / MOST_TRIAL_RESULTS];
  switch (op) {
  case FORMULA_OPERAND:
    return index < node->operand_count ? number_of_value(judge, node->operands[index]) : value;
  case FORMULA_OPERAND_COUNT:
    return node->operand_count;
  case FORMULA_RESULT_NUMBER:
    return value % MOST_TRIAL_RESULTS;
  case FORMULA_OPCODE:
    return judge->opcode_symbols[node->opcode];
  case FORMULA_HAS_CHAIN:
    return !!(node->flags & DAGFOLD_NODE_HAS_CHAIN);
  case FORMULA_HAS_ONE_VALUE:
    return node->result_count == 1 &&
           dagfold_node_info(judge->trial.target, node->opcode).result_count == 1 &&
           !(node->flags & (DAGFOLD_NODE_HAS_CHAIN | DAGFOLD_NODE_GIVES_GLUE));
  case FORMULA_TYPE:
    return index < node->result_count ? node->types[index] : 0;
  case FORMULA_USES:
    return index >= node->result_count ? 0 : node->uses[index] < 2 ? node->uses[index] : 2;
  case FORMULA_CONDITION:
    return node->opcode == DF_COND ? judge->condition_ids[node->constant] : UINT32_MAX;
  case FORMULA_NUMBER:
    return node->constant;
  case FORMULA_HELD_TYPE:
    return node->opcode == DF_VT ? node->constant : 0;
  default:
    return answer_about_access(op, node->memory);
  }
}

static const Formula *answer(void *context, FormulaPool *pool, const Formula *input) {
  Judge *const judge = context;
  const Target *const target = judge->matcher->set->target;
  const int64_t first = input->operands[0] ? input->operands[0]->value : 0;
  const int64_t second = input->operands[1] ? input->operands[1]->value : 0;
  int64_t value;
  if (input->op >= FORMULA_TYPE_BITS)
    return answer_about_type((void *)target, pool, input);
  if (input->op == FORMULA_FEATURE)
    value = judge->features[def_number(&judge->matcher->numbering, DAGFOLD_FEATURES,
                                       target->features.items[input->value]->record)];
  else if (input->op == FORMULA_SUBJECT)
    value = number_of_value(judge, judge->trial.subject);
  else if (input->op == FORMULA_ARGUMENT)
    value = number_of_value(judge, judge->trial.arguments[first]);
  else
    value = answer_about_node(judge, input->op, first, (uint64_t)second);
  return formula_leaf(pool, FORMULA_CONSTANT, input->sort, value);
}

static int64_t value_of(Judge *judge, FormulaPool *pool, const Formula *formula) {
  const Formula *const result = formula_substitute(pool, formula, answer, judge);
  if (!formula_is_known(result))
    abort();
  return result->value;
}

static TrialResult evaluate(Judge *judge, const Meaning *meaning) {
  FormulaPool pool = {0};
  TrialResult result = {value_of(judge, &pool, meaning->is_defined), !meaning->value};
  if (result.is_defined && meaning->value)
    result.number = value_of(judge, &pool, meaning->value);
  if (result.is_defined && meaning->type)
    result.type = type_name(judge->trial.target, (unsigned)value_of(judge, &pool, meaning->type));
  formula_pool_free(&pool);
  return result;
}

// The compiled forms

static sigjmp_buf after_trap;

static void on_trap(int number) { siglongjmp(after_trap, number); }

static void catch_traps(void) {
  static const int traps[] = {SIGILL, SIGTRAP, SIGFPE, SIGABRT, SIGSEGV};
  const struct sigaction action = {.sa_handler = on_trap, .sa_flags = SA_NODEFER};
  for (size_t i = 0; i < COUNT_OF(traps); i++)
    sigaction(traps[i], &action, NULL);
}

static void stop_catching_traps(void) {
  signal(SIGABRT, SIG_DFL);
  signal(SIGSEGV, SIG_DFL);
}

static TrialResult run_original(const Judge *judge, unsigned hook, bool is_transform) {
  TrialResult result = {0};
  catch_traps();
  if (!sigsetjmp(after_trap, 0))
    result = judge->original(&judge->trial, hook, is_transform);
  stop_catching_traps();
  return result;
}

static bool agree(TrialResult a, TrialResult b) {
  if (!a.is_defined || !b.is_defined)
    return a.is_defined == b.is_defined;
  if (a.is_leaf || b.is_leaf)
    return a.is_leaf == b.is_leaf;
  return a.number == b.number && !strcmp(a.type ? a.type : "", b.type ? b.type : "");
}

static void print_result(const char *title, TrialResult result) {
  if (result.is_defined)
    printf("  %s: %" PRId64 " %s\n", title, result.number, result.type ? result.type : "");
  else
    printf("  %s: undefined\n", title);
}

static void print_node(const DagfoldTarget *target, const TrialNode *node) {
  printf(" (%s %s %" PRId64, dagfold_name(target, DAGFOLD_OPCODES, node->opcode),
         target->types[node->types[0]].name, node->constant);
  for (unsigned i = 0; i < node->operand_count; i++)
    print_node(target, node->operands[i].node);
  printf(")");
}

// The trials

// Only a condition that is a getter, or its negation, gets a value.
static void choose_subtarget(Judge *judge) {
  static const char lead[] = "Subtarget->";
  const Numbers *const features = &judge->matcher->numbering.kinds[DAGFOLD_FEATURES];
  judge->trial.subtarget = random_word(&judge->maker);
  for (uint32_t i = 0; i < features->code.count; i++) {
    const char *const text =
        symbol_text(&judge->matcher->session->symbols, features->code.items[i].text);
    const char *const name = strstr(text, lead) ? strstr(text, lead) + strlen(lead) : "";
    judge->features[i + 1] = getter_says(&judge->trial, name, strcspn(name, "(")) != (*text == '!');
  }
}

static void prepare_trial(Judge *judge, const Hook *hook, const Trees *uses) {
  const Tree *tree = NULL;
  unsigned opcode = 0;
  if (hook->transform)
    opcode = opcode_number(&judge->matcher->numbering, hook->transform->input);
  else if (hook->predicate->code_kind != CODE_NODE)
    opcode = hook->predicate->code_kind == CODE_AP_FLOAT ? DF_FPIMM : DF_IMM;
  if (uses->count)
    tree = uses->items[random_word(&judge->maker) % uses->count];
  make_graph(&judge->maker, tree, opcode, &judge->trial);
}

static void judge_hook(Judge *judge, unsigned number, unsigned rounds) {
  const Hook *const hook = &judge->matcher->hooks.items[number - 1];
  const Meaning *const meaning = hook_meaning(judge->matcher, hook);
  const char *const code = symbol_text(&judge->matcher->session->symbols, hook->code);
  Counts *const counts = &judge->counts;
  TrialResult first = {0};
  bool varies = !meaning->value || !meaning->value->inputs;
  study_meaning(&judge->maker, meaning);
  counts->bodies++;
  for (unsigned round = 0; round < rounds; round++, counts->trials++) {
    if (round % 32 == 0)
      choose_subtarget(judge);
    prepare_trial(judge, hook, &judge->uses[number]);
    const TrialResult evaluated = evaluate(judge, meaning);
    const TrialResult generated = judge->generated(&judge->trial, number, hook->transform);
    const TrialResult original = evaluated.is_defined || judge->tries_undefined
                                     ? run_original(judge, number, hook->transform)
                                     : evaluated;
    if (!agree(evaluated, generated) || (evaluated.is_defined && !agree(evaluated, original))) {
      printf("fault in: %s\n  on", code);
      print_node(judge->trial.target, judge->trial.subject.node);
      printf("\n");
      print_result("evaluated", evaluated);
      print_result("generated", generated);
      print_result("original", original);
      counts->faults++;
      return;
    }
    counts->undefined += !evaluated.is_defined;
    counts->needless += !evaluated.is_defined && original.is_defined;
    first = first.is_defined ? first : evaluated;
    varies |= evaluated.is_defined && !agree(evaluated, first);
  }
  if (!first.is_defined || !varies)
    printf("%s: %s\n", first.is_defined ? "steady" : "untried", code);
  counts->untried += !first.is_defined;
  counts->steady += first.is_defined && !varies;
}

static void find_uses(Judge *judge, const Tree *tree, bool *is_seen) {
  if (is_seen[tree->index])
    return;
  is_seen[tree->index] = true;
  VEC_EACH (call, &tree->annotations->calls)
    VEC_PUSH(&judge->uses[def_number(&judge->matcher->numbering, DAGFOLD_HOOKS,
                                     call->predicate->record)],
             tree);
  for (unsigned i = 0; i < tree->child_count; i++)
    find_uses(judge, tree->children[i], is_seen);
}

static void learn_description(Judge *judge) {
  const PatternSet *const set = judge->matcher->set;
  const Numbering *const numbering = &judge->matcher->numbering;
  Arena *const arena = &judge->matcher->session->arena;
  judge->trial.features = judge->features =
      ARENA_ARRAY(arena, bool, numbering->kinds[DAGFOLD_FEATURES].limit);
  judge->opcode_symbols = ARENA_ARRAY(arena, Symbol, numbering->kinds[DAGFOLD_OPCODES].limit);
  VEC_EACH (node, &set->target->nodes)
    judge->opcode_symbols[def_number(numbering, DAGFOLD_OPCODES, node->record)] = node->opcode;
  judge->condition_ids = ARENA_ARRAY(arena, uint32_t, numbering->kinds[DAGFOLD_CONDITIONS].limit);
  VEC_EACH (def, &set->target->condition_codes)
    judge->condition_ids[def_number(numbering, DAGFOLD_CONDITIONS, *def)] = record_id(*def);
  judge->uses = ARENA_ARRAY(arena, Trees, judge->matcher->hooks.count + 1);
  bool *const is_seen = ARENA_ARRAY(arena, bool, set->tree_count);
  VEC_EACH (pattern, &set->patterns)
    find_uses(judge, pattern->source, is_seen);
}

static void *compile(Arena *arena, const char *command, Buffer *text) {
  char folder[] = "judge-XXXXXX";
  if (!mkdtemp(folder))
    exit(1);
  const char *const path = arena_format(arena, "./%s/code.so", folder);
  FILE *const compiler = popen(arena_format(arena, "%s -shared -fPIC -o %s", command, path), "w");
  const bool is_written = compiler && fwrite(text->data, 1, text->length, compiler) == text->length;
  void *const library =
      compiler && !pclose(compiler) && is_written ? dlopen(path, RTLD_LAZY) : NULL;
  buffer_free(text);
  unlink(path);
  rmdir(folder);
  if (!library) {
    fprintf(stderr, "could not compile or load: %s\n", command);
    exit(1);
  }
  return library;
}

static void compile_both(Judge *judge, char **commands) {
  Arena *const arena = &judge->matcher->session->arena;
  Buffer selector = {0}, originals = {0};
  write_selector(judge->matcher->set, &(SelectorOptions){.files.prefix = "t"}, &selector,
                 &selector);
  buffer_text(&selector, "#include \"test/code/generated_host.h\"\n");
  void *const generated = compile(arena, commands[0], &selector);
  *(void **)&judge->generated = dlsym(generated, "run_trial");
  judge->trial.target = judge->maker.target =
      *(const DagfoldTarget **)dlsym(generated, "trial_target");
  write_originals(judge->matcher, &originals);
  void *const original = compile(arena, commands[1], &originals);
  *(void **)&judge->original = dlsym(original, "run_trial");
  judge->tries_undefined = dlsym(original, "traps_on_all_faults");
}

int main(int count, char **words) {
  if (count < 5)
    return 2;
  Description *const description = description_of_file(count - 4, words + 4);
  Matcher *const matcher = description->matcher;
  Judge judge = {matcher, .maker = {matcher}};
  compile_both(&judge, words + 1);
  learn_description(&judge);
  for (uint32_t i = 0; i < matcher->hooks.count; i++)
    if (!hook_obstacle(matcher, &matcher->hooks.items[i]))
      judge_hook(&judge, i + 1, (unsigned)strtoul(words[3], NULL, 10));
    else
      judge.counts.refused++;
  const Counts counts = judge.counts;
  printf("bodies=%u refused=%u faults=%u trials=%u undefined=%u needless=%u untried=%u steady=%u\n",
         counts.bodies, counts.refused, counts.faults, counts.trials, counts.undefined,
         counts.needless, counts.untried, counts.steady);
  for (uint32_t i = 0; i <= matcher->hooks.count; i++)
    VEC_FREE(&judge.uses[i]);
  graph_maker_free(&judge.maker);
  description_free(description);
  return counts.faults != 0;
}
