// Understood code, applied to a node of a pattern.
#ifndef DAGFOLD_PATTERNS_CHECK_NODE_TESTS_H
#define DAGFOLD_PATTERNS_CHECK_NODE_TESTS_H

#include "patterns/check/conditions.h"

// An example is only sure to be real where these are all that it chooses.
#define PLAIN_INPUTS                                                                               \
  (UINT64_C(1) << FORMULA_SUBJECT | UINT64_C(1) << FORMULA_NUMBER | UINT64_C(1) << FORMULA_USES |  \
   UINT64_C(1) << FORMULA_FEATURE | UINT64_C(1) << FORMULA_OPAQUE)

// What is known of the node N that code runs on.
typedef struct Subject {
  const Formula *number; // null unless it is an integer constant
  Symbol opcode;         // or NO_SYMBOL
  uint32_t type;         // a TypeId, or NO_TYPE
} Subject;

// The nodes that a tree of a source matches. Their number is any that the type can hold.
Subject subject_of(Conditions *conditions, const Tree *tree);
// As a constant of the type holds it.
const Formula *number_at_type(Conditions *conditions, const Formula *number, TypeId type);
const Formula *any_number(Conditions *conditions, TypeId type);
// A part of a Meaning, in the pool of the conditions.
const Formula *apply_code(Conditions *conditions, const Formula *code, Subject subject);

// That the predicate's code is defined and accepts the node. Null if it is not understood.
const Formula *test_passes(Conditions *conditions, const NodePredicate *predicate, Subject subject);
// That all the understood code on a source's node does. Clears `is_exact` if there is other code.
const Formula *tests_pass(Conditions *conditions, const Tree *tree, bool *is_exact);

// Whether some code in the tree is plainly false, which is how an author turns a pattern off.
bool has_false_test(Conditions *conditions, const Tree *tree);
// Why no node passes the code somewhere in the pattern's source, or null if one may.
const char *why_never_passed(Conditions *conditions, const Pattern *pattern, Arena *arena);

#endif
