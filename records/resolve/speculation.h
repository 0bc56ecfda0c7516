// Arms of !if and !cond that may not be taken.
//
// llvm-tblgen evaluates them all the same, and the anonymous records that they make take numbers.
// So they are evaluated here too, but as a speculation: if the outermost one fails, it is undone,
// with every record and number that it made.
#ifndef DAGFOLD_RECORDS_RESOLVE_SPECULATION_H
#define DAGFOLD_RECORDS_RESOLVE_SPECULATION_H

#include "records/values/values.h"

typedef enum Reachability { ARM_TAKEN, ARM_UNDECIDED, ARM_DEAD } Reachability;

// The prospect of a !cond's arm. `rest` is that of reaching its condition, and becomes the next's.
Reachability arm_reachability(const Records *records, Init condition, Reachability *rest);

// Runs `work` as a speculation, and returns false if it was undone. None may be active already.
bool speculate(Records *records, void (*work)(void *context), void *context);

// Shows a dump's message; in a speculation, only once that has succeeded.
void show_dump(Records *records, Location at, Init message);

#endif
