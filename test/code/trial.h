// One call of a piece of code, as the evaluator, the generated C and the compiled original all see
// it. This is C and C++.
#ifndef DAGFOLD_TEST_CODE_TRIAL_H
#define DAGFOLD_TEST_CODE_TRIAL_H

#include "runtime/engine/selector.h"

enum { MOST_TRIAL_OPERANDS = 12, MOST_TRIAL_RESULTS = 4 };

typedef struct TrialNode {
  unsigned opcode; // the selector's number, as are types
  uint32_t flags;  // those of its DagfoldNodeInfo
  unsigned operand_count, result_count;
  DagfoldValue operands[MOST_TRIAL_OPERANDS];
  unsigned types[MOST_TRIAL_RESULTS], uses[MOST_TRIAL_RESULTS];
  unsigned chain_uses; // no host need tell of these
  int64_t constant;    // as host_constant gives it, but sign-extended
  DagfoldMemory memory;
} TrialNode;

typedef struct Trial {
  const DagfoldTarget *target;
  DagfoldValue subject;
  bool is_computed; // whether the generated C gets the subject's number without its node
  DagfoldValue arguments[MOST_TRIAL_OPERANDS];
  uint64_t subtarget; // decides what each getter says
  const bool *features;
} Trial;

typedef struct TrialResult {
  bool is_defined, is_leaf;
  int64_t number; // or a truth
  const char *type;
} TrialResult;

// Each of the two libraries has one.
typedef TrialResult TrialRunner(const Trial *trial, unsigned hook, bool is_transform);

static inline const char *type_name(const DagfoldTarget *target, unsigned type) {
  return type ? target->types[type].name : NULL;
}

static inline bool getter_says(const Trial *trial, const char *name, size_t length) {
  uint64_t hash = trial->subtarget;
  for (size_t i = 0; i < length; i++)
    hash = (hash + (unsigned char)name[i]) * UINT64_C(0x9e3779b97f4a7c15);
  return hash >> 63;
}

#endif
