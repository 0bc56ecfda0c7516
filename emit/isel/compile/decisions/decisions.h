// Builds the decision graph.
#ifndef DAGFOLD_EMIT_ISEL_COMPILE_DECISIONS_DECISIONS_H
#define DAGFOLD_EMIT_ISEL_COMPILE_DECISIONS_DECISIONS_H

#include "emit/isel/compile/matcher.h"

// Fills the matcher's roots, graph and routes, given the ranks of each opcode's patterns.
void build_decisions(Matcher *matcher, const WordVec *ranks, uint32_t opcode_limit);

#endif
