// Reports on the census.
#include "census.h"
#include "microcode.h"
#include <inttypes.h>

enum { MOST_PERCENT_REFUSED = 6 };

static const char *const sight_names[SIGHT_COUNT] = {
    [GRAPH] = "graphs",
    [REFUSAL] = "refusals",
    [MERGE] = "passes that merged nodes",
    [REMOVAL] = "passes that removed dead nodes",
    [RECOMPUTATION] = "schedules that computed flags again",
    [FLAGS_OVERLAP] = "uses of flags after others were made",
    [FLAGS_CROSS_BLOCKS] = "uses of flags from another block",
    [FLAGS_KEPT_LIVE] = "flags kept live across an instruction",
    [VOLATILE_ACCESS] = "volatile accesses",
    [ATOMIC_ACCESS] = "atomic accesses",
    [CHANGED_ACCESS] = "accesses set after they were built",
    [BINARY_ATOMIC] = "atomics made by dfg_binary",
    [SIDE_EXIT] = "side exits taken",
    [PHI_IN_LOOP] = "phis reached by a back edge",
};

static const char *instruction_name(const Machine *machine, unsigned number) {
  return dagfold_instruction(machine->target, number).name;
}

void show_census(const Census *census, const Machine *machine) {
  for (Sight sight = 0; sight < SIGHT_COUNT; sight++)
    printf("%10" PRIu64 " %s\n", census->sights[sight], sight_names[sight]);
  unsigned kinds = 0;
  for (unsigned i = 0; i < machine->target->instruction_limit; i++)
    kinds += census->instructions[i] != 0;
  printf("%10u kinds of instruction\n", kinds);
}

static bool was_seen(uint64_t count, const char *name, const char *remark) {
  if (!count)
    printf("never seen: %s%s\n", name, remark);
  return count != 0;
}

bool check_census(const Census *census, const Machine *machine) {
  bool is_full = true;
  for (Sight sight = 0; sight < SIGHT_COUNT; sight++)
    if (sight != REFUSAL)
      is_full &= was_seen(census->sights[sight], sight_names[sight], "");
  for (Op op = 0; op < OP_COUNT; op++)
    for (unsigned is_glued = 0; is_glued < 2; is_glued++)
      if (machine->opcodes[op][is_glued])
        is_full &= was_seen(census->statements[op][is_glued], op_info[op].name,
                            is_glued ? ", with glue" : "");
  unsigned unseen = 0;
  for (unsigned i = 0; i < machine->target->instruction_limit; i++)
    if (machine->microcode[i].words)
      unseen += !was_seen(census->instructions[i], instruction_name(machine, i), "");
  is_full &= unseen <= description.rare_instructions;
  if (census->sights[REFUSAL] * 100 <= census->sights[GRAPH] * MOST_PERCENT_REFUSED)
    return is_full;
  printf("more than %d%% of the graphs were refused\n", MOST_PERCENT_REFUSED);
  return false;
}
