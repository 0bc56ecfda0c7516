// What a switch can ask about the nodes under a root, and the answers that a pattern insists on.
#ifndef DAGFOLD_EMIT_ISEL_COMPILE_CONSTRAINTS_H
#define DAGFOLD_EMIT_ISEL_COMPILE_CONSTRAINTS_H

#include "emit/isel/compile/matcher.h"

// A path as in runtime/engine/format.h, or this for a node that no path reaches.
typedef uint32_t Path;
enum { NO_PATH = 1 << 4 * DF_PATH_STEPS };

// A kind of switch and a path.
typedef uint32_t Question;

static inline Question question_at(unsigned kind, Path path) { return path << 3 | kind; }
static inline unsigned question_kind(Question question) { return question & DF_ITEM_KIND; }
static inline Path question_path(Question question) { return question >> 3; }

typedef struct Demand {
  Question question;
  uint32_t key;
} Demand;

typedef VEC(Demand) Demands;

// Appends answers without which the pattern cannot match, at most one to a question.
void list_demands(Matcher *matcher, const Pattern *pattern, Demands *demands);

// For a commutative node whose constant may be on either side, the first of those two operands.
enum { NO_SWAP = 2 };
unsigned swappable_operand(const Matcher *matcher, const Tree *node);
// `left` is the node's swappable_operand.
Path child_path(const Tree *node, unsigned left, Path path, uint32_t child);
// The last step of a path, or 0.
unsigned last_step(Path path);
// That of what the root gives, or of what it stores; or NO_TYPE.
TypeId principal_type(const Tree *root);
bool has_predicate_code(const Tree *tree);
// Whether a shape checks the type of this tree's value.
bool has_checked_type(const Target *target, const Tree *tree);

#endif
