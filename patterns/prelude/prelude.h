// The descriptions that `include "dagfold/..."` finds with no -I.
#ifndef DAGFOLD_PATTERNS_PRELUDE_PRELUDE_H
#define DAGFOLD_PATTERNS_PRELUDE_PRELUDE_H

#include "support/source/embedded.h"

extern const EmbeddedFile embedded_prelude[];

#endif
