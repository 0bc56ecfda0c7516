// Graphs far too deep for recursion, allocations that fail, and sessions on several threads.
#include "fixture.h"
#include <pthread.h>
#include <stdlib.h>

static const DfgPass pipeline[] = {DFG_PASS(dfg_merge_identical), DFG_PASS(dfg_remove_dead),
                                   DFG_PASS(dfg_dump_dot),        DFG_PASS(dfg_select),
                                   DFG_PASS(dfg_schedule),        DFG_PASS(dfg_print)};

typedef struct Job {
  unsigned blocks, steps;  // steps in each block
  size_t allowed, granted; // allocations; none fails if `allowed` is 0
  size_t outstanding;
  DfgStatus status;
  char *text;
  size_t size;
} Job;

// Refuses one request only, so that code which carries on after a failure is caught.
static void *allocate(void *user, void *memory, size_t size) {
  Job *const job = user;
  if (!size) {
    job->outstanding--;
    free(memory);
    return NULL;
  }
  if (++job->granted == job->allowed)
    return NULL;
  job->outstanding += !memory;
  return realloc(memory, size);
}

// One long line of values, chains and blocks, with loads that fold past stores.
static void build(DfgSession *session, const Job *job) {
  DfgFunction *const function = dfg_add_function(session, "f");
  DfgBlock *block = dfg_add_block(function, "entry");
  const DfgValue address = dfg_argument(block, I32, 0);
  DfgValue value = address;
  for (unsigned i = 0; i < job->blocks; i++) {
    for (unsigned j = 0; j < job->steps; j++) {
      const DfgValue loaded = dfg_load(block, I32, value, NULL);
      dfg_load(block, I32, address, NULL);
      dfg_store(block, dfg_constant(block, I32, j), address, NULL);
      value = dfg_binary(block, TEST_OP_add, value, loaded);
    }
    DfgBlock *const next = dfg_add_block(function, "next");
    const DfgValue phi = dfg_phi(next, I32);
    dfg_add_incoming(phi, value, block);
    DfgNode *const choice = dfg_switch(block, TEST_OP_switch, value, next);
    for (unsigned j = 0; j < 3; j++)
      dfg_add_case(choice, j, next);
    value = phi;
    block = next;
  }
  finish(block, value);
}

static void *compile(void *context) {
  Job *const job = context;
  FILE *const output = open_memstream(&job->text, &job->size);
  DfgSession *const session = dfg_open(&(DfgOptions){
      .target = &test_target, .output = output, .verify = true, .allocate = allocate, .user = job});
  job->status = DFG_NO_MEMORY;
  if (session) {
    build(session, job);
    dfg_run(session, pipeline, sizeof pipeline / sizeof *pipeline);
    job->status = dfg_status(session);
  }
  dfg_close(session);
  fclose(output);
  return NULL;
}

static void compile_on_small_stacks(Job *jobs, unsigned count) {
  pthread_t threads[4];
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 256 << 10);
  for (unsigned i = 0; i < count; i++)
    assert_int_equal(pthread_create(&threads[i], &attributes, compile, &jobs[i]), 0);
  for (unsigned i = 0; i < count; i++)
    pthread_join(threads[i], NULL);
  pthread_attr_destroy(&attributes);
  for (unsigned i = 0; i < count; i++)
    assert_int_equal(jobs[i].status, DFG_OK);
}

static void deep_graphs_need_no_stack(void **state) {
  (void)state;
  Job jobs[] = {{.blocks = 1, .steps = 40000}, {.blocks = 20000, .steps = 1}};
  compile_on_small_stacks(jobs, 2);
  free(jobs[0].text);
  free(jobs[1].text);
}

static void sessions_on_threads_agree(void **state) {
  (void)state;
  const Job job = {.blocks = 50, .steps = 50};
  Job jobs[] = {job, job, job, job};
  compile_on_small_stacks(jobs, 4);
  for (unsigned i = 4; i-- > 0;) {
    assert_string_equal(jobs[i].text, jobs[0].text);
    free(jobs[i].text);
  }
}

// The sizes vary so that the pool runs out at many different calls.
static void every_failed_allocation_is_an_error(void **state) {
  (void)state;
  for (unsigned steps = 1; steps < 60; steps++) {
    Job whole = {.blocks = 2, .steps = steps};
    compile(&whole);
    free(whole.text);
    assert_int_equal(whole.status, DFG_OK);
    for (size_t allowed = 1; allowed <= whole.granted; allowed++) {
      Job job = {.blocks = 2, .steps = steps, .allowed = allowed};
      compile(&job);
      free(job.text);
      assert_int_equal(job.status, DFG_NO_MEMORY);
      assert_int_equal(job.outstanding, 0);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(deep_graphs_need_no_stack),
      cmocka_unit_test(sessions_on_threads_agree),
      cmocka_unit_test(every_failed_allocation_is_an_error),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
