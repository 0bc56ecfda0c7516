// Times each pass of the graph library on graphs of a hundred thousand and of a million nodes.
// usage: graph [NAME [NODES]], to time one kind of graph, or to make it once with so many nodes.
#include "test.h"
#include <dagfold/graph.h>
#include <stdlib.h>
#include <time.h>

enum { I32 = TEST_TYPE_i32, SMALL = 100000, LARGE = 10 * SMALL, ROUNDS = 3 };

typedef struct Graph {
  DfgBlock *block;
  DfgBlock *exit, *onward; // the last block jumps onward, which is usually to the exit
  DfgValue argument, value, phi, flags;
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

static void store_value(const Graph *graph) {
  dfg_store(graph->block, graph->value, graph->argument, NULL);
}

// The block that has the phis is long too.
static void many_phis(Graph *graph) {
  const DfgValue phi = dfg_phi(graph->exit, I32);
  dfg_add_incoming(phi, graph->argument, graph->block);
  dfg_store(graph->exit, phi, graph->argument, NULL);
}

static void many_exits(Graph *graph) {
  deep_sum(graph);
  dfg_binary(graph->block, TEST_OP_brcond, graph->value, dfg_label(graph->block, graph->exit));
}

// Each loop lies within the one before it.
static void loop_nest(Graph *graph) {
  DfgBlock *const header = dfg_add_block(graph->block->function, "header");
  DfgBlock *const latch = dfg_add_block(graph->block->function, "latch");
  dfg_jump(graph->block, header);
  dfg_branch(latch, graph->argument, header, graph->onward);
  if (graph->onward == graph->exit)
    dfg_add_incoming(graph->phi, graph->argument, latch);
  graph->block = header;
  graph->onward = latch;
}

// Each header tests whether to enter the next loop, or to go back to the header before it.
static void while_nest(Graph *graph) {
  DfgBlock *const header = dfg_add_block(graph->block->function, "header");
  dfg_branch(graph->block, graph->argument, header, graph->onward);
  if (graph->onward == graph->exit)
    dfg_add_incoming(graph->phi, graph->argument, graph->block);
  graph->onward = graph->step ? graph->block : header;
  graph->block = header;
}

// Each latch may also leave the whole nest, with a value that its header has made.
static void nest_with_breaks(Graph *graph) {
  DfgBlock *const leave = dfg_add_block(graph->block->function, "leave");
  deep_sum(graph);
  loop_nest(graph);
  dfg_branch(leave, graph->value, graph->exit, graph->onward);
  dfg_add_incoming(graph->phi, graph->value, leave);
  graph->onward = leave;
}

// Each loop can also be entered at its latch, so the flow graph is irreducible.
static void tangled_nest(Graph *graph) {
  DfgBlock *const side = dfg_add_block(graph->block->function, "side");
  loop_nest(graph);
  dfg_branch(graph->block, graph->argument, side, graph->onward);
  graph->block = side;
}

// A pattern replaces each `or` by its operand, and each has a user of its own.
static void forwarded_value(Graph *graph) {
  graph->value = dfg_binary(graph->block, TEST_OP_or, graph->value, graph->value);
  store_value(graph);
}

// Each node also uses the value of the one that it is glued to.
static void long_glue(Graph *graph) {
  DfgNode *const last = graph->value.node;
  graph->value = dfg_binary(graph->block, graph->step ? TEST_OP_adde : TEST_OP_addc, graph->value,
                            dfg_constant(graph->block, I32, graph->step));
  if (graph->step)
    dfg_connect(graph->block->function->session, dfg_glue(graph->value.node),
                dfg_value(last, DAGFOLD_GLUE));
}

static void many_traps(Graph *graph) {
  graph->value = dfg_binary(graph->block, TEST_OP_sdiv, graph->value,
                            dfg_load(graph->block, I32, graph->argument, NULL));
  store_value(graph);
}

static void made_volatile(Graph *graph) {
  wide_loads(graph);
  graph->value.node->operands[1].node->payload.access.is_volatile = graph->step % 3 == 0;
}

// The `smin` writes the flags.
static void choose_by_flags(Graph *graph) {
  const DfgValue operands[] = {
      graph->flags, dfg_binary(graph->block, TEST_OP_smin, graph->value, graph->argument),
      graph->argument};
  const DfgShape shape = {DFG_OPERATION, TEST_OP_cmov, 0, 3, 0, NULL};
  graph->value = dfg_value(dfg_add(graph->block, &shape, operands), 0);
}

// One compare has to be repeated for every user.
static void shared_flags(Graph *graph) {
  if (!graph->step)
    graph->flags = dfg_binary(graph->block, TEST_OP_cmp, graph->argument, graph->argument);
  choose_by_flags(graph);
}

// Each compare takes a load, and so cannot be repeated.
static void folded_compares(Graph *graph) {
  graph->flags = dfg_binary(graph->block, TEST_OP_cmp, graph->argument,
                            dfg_load(graph->block, I32, graph->value, NULL));
  choose_by_flags(graph);
}

static void build(DfgSession *session, void (*step)(Graph *), size_t size) {
  DfgFunction *const function = dfg_add_function(session, "f");
  Graph graph = {.block = dfg_add_block(function, "entry")};
  graph.exit = graph.onward = dfg_add_block(function, "exit");
  graph.argument = graph.value = dfg_argument(graph.block, I32, 0);
  graph.phi = dfg_phi(graph.exit, I32);
  for (; dfg_usage(session).nodes < size && dfg_status(session) == DFG_OK; graph.step++)
    step(&graph);
  if (graph.onward == graph.exit)
    dfg_add_incoming(graph.phi, graph.value, graph.block);
  dfg_jump(graph.block, graph.onward);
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

static const struct {
  const char *name;
  void (*step)(Graph *);
} kinds[] = {{"deep sum", deep_sum},
             {"wide loads", wide_loads},
             {"crossing folds", crossing_folds},
             {"many blocks", many_blocks},
             {"many phis", many_phis},
             {"many exits", many_exits},
             {"loop nest", loop_nest},
             {"while nest", while_nest},
             {"nest with breaks", nest_with_breaks},
             {"tangled nest", tangled_nest},
             {"forwarded value", forwarded_value},
             {"long glue", long_glue},
             {"many traps", many_traps},
             {"made volatile", made_volatile},
             {"shared flags", shared_flags},
             {"folded compares", folded_compares}};

int main(int argc, char **argv) {
  FILE *const output = fopen("/dev/null", "w");
  if (!output)
    return EXIT_FAILURE;
  printf("%-16s%8s%9s", "ns a node", "nodes", "build");
  for (size_t i = 0; i < PASSES; i++)
    printf("%9s", passes[i].name);
  putchar('\n');
  for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
    if (argc > 1 && strcmp(argv[1], kinds[i].name) != 0)
      continue;
    if (argc > 2)
      measure(kinds[i].step, strtoul(argv[2], NULL, 10), output, (double[PASSES + 1]){0});
    else
      report(kinds[i].name, kinds[i].step, output);
  }
  return fclose(output);
}
