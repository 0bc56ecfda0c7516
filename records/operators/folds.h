// What the fold functions share. They read values through records.h, make them with values/init.h,
// and fail through values/errors/failure.h. One whose work is not bounded by the size of its result
// calls `spend`, so that the limit on a run holds.
#ifndef DAGFOLD_RECORDS_OPERATORS_FOLDS_H
#define DAGFOLD_RECORDS_OPERATORS_FOLDS_H

#include "records/operators/operators.h"
#include "support/text/regex.h"

#define OPERATOR(code, name, fold, ...) Fold fold;
#include "records/operators.def"
#undef OPERATOR

Complete complete_find, complete_instances, complete_range, complete_substr;

// The result of an operator's body for one item.
typedef struct Application {
  Init key[3]; // the variable, the item, the body
  Init result;
} Application;

enum { RECENT_APPLICATIONS = 4096 };

// The defs of one type among the first so many, for !instances.
typedef struct InstancesCache {
  InitType type;
  uint32_t seen;
  VEC(Init) defs;
} InstancesCache;

struct FoldCache {
  InstancesCache instances;
  Regex regex; // the one last used
  Symbol regex_pattern;
  Application applications[RECENT_APPLICATIONS];
};

// Returns false if the two cannot be compared, yet or at all. Defs are only equal or not.
bool compare_values(const Records *records, Init left, Init right, int *order);

// Fails if the pattern is no regular expression.
void use_regex(const InitOperation *operation, Symbol pattern);
// Whether the expression last used matches anywhere in the text.
bool regex_finds(Records *records, Symbol text);

#endif
