// What an instruction does, as a program for a stack machine. Its words are:
//
//   0, 1, ...   push that input; an immediate counts as the 64-bit number that it is
//   *           push all inputs after the last that was pushed
//   #8          push a number
//   ?2          skip the next word, an access, if that input is 0
//   i32         work at this type from here on
//   add, load   perform an operation of operations.h on the top of the stack, and on the flags
//
// What is left on the stack are the results, from the bottom up.
#ifndef DAGFOLD_TEST_KIT_MEANING_MICROCODE_H
#define DAGFOLD_TEST_KIT_MEANING_MICROCODE_H

#include "machine.h"

typedef struct Word {
  enum { PUSH_INPUT, PUSH_ALL, PUSH_NUMBER, ONLY_IF, SET_TYPE, PERFORM } kind;
  int number;
} Word;

typedef struct Microcode {
  Word *words; // allocated; null if the instruction has no meaning
  unsigned count;
  unsigned accesses;
  unsigned traits; // of all its operations
} Microcode;

Microcode parse_microcode(const char *text);

// Without those that the inputs skip.
unsigned count_accesses(const Microcode *code, const Action *whole);

// Takes the inputs, flags and access from `whole`, and puts the outcome there. Returns the number
// of outputs.
unsigned run_microcode(const Microcode *code, Trace *trace, Action *whole);

#endif
