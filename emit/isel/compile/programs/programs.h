// Shapes and recipes as runs of steps, and their way into the tables.
#ifndef DAGFOLD_EMIT_ISEL_COMPILE_PROGRAMS_PROGRAMS_H
#define DAGFOLD_EMIT_ISEL_COMPILE_PROGRAMS_PROGRAMS_H

#include "emit/c/word_pool.h"
#include "runtime/engine/format.h"

enum { MOST_ARGUMENTS = 6 };

// The arguments that the operation does not take are 0. A group has only its offset here.
typedef struct Step {
  uint32_t operation;
  uint32_t arguments[MOST_ARGUMENTS];
} Step;

typedef VEC(Step) Steps;

// PUT_STEP(steps, operation, arguments...)
#define PUT_STEP(steps, operation, ...) VEC_PUSH(steps, (Step){operation, {__VA_ARGS__}})

void steps_append(Steps *steps, const Steps *more);
void steps_insert(Steps *steps, uint32_t at, Step step);

typedef struct Operation {
  const char *function; // the engine's; null for a group
  unsigned argument_count;
} Operation;

Operation operation_of(uint32_t number);

typedef struct StoredStep {
  Step step;
  uint32_t offset;
} StoredStep;

// The tables that hold programs.
typedef struct Programs {
  WordPool shapes, recipes, steps;
  VEC(StoredStep) stored; // all but the groups, by their ids in `index` - 1
  HashIndex index;
  WordVec run; // the one that is being stored
} Programs;

void programs_start(Programs *programs);
void programs_free(Programs *programs);
// Stores the steps from `first` on as a group, and leaves one step in their place. With a hook, the
// group is a DF_WITH_HOOK.
void programs_group(Programs *programs, Steps *steps, uint32_t first, uint32_t hook);
// These give the program's offset. It must have a step.
uint32_t programs_add_shape(Programs *programs, const Steps *steps);
uint32_t programs_add_recipe(Programs *programs, const Steps *steps);

// The step that a word of a program stands for.
static inline const uint32_t *programs_step(const Programs *programs, uint32_t word) {
  return programs->steps.words.items + (word >> 1);
}

// The program in a step, or null if it is no group.
static inline const uint32_t *group_program(const uint32_t *step) {
  return *step == DF_GROUP ? step + 1 : *step == DF_WITH_HOOK ? step + 2 : NULL;
}

#endif
