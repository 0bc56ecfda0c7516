// Interns programs and their steps.
#include "emit/isel/compile/programs/programs.h"

#include "support/containers/hash.h"

#include <string.h>

void steps_append(Steps *steps, const Steps *more) {
  VEC_EACH (step, more)
    VEC_PUSH(steps, *step);
}

void steps_insert(Steps *steps, uint32_t at, Step step) {
  VEC_RESERVE(steps, 1);
  memmove(steps->items + at + 1, steps->items + at, (steps->count++ - at) * sizeof step);
  steps->items[at] = step;
}

#define OPERATION(name, function, arguments) [name] = {#function, arguments},

Operation operation_of(uint32_t number) {
  static const Operation operations[DF_OPERATIONS] = {DF_SHAPE_STEPS(OPERATION)
                                                          DF_RECIPE_STEPS(OPERATION)};
  return operations[number];
}

void programs_start(Programs *programs) {
  word_pool_start(&programs->shapes, 1);
  word_pool_start(&programs->recipes, 1);
  word_pool_start(&programs->steps, 1);
}

void programs_free(Programs *programs) {
  word_pool_free(&programs->shapes);
  word_pool_free(&programs->recipes);
  word_pool_free(&programs->steps);
  VEC_FREE(&programs->stored);
  hash_index_free(&programs->index);
  VEC_FREE(&programs->run);
}

__attribute__((flatten)) static uint32_t offset_of(Programs *programs, const Step *step) {
  if (step->operation == DF_GROUP)
    return step->arguments[0];
  HashProbe probe = hash_index_probe(&programs->index, hash_bytes(step, sizeof *step));
  for (uint32_t id; (id = hash_index_next(&programs->index, &probe));)
    if (memcmp(&programs->stored.items[id - 1].step, step, sizeof *step) == 0)
      return programs->stored.items[id - 1].offset;
  WordVec *const words = &programs->steps.words;
  VEC_PUSH(&programs->stored, (StoredStep){*step, words->count});
  hash_index_insert(&programs->index, &probe, programs->stored.count);
  VEC_PUSH(words, step->operation);
  words_append(words, step->arguments, operation_of(step->operation).argument_count);
  return VEC_LAST(&programs->stored).offset;
}

// After what `run` has already.
static uint32_t store(Programs *programs, const Steps *steps, uint32_t first, WordPool *table) {
  for (uint32_t i = first; i < steps->count; i++)
    VEC_PUSH(&programs->run, offset_of(programs, &steps->items[i]) << 1);
  VEC_LAST(&programs->run) |= DF_LAST_STEP;
  return word_pool_take(table, &programs->run, 0);
}

void programs_group(Programs *programs, Steps *steps, uint32_t first, uint32_t hook) {
  VEC_PUSH(&programs->run, hook ? DF_WITH_HOOK : DF_GROUP);
  if (hook)
    VEC_PUSH(&programs->run, hook);
  const uint32_t offset = store(programs, steps, first, &programs->steps);
  steps->count = first;
  PUT_STEP(steps, DF_GROUP, offset);
}

uint32_t programs_add_shape(Programs *programs, const Steps *steps) {
  return store(programs, steps, 0, &programs->shapes);
}

uint32_t programs_add_recipe(Programs *programs, const Steps *steps) {
  return store(programs, steps, 0, &programs->recipes);
}
