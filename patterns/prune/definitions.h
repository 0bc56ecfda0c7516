// The definitions that give patterns, and the instructions that their results name. No type is
// inferred, so an encoder can afford to ask too.
#ifndef DAGFOLD_PATTERNS_PRUNE_DEFINITIONS_H
#define DAGFOLD_PATTERNS_PRUNE_DEFINITIONS_H

#include "patterns/target/target.h"

// A Pat, a Rule, an Expand, an instruction with a Pattern, or an operand with DefaultOps.
typedef struct PatternDef {
  const Record *record;
  InitList predicates;
  SLICE(const Instruction *) built; // through fragments too
} PatternDef;

typedef VEC(PatternDef) PatternDefs;

PatternDefs list_definitions(const Target *target, Arena *arena);

#endif
