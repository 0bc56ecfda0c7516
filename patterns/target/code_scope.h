// What a target's C++ can name of its description: types, opcodes, conditions, sub-register indices
// and some getters of the subtarget.
#ifndef DAGFOLD_PATTERNS_TARGET_CODE_SCOPE_H
#define DAGFOLD_PATTERNS_TARGET_CODE_SCOPE_H

#include "patterns/code/code.h"
#include "patterns/target/target.h"

// Start it zeroed but for the target.
typedef struct TargetScope {
  const Target *target;
  // These are filled on the first need.
  IntMap opcodes;              // their Symbols
  uint32_t *subregister_ranks; // by index: the position in the order of names
} TargetScope;

// Here a getter is known if it, or its negation, is the whole condition of a Predicate. It is then
// a FORMULA_FEATURE with that Feature's index. getXVT() is the type XVT that goes by the hardware
// mode, and getX() its width.
CodeScope code_scope_of(TargetScope *scope);
void target_scope_free(TargetScope *scope);

// An Oracle whose context is a Target. It knows about types, and nothing else.
const Formula *answer_about_type(void *target, FormulaPool *pool, const Formula *input);

#endif
