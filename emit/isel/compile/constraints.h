// What a switch can test about the nodes under a root, and the constraints that a pattern puts on
// them.
#ifndef DAGFOLD_EMIT_ISEL_COMPILE_CONSTRAINTS_H
#define DAGFOLD_EMIT_ISEL_COMPILE_CONSTRAINTS_H

#include "emit/isel/compile/matcher.h"

// A path as in runtime/engine/format.h, or this for a node that no path reaches.
typedef uint32_t Path;
enum { NO_PATH = 1 << 4 * DF_PATH_STEPS };

// A kind of switch and a path.
typedef uint32_t Test;

static inline Test test_at(unsigned kind, Path path) { return path << 3 | kind; }
static inline unsigned test_kind(Test test) { return test & DF_CLAUSE_KIND; }
static inline Path test_path(Test test) { return test >> 3; }

// What the test looks at, such as "opcode".
const char *test_noun(Test test);

typedef struct MatchConstraint {
  Test test;
  uint32_t key;
} MatchConstraint;

typedef VEC(MatchConstraint) MatchConstraints;

// Appends the constraints without which the pattern cannot match, at most one to a test.
void list_constraints(Matcher *matcher, const Pattern *pattern, MatchConstraints *constraints);

// For a commutative node whose constant may be on either side, the first of those two operands.
enum { NO_SWAP = 2 };
unsigned swappable_operand(const Matcher *matcher, const Tree *node);
// `left` is the node's swappable_operand.
Path child_path(const Tree *node, unsigned left, Path path, uint32_t child);
// The last step of a path, or 0.
unsigned last_step(Path path);
// That of what the root produces, or of what it stores; or NO_TYPE.
TypeId principal_type(const Tree *root);
bool has_predicate_code(const Tree *tree);
// Whether a match program checks the type of this tree's value.
bool has_checked_type(const Target *target, const Tree *tree);

#endif
