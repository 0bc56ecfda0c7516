// Checks that the graph library keeps the meaning of random programs.
//
//   usage: PROGRAM COUNT [FIRST_SEED]
//
// The first failure is shrunk and shown, and the rest are listed. A count of 1 shows every stage.
#include "trial.h"
#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

// Fewer graphs than this may miss something by chance.
enum { FULL_CENSUS = 5000 };
enum { MOST_FAILURES = 20, MOST_SECONDS_PER_GRAPH = 60 };

static void show_failure(Case *failing, Judge *judge) {
  shrink_case(failing, judge);
  judge->is_verbose = true;
  try_case(failing, judge);
  judge->is_verbose = false;
}

// The seeds give it other arguments and other pipelines.
static bool try_known_program(Case *tried, Judge *judge) {
  enum { SEEDS = 64 };
  for (uint64_t seed = 1; seed <= SEEDS; seed++) {
    make_case(tried, judge, seed);
    write_known_program(&tried->program);
    if (!try_case(tried, judge)) {
      show_failure(tried, judge);
      printf("the known program fails: %s\n", judge->got.fault);
      return false;
    }
  }
  return true;
}

static bool try_seeds(uint64_t first, uint64_t count, volatile uint64_t *current) {
  Judge *const judge = allocate(1, sizeof *judge);
  Case *const tried = allocate(1, sizeof *tried);
  judge->machine = open_machine();
  judge->census.instructions = allocate(description.target->instruction_limit, sizeof(uint64_t));
  unsigned failures = 0;
  for (uint64_t seed = first; seed - first < count && failures < MOST_FAILURES; seed++) {
    *current = seed;
    alarm(MOST_SECONDS_PER_GRAPH);
    make_case(tried, judge, seed);
    if (try_case(tried, judge)) {
      judge->is_verbose = count == 1;
      if (judge->is_verbose)
        try_case(tried, judge);
      continue;
    }
    if (!failures++)
      show_failure(tried, judge);
    printf("seed %" PRIu64 " fails: %s\n", seed, judge->got.fault);
  }
  bool has_passed = !failures;
  if (has_passed && count > 1)
    show_census(&judge->census, &judge->machine);
  if (has_passed && count >= FULL_CENSUS)
    has_passed = check_census(&judge->census, &judge->machine);
  has_passed = has_passed && try_known_program(tried, judge);
  close_machine(&judge->machine);
  free(judge->census.instructions);
  free(judge);
  free(tried);
  return has_passed;
}

// The trials run in a child, so that the seed is known even after a crash or a hang.
int main(int argc, char **argv) {
  enum { FAILED = 3 }; // not a sanitizer's status
  const uint64_t count = argc > 1 ? strtoull(argv[1], NULL, 10) : 0;
  const uint64_t first = argc > 2 ? strtoull(argv[2], NULL, 10) : 1;
  if (!count || argc > 3) {
    fprintf(stderr, "usage: %s COUNT [FIRST_SEED]\n", argv[0]);
    return 2;
  }
  setvbuf(stdout, NULL, _IOLBF, 0);
  uint64_t *const current =
      mmap(NULL, sizeof *current, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  const pid_t child = current == MAP_FAILED ? -1 : fork();
  if (child == 0)
    return try_seeds(first, count, current) ? 0 : FAILED;
  int status;
  if (child < 0 || waitpid(child, &status, 0) < 0) {
    perror(argv[0]);
    return 2;
  }
  if (status && !(WIFEXITED(status) && WEXITSTATUS(status) == FAILED))
    printf("seed %" PRIu64 " fails: it crashed or hung\n", *current);
  return status != 0;
}
