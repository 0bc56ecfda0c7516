// Cases of a switch on a type that can share their code, and so need no branch between them. Each
// has one row, and those differ only in their types and their instructions.
#ifndef DAGFOLD_EMIT_ISEL_WRITE_VARIANTS_H
#define DAGFOLD_EMIT_ISEL_WRITE_VARIANTS_H

#include "emit/isel/write/specialise.h"

// By slot: the one with the least key among those that share its code. The route is the clause's.
WordVec group_variants(const Matcher *matcher, const Specialisation *plan, const uint32_t *clause,
                       uint32_t route);

// The first row of a slot's decision node, which must start with rows.
Row slot_row(const Matcher *matcher, const uint32_t *clause, uint32_t slot);

#endif
