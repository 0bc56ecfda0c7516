// A JIT's host may emit code as it selects, so the two engines must share no name. This only has to
// compile.
#include "wren_mc.h"

#include "runtime/engine/code/arithmetic.h" // which only a selector with understood code has
#include "wren_selector.c"                  // NOLINT(bugprone-suspicious-include)
