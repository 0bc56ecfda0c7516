// A target that is pruned to one machine: which Predicates that settles, and which instructions and
// patterns remain. docs/features.md has the rules.
//
//   pruning.c      settles Predicates and instructions, before any pattern is read
//   definitions.c  the instructions that each pattern names, from its dags alone
//   encodings.c    takes out the forms that an assembler refuses
//
// infer/prune.c takes the patterns that cannot apply out of a finished set.
#ifndef DAGFOLD_PATTERNS_PRUNE_PRUNING_H
#define DAGFOLD_PATTERNS_PRUNE_PRUNING_H

#include "patterns/target/target.h"

// The values of --mcpu, --mattr and --features. Neither string is null.
typedef struct MachineOptions {
  const char *cpu, *attributes;
  SLICE(const char *) overrides;
} MachineOptions;

// What is settled about a def.
typedef struct Settled {
  // Of a Predicate: its Truth for a selector, and for an assembler.
  uint8_t truth, assembler_truth;
  bool is_overridden; // by --features
  bool is_left_out;   // of an instruction
  // Of a pattern or an instruction: whether all that remains is the same without reading it.
  bool is_skipped;
} Settled;

typedef struct Pruning {
  const char *cpu, *attributes;
  const char *options;       // as a command line has them
  Settled *defs;             // by record id
  uint32_t definition_count; // of patterns, in the whole description
  uint32_t left_out_count;   // of instructions
} Pruning;

// As target_load. The instructions that are left out stay in the list, so that all keep their
// numbers.
const Target *target_load_pruned(const Records *records, const MachineOptions *options);

// Nothing is settled in a whole target.
static inline Settled settled_about(const Target *target, const Record *def) {
  return target->pruning ? target->pruning->defs[record_id(def)] : (Settled){0};
}

static inline Truth settled_truth(const Target *target, const Feature *predicate) {
  return (Truth)settled_about(target, predicate->record).truth;
}

static inline bool is_left_out(const Target *target, const Instruction *instruction) {
  return settled_about(target, instruction->record).is_left_out;
}

static inline uint32_t count_left_out(const Target *target) {
  return target->pruning ? target->pruning->left_out_count : 0;
}

// Of all of them together.
Truth settled_truth_of_all(const Target *target, FeatureList predicates);

#endif
