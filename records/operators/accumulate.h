// A !foldl that builds a list or a string by adding to its ends.
//
// Values are immutable, so to make the total at every step would take time and memory that grow
// with the square of the result. A step that reads no more of the total than its size does not
// need it: the parts are gathered, and joined once.
#ifndef DAGFOLD_RECORDS_OPERATORS_ACCUMULATE_H
#define DAGFOLD_RECORDS_OPERATORS_ACCUMULATE_H

#include "records/operators/operators.h"

// Takes as many of the first steps as are of that kind, and returns their number. The total
// goes into and comes out of `start`.
uint32_t accumulate_steps(const InitOperation *foldl, Init *start);

#endif
