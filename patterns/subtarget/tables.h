// A Subtarget as the tables of runtime/engine/code/subtarget.h.
#ifndef DAGFOLD_PATTERNS_SUBTARGET_TABLES_H
#define DAGFOLD_PATTERNS_SUBTARGET_TABLES_H

#include "patterns/subtarget/subtarget.h"

typedef struct SubtargetTables {
  Buffer text;
  VEC(uint32_t) names, implied, lists, groups, gates;
  VEC(uint32_t) literals; // by condition
} SubtargetTables;

// They are made on the first call.
const SubtargetTables *subtarget_tables(Subtarget *subtarget);
// Takes null too.
void subtarget_tables_free(SubtargetTables *tables);

#endif
