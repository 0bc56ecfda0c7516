// What a description states about meanings: its defs of the classes in dagfold/Proofs.td, and the
// field Meaning of its instructions and registers.
#ifndef DAGFOLD_PATTERNS_PROVE_SPECS_H
#define DAGFOLD_PATTERNS_PROVE_SPECS_H

#include "patterns/infer/pattern_set.h"
#include "patterns/prove/values.h"
#include "patterns/read/nodes.h"

// A name for some of the subject's operands.
typedef struct SpecParameter {
  Symbol name;
  uint32_t first, count;
} SpecParameter;

typedef struct Spec {
  const Record *record; // that states it
  const Record *subject;
  SLICE(SpecParameter) parameters;
  uint32_t operand_count;
  const Node *value; // with fragments inlined, and no types but those of its casts
  bool is_broken;    // an error in its types has been reported
} Spec;

typedef struct Specs {
  VEC(Spec) all;
  IntMap numbers;         // by subject, from 1; see specs.c
  const Record *booleans; // the def of class Booleans, or null
  int64_t scalar_true, vector_true;
  Arena arena;
} Specs;

// specs.c

// Returns false after reporting errors.
bool read_specs(PatternSet *set, Specs *specs);
void specs_free(Specs *specs);
// These two return null if there is none. A node has that of its opcode, or of its intrinsic.
Spec *spec_of_def(const Specs *specs, const Record *subject);
Spec *spec_of_node(const Specs *specs, const Tree *tree);

// spec_types.c

// The value, with types for one use. Returns null after reporting an error.
const Tree *type_spec(Goal *goal, Spec *spec, Values operands, TypeList types);

#endif
