// A selector that a test has generated, compiled and loaded.
#ifndef DAGFOLD_TEST_ISEL_COMPILED_H
#define DAGFOLD_TEST_ISEL_COMPILED_H

#include "emit/isel/compile/matcher.h"
#include "test/isel/trial.h"

typedef struct Compiled {
  void *library;
  const DagfoldTarget *target;
  DagfoldHook *const *code; // on the prelude, by hook
} Compiled;

// `compile` is a command that compiles C. The library is null after a failure.
Compiled compile_selector(Matcher *matcher, const char *compile);
// Tells the trial the numbers of the selector's features and hooks.
void learn_numbers(Trial *trial, const Matcher *matcher, Arena *arena);
// Serves as any hook, with the trial's made-up answers.
DagfoldHook answer_hook;

#endif
