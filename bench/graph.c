// Times each pass of the graph library on graphs of a hundred thousand and of a million nodes.
#include "test.h"
#include <dagfold/graph.h>
#include <stdlib.h>
#include <time.h>

enum { I32 = TEST_TYPE_i32, SMALL = 100000, LARGE = 10 * SMALL, ROUNDS = 3 };

typedef struct Graph {
  DfgBlock *block;
  DfgBlock *exit;
  DfgValue argument, value, phi;
  int64_t step;
} Graph;

static void add_to_value(Graph *graph, DfgValue value) {
  graph->value = dfg_binary(graph->block, TEST_OP_add, graph->value, value);
}

static void deep_sum(Graph *graph) {
  add_to_value(graph, dfg_constant(graph->block, I32, graph->step));
}

// Every load follows the same chain, and one token factor joins them all.
static void wide_loads(Graph *graph) {
  add_to_value(graph,
               dfg_load(graph->block, I32, dfg_constant(graph->block, I32, graph->step), NULL));
}

// Every load is folded past a store.
static void crossing_folds(Graph *graph) {
  const DfgValue loaded = dfg_load(graph->block, I32, graph->value, NULL);
  dfg_store(graph->block, graph->argument, graph->argument, NULL);
  add_to_value(graph, loaded);
}

// A line of blocks, each of which may also leave for one exit with one phi.
static void many_blocks(Graph *graph) {
  DfgBlock *const next = dfg_add_block(graph->block->function, "next");
  deep_sum(graph);
  dfg_branch(graph->block, graph->value, graph->exit, next);
  dfg_add_incoming(graph->phi, graph->value, graph->block);
  graph->block = next;
}

static void build(DfgSession *session, void (*step)(Graph *), size_t size) {
  DfgFunction *const function = dfg_add_function(session, "f");
  Graph graph = {.block = dfg_add_block(function, "entry")};
  graph.exit = dfg_add_block(function, "exit");
  graph.argument = graph.value = dfg_argument(graph.block, I32, 0);
  graph.phi = dfg_phi(graph.exit, I32);
  for (; dfg_usage(session).nodes < size && dfg_status(session) == DFG_OK; graph.step++)
    step(&graph);
  dfg_add_incoming(graph.phi, graph.value, graph.block);
  dfg_jump(graph.block, graph.exit);
  dfg_return(graph.exit, TEST_OP_ret, &graph.phi, 1);
}

static const DfgPass passes[] = {{"verify", dfg_verify},     {"merge", dfg_merge_identical},
                                 {"dead", dfg_remove_dead},  {"select", dfg_select},
                                 {"schedule", dfg_schedule}, {"print", dfg_print}};
enum { PASSES = sizeof passes / sizeof *passes };

// Lowers the best times, for building and for each pass, in nanoseconds a node.
static void measure(void (*step)(Graph *), size_t size, FILE *output, double *best) {
  DfgSession *const session = dfg_open(&(DfgOptions){.target = &test_target, .output = output});
  for (size_t i = 0; i <= PASSES; i++) {
    const clock_t start = clock();
    if (i == 0) {
      build(session, step, size);
    } else if (!dfg_run(session, &passes[i - 1], 1)) {
      fprintf(stderr, "%s\n", dfg_error(session));
      exit(EXIT_FAILURE);
    }
    const double time = (double)(clock() - start) * 1e9 / CLOCKS_PER_SEC / (double)size;
    best[i] = best[i] > 0 && best[i] < time ? best[i] : time;
  }
  dfg_close(session);
}

static void report(const char *name, void (*step)(Graph *), FILE *output) {
  double totals[2] = {0, 0};
  for (unsigned is_large = 0; is_large < 2; is_large++) {
    double best[PASSES + 1] = {0};
    for (unsigned round = 0; round < ROUNDS; round++)
      measure(step, is_large ? LARGE : SMALL, output, best);
    printf("%-16s%8d", name, is_large ? LARGE : SMALL);
    for (size_t i = 0; i <= PASSES; i++) {
      printf("%9.0f", best[i]);
      totals[is_large] += best[i];
    }
    printf(is_large ? "  %.1f times as long\n" : "\n", 10 * totals[1] / totals[0]);
  }
}

int main(void) {
  FILE *const output = fopen("/dev/null", "w");
  if (!output)
    return EXIT_FAILURE;
  printf("%-16s%8s%9s", "ns a node", "nodes", "build");
  for (size_t i = 0; i < PASSES; i++)
    printf("%9s", passes[i].name);
  putchar('\n');
  report("deep sum", deep_sum, output);
  report("wide loads", wide_loads, output);
  report("crossing folds", crossing_folds, output);
  report("many blocks", many_blocks, output);
  return fclose(output);
}
