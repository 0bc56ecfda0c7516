// What a selector learns about one node only when it runs, from features, code and the host. An
// analysis asks as it goes, and is repeated until it has had each set of answers that can occur.
#ifndef DAGFOLD_EMIT_ISEL_COMPILE_RIVALS_GUESSES_H
#define DAGFOLD_EMIT_ISEL_COMPILE_RIVALS_GUESSES_H

#include "patterns/check/node_tests.h"

// Whether the node holds a Term, or passes a NodePredicate; or any other, told apart by address.
typedef enum Question { ASK_CONTENT, ASK_PREDICATE, ASK_OTHER } Question;

typedef struct Guess {
  Question question;
  const void *subject;
  bool holds, can_fail;
  const Formula *formula; // for a constant: when it holds. May be null.
} Guess;

typedef struct Guesses {
  Conditions conditions;
  Subject node;
  VEC(Guess) made;
  uint64_t steps; // the work so far, in the units of automaton.c
} Guesses;

// The type is that of the node if it is an integer constant, and otherwise NO_TYPE.
void guesses_start(Guesses *guesses, TypeId constant_type);
bool guess(Guesses *guesses, Question question, const void *subject);
// Changes the last answer that can be changed, and forgets those after it. False if there is none.
bool next_guesses(Guesses *guesses);

#endif
