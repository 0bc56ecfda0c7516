// From records to patterns. This header offers all that back ends use:
//
//   target/target.h      the machine, which can also be loaded alone
//   read/trees.h         the trees of a pattern, and the terms in them
//   read/facts.h         what the predicates on a node add up to
//   meanings/meanings.h  what their code computes
//   infer/pattern_set.h  the final patterns, best first
//   rules/costs.h        what each costs
//
// check/check.h has the findings about them.
#ifndef DAGFOLD_PATTERNS_PATTERNS_H
#define DAGFOLD_PATTERNS_PATTERNS_H

#include "patterns/infer/pattern_set.h"
#include "patterns/infer/types/trace.h"
#include "patterns/read/facts.h"
#include "patterns/rules/costs.h"

// Whether the records are those of a machine, and so have patterns.
bool describes_target(const Records *records);

// Returns null after reporting errors; but if the session recovers and the target is sound, it
// leaves out the patterns at fault. The tracer may be null. The set owns its target.
PatternSet *patterns_build(Records *records, CoverKind cover, const TypeTracer *tracer);
// The same for a target that is loaded already, and may be pruned. It takes null too.
PatternSet *patterns_of_target(const Target *target, CoverKind cover, const TypeTracer *tracer);
void patterns_destroy(PatternSet *set);

// Parses a dag as a source pattern and infers its types, as for a Pat without a result. Appends a
// Pattern for each alternative and mode, without variants. Returns false after reporting errors.
bool patterns_parse_source(PatternSet *set, Init dag, Location at, Patterns *parsed);

#endif
