// What a switch can ask about the nodes under a root, and the answers that a pattern insists on.
#ifndef DAGFOLD_EMIT_ISEL_QUESTIONS_H
#define DAGFOLD_EMIT_ISEL_QUESTIONS_H

#include "emit/isel/matcher.h"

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

// DF_NODE, or the kind of shape for a commutative node whose constant may be on either side.
unsigned node_shape_kind(const Matcher *matcher, const Tree *node);
Path child_path(const Tree *node, unsigned shape_kind, Path path, uint32_t child);
// The last step of a path, or 0.
unsigned last_step(Path path);
// Whether a shape checks the type of this tree's value.
bool has_checked_type(const Target *target, const Tree *tree);

#endif
