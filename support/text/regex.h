// Regular expressions as llvm-tblgen reads them: POSIX extended ones, on bytes, in the C locale.
//
// An expression compiles to a Thompson automaton, and a search follows all its states at once, so
// the time is at most the length of the text times the size of the expression.
#ifndef DAGFOLD_SUPPORT_TEXT_REGEX_H
#define DAGFOLD_SUPPORT_TEXT_REGEX_H

#include "support/containers/vec.h"

#include <stdbool.h>

typedef enum StateKind {
  STATE_BYTE,  // reads the byte `operand`
  STATE_SET,   // reads a byte of the set numbered `operand`
  STATE_ANY,   // reads any byte
  STATE_JUMP,  // goes `operand` states on
  STATE_SPLIT, // the same, and also to the next state
  STATE_TEXT_START,
  STATE_TEXT_END,
  STATE_ACCEPT,
} StateKind;

// Jumps are relative, so that a repetition is a plain copy.
typedef struct RegexState {
  StateKind kind;
  int32_t operand;
} RegexState;

typedef struct ByteSet {
  uint8_t bits[32];
} ByteSet;

// A zeroed Regex is ready to be compiled into, and so is a used one.
typedef struct Regex {
  VEC(RegexState) states;
  VEC(ByteSet) sets;
} Regex;

typedef enum RegexResult { REGEX_ABSENT, REGEX_FOUND, REGEX_OVER_BUDGET } RegexResult;

// Returns null, or what is wrong with the pattern. It recurses on parentheses.
const char *regex_compile(Regex *regex, const char *pattern, size_t length);
// Looks for a match anywhere in the text. Each visit of a state takes one from the budget.
RegexResult regex_search(const Regex *regex, const char *text, size_t length, int64_t *budget);
void regex_free(Regex *regex);

#endif
