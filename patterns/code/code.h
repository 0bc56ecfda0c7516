// The meaning of the C and C++ in a description. The reader runs a piece of code on unknown inputs,
// by C's rules of types, and returns what it computes as formulas. What it knows beyond the
// language is in builtins/. Code that needs anything more is not understood, and nothing is guessed
// of it.
#ifndef DAGFOLD_PATTERNS_CODE_CODE_H
#define DAGFOLD_PATTERNS_CODE_CODE_H

#include "patterns/code/formula.h"

enum { MOST_CODE_PARTS = 3 };

// A value that a description gives to a name. The type is one of the library's, such as "bool",
// "unsigned" as "uint32_t", or "EVT"; it is null for a name that has no meaning.
typedef struct ScopeValue {
  const char *type;
  const Formula *parts[MOST_CODE_PARTS];
} ScopeValue;

// The names that the library leaves to the description. Each function makes its formulas in `pool`.
typedef struct CodeScope {
  // Such as "MVT::i32".
  ScopeValue (*constant)(void *context, FormulaPool *pool, const char *name);
  // "is64Bit" for Subtarget->is64Bit().
  ScopeValue (*getter)(void *context, FormulaPool *pool, const char *name);
  void *context;
} CodeScope;

// What a piece of code is for, which decides the variables that it sees and what it returns.
typedef enum CodeRole {
  AS_NODE_TEST,      // PredicateCode
  AS_IMMEDIATE_TEST, // ImmediateCode, with Imm as an int64_t,
  AS_AP_INT_TEST,    // an APInt,
  AS_AP_FLOAT_TEST,  // or an APFloat
  AS_TRANSFORM,      // an SDNodeXForm; on the prelude, one of an integer
} CodeRole;

typedef struct Meaning {
  // Why the code is not understood, as a clause: "it uses CurDAG->isADDLike". If so, the rest is
  // null.
  const char *obstacle;
  // Where this is false, the code has undefined behaviour, fails an assertion, or asks what a host
  // cannot say. The formulas below then mean nothing.
  const Formula *is_defined;
  // A test's truth, or a transform's number. That is null if the transform makes N itself a leaf.
  const Formula *value;
  // That of a transform's number: type 0 for a sub-register index. Null where the pattern decides.
  const Formula *type;
} Meaning;

typedef struct CodeReader CodeReader;

// For C, as on the prelude, or else for C++ against LLVM. The formulas are made in the pool.
CodeReader *code_reader_create(Symbols *symbols, FormulaPool *pool, bool is_c);
// Takes null too. It frees the texts of obstacles.
void code_reader_destroy(CodeReader *reader);

// Code that uses a macro which this C defines is not understood, whatever the name means otherwise.
void code_reader_add_macros(CodeReader *reader, const char *text);

Meaning code_meaning(CodeReader *reader, const CodeScope *scope, CodeRole role, Symbol code);
// The truth of a Predicate's condition. Each operand of &&, || and ! that is not understood, or not
// always defined, becomes a FORMULA_OPAQUE of its text without white space; at worst the whole
// does.
const Formula *code_condition(CodeReader *reader, const CodeScope *scope, Symbol condition);

#endif
