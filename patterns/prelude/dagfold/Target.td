// dagfold's prelude: what a small target needs, under the names that LLVM uses for it.
#ifndef DAGFOLD_TARGET_TD
#define DAGFOLD_TARGET_TD

// Marks a description whose code fragments are C.
class DagfoldPrelude;

include "dagfold/Types.td"
include "dagfold/Patterns.td"
include "dagfold/Nodes.td"
include "dagfold/Fragments.td"
include "dagfold/Registers.td"
include "dagfold/Instructions.td"

// C that goes above the description's other code in the selector: includes and helper functions.
class SelectorPreamble<code text> {
  code Code = text;
}

class InstrInfo {
  // Whether mayLoad, mayStore and hasSideEffects, where unset, follow from the patterns.
  bit guessInstructionProperties = true;
}

// The name of a description's one Target is the default prefix of the generated names.
class Target {
  InstrInfo InstructionSet = InstrInfo<>;
}

#endif
