// Subtarget features and processors, and what they say about Predicates and hardware modes.
// docs/features.md has the rules.
#ifndef DAGFOLD_PATTERNS_SUBTARGET_SUBTARGET_H
#define DAGFOLD_PATTERNS_SUBTARGET_SUBTARGET_H

#include "patterns/meanings/meanings.h"

typedef SLICE(uint32_t) FeatureIndices;

// A def of class SubtargetFeature. A `Feature` is a Predicate.
typedef struct SubtargetFeature {
  const Record *record;
  const char *name;       // as --mattr spells it; it may be empty
  FeatureIndices implies; // directly. In a faulty description they may form a cycle.
  // Features of one group are alternatives, of which the triple or C++ picks one if the options do
  // not. It is the index of the first, from 1; or 0 for none.
  uint32_t group;
  bool is_in_processor; // some processor has it, if only by implication
} SubtargetFeature;

// A def of class Processor or ProcessorAlias.
typedef struct Processor {
  const char *name;
  FeatureIndices features; // its tuning features too
} Processor;

typedef struct Subtarget {
  const Target *target;
  FormulaPool *pool;
  VEC(SubtargetFeature) features;
  VEC(Processor) processors;
  // By a Feature's index: its truth. A FORMULA_FEATURE here holds an index into `features`, and a
  // FORMULA_OPAQUE is what they do not decide.
  const Formula **conditions;
  uint32_t condition_count;
  const Record *const *assembler_predicates; // by condition, from subtarget_of_assembler
  struct SubtargetTables *tables;
  Arena arena;
} Subtarget;

// Made on the first call, and kept with the meanings. Never null, even after reporting a faulty
// FeaturePredicate.
Subtarget *subtarget_of(Meanings *meanings);
// Its conditions are those of these Predicates instead, as an assembler tests them: by their
// AssemblerCondDag, where they have one. The caller destroys it, before the meanings.
Subtarget *subtarget_of_assembler(Meanings *meanings, RecordList predicates);
// Takes null too.
void subtarget_destroy(Subtarget *subtarget);

// What one --mcpu and --mattr decide.
typedef struct SubtargetChoice {
  const Subtarget *subtarget;
  const uint8_t *truths;
} SubtargetChoice;

// Either string may be null. Returns null after reporting an unknown or ambiguous name. The
// subtarget owns the result.
const SubtargetChoice *subtarget_choose(Subtarget *subtarget, const char *cpu,
                                        const char *attributes);

// Each takes a null choice too, which leaves everything open.
Truth truth_of_subtarget_feature(const SubtargetChoice *choice, uint32_t index);
Truth truth_of_condition(const SubtargetChoice *choice, uint32_t index);
Truth truth_of_predicate(const SubtargetChoice *choice, const Feature *predicate);
// Whether all of its Predicates hold.
Truth truth_of_mode(const SubtargetChoice *choice, const Mode *mode);

// A condition as people read it: "zbc or zbkc", "64bit and not Subtarget->isFoo()".
void print_subtarget_condition(const Subtarget *subtarget, const Formula *condition, Buffer *out);

#endif
